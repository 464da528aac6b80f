//! The places in an array's table, before references are followed and holes are skipped.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::mem::size_of;

use super::key::Repr;
use super::{Array, Key, PACKED_STRIDE};
use crate::sys::{self, Bucket, zval};
use crate::value::{Str, Value};

/// A place in an array that is borrowed for `'a`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Slot<'a, 'r>(pub(super) *const zval, pub(super) PhantomData<&'a Array<'r>>);

impl<'a, 'r> Slot<'a, 'r> {
    /// The value, if its tag is one of `tags`, which are `MAY_BE_` bits.
    #[inline(always)]
    pub(crate) fn matching(self, tags: u32) -> Option<&'a Value<'r>> {
        let tags = tags & sys::MAY_BE_ANY;
        // SAFETY: the array does not change while it is borrowed, and those tags are of plain values.
        unsafe {
            std::hint::assert_unchecked(!self.0.is_null());
            let tag = Value::tag_of(self.0);
            let matches = if tags.is_power_of_two() { tag == tags.ilog2() } else { tags & 1 << tag != 0 };
            if matches { Some(&*self.0.cast()) } else { None }
        }
    }

    #[inline(always)]
    pub(crate) fn is_hole(self) -> bool {
        // SAFETY: the slot is initialised. A hole has no flags beside its tag.
        // It is read anew so that a loop need not keep each tag in a register.
        unsafe { (&raw const (*self.0).u1.type_info).read_volatile() == sys::IS_UNDEF }
    }

    /// The PHP reference, if the element is one.
    #[inline]
    pub(crate) fn reference(self) -> Option<*mut sys::zend_reference> {
        // SAFETY: the slot is initialised, and the tag says what it holds.
        unsafe { (Value::tag_of(self.0) == sys::IS_REFERENCE).then(|| (*self.0).value.ref_) }
    }

    #[inline(always)]
    pub(crate) fn read(self) -> Cow<'a, Value<'r>> {
        // SAFETY: the array does not change while it is borrowed.
        unsafe { Value::read(self.0) }
    }
}

/// Every slot of an array in order, holes included.
#[derive(Clone)]
pub(crate) struct Slots<'a, 'r> {
    next: *const zval,
    end: *const zval,
    stride: usize,
    array: PhantomData<&'a Array<'r>>,
}

impl<'r> Array<'r> {
    #[inline(always)]
    pub(crate) fn slots(&self) -> Slots<'_, 'r> {
        let stride = if self.is_packed() { PACKED_STRIDE } else { size_of::<Bucket>() };
        let next = self.data().cast::<zval>().cast_const();
        // SAFETY: the array is live, and has that many slots.
        let end = unsafe { next.byte_add((*self.as_ptr()).nNumUsed as usize * stride) };
        Slots { next, end, stride, array: PhantomData }
    }

    /// The key of an element.
    ///
    /// # Safety
    /// The slot is this array's, and is not a hole.
    #[inline(always)]
    pub(crate) unsafe fn key_of<'a>(&'a self, slot: Slot<'a, 'r>) -> Key<'a> {
        if self.is_packed() {
            return Key(Repr::Int(((slot.0.addr() - self.data().addr()) / PACKED_STRIDE) as i64));
        }
        // SAFETY: unless the array is packed a slot starts a bucket, which keeps its key alive.
        Key(unsafe {
            match &*slot.0.cast::<Bucket>() {
                Bucket { key, h, .. } if key.is_null() => Repr::Int(*h as i64),
                Bucket { key, .. } => Repr::Text(Str::borrow_raw(key).as_bytes(), *key),
            }
        })
    }
}

impl<'a, 'r> Slots<'a, 'r> {
    /// Compiles `walk` once for each size of slot, so that in each the size is a constant.
    #[inline(always)]
    pub(crate) fn specialised<R>(self, mut walk: impl FnMut(Self) -> R) -> R {
        if self.stride == PACKED_STRIDE {
            walk(Self { stride: PACKED_STRIDE, ..self })
        } else {
            walk(Self { stride: size_of::<Bucket>(), ..self })
        }
    }

    /// Takes the next `N` slots with their values, if there are that many and each has one of `tags`.
    #[inline(always)]
    pub(crate) fn next_run<const N: usize>(
        &mut self,
        tags: u32,
    ) -> Option<[(Slot<'a, 'r>, &'a Value<'r>); N]> {
        let after = self.next.wrapping_byte_add(N * self.stride);
        if after > self.end {
            return None;
        }
        // SAFETY: they lie before the end.
        let slot = |index: usize| Slot(unsafe { self.next.byte_add(index * self.stride) }, PhantomData);
        if !(0..N).all(|index| slot(index).matching(tags).is_some()) {
            return None;
        }
        // SAFETY: each has just been found to be a value.
        let run = std::array::from_fn(|index| (slot(index), unsafe { &*slot(index).0.cast() }));
        self.next = after;
        Some(run)
    }
}

impl<'a, 'r> Iterator for Slots<'a, 'r> {
    type Item = Slot<'a, 'r>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.next == self.end {
            return None;
        }
        let slot = Slot(self.next, PhantomData);
        self.next = self.next.wrapping_byte_add(self.stride);
        Some(slot)
    }
}

impl DoubleEndedIterator for Slots<'_, '_> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<Self::Item> {
        (self.next != self.end).then(|| {
            self.end = self.end.wrapping_byte_sub(self.stride);
            Slot(self.end, PhantomData)
        })
    }
}
