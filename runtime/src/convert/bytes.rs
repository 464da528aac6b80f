//! Sequences of `u8`, which are strings where other sequences are lists.

use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut};
use std::{fmt, slice};

use super::{FromPhp, IntoPhp, Scope};
use crate::engine::Php;
use crate::error::Result;
use crate::value::{Str, Type, Value, debug};

/// Proof that `T` is `u8`.
#[doc(hidden)]
pub struct IsByte<T: ?Sized>(PhantomData<fn(&T) -> &T>);

impl IsByte<u8> {
    pub(super) const PROOF: Option<Self> = Some(Self(PhantomData));
}

impl<T> IsByte<T> {
    #[inline(always)]
    pub(super) fn bytes(self, items: &[T]) -> &[u8] {
        // SAFETY: `T` is `u8`.
        unsafe { slice::from_raw_parts(items.as_ptr().cast(), items.len()) }
    }

    #[inline(always)]
    pub(super) fn items(self, bytes: &[u8]) -> &[T] {
        // SAFETY: `T` is `u8`.
        unsafe { slice::from_raw_parts(bytes.as_ptr().cast(), bytes.len()) }
    }

    #[inline(always)]
    pub(super) fn vec(self, bytes: &[u8]) -> Vec<T> {
        let mut bytes = ManuallyDrop::new(bytes.to_vec());
        // SAFETY: `T` is `u8`.
        unsafe { Vec::from_raw_parts(bytes.as_mut_ptr().cast(), bytes.len(), bytes.capacity()) }
    }
}

/// An owned PHP string of any bytes.
///
/// `Vec<u8>` converts in the same way. This type also prints as text, and is a string to serde,
/// for which a `Vec<u8>` is a list of numbers.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bytes(pub Vec<u8>);

impl Deref for Bytes {
    type Target = Vec<u8>;

    fn deref(&self) -> &Vec<u8> {
        &self.0
    }
}

impl DerefMut for Bytes {
    fn deref_mut(&mut self) -> &mut Vec<u8> {
        &mut self.0
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<T: Into<Vec<u8>>> From<T> for Bytes {
    fn from(bytes: T) -> Self {
        Self(bytes.into())
    }
}

impl fmt::Debug for Bytes {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug::quote(&self.0, f)
    }
}

impl<'a, 'r> FromPhp<'a, 'r> for Bytes {
    const TYPE: Type = Type::STRING;

    #[inline]
    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        Vec::from_php(value, scope).map(Self)
    }
}

copied_into_php!(Bytes, &Bytes);
