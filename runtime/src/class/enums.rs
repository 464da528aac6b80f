//! Converts between the variants of a `#[php_enum]` and the objects that are its cases.

use std::marker::PhantomData;

use super::def::ClassCell;
use crate::call::attribute::AttributeDef;
use crate::call::incoming::Call;
use crate::call::signature::ConstantFn;
use crate::engine::Php;
use crate::engine::globals::map_ptr_get;
use crate::error::{Error, Result};
use crate::sys::{self, zend_class_constant, zend_class_mutable_data, zval};
use crate::value::{Constant, Literal, Named, Object, Type, Value};

/// A case of an enum.
pub struct CaseDef {
    /// The name that PHP sees.
    pub name: Literal,
    /// The doc comment.
    pub doc: &'static str,
    /// Its value, in a backed enum.
    pub value: Option<ConstantFn>,
    /// Its PHP attributes.
    pub attributes: &'static [AttributeDef],
}

/// An enum with `#[php_enum]`.
///
/// # Safety
/// Only that macro implements this.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a PHP enum: add `#[php_enum]` to it",
    label = "not a PHP enum"
)]
pub unsafe trait PhpEnum: Named + Sized + 'static {
    /// How many cases there are.
    #[doc(hidden)]
    const COUNT: usize;

    /// The names of the cases stand in one array, this many bytes apart.
    #[doc(hidden)]
    const NAME_STRIDE: usize;

    /// What registration filled in.
    #[doc(hidden)]
    fn cell() -> &'static ClassCell;

    /// The name of case number `index`.
    #[doc(hidden)]
    fn name_at(index: usize) -> Literal;

    /// The number of this case.
    #[doc(hidden)]
    fn index(&self) -> usize;

    /// Case number `index`.
    #[doc(hidden)]
    fn from_index(index: usize) -> Option<Self>;
}

/// The body of an enum's `FromPhp`.
#[inline(always)]
pub fn case_from_php<T: PhpEnum>(value: &Value<'_>) -> Result<T> {
    match value.as_object() {
        // SAFETY: it is a case of `T`.
        Some(object) if object.class().as_ptr() == T::cell().entry() => unsafe { variant(object) },
        _ => Err(Error::wrong_type(&const { Type::class(&T::CLASS) }, value)),
    }
}

/// `case` is an instance of `T`.
#[inline(always)]
unsafe fn variant<T: PhpEnum>(case: &Object<'_>) -> Result<T> {
    // SAFETY: the first property of a case is its name.
    let name = unsafe { (&raw const (*case.as_ptr()).properties_table).cast::<zval>() };
    if T::COUNT > 0 {
        // SAFETY: as above.
        let distance = unsafe { (*name).value.str_ }.addr().wrapping_sub(T::name_at(0).as_ptr().addr());
        if let Some(variant) = T::from_index(distance / T::NAME_STRIDE) {
            return Ok(variant);
        }
    }
    // SAFETY: as above.
    variant_named(&*unsafe { Value::read(name) })
}

#[cold]
fn variant_named<T: PhpEnum>(name: &Value<'_>) -> Result<T> {
    let name = name.as_string().map(|name| name.as_bytes());
    (0..T::COUNT)
        .find(|&index| name == Some(T::name_at(index).as_str().as_bytes()))
        .and_then(T::from_index)
        .ok_or_else(|| Error::misuse(format!("The object is not a case of {}", T::CLASS.name())))
}

/// The body of an enum's `IntoPhp`.
#[inline(always)]
pub fn case_into_php<'r, T: PhpEnum>(case: &T, php: Php<'r>) -> Result<Value<'r>> {
    let (entry, index) = (T::cell().entry(), case.index());
    // SAFETY: the cases are the first constants of the table, which each request copies on first use.
    unsafe {
        let data: *mut zend_class_mutable_data = map_ptr_get((*entry).mutable_data__ptr.cast());
        if !data.is_null() && !(*data).constants_table.is_null() {
            #[cfg(php82)]
            let buckets = (*(*data).constants_table).__bindgen_anon_1.arData;
            #[cfg(not(php82))]
            let buckets = (*(*data).constants_table).arData;
            let constant =
                &raw const (*(*buckets.add(index)).val.value.ptr.cast::<zend_class_constant>()).value;
            if Value::tag_of(constant) == sys::IS_OBJECT {
                return Ok(Object::borrow_raw(&(*constant).value.obj).clone().into());
            }
        }
        first_use(php, entry, T::name_at(index)).map(Value::from)
    }
}

