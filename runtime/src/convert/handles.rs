//! The handles, which convert without copying.

use std::borrow::Cow;

use super::{FromPhp, FromPhpOwned, IntoPhp, Scope};
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::value::{Array, Handle, Held, Object, Resource, Str, Type, Value};

macro_rules! handles {
    ($($handle:ident: $declared:ident = $view:expr;)*) => {$(
        impl<'a, 'r> FromPhp<'a, 'r> for &'a $handle<'r> {
            const TYPE: Type = Type::$declared;

            #[inline(always)]
            fn from_php(value: &'a Value<'r>, _: &'a Scope<'r>) -> Result<Self> {
                $view(value).ok_or_else(|| Error::wrong_type(&Type::$declared, value))
            }
        }

        impl<'a, 'r> FromPhp<'a, 'r> for $handle<'r> {
            const TYPE: Type = Type::$declared;

            #[inline(always)]
            fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
                <&Self>::from_php(value, scope).cloned()
            }

            #[inline(always)]
            fn adopt(value: Value<'r>) -> Result<Self, Value<'r>> {
                // SAFETY: a value of this kind is all there is to the handle.
                if $view(&value).is_some() { Ok(unsafe { Self::from_parts(value, ()) }) } else { Err(value) }
            }
        }

        impl<'r> IntoPhp<'r> for $handle<'_> {
            const TYPE: Type = Type::$declared;

            #[inline(always)]
            fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
                Ok(Value::from(self).rebrand(php))
            }
        }

        impl<'r> IntoPhp<'r> for &$handle<'_> {
            const TYPE: Type = Type::$declared;

            #[inline(always)]
            fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
                self.clone().into_php(php)
            }
        }
    )*};
}

handles! {
    Value: MIXED = Some;
    Str: STRING = Value::as_string;
    Array: ARRAY = Value::as_array;
    Object: OBJECT = Value::as_object;
    Resource: RESOURCE = Value::as_resource;
}

impl<'r> IntoPhp<'r> for Cow<'_, Value<'_>> {
    const TYPE: Type = Type::MIXED;

    #[inline(always)]
    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        self.into_owned().into_php(php)
    }
}

impl<'a, 'r, T> FromPhp<'a, 'r> for Held<T>
where
    T: Handle<At<'r>: FromPhpOwned<'r> + Handle<At<'static> = T>>,
{
    const TYPE: Type = <T::At<'r> as FromPhp>::TYPE;

    #[inline]
    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        <T::At<'r>>::from_php(value, scope).map(Self::new)
    }
}

impl<'r, T: Handle<At<'r>: IntoPhp<'r>>> IntoPhp<'r> for Held<T> {
    const TYPE: Type = <T::At<'r>>::TYPE;

    #[inline]
    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        self.into_inner(php).ok_or_else(stale)?.into_php(php)
    }
}

impl<'r, T: Handle<At<'r>: IntoPhp<'r>>> IntoPhp<'r> for &Held<T> {
    const TYPE: Type = <T::At<'r>>::TYPE;

    #[inline]
    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        self.require(php)?.into_php(php)
    }
}

impl<T: Handle> Held<T> {
    /// [`get`](Self::get), with an `Error` if this is stale.
    #[inline]
    pub fn require<'r>(&self, php: Php<'r>) -> Result<T::At<'r>> {
        self.get(php).ok_or_else(stale)
    }
}

#[cold]
fn stale() -> Error {
    Error::misuse("A held value was used after the end of its request")
}
