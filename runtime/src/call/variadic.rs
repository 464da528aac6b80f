//! Parameters that take all the remaining arguments.

use std::ops::{Deref, DerefMut};
use std::{slice, vec};

use super::incoming::{Call, Param};
use super::signature::ParamDef;
use crate::error::{Error, Result};
use crate::sys::{self, zend_array, zval};
use crate::value::{Str, Value};

/// `T ...$name`: the remaining arguments, as a slice. Unknown named arguments are refused.
///
/// ```no_run
/// use howdah::prelude::*;
///
/// #[php_function]
/// fn longest(words: Variadic<&str>) -> usize {
///     words.iter().map(|word| word.len()).max().unwrap_or(0)
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Variadic<T>(pub Vec<T>);

/// A [`Variadic`] that also collects the named arguments that match no parameter.
#[derive(Clone, Debug)]
pub struct NamedVariadic<'r, T> {
    /// The arguments that were passed by position.
    pub positional: Vec<T>,
    /// The others with their names, in the order of the call.
    pub named: Vec<(Str<'r>, T)>,
}

impl<T> Deref for Variadic<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Variadic<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T> IntoIterator for Variadic<T> {
    type Item = T;
    type IntoIter = vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a Variadic<T> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

const fn variadic(element: ParamDef) -> ParamDef {
    assert!(
        element.is_visible() && !element.is_variadic,
        "each element of a variadic is one PHP argument: name its type"
    );
    ParamDef { is_variadic: true, optional: true, ..element }
}

#[diagnostic::do_not_recommend]
impl<'a, 'r, T: Param<'a, 'r>> Param<'a, 'r> for Variadic<T> {
    const DEF: ParamDef = variadic(T::DEF);

    #[inline]
    fn fetch(call: &mut Call<'a, 'r>) -> Result<Self> {
        if extra_named(call).is_some() {
            // SAFETY: this throws, naming the running function.
            let refused = unsafe { call.php().attempt(|| sys::zend_unexpected_extra_named_error()) };
            return Err(refused.err().unwrap_or_else(Error::halt));
        }
        call.rest().map(Self)
    }
}

#[diagnostic::do_not_recommend]
impl<'a, 'r, T: Param<'a, 'r>> Param<'a, 'r> for NamedVariadic<'r, T> {
    const DEF: ParamDef = variadic(T::DEF);

    fn fetch(call: &mut Call<'a, 'r>) -> Result<Self> {
        let (positional, mut named) = (call.rest()?, Vec::new());
        let Some(table) = extra_named(call) else { return Ok(Self { positional, named }) };
        let mut position = 0;
        // SAFETY: the frame keeps the table, whose keys are strings. It may be shared, so coercion gets a copy.
        unsafe {
            while let Some(found) = sys::zend_hash_get_current_data_ex(table, &raw mut position).as_ref() {
                let name = Str::borrow_raw(&(*std::ptr::from_ref(found).cast::<sys::Bucket>()).key).clone();
                let copy = call.scope().keep(Argument::copy_of(found));
                named.push((name, call.extra(&raw mut copy.0)?));
                sys::zend_hash_move_forward_ex(table, &mut position);
            }
        }
        Ok(Self { positional, named })
    }
}

fn extra_named(call: &Call<'_, '_>) -> Option<*mut zend_array> {
    let frame = call.frame();
    // SAFETY: the frame is live, and the flag says whether the field is set.
    unsafe {
        ((*frame).This.u1.type_info & sys::ZEND_CALL_HAS_EXTRA_NAMED_PARAMS != 0)
            .then(|| (*frame).extra_named_params)
    }
}

/// An owned zval, which unlike a [`Value`] may be a reference.
struct Argument(zval);

impl Argument {
    /// # Safety
    /// The zval is live, and the copy is dropped during the same request.
    unsafe fn copy_of(slot: &zval) -> Self {
        // SAFETY: the caller's contract; the flags say whether the first word is counted.
        unsafe {
            if slot.u1.type_info > 0xff {
                crate::value::counted::retain(slot.value.counted);
            }
        }
        Self(*slot)
    }
}

impl Drop for Argument {
    fn drop(&mut self) {
        // SAFETY: this owns the value.
        drop(unsafe { Value::take(&self.0) });
    }
}
