//! Changes to an array, with copy-on-write.

use std::mem::{self, ManuallyDrop, size_of};

use super::key::{Repr, hash_of};
use super::{Array, Key, PACKED_STRIDE};
use crate::engine::Php;
use crate::sys::{self, Bucket, zend_array, zend_string, zval};
use crate::value::{Str, Value, counted};

/// The most memory that one element takes: its bucket and two hash slots.
const ELEMENT_BYTES: usize = size_of::<Bucket>() + 8;

/// A table with fewer places than this grows by less than one chunk of the heap.
const LARGE: u32 = 1 << 15;

/// The most elements that an array can have.
pub(super) const MAX_LEN: usize = 1 << 30;

impl<'r> Array<'r> {
    /// An empty array with room for `capacity` elements.
    ///
    /// # Panics
    /// If that is more than an array can have: 2^30.
    #[inline]
    pub fn with_capacity(php: Php<'r>, capacity: usize) -> Self {
        assert!(capacity <= MAX_LEN, "capacity overflow");
        // SAFETY: this allocates a header.
        unsafe { Self::from_raw(php.allocating(0, move || sys::_zend_new_array(capacity as u32))) }
    }

    /// `$array[] = $value`. Gives the value back if the largest integer key is taken.
    #[inline(always)]
    pub(crate) fn push_value(&mut self, value: Value<'r>) -> Result<(), Value<'r>> {
        let array = self.as_ptr();
        // SAFETY: the array is not shared, and has room for one more packed element at the next index.
        unsafe {
            let used = (*array).nNumUsed;
            let is_next = (*array).nNextFreeElement == i64::from(used);
            if !(self.is_unique() && self.is_packed() && used < (*array).nTableSize && is_next) {
                return self.push_through_engine(value);
            }
            write_packed(self.data(), used as usize, value);
            (*array).nNumUsed = used + 1;
            (*array).nNumOfElements += 1;
            (*array).nNextFreeElement = i64::from(used) + 1;
        }
        Ok(())
    }

    #[inline]
    fn push_through_engine(&mut self, value: Value<'r>) -> Result<(), Value<'r>> {
        self.demand_room(None);
        let slot = value.as_ptr();
        // SAFETY: on success the array has taken over the value.
        if unsafe { self.change(move |array| sys::zend_hash_next_index_insert(array, slot)) }.is_null() {
            return Err(value);
        }
        mem::forget(value);
        Ok(())
    }

    /// Sets an element and returns the one it replaces. An element that is a reference is unbound, not followed.
    #[inline]
    pub(crate) fn insert_value(&mut self, key: Key<'_>, value: Value<'r>) -> Option<Value<'r>> {
        if let Repr::Text(bytes, string) = key.0
            && !string.is_null()
            && self.has_free_bucket()
        {
            let hash = hash_of(bytes, string);
            if self.find_text(bytes, hash, string).is_none() {
                // SAFETY: there is room, the key is new, and it borrows the string.
                unsafe { self.append(Str::borrow_raw(&string).clone(), hash, value) };
                return None;
            }
        }
        self.insert_through_engine(key, value)
    }

    /// Whether this is an unshared hash table that can take an element without growing.
    #[inline(always)]
    fn has_free_bucket(&self) -> bool {
        // SAFETY: the array is live.
        let table = unsafe { &*self.as_ptr() };
        // SAFETY: both members of the union are plain bits.
        let is_hash = unsafe { table.u.flags } & (sys::HASH_FLAG_PACKED | sys::HASH_FLAG_UNINITIALIZED) == 0;
        is_hash && self.is_unique() && table.nNumUsed < table.nTableSize
    }

    /// # Safety
    /// There is a free bucket, `key` is new and is no integer, and `hash` is its hash.
    #[inline(always)]
    unsafe fn append(&mut self, key: Str<'_>, hash: u64, value: Value<'r>) {
        let (table, key) = (self.as_ptr(), ManuallyDrop::new(key).as_ptr());
        // SAFETY: the caller's contract. The engine expects a key to know its hash, as an interned one does.
        unsafe {
            if !counted::is_immutable(key) {
                (*table).u.flags &= !sys::HASH_FLAG_STATIC_KEYS;
                (*key).h = hash;
            }
            write_bucket(self.data(), (*table).nTableMask, (*table).nNumUsed, key, hash, value);
            (*table).nNumUsed += 1;
            (*table).nNumOfElements += 1;
        }
    }

    #[inline]
    fn insert_through_engine(&mut self, key: Key<'_>, value: Value<'r>) -> Option<Value<'r>> {
        self.demand_room(Some(key));
        let count = self.len();
        // SAFETY: a lookup returns the element's slot, first adding it as `null` if it is missing.
        let old = unsafe {
            value.replace(match key.0 {
                Repr::Int(index) => {
                    self.change(move |array| sys::zend_hash_index_lookup(array, index as u64))
                }
                Repr::Text(bytes, string) if string.is_null() => {
                    let string = Str::new(self.php(), bytes);
                    self.change(|array| sys::zend_hash_lookup(array, string.as_ptr()))
                }
                Repr::Text(_, string) => self.change(move |array| sys::zend_hash_lookup(array, string)),
            })
        };
        (self.len() == count).then_some(old)
    }

