//! One instruction, decoded the same way before and after the compiler's second pass.

use std::ffi::CStr;
use std::fmt;
use std::mem::size_of;

use super::{ConstKey, ConstValue, OpArray, table};
use crate::engine::globals::cg;
use crate::sys::{self, zend_op, znode_op, zval};

/// How many zvals of a frame come before its first variable.
pub(super) const FRAME_SLOTS: usize = size_of::<sys::zend_execute_data>().div_ceil(size_of::<zval>());

/// One instruction of an [`OpArray`].
#[derive(Clone, Copy)]
pub struct Op<'a> {
    array: OpArray<'a>,
    index: u32,
}

/// An operand or a result. Temporaries are numbered after the compiled variables, as opcache's dumps have them.
#[derive(Clone, Copy, Debug)]
pub enum Operand<'a> {
    /// Nothing.
    Unused,
    /// A constant.
    Const(ConstValue<'a>),
    /// A compiled variable, by its place in [`OpArray::variables`].
    Cv(u32),
    /// A temporary that is never a reference.
    Tmp(u32),
    /// A temporary that may be one.
    Var(u32),
    /// The index of the op to jump to.
    Jump(u32),
    /// A number whose meaning depends on the opcode, such as an argument's position.
    Number(u32),
}

impl<'a> Op<'a> {
    /// `index` must be within the array.
    pub(super) fn at(array: OpArray<'a>, index: u32) -> Self {
        Self { array, index }
    }

    /// Its place in the op array.
    pub fn index(self) -> u32 {
        self.index
    }

    /// The opcode's number, which may differ between versions of PHP.
    pub fn opcode(self) -> u8 {
        self.raw().opcode
    }