/// `name` is a case of `entry`.
#[cold]
#[inline]
unsafe fn first_use(php: Php<'_>, entry: *mut sys::zend_class_entry, name: Literal) -> Result<Object<'_>> {
    // SAFETY: the caller's contract. The table of constants keeps the object.
    unsafe {
        let case = php.attempt(move || sys::zend_enum_get_case(entry, name.as_ptr()))?;
        Ok(Object::borrow_raw(&case).clone())
    }
}

/// The body of an enum's `IntoConstant`.
pub fn case_into_constant<T: PhpEnum>(case: &T) -> Result<Constant, String> {
    Ok(Constant::Case { class: T::CLASS.name(), name: T::name_at(case.index()).as_str() })
}

/// `$this` in a method of an enum.
pub struct ThisCase<'a, 'r, T>(&'a Object<'r>, PhantomData<T>);

/// Stands where a class has a borrow of its state.
pub struct Variant<T>(T);

impl<'a, 'r, T: PhpEnum> ThisCase<'a, 'r, T> {
    /// # Safety
    /// `case` is an instance of `T`.
    #[inline(always)]
    pub unsafe fn new(case: &'a Object<'r>) -> Self {
        Self(case, PhantomData)
    }

    /// For `&self`.
    #[inline(always)]
    pub fn borrow(self) -> Result<Variant<T>> {
        // SAFETY: the contract of `new`.
        unsafe { variant(self.0) }.map(Variant)
    }

    /// For `&mut self`, which is a mistake.
    pub fn borrow_mut<'m>(self) -> Result<&'m mut T>
    where
        T: Mutable,
    {
        unreachable!("no enum is mutable")
    }
}

impl<T> std::ops::Deref for Variant<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl Call<'_, '_> {
    /// `$this`, for `self`.
    ///
    /// # Safety
    /// The function is an instance method of `T`.
    #[inline(always)]
    pub unsafe fn own_case<T: ByValue>(&self) -> Result<T> {
        // SAFETY: the engine calls a method only on instances of its class.
        unsafe { T::from_this(self.this()) }
    }
}

/// An enum, whose methods can take `self`.
#[diagnostic::on_unimplemented(
    message = "PHP keeps the object: take `&self`, `&mut self` or `this: This<'_, Self>`",
    label = "only a `#[php_enum]` can be taken by value"
)]
pub trait ByValue: Sized {
    /// # Safety
    /// `this` is an instance of this enum.
    unsafe fn from_this(this: &Object<'_>) -> Result<Self>;
}

#[diagnostic::do_not_recommend]
impl<T: PhpEnum> ByValue for T {
    #[inline(always)]
    unsafe fn from_this(this: &Object<'_>) -> Result<Self> {
        // SAFETY: the caller's contract.
        unsafe { variant(this) }
    }
}

/// Has no implementation.
#[diagnostic::on_unimplemented(
    message = "a case of an enum cannot change: take `&self`, and return another case"
)]
pub trait Mutable {}

/// The impls that are the same for every enum. Blanket impls would overlap those for classes.
#[doc(hidden)]
#[macro_export]
macro_rules! __convert_enum {
    ($ty:ty) => {
        impl<'a, 'r> $crate::FromPhp<'a, 'r> for $ty {
            const TYPE: $crate::Type = $crate::Type::class(&<Self as $crate::Named>::CLASS);

            #[inline(always)]
            fn from_php(__value: &'a $crate::Value<'r>, _: &'a $crate::Scope<'r>) -> $crate::Result<Self> {
                $crate::__private::case_from_php(__value)
            }
        }

        $crate::__convert_enum!(into $ty, $ty);
        $crate::__convert_enum!(into $ty, &$ty);

        impl $crate::IntoConstant for $ty {
            fn into_constant(self) -> $crate::Result<$crate::Constant, ::std::string::String> {
                $crate::__private::case_into_constant(&self)
            }
        }

        impl $crate::__private::Receiver for $ty {
            type This<'a, 'r: 'a> = $crate::__private::ThisCase<'a, 'r, Self>;

            #[inline(always)]
            unsafe fn this<'a, 'r>(__case: &'a $crate::Object<'r>) -> Self::This<'a, 'r> {
                // SAFETY: the caller's contract.
                unsafe { $crate::__private::ThisCase::new(__case) }
            }
        }

        // SAFETY: it reports nothing.
        unsafe impl $crate::Trace for $ty {
            const MAY_HOLD_VALUES: ::core::primitive::bool = false;

            fn trace(&self, _: &mut $crate::Tracer<'_>) {}
        }
    };
    (into $enum:ty, $ty:ty) => {
        impl<'r> $crate::IntoPhp<'r> for $ty {
            const TYPE: $crate::Type = $crate::Type::class(&<$enum as $crate::Named>::CLASS);

            #[inline(always)]
            fn into_php(self, __php: $crate::Php<'r>) -> $crate::Result<$crate::Value<'r>> {
                $crate::__private::case_into_php::<$enum>(&self, __php)
            }
        }
    };
}
