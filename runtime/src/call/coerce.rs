//! Weak-mode coercion of an argument. The engine's own routines do it, so the rules and the messages are its own.

use std::mem::MaybeUninit;
use std::ops::Range;
use std::ptr;

use super::signature::ParamDef;
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::sys::{self, zval};
use crate::value::{Type, Value};

const INT: u32 = sys::MAY_BE_LONG;
const FLOAT: u32 = sys::MAY_BE_DOUBLE;
const STRING: u32 = sys::MAY_BE_STRING;
const BOOL: u32 = sys::MAY_BE_BOOL;

/// Brings argument `number`, in `slot`, to type `ty`, as far as the caller's `strict_types` allows.
///
/// As in a built-in, a string replaces the argument and a number does not: that goes to `spare`.
///
/// # Safety
/// `slot` is that argument of the running function, and stays as it is for `'a` afterwards.
#[cold]
#[inline(never)]
pub(super) unsafe fn coerce<'a, 'r>(
    php: Php<'r>,
    slot: *mut zval,
    spare: &'a mut MaybeUninit<Value<'r>>,
    ty: &Type,
    number: u32,
) -> Result<&'a Value<'r>> {
    // SAFETY: the caller's contract.
    unsafe {
        // A call through `__call` or a hand-made frame can leave a reference or a gap in a by-value argument.
        if !Value::is_plain(slot) {
            Value::take(slot).write_to(slot);
        }
        if ty.admits(&*slot.cast()) {
            return Ok(&*slot.cast());
        }
        let (mut int, mut float, mut truth) = (0, 0.0, false);
        let mut to_int = || php.attempt(|| sys::zend_parse_arg_long_slow(slot, &mut int, number));
        let mut to_float = || php.attempt(|| sys::zend_parse_arg_double_slow(slot, &mut float, number));
        let mut to_bool = || php.attempt(|| sys::zend_parse_arg_bool_slow(slot, &mut truth, number));
        let to_string = || php.attempt(|| sys::zend_parse_arg_str_slow(slot, &mut ptr::null_mut(), number));
        let to_number =
            || php.attempt(|| sys::zend_parse_arg_number_slow(slot, &mut ptr::null_mut(), number));

        // The order of preference for a union is int, float, string, bool.
        let has = |bits: u32| ty.mask() & bits == bits;
        let is_float_or_string = matches!(Value::tag_of(slot), sys::IS_DOUBLE | sys::IS_STRING);
        if has(INT | FLOAT) && to_number()? {
            return Ok(&*slot.cast());
        }
        if has(INT) && !(has(FLOAT) && is_float_or_string) && to_int()? {
            return Ok(spare.write(Value::int(php, int)));
        }
        if has(FLOAT) && to_float()? {
            return Ok(spare.write(Value::float(php, float)));
        }
        if has(STRING) && to_string()? {
            return Ok(&*slot.cast());
        }
        if has(BOOL) && to_bool()? {
            return Ok(spare.write(Value::bool(php, truth)));
        }
        Err(Error::wrong_type(ty, &*slot.cast()).in_argument(number))
    }
}

/// What to throw for `error` in the argument before those at `later`. A built-in checks every type before it
/// looks at any value.
///
/// # Safety
/// `arguments` are those of the running function, which has `params`, and nothing borrows the ones at `later`.
#[cold]
#[inline(never)]
pub(super) unsafe fn refuse(
    php: Php<'_>,
    mut error: Error,
    params: &[ParamDef],
    arguments: *mut zval,
    later: Range<u32>,
) -> Error {
    let number = later.start;
    if error.follows_type_checks()
        // SAFETY: the caller's contract.
        && let Err(earlier) = unsafe { check_types(php, params, arguments, later) }
    {
        return earlier;
    }
    error.in_argument(number)
}

/// Checks and coerces the arguments at `indexes`. The contract is that of [`refuse`].
unsafe fn check_types(
    php: Php<'_>,
    params: &[ParamDef],
    arguments: *mut zval,
    indexes: Range<u32>,
) -> Result<()> {
    for index in indexes {
        // A variadic, which is last, stands for all the rest.
        let param = params.iter().filter(|param| param.is_visible()).take(index as usize + 1).last();
        let Some(ParamDef { ty, check_callable, is_reference: false, .. }) = param else { continue };
        // SAFETY: the caller's contract.
        unsafe {
            let slot = arguments.add(index as usize);
            let Some(check) = check_callable else {
                coerce(php, slot, &mut MaybeUninit::uninit(), ty, index + 1)?;
                continue;
            };
            let value = Value::read(slot).into_owned();
            if !(value.is_null() && ty.admits(&value)) {
                check(&value).map_err(|error| error.expecting(ty).in_argument(index + 1))?;
            }
        }
    }
    Ok(())
}
