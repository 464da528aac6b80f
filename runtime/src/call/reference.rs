//! Parameters that are passed by reference.

use std::marker::PhantomData;
use std::mem::MaybeUninit;

use super::arguments::{Argument, Passed};
use super::coerce::coerce;
use super::incoming::{Call, Param};
use super::signature::{ParamDef, ParamKind};
use crate::convert::{FromPhp, FromPhpOwned, IntoPhp};
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::sys::{self, zend_execute_data, zend_reference, zval};
use crate::value::{Array, Key, Type, Value, counted};

/// The caller's variable. PHP code can change it at any time, so nothing borrows from it.
#[derive(Clone, Copy)]
struct Variable<'a> {
    /// The argument, which is a reference unless the frame was made by hand.
    slot: *mut zval,
    frame: *mut zend_execute_data,
    number: u32,
    php: Php<'a>,
}

impl<'a> Variable<'a> {
    #[inline]
    fn next<'r: 'a>(call: &mut Call<'a, 'r>) -> Option<Self> {
        let (slot, number) = call.next_slot();
        Some(Self { slot: slot?, frame: call.frame(), number, php: call.php() })
    }

    fn reference(self) -> Option<*mut zend_reference> {
        // SAFETY: the slot is live, and the tag says what it holds.
        unsafe { (Value::tag_of(self.slot) == sys::IS_REFERENCE).then(|| (*self.slot).value.ref_) }
    }

    /// The reference, if a typed property is bound to it.
    fn typed_reference(self) -> Option<*mut zend_reference> {
        // SAFETY: the argument keeps the reference alive.
        self.reference().filter(|&reference| unsafe { !(*reference).sources.ptr.is_null() })
    }

    /// The zval that holds the value.
    fn target(self) -> *mut zval {
        // SAFETY: the argument keeps the reference alive.
        self.reference().map_or(self.slot, |reference| unsafe { &raw mut (*reference).val })
    }

    fn read<'r>(self, _: Php<'r>) -> Value<'r> {
        // SAFETY: the value is copied before anything can change it.
        unsafe { Value::read(self.slot).into_owned() }
    }

    /// The PHP reference under `key`, if the variable holds an array and something else is bound to that element.
    #[inline]
    fn bound_element(self, key: Key<'_>) -> Option<Value<'a>> {
        let array = self.read(self.php);
        let reference = array.as_array()?.find(key)?.reference()?;
        // SAFETY: the array keeps the reference alive, and the result gets a count of its own.
        unsafe {
            ((*reference).gc.refcount > 1).then(|| {
                counted::retain(reference);
                Value::from_pointer(reference, sys::IS_REFERENCE_EX)
            })
        }
    }

    /// `$variable = $value`.
    #[inline]
    fn write(self, mut value: Value<'_>) -> Result<()> {
        if let Some(reference) = self.typed_reference() {
            let (slot, is_strict) = ((&raw mut value).cast(), self.is_strict());
            // SAFETY: the engine coerces the value in place, or throws.
            unsafe {
                self.php.attempt(move || sys::zend_verify_ref_assignable_zval(reference, slot, is_strict))?
            };
        }
        // SAFETY: the value suits every property. The old one goes last, since its destructor may look at the variable.
        drop(unsafe { value.replace(self.target()) });
        self.php.check()
    }

    fn is_strict(self) -> bool {
        // SAFETY: the frame is live, and so is its caller's if there is one.
        let caller =
            unsafe { (*self.frame).prev_execute_data.as_ref().and_then(|frame| frame.func.as_ref()) };
        // SAFETY: every function starts with these fields.
        caller.is_some_and(|function| unsafe { function.common.fn_flags } & sys::ZEND_ACC_STRICT_TYPES != 0)
    }

    /// Brings the variable to type `ty`. As in a PHP function, one that is a typed property is not coerced.
    #[inline]
    fn admit(self, ty: &Type) -> Result<()> {
        let mut value = self.read(self.php);
        if ty.admits(&value) {
            return Ok(());
        }
        if self.typed_reference().is_some() {
            return Err(Error::wrong_type(ty, &value).in_argument(self.number));
        }
        let mut spare = MaybeUninit::uninit();
        // SAFETY: the copy stands in for the argument, and outlives the borrow.
        let coerced = unsafe { coerce(self.php, (&raw mut value).cast(), &mut spare, ty, self.number)? };
        self.write(coerced.clone())
    }
}