    /// `unset($array[$key])`. Returns the element that was there. The others keep their keys and their order.
    pub fn remove<'k>(&mut self, key: impl Into<Key<'k>>) -> Option<Value<'r>> {
        let key = key.into();
        self.find(key)?;
        let old = self.insert_value(key, Value::null(self.php()));
        // SAFETY: the element is `null` now, so deleting it runs no destructor.
        unsafe {
            self.change(move |array| match key.0 {
                Repr::Int(index) => sys::zend_hash_index_del(array, index as u64),
                Repr::Text(bytes, _) => sys::zend_hash_str_del(array, bytes.as_ptr().cast(), bytes.len()),
            });
        }
        old
    }

    /// Removes the last element. As after `array_pop`, the next push takes its integer key.
    #[inline]
    pub fn pop(&mut self) -> Option<Value<'r>> {
        let key = self.keys().next_back()?.to_value(self.php());
        let last = self.remove(Key::from_value(&key)?);
        // SAFETY: the removal has made the array unshared.
        let next = unsafe { &mut (*self.as_ptr()).nNextFreeElement };
        if let Some(index) = key.as_int().filter(|index| index.checked_add(1) == Some(*next)) {
            *next = index;
        }
        last
    }

    /// Removes the elements for which `keep` is false. The others keep their keys and their order.
    pub fn retain(&mut self, mut keep: impl FnMut(Key<'_>, &Value<'r>) -> bool) {
        for (key, value) in &self.clone() {
            if !keep(key, &value) {
                self.remove(key);
            }
        }
    }

    /// Makes it `[]`.
    pub fn clear(&mut self) {
        *self = Self::new(self.php());
    }

    /// Ends the script if the table that `key`, or the next index, needs cannot fit under the memory limit.
    #[inline(always)]
    fn demand_room(&self, key: Option<Key<'_>>) {
        // SAFETY: the array is live.
        if unsafe { (*self.as_ptr()).nTableSize } >= LARGE {
            self.php().demand_room(self.growth(key));
        }
    }

    /// The fewest bytes that the engine allocates to add an element.
    #[inline(never)]
    fn growth(&self, key: Option<Key<'_>>) -> usize {
        // SAFETY: the array is live, and both members of the union are plain bits.
        let (table, flags) = unsafe { (&*self.as_ptr(), (*self.as_ptr()).u.flags) };
        let (size, len) = (table.nTableSize as usize, self.len());
        let is_new = flags & sys::HASH_FLAG_UNINITIALIZED != 0;
        let bytes = if is_new || self.is_packed() {
            match key.map(|key| key.as_int()) {
                Some(index) if index.is_none_or(|index| index as usize / 2 >= size) => size * ELEMENT_BYTES,
                _ if is_new || len == size => size * PACKED_STRIDE,
                _ => 0,
            }
        } else if table.nNumUsed as usize == size && size <= len + len / 32 {
            // With more gaps than that, the engine closes them instead.
            2 * size * ELEMENT_BYTES
        } else {
            0
        };
        if bytes > 0 && key.is_some_and(|key| self.find(key).is_some()) { 0 } else { bytes }
    }

    /// Immutable arrays have a count of 2 for good, so they are never unique.
    #[inline(always)]
    fn is_unique(&self) -> bool {
        // SAFETY: the array is live.
        unsafe { (*self.as_ptr()).gc.refcount == 1 }
    }

    /// Makes the array unshared, then runs an engine function that may grow it but releases nothing.
    #[inline(always)]
    unsafe fn change<R>(&mut self, edit: impl FnOnce(*mut zend_array) -> R) -> R {
        if !self.is_unique() {
            self.separate();
        }
        let php = self.php();
        // A bailout can leave the table half resized. It is then abandoned, and this handle is empty.
        let array = ManuallyDrop::new(mem::replace(self, Self::new(php)));
        let table = array.as_ptr();
        // SAFETY: the caller's contract; a table at most doubles.
        unsafe {
            let result = php.allocating(array.bytes() * 2, move || edit(table));
            self.0 = array.0;
            result
        }
    }

    #[cold]
    #[inline]
    fn separate(&mut self) {
        let array = self.as_ptr();
        // SAFETY: copying only allocates, and adds references to the elements.
        *self = unsafe {
            Self::from_raw(self.php().allocating(self.bytes(), move || sys::zend_array_dup(array)))
        };
    }

    #[inline(always)]
    fn bytes(&self) -> usize {
        // SAFETY: the array is live.
        unsafe { (*self.as_ptr()).nTableSize as usize * ELEMENT_BYTES }
    }
}

/// Initialises element `index` of a packed array that has room for it.
#[inline(always)]
pub(super) unsafe fn write_packed(data: *mut Bucket, index: usize, value: Value<'_>) {
    // SAFETY: the caller's contract. Before 8.2 a packed element is a whole bucket.
    unsafe {
        let slot = data.byte_add(index * PACKED_STRIDE);
        value.write_to(slot.cast::<zval>());
        if !cfg!(php82) {
            (*slot).h = index as u64;
            (*slot).key = std::ptr::null_mut();
        }
    }
}

/// Initialises bucket `index` of a hash table that has room for it, and puts it at the head of its chain.
#[inline(always)]
pub(super) unsafe fn write_bucket(
    data: *mut Bucket,
    mask: u32,
    index: u32,
    key: *mut zend_string,
    hash: u64,
    value: Value<'_>,
) {
    // SAFETY: the caller's contract. The heads of the chains lie before the buckets.
    unsafe {
        let head = data.cast::<u32>().offset((hash as u32 | mask) as i32 as isize);
        let bucket = data.add(index as usize);
        value.write_to(bucket.cast());
        (*bucket).val.u2.next = head.replace(index);
        (*bucket).h = hash;
        (*bucket).key = key;
    }
}
