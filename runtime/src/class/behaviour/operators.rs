//! The arithmetic and bitwise operators.

use std::mem::ManuallyDrop;

use super::operand::{Operands, Side, with_sides};
use super::pin::Pinned;
use super::{Behaviours, any_layer, inherited};
use crate::class::{Parent, PhpClass};
use crate::convert::{IntoPhp, Scope};
use crate::error::{Error, Result, boundary, exceptions};
use crate::sys::{self, zend_object_handlers, zend_result, zval};
use crate::value::Value;

/// PHP's `**`, for which Rust has no trait. It is listed as `Add` and the others are.
pub trait Pow<Rhs = Self> {
    /// The result.
    type Output;

    /// `self ** exponent`.
    fn pow(self, exponent: Rhs) -> Self::Output;
}

/// Which operator, under the name of its trait.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
#[repr(u32)]
pub enum Opcode {
    Add = sys::ZEND_ADD,
    Sub = sys::ZEND_SUB,
    Mul = sys::ZEND_MUL,
    Div = sys::ZEND_DIV,
    Rem = sys::ZEND_MOD,
    Pow = sys::ZEND_POW,
    Shl = sys::ZEND_SL,
    Shr = sys::ZEND_SR,
    BitAnd = sys::ZEND_BW_AND,
    BitOr = sys::ZEND_BW_OR,
    BitXor = sys::ZEND_BW_XOR,
    Not = sys::ZEND_BW_NOT,
}

/// One implementation of an operator. It gives `None` for operands that are not its own.
pub struct Operator(pub Opcode, pub for<'a, 'r> fn(Operands<'a, 'r>) -> Result<Option<Value<'r>>>);

/// The body of a binary [`Operator`].
#[inline(always)]
pub fn binary<'a, 'r, L: Side<'a, 'r>, R: Side<'a, 'r>, O: IntoPhp<'r>>(
    operands: Operands<'a, 'r>,
    body: impl FnOnce(L::Taken, R::Taken) -> O,
) -> Result<Option<Value<'r>>> {
    with_sides::<L, R, _>(operands, |left, right| body(left, right).into_php(operands.2.php()))
}

/// The body of a unary [`Operator`]. PHP compiles `-$x` to `$x * -1`, and gives `~$x` no second operand.
#[inline(always)]
pub fn unary<'a, 'r, S: Side<'a, 'r>, O: IntoPhp<'r>>(
    (left, right, scope): Operands<'a, 'r>,
    opcode: Opcode,
    body: impl FnOnce(S::Taken) -> O,
) -> Result<Option<Value<'r>>> {
    if (matches!(opcode, Opcode::Not) || right.as_int() == Some(-1))
        && let Some(left) = S::fit(left)
    {
        body(S::take(left, scope)?).into_php(scope.php()).map(Some)
    } else {
        Ok(None)
    }
}

impl Behaviours {
    /// The operators. For each, the first one whose operands fit is used.
    pub const fn operators(mut self, operators: &'static [Operator]) -> Self {
        self.operators = operators;
        self.with_handlers()
    }
}

pub(super) fn apply<T: PhpClass>(handlers: &mut zend_object_handlers) {
    if any_layer!(T, |layer| !layer.own.operators.is_empty()) {
        handlers.do_operation = Some(do_operation::<T>);
    }
}

const fn lists(operators: &[Operator], opcode: Opcode) -> bool {
    match operators {
        [Operator(own, _), rest @ ..] => *own as u32 == opcode as u32 || lists(rest, opcode),
        [] => false,
    }
}

/// Each operator that the class has gets a copy of [`perform`], with only its own implementations in it.
unsafe extern "C" fn do_operation<T: PhpClass>(
    opcode: u8,
    result: *mut zval,
    left: *mut zval,
    right: *mut zval,
) -> zend_result {
    macro_rules! dispatch {
        ($($name:ident)*) => {$(
            if any_layer!(T, |layer| lists(layer.own.operators, Opcode::$name)) && opcode == Opcode::$name as u8 {
                // SAFETY: the engine's arguments are passed on.
                return unsafe { perform::<T, { Opcode::$name as u32 }>(opcode, result, left, right) };
            }
        )*};
    }
    dispatch!(Add Sub Mul Div Rem Pow Shl Shr BitAnd BitOr BitXor Not);
    // SAFETY: as above.
    unsafe { perform::<T, { sys::ZEND_NOP }>(opcode, result, left, right) }
}