/// `T &$name`: a variable of the caller's, which holds a `T` when the call starts.
///
/// Writes are assignments, so they respect typed properties. `Option<Ref<T>>` is `?T &$name = null`.
///
/// ```no_run
/// use howdah::prelude::*;
///
/// #[php_function]
/// fn increment(count: Ref<'_, i64>) -> Result<()> {
///     count.set(count.get()? + 1)
/// }
/// ```
pub struct Ref<'r, T = Value<'r>>(Variable<'r>, PhantomData<fn() -> T>);

impl<'r, T> Ref<'r, T> {
    /// What the variable holds now. That is a `TypeError` if PHP code has given it another type meanwhile.
    pub fn get(&self) -> Result<T>
    where
        T: FromPhpOwned<'r>,
    {
        self.0.read(self.0.php).into_rust().map_err(|error| error.in_argument(self.0.number))
    }

    /// `$name = $value`.
    pub fn set(&self, value: T) -> Result<()>
    where
        T: IntoPhp<'r>,
    {
        self.assign(value)
    }

    /// [`set`](Self::set) with a value of any type.
    pub fn assign(&self, value: impl IntoPhp<'r>) -> Result<()> {
        self.0.write(value.into_php(self.0.php)?)
    }

    /// Lets `change` edit a copy of the value, and assigns that afterwards.
    pub fn update<R>(&self, change: impl FnOnce(&mut T) -> R) -> Result<R>
    where
        T: FromPhpOwned<'r> + IntoPhp<'r>,
    {
        let mut value = self.get()?;
        let outcome = change(&mut value);
        self.set(value).map(|()| outcome)
    }
}

/// These copy the array only if another variable shares it.
impl<'r> Ref<'r, Array<'_>> {
    /// `$name[] = $value`.
    pub fn push(&self, value: impl IntoPhp<'r>) -> Result<()> {
        let value = value.into_php(self.0.php)?;
        self.edit(|array| array.push(&value))?
    }

    /// `$name[$key] = $value`. Returns the element that was there.
    ///
    /// Unlike [`Array::insert`], this assigns to the variable that the element is bound to, if it is a PHP reference.
    pub fn insert<'k>(&self, key: impl Into<Key<'k>>, value: impl IntoPhp<'r>) -> Result<Option<Value<'r>>> {
        let (key, value) = (key.into(), value.into_php(self.0.php)?);
        let Some(reference) = self.0.bound_element(key) else {
            return self.edit(|array| array.insert(key, value))?;
        };
        let element = Variable { slot: reference.as_ptr(), ..self.0 };
        let old = element.read(self.0.php);
        element.write(value).map(|()| Some(old))
    }

    /// Lends the array itself to `change`. Until that returns, PHP code finds the variable empty, so use
    /// [`update`](Self::update) if `change` calls any.
    pub fn edit<R>(&self, change: impl FnOnce(&mut Array<'r>) -> R) -> Result<R> {
        /// Gives the array back even after a panic.
        struct Loan<'r>(Variable<'r>, Option<Array<'r>>);
        impl Loan<'_> {
            #[inline]
            fn end(&mut self) -> Result<()> {
                let (Some(array), target) = (self.1.take(), self.0.target()) else { return Ok(()) };
                // SAFETY: as below. This way needs no call into PHP, and so works while the script is ending.
                unsafe {
                    if Value::tag_of(target) != sys::IS_ARRAY {
                        return self.0.write(array.into());
                    }
                    drop(Value::from(array).replace(target));
                }
                Ok(())
            }
        }
        impl Drop for Loan<'_> {
            #[inline]
            fn drop(&mut self) {
                drop(self.end());
            }
        }

        let (variable, php) = (self.0, self.0.php);
        let array = variable
            .read(php)
            .into_rust::<Array<'r>>()
            .map_err(|error| error.in_argument(variable.number))?;
        // SAFETY: a type that allows one array allows any. The handle keeps the old one alive.
        drop(unsafe { Value::from(Array::new(php)).replace(variable.target()) });
        let mut loan = Loan(variable, None);
        let outcome = change(loan.1.insert(array));
        loan.end().map(|()| outcome)
    }
}