    /// The opcode's name without `ZEND_`, such as `ASSIGN`. `BRK`, `CONT` and `GOTO` exist only before pass two.
    #[inline]
    pub fn name(self) -> &'static str {
        let name = match self.opcode().into() {
            sys::ZEND_BRK => return "BRK",
            sys::ZEND_CONT => return "CONT",
            sys::ZEND_GOTO => return "GOTO",
            // SAFETY: the name is static, or null.
            _ => unsafe {
                sys::zend_get_opcode_name(self.opcode()).as_ref().map(|name| CStr::from_ptr(name))
            },
        };
        name.and_then(|name| name.to_str().ok()?.strip_prefix("ZEND_")).unwrap_or("UNKNOWN")
    }

    /// The line of the source.
    pub fn line(self) -> u32 {
        self.raw().lineno
    }

    /// The first operand.
    #[inline]
    pub fn op1(self) -> Operand<'a> {
        let op = self.raw();
        self.unresolved_jump().unwrap_or_else(|| self.decode(op.op1_type, op.op1, self.flags()))
    }

    /// The second operand.
    #[inline]
    pub fn op2(self) -> Operand<'a> {
        let op = self.raw();
        if u32::from(op.opcode) == sys::ZEND_CATCH && op.extended_value & sys::ZEND_LAST_CATCH != 0 {
            return Operand::Unused;
        }
        self.decode(op.op2_type, op.op2, self.flags() >> 8)
    }

    /// Where the result goes.
    #[inline]
    pub fn result(self) -> Operand<'a> {
        self.decode(self.raw().result_type, self.raw().result, 0)
    }

    /// Whether the op takes the `JMPZ` or `JMPNZ` after it itself, and stores no result.
    pub fn is_smart_branch(self) -> bool {
        u32::from(self.raw().result_type) & (sys::IS_SMART_BRANCH_JMPZ | sys::IS_SMART_BRANCH_JMPNZ) != 0
    }

    /// The extended value as it is stored. Its meaning depends on the opcode.
    pub fn extended_value(self) -> u32 {
        self.raw().extended_value
    }

    /// The extended value, if it is a jump: the end of a `foreach`, or the default of a `switch` or a `match`.
    pub fn extended_jump(self) -> Option<u32> {
        (self.flags() & sys::ZEND_VM_EXT_MASK == sys::ZEND_VM_EXT_JMP_ADDR)
            .then(|| self.target(self.extended_value()))
    }

    /// The cases of a `SWITCH_LONG`, a `SWITCH_STRING` or a `MATCH`, each with the op that it jumps to.
    pub fn jump_table(self) -> Option<impl Iterator<Item = (ConstKey<'a>, u32)>> {
        let (
            sys::ZEND_SWITCH_LONG | sys::ZEND_SWITCH_STRING | sys::ZEND_MATCH,
            Operand::Const(ConstValue::Array(cases)),
        ) = (self.opcode().into(), self.op2())
        else {
            return None;
        };
        Some(cases.iter().filter_map(move |(key, target)| match target {
            ConstValue::Int(target) => Some((key, self.target(target as u32))),
            _ => None,
        }))
    }

    /// Every op that this one can jump to, without the next one that it may fall through to.
    #[inline]
    pub fn jumps(self) -> impl Iterator<Item = u32> {
        let operands = [self.op1(), self.op2()].into_iter().filter_map(|operand| match operand {
            Operand::Jump(target) => Some(target),
            _ => None,
        });
        let cases = self.jump_table().into_iter().flatten().map(|(_, target)| target);
        operands.chain(cases).chain(self.extended_jump())
    }

    /// The name of the built-in function that a `FRAMELESS_ICALL_` op calls. PHP has those since 8.4.
    pub fn frameless_function(self) -> Option<&'a [u8]> {
        #[cfg(php84)]
        if (sys::ZEND_FRAMELESS_ICALL_0..=sys::ZEND_FRAMELESS_ICALL_3).contains(&self.opcode().into()) {
            // SAFETY: the extended value is an index into the engine's list, whose functions are persistent.
            return unsafe {
                table::bytes(
                    (**sys::zend_flf_functions.add(self.extended_value() as usize)).common.function_name,
                )
            };
        }
        None
    }

    fn address(self) -> *const zend_op {
        // SAFETY: the op array is live, and the index within it.
        unsafe { (*self.array.as_ptr()).opcodes.add(self.index as usize) }
    }

    /// A copy without the handler, which the JIT may be changing from another thread.
    fn raw(self) -> Raw {
        let op = self.address();
        // SAFETY: nothing else of an op changes while it can be viewed.
        unsafe {
            let zend_op {
                op1,
                op2,
                result,
                extended_value,
                lineno,
                opcode,
                op1_type,
                op2_type,
                result_type,
                ..
            } = *op;
            Raw { op1, op2, result, extended_value, lineno, opcode, op1_type, op2_type, result_type }
        }
    }

    /// What the VM says that the operands and the extended value are.
    fn flags(self) -> u32 {
        let is_real = u32::from(self.opcode()) <= sys::ZEND_VM_LAST_OPCODE;
        // SAFETY: the engine's table has an entry for the opcode.
        if is_real { unsafe { sys::zend_get_opcode_flags(self.opcode()) } } else { 0 }
    }

    /// Pass two turns the index of a target into a distance in bytes.
    fn target(self, stored: u32) -> u32 {
        let distance = stored as i32 / size_of::<zend_op>() as i32;
        if self.array.is_past_pass_two() { self.index.wrapping_add_signed(distance) } else { stored }
    }

    #[inline]
    fn decode(self, kind: u8, node: znode_op, flags: u32) -> Operand<'a> {
        let (is_final, array) = (self.array.is_past_pass_two(), self.array.as_ptr());
        // SAFETY: each member of the union is a `u32` on 64-bit targets, and the kind says which it is.
        unsafe {
            let stored = node.num;
            let slot = || (stored / size_of::<zval>() as u32).wrapping_sub(FRAME_SLOTS as u32);
            let temporary = || if is_final { slot() } else { (*array).last_var as u32 + stored };
            match (u32::from(kind) & 0xf, flags & sys::ZEND_VM_OP_MASK) {
                (sys::IS_CONST, _) if is_final => Operand::Const(ConstValue::read(
                    self.address().byte_offset(stored as i32 as isize).cast(),
                )),
                (sys::IS_CONST, _) => {
                    Operand::Const(ConstValue::read((*array).literals.add(stored as usize)))
                }
                (sys::IS_CV, _) => Operand::Cv(slot()),
                (sys::IS_TMP_VAR, _) => Operand::Tmp(temporary()),
                (sys::IS_VAR, _) => Operand::Var(temporary()),
                (_, sys::ZEND_VM_OP_JMP_ADDR) => Operand::Jump(self.target(stored)),
                (_, 0 | sys::ZEND_VM_OP_THIS | sys::ZEND_VM_OP_NEXT | sys::ZEND_VM_OP_CONSTRUCTOR) => {
                    Operand::Unused
                }
                _ => Operand::Number(stored),
            }
        }
    }

    /// The first operand of the jumps that only pass two gives a target. One to an undefined label has none.
    #[inline]
    fn unresolved_jump(self) -> Option<Operand<'a>> {
        let op = Some(self.raw()).filter(|_| !self.array.is_past_pass_two())?;
        // SAFETY: before pass two, the compiler's context is that of this op array.
        let target = unsafe {
            let context = &(*cg()).context;
            let loops = table::items(context.brk_cont_array, context.last_brk_cont);
            let outer = |inner: &&sys::zend_brk_cont_element| loops.get(usize::try_from(inner.parent).ok()?);
            let left =
                || std::iter::successors(loops.get(op.op1.num as usize), outer).nth(op.op2.num as usize - 1);
            match (op.opcode.into(), self.op2()) {
                (sys::ZEND_BRK, _) => left().map(|left| left.brk as u32),
                (sys::ZEND_CONT, _) => left().map(|left| left.cont as u32),
                (sys::ZEND_FAST_CALL, _) => {
                    self.array.try_blocks().nth(op.op1.num as usize).and_then(|block| Some(block.finally?.0))
                }
                (sys::ZEND_GOTO, Operand::Const(ConstValue::String(name))) => context
                    .labels
                    .as_ref()
                    .and_then(|labels| {
                        sys::zend_hash_str_find(labels, name.as_ptr().cast(), name.len()).as_ref()
                    })
                    .map(|label| (*label.value.ptr.cast::<sys::zend_label>()).opline_num),
                _ => return None,
            }
        };
        Some(target.map_or(Operand::Unused, Operand::Jump))
    }
}

#[derive(Clone, Copy)]
struct Raw {
    op1: znode_op,
    op2: znode_op,
    result: znode_op,
    extended_value: u32,
    lineno: u32,
    opcode: u8,
    op1_type: u8,
    op2_type: u8,
    result_type: u8,
}

impl fmt::Debug for Op<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} = {} {:?}, {:?}", self.result(), self.name(), self.op1(), self.op2())
    }
}
