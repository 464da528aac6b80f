//! `foreach` and `getIterator()` over a Rust collection.

use std::marker::PhantomData;

use super::count::scope_of;
use super::dimensions::element;
use super::walk::{self, Walk};
use super::{Behaviours, any_layer};
use crate::class::{PhpClass, StateRef, This};
use crate::convert::IntoPhp;
use crate::engine::Php;
use crate::engine::globals::eg;
use crate::error::{Error, Result};
use crate::literal;
use crate::sys::{self, zend_class_entry, zend_object_iterator, zval};
use crate::value::{ClassRef, Object, Type, Value};

/// `foreach` over the live collection. List it in `traits(…)`, and the class implements PHP's `IteratorAggregate`.
///
/// Each loop has a cursor of its own, and borrows the struct only for a step. The body of the loop may change
/// the collection, and the next step sees that.
///
/// ```no_run
/// use howdah::IteratorAggregate;
/// use howdah::prelude::*;
///
/// #[php_class(traits(IteratorAggregate))]
/// struct Lines(Vec<String>);
///
/// impl IteratorAggregate for Lines {
///     type Cursor = usize;
///     type Key<'a> = usize;
///     type Value<'a> = &'a str;
///
///     fn start(&self) -> usize {
///         0
///     }
///
///     fn step(&self, _: Php<'_>, next: &mut usize) -> Result<Option<(usize, &str)>> {
///         *next += 1;
///         Ok(self.0.get(*next - 1).map(|line| (*next, line.as_str())))
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` lists `IteratorAggregate`: write `impl howdah::IteratorAggregate for {Self}`",
    label = "not implemented",
    note = "to loop over a copy with Rust's own iterator, list `IntoIterator` instead"
)]
pub trait IteratorAggregate: PhpClass {
    /// Where a loop is: an index, the last key, or an iterator that owns what it needs.
    type Cursor: 'static;

    /// A key.
    type Key<'a>: IntoPhp<'a>;

    /// An element.
    type Value<'a>: IntoPhp<'a>;

    /// The cursor of a loop that is about to begin.
    fn start(&self) -> Self::Cursor;

    /// The element at the cursor, which then moves on. `None` ends the loop.
    #[allow(clippy::type_complexity)]
    fn step<'a>(
        &'a self,
        php: Php<'a>,
        cursor: &mut Self::Cursor,
    ) -> Result<Option<(Self::Key<'a>, Self::Value<'a>)>>;
}

/// Walks the live collection.
struct Live<T>(PhantomData<T>);

impl<T: IteratorAggregate> Walk for Live<T> {
    type Cursor = T::Cursor;

    #[inline(always)]
    unsafe fn start(object: &Object<'_>) -> Result<T::Cursor> {
        // SAFETY: the object is an instance of `T`.
        Ok(unsafe { StateRef::<T>::new(object) }?.start())
    }

    #[inline(always)]
    unsafe fn step<'r>(object: &Object<'r>, cursor: &mut T::Cursor) -> Result<Option<[Value<'r>; 2]>> {
        // SAFETY: the object is an instance of `T`.
        let (php, state) = (object.php(), unsafe { StateRef::<T>::new(object) }?);
        let Some((key, value)) = state.step(php, cursor)? else { return Ok(None) };
        Ok(Some([element(php, key)?, element(php, value)?]))
    }
}

/// Walks a copy, whose items are the elements, or with `KEYED` pairs of a key and an element.
struct Copied<T, const KEYED: bool>(PhantomData<T>);

impl<T: PhpClass + Clone + IntoIterator<Item: for<'r> IntoPhp<'r>>> Walk for Copied<T, false> {
    type Cursor = std::iter::Zip<std::ops::RangeFrom<i64>, T::IntoIter>;

    unsafe fn start(object: &Object<'_>) -> Result<Self::Cursor> {
        // SAFETY: the object is an instance of `T`.
        Ok((0..).zip(T::clone(&*unsafe { StateRef::<T>::new(object) }?)))
    }

    #[inline(always)]
    unsafe fn step<'r>(object: &Object<'r>, cursor: &mut Self::Cursor) -> Result<Option<[Value<'r>; 2]>> {
        next_pair(object.php(), cursor)
    }
}

impl<T, K, V> Walk for Copied<T, true>
where
    T: PhpClass + Clone + IntoIterator<Item = (K, V)>,
    K: for<'r> IntoPhp<'r>,
    V: for<'r> IntoPhp<'r>,
{
    type Cursor = T::IntoIter;

    unsafe fn start(object: &Object<'_>) -> Result<Self::Cursor> {
        // SAFETY: the object is an instance of `T`.
        Ok(T::clone(&*unsafe { StateRef::<T>::new(object) }?).into_iter())
    }

    #[inline(always)]
    unsafe fn step<'r>(object: &Object<'r>, cursor: &mut Self::Cursor) -> Result<Option<[Value<'r>; 2]>> {
        next_pair(object.php(), cursor)
    }
}

#[inline(always)]
fn next_pair<'r>(
    php: Php<'r>,
    pairs: &mut impl Iterator<Item = (impl IntoPhp<'r>, impl IntoPhp<'r>)>,
) -> Result<Option<[Value<'r>; 2]>> {
    pairs.next().map(|(key, value)| Ok([key.into_php(php)?, value.into_php(php)?])).transpose()
}

/// A class entry's `get_iterator`.
pub(super) type GetIterator =
    unsafe extern "C" fn(*mut zend_class_entry, *mut zval, std::ffi::c_int) -> *mut zend_object_iterator;

impl Behaviours {
    /// `IteratorAggregate`.
    pub const fn iterated<T: IteratorAggregate>(self) -> Self {
        Self { iterator: Some(walk::get_iterator::<Live<T>>), ..self }
    }

    /// `IntoIterator`.
    pub const fn iterated_as_list<T: PhpClass + Clone + IntoIterator<Item: for<'r> IntoPhp<'r>>>(
        self,
    ) -> Self {
        Self { iterator: Some(walk::get_iterator::<Copied<T, false>>), ..self }
    }

    /// `IntoIterator<Item = (K, V)>`.
    pub const fn iterated_as_map<T, K, V>(self) -> Self
    where
        T: PhpClass + Clone + IntoIterator<Item = (K, V)>,
        K: for<'r> IntoPhp<'r>,
        V: for<'r> IntoPhp<'r>,
    {
        Self { iterator: Some(walk::get_iterator::<Copied<T, true>>), ..self }
    }
}

/// Gives the class its native iterator, or takes an inherited one away if it has a `getIterator` of its own.
pub(super) unsafe fn declare<T: PhpClass>(entry: *mut zend_class_entry) {
    // SAFETY: the class is being registered.
    unsafe {
        if T::BEHAVIOURS.iterator.is_some() {
            (*entry).get_iterator = T::BEHAVIOURS.iterator;
        } else if any_layer!(T, |layer| layer.own.iterator.is_some())
            && scope_of(entry, literal!("getiterator")) == entry
        {
            (*entry).get_iterator = Some(sys::zend_user_it_get_new_iterator);
        }
    }
}

/// The result of `getIterator()`: an `InternalIterator` around the iterator that `foreach` uses.
pub struct NativeIterator<'a, T>(pub This<'a, T>);

impl<'r, T: PhpClass> IntoPhp<'r> for NativeIterator<'_, T> {
    // SAFETY: the engine sets the variable at startup.
    const TYPE: Type = Type::class(&unsafe { ClassRef::internal("Iterator", || sys::zend_ce_iterator) });

    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        // SAFETY: `This` comes from a running method.
        let scope = unsafe { (*(*(*eg()).current_execute_data).func).common.scope };
        if scope != T::cell().entry() || T::BEHAVIOURS.iterator.is_none() {
            return Err(Error::misuse("Only getIterator() can return the native iterator"));
        }
        let object = Value::from(Object::clone(&self.0));
        let object = object.as_ptr();
        // SAFETY: the engine takes `get_iterator` from the running method's class, which has ours.
        unsafe {
            php.attempt_value(move |result| _ = sys::zend_create_internal_iterator_zval(result, object))
        }
    }
}