/// `LISTED` is `opcode` if the class has that operator. For `$x += 1` and `$x++`, `result` is `left`.
#[inline(never)]
unsafe extern "C" fn perform<T: PhpClass, const LISTED: u32>(
    opcode: u8,
    result: *mut zval,
    left: *mut zval,
    right: *mut zval,
) -> zend_result {
    // SAFETY: the operands are live, but `right` may be null. `result` holds a value only if it is `left`.
    unsafe {
        let mut old: zval = std::mem::zeroed();
        let done = boundary::enter_from_script(
            #[inline(always)]
            |php| {
                let null = ManuallyDrop::new(Value::null(php));
                let second = Pinned::value(php, if right.is_null() { null.as_ptr() } else { right });
                let first = Pinned::value(php, left);
                let value = match operate::<T>(T::BEHAVIOURS.operators, LISTED, &first, &second)? {
                    None => swapped::<T>(opcode.into(), (*second).clone(), (*first).clone())?,
                    value => value,
                };
                match value {
                    Some(value) if result == left => {
                        old = *result;
                        value.write_to(result);
                    }
                    Some(value) => value.write_to(result),
                    None if inherited::<T>().do_operation.is_some() => return Ok(false),
                    None => {
                        return refuse_casts::<T>(opcode, (*first).clone(), (*second).clone())
                            .map(|()| false);
                    }
                }
                Ok(true)
            },
        );
        // Here a bailout skips no destructor, and the operand is no longer pinned.
        if old.u1.type_info > 0xff {
            sys::zval_ptr_dtor(&mut old);
        }
        match (done, inherited::<T>().do_operation) {
            (Some(true), _) => sys::SUCCESS,
            (Some(false), Some(inherited)) => inherited(opcode, result, left, right),
            (Some(false), None) => sys::FAILURE,
            // After `FAILURE` the engine would throw an error of its own over this one.
            (None, _) => {
                if result != left {
                    (*result).u1.type_info = sys::IS_NULL;
                }
                sys::SUCCESS
            }
        }
    }
}

/// A class's own operators come before those of its parents.
#[inline(always)]
fn operate<'r, T: PhpClass>(
    own: &[Operator],
    opcode: u32,
    left: &Value<'r>,
    right: &Value<'r>,
) -> Result<Option<Value<'r>>> {
    #[inline(always)]
    fn first<'r>(
        operators: &[Operator],
        opcode: u32,
        operands: Operands<'_, 'r>,
    ) -> Result<Option<Value<'r>>> {
        for Operator(own, run) in operators {
            if *own as u32 == opcode
                && let Some(value) = run(operands)?
            {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }
    let scope = Scope::new(left.php());
    let operands = (left, right, &scope);
    let mut found = first(own, opcode, operands)?;
    let mut next = T::Base::LAYER;
    while let (None, Some(layer)) = (&found, next) {
        found = first(layer.own.operators, opcode, operands)?;
        next = layer.parent;
    }
    Ok(found)
}

/// The compiler may have exchanged the operands of an operator that it takes to be commutative.
#[cold]
#[inline(never)]
fn swapped<'r, T: PhpClass>(opcode: u32, left: Value<'r>, right: Value<'r>) -> Result<Option<Value<'r>>> {
    let is_commutative =
        matches!(opcode, sys::ZEND_MUL | sys::ZEND_BW_AND | sys::ZEND_BW_OR | sys::ZEND_BW_XOR);
    // Hidden from the optimiser, so that the operators are not inlined a second time.
    let own = std::hint::black_box(T::BEHAVIOURS.operators);
    if is_commutative { operate::<T>(own, opcode, &left, &right) } else { Ok(None) }
}

/// The engine goes on to cast the operands of an integer operator, which would drop a fraction unnoticed.
#[cold]
fn refuse_casts<T: PhpClass>(opcode: u8, left: Value<'_>, right: Value<'_>) -> Result<()> {
    const SIGNS: [(u32, &str); 6] = [
        (sys::ZEND_MOD, "%"),
        (sys::ZEND_SL, "<<"),
        (sys::ZEND_SR, ">>"),
        (sys::ZEND_BW_AND, "&"),
        (sys::ZEND_BW_OR, "|"),
        (sys::ZEND_BW_XOR, "^"),
    ];
    let is_next_in_turn = right.as_object().is_some_and(|right| {
        // SAFETY: every object has handlers.
        !right.is::<T>() && unsafe { (*(*right.as_ptr()).handlers).do_operation.is_some() }
    });
    match SIGNS.iter().find(|(own, _)| *own == u32::from(opcode)) {
        Some((_, sign)) if any_layer!(T, |layer| layer.own.casts.int.is_some()) && !is_next_in_turn => {
            let (left, right) = (left.type_name(), right.type_name());
            Err(Error::new::<exceptions::TypeError>(format!(
                "Unsupported operand types: {left} {sign} {right}"
            )))
        }
        _ => Ok(()),
    }
}
