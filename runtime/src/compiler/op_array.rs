//! The compiled form of a file, a function or a method.

use std::fmt;
use std::marker::PhantomData;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use super::{Op, table};
use crate::sys::{self, zend_op_array};

/// The opcodes of a file's top level, of a function or of a method.
#[derive(Clone, Copy)]
pub struct OpArray<'a>(*const zend_op_array, PhantomData<&'a ()>);

/// Tells an op array from every other that exists. Once it is destroyed, a new one may get the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct OpArrayId(NonZeroUsize);

impl OpArrayId {
    /// The counter's address is the same in every copy of the struct, and stays there until it is destroyed.
    ///
    /// # Safety
    /// The struct itself can be read.
    pub(super) unsafe fn of(op_array: *const zend_op_array) -> Option<Self> {
        // SAFETY: the caller's contract.
        NonZeroUsize::new(unsafe { (*op_array).refcount }.addr()).map(Self)
    }
}

/// A `try` statement, by the indexes of its ops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TryBlock {
    /// The first op of the body.
    pub start: u32,
    /// The first `CATCH`.
    pub catch: Option<u32>,
    /// The first op of the `finally` block, and the `FAST_RET` that ends it.
    pub finally: Option<(u32, u32)>,
}

/// Reads a field of the struct, which the engine may be writing other fields of.
macro_rules! field {
    ($op_array:expr, $name:ident) => {{
        let op_array = $op_array.0;
        // SAFETY: the contract of `from_raw`.
        unsafe { (*op_array).$name }
    }};
}

impl<'a> OpArray<'a> {
    /// # Safety
    /// The op array is complete and lives for `'a`. Before pass two, it is the one that the compiler is
    /// finishing, and the thread is sealed for `'a`.
    pub(super) unsafe fn from_raw(op_array: *const zend_op_array) -> Self {
        Self(op_array, PhantomData)
    }

    pub(super) fn as_ptr(self) -> *const zend_op_array {
        self.0
    }

    /// The identity that the constructor and destructor hooks are given. One in opcache's memory has none.
    pub fn id(self) -> Option<OpArrayId> {
        // SAFETY: the op array is live.
        unsafe { OpArrayId::of(self.0) }
    }

    /// The function's name, with its namespace. Top-level code has none.
    pub fn name(self) -> Option<&'a [u8]> {
        Self::string(field!(self, function_name))
    }

    /// The name of the class, if this is a method.
    #[inline]
    pub fn class_name(self) -> Option<&'a [u8]> {
        let scope = field!(self, scope);
        // SAFETY: a class outlives its methods.
        unsafe { table::class_name(scope) }
    }

    /// The file's path, or the name that a string was compiled under.
    #[inline]
    pub fn filename(self) -> &'a [u8] {
        Self::string(field!(self, filename)).unwrap_or_default()
    }

    /// The lines of the declaration.
    pub fn lines(self) -> RangeInclusive<u32> {
        field!(self, line_start)..=field!(self, line_end)
    }

    /// The doc comment.
    pub fn doc_comment(self) -> Option<&'a [u8]> {
        Self::string(field!(self, doc_comment))
    }

    /// Whether it is a closure or an arrow function.
    pub fn is_closure(self) -> bool {
        field!(self, fn_flags) & (sys::ZEND_ACC_CLOSURE | sys::ZEND_ACC_FAKE_CLOSURE) == sys::ZEND_ACC_CLOSURE
    }

    /// Whether it has a `yield`.
    pub fn is_generator(self) -> bool {
        field!(self, fn_flags) & sys::ZEND_ACC_GENERATOR != 0
    }

    /// Whether the compiler's second pass is done. Operands and jumps read the same either way.
    pub fn is_past_pass_two(self) -> bool {
        field!(self, fn_flags) & sys::ZEND_ACC_DONE_PASS_TWO != 0
    }

    /// The names of the compiled variables, without `$`, in the order of their numbers.
    #[inline]
    pub fn variables(self) -> impl ExactSizeIterator<Item = &'a [u8]> {
        let (first, count) = (field!(self, vars), field!(self, last_var));
        // SAFETY: the array has so many names.
        unsafe { table::items(first, count) }.iter().map(|&name| Self::string(name).unwrap_or_default())
    }

    /// The ops, in order.
    pub fn ops(self) -> impl ExactSizeIterator<Item = Op<'a>> + DoubleEndedIterator {
        (0..field!(self, last)).map(move |index| Op::at(self, index))
    }

    /// The op with this index.
    pub fn op(self, index: u32) -> Option<Op<'a>> {
        (index < field!(self, last)).then(|| Op::at(self, index))
    }

    /// The `try` statements, in the order that they start in.
    pub fn try_blocks(self) -> impl ExactSizeIterator<Item = TryBlock> + 'a {
        let (first, count) = (field!(self, try_catch_array), field!(self, last_try_catch));
        // SAFETY: the array has so many elements.
        unsafe { table::items(first, count) }.iter().map(|block| TryBlock {
            start: block.try_op,
            catch: (block.catch_op != 0).then_some(block.catch_op),
            finally: (block.finally_op != 0).then_some((block.finally_op, block.finally_end)),
        })
    }

    /// The closures and conditional functions that this declares, in the order that its ops number them.
    #[inline]
    pub fn nested(self) -> impl ExactSizeIterator<Item = OpArray<'a>> {
        let (first, count) = (field!(self, dynamic_func_defs), field!(self, num_dynamic_func_defs));
        // SAFETY: each is finished before the op array that owns it.
        unsafe { table::items(first, count).iter().map(|&nested| Self::from_raw(nested)) }
    }

    #[inline]
    fn string(string: *mut sys::zend_string) -> Option<&'a [u8]> {
        // SAFETY: the op array owns a reference.
        unsafe { table::bytes(string) }
    }
}

impl fmt::Debug for OpArray<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", String::from_utf8_lossy(self.name().unwrap_or(self.filename())))?;
        f.debug_list().entries(self.ops()).finish()
    }
}