/// `&$name`: a variable of the caller's that is only written to, and so may start as anything.
///
/// `Option<Out<T>>` is `&$name = null`.
///
/// ```no_run
/// use howdah::prelude::*;
///
/// #[php_function]
/// fn divide(dividend: u32, divisor: u32, remainder: Option<Out<'_, u32>>) -> Result<Option<u32>> {
///     if let (Some(remainder), Some(value)) = (remainder, dividend.checked_rem(divisor)) {
///         remainder.set(value)?;
///     }
///     Ok(dividend.checked_div(divisor))
/// }
/// ```
pub struct Out<'r, T = Value<'r>>(Variable<'r>, PhantomData<fn() -> T>);

impl<'r, T: IntoPhp<'r>> Out<'r, T> {
    /// `$name = $value`.
    pub fn set(&self, value: T) -> Result<()> {
        self.0.write(value.into_php(self.0.php)?)
    }
}

/// These hand the caller's variable on to a call into PHP.
macro_rules! arguments {
    ($($ty:ty),*) => {$(
        impl<'r, T> Argument<'r> for $ty {
            fn pass(self, php: Php<'r>) -> Result<Passed<'r>> {
                Ok(match self.0.reference() {
                    // SAFETY: the running call's argument keeps the reference alive.
                    Some(reference) => unsafe { Passed::reference(reference) },
                    None => Passed::value(self.0.read(php)),
                })
            }
        }
    )*};
}

arguments!(Ref<'_, T>, &Ref<'_, T>, Out<'_, T>, &Out<'_, T>);

#[inline]
const fn reference(ty: Type, optional: bool) -> ParamDef {
    ParamDef { is_reference: true, optional, ..ParamDef::unnamed(ParamKind::Value, ty) }
}

/// The handler has counted the arguments, so this is only a safeguard.
#[cold]
fn not_passed() -> Error {
    Error::misuse("A required argument was not passed")
}

#[diagnostic::do_not_recommend]
impl<'a, 'r: 'a, T: FromPhp<'a, 'a>> Param<'a, 'r> for Ref<'a, T> {
    const DEF: ParamDef = reference(T::TYPE, false);

    #[inline]
    fn fetch(call: &mut Call<'a, 'r>) -> Result<Self> {
        let variable = Variable::next(call).ok_or_else(not_passed)?;
        variable.admit(&T::TYPE).map(|()| Self(variable, PhantomData))
    }
}

#[diagnostic::do_not_recommend]
impl<'a, 'r: 'a, T: FromPhp<'a, 'a>> Param<'a, 'r> for Option<Ref<'a, T>> {
    const DEF: ParamDef = reference(T::TYPE.nullable(), true);

    /// A variable that holds `null` counts as left out, unless that is a `T`.
    #[inline]
    fn fetch(call: &mut Call<'a, 'r>) -> Result<Self> {
        let Some(variable) = Variable::next(call) else { return Ok(None) };
        variable.admit(&Self::DEF.ty)?;
        Ok(T::TYPE.admits(&variable.read(call.php())).then_some(Ref(variable, PhantomData)))
    }
}

#[diagnostic::do_not_recommend]
impl<'a, 'r: 'a, T> Param<'a, 'r> for Out<'a, T> {
    const DEF: ParamDef = reference(Type::MIXED, false).untyped();

    #[inline]
    fn fetch(call: &mut Call<'a, 'r>) -> Result<Self> {
        <Option<Self> as Param>::fetch(call)?.ok_or_else(not_passed)
    }
}

#[diagnostic::do_not_recommend]
impl<'a, 'r: 'a, T> Param<'a, 'r> for Option<Out<'a, T>> {
    const DEF: ParamDef = reference(Type::MIXED, true).untyped();

    #[inline]
    fn fetch(call: &mut Call<'a, 'r>) -> Result<Self> {
        Ok(Variable::next(call).map(|variable| Out(variable, PhantomData)))
    }
}
