//! Many held values side by side, as the engine's own collections keep them.

use std::cell::Cell;
use std::mem::{ManuallyDrop, size_of};
use std::ptr::{self, NonNull};
use std::{fmt, slice};

use super::array::cautious;
use super::{Value, cascade};
use crate::engine::{Php, alloc, bailout};
use crate::sys::{self, zval};

/// A growable list of PHP values that can be stored, like a `Vec` of [`HeldValue`](crate::HeldValue).
///
/// An element takes 16 bytes, which count towards `memory_limit`, and is read with no look-up.
/// When its request ends, the list is emptied. What a method takes out is returned, so that the caller
/// chooses when its destructor runs.
///
/// ```no_run
/// use howdah::HeldVec;
/// use howdah::prelude::*;
///
/// #[php_class(traits(Default))]
/// #[derive(Default)]
/// struct Stack {
///     items: HeldVec,
/// }
///
/// #[php_impl]
/// impl Stack {
///     fn push(&mut self, item: Value<'_>) {
///         self.items.push(item);
///     }
///
///     fn pop<'r>(&mut self, php: Php<'r>) -> Option<Value<'r>> {
///         self.items.pop(php)
///     }
/// }
/// ```
#[derive(Default)]
pub struct HeldVec(Option<NonNull<Block>>);

/// Lives on Rust's heap, so that it outlasts the request. It is in the thread's chain while it has a buffer.
#[derive(Default)]
struct Block {
    data: Cell<*mut Value<'static>>,
    len: Cell<usize>,
    capacity: Cell<usize>,
    previous: Cell<*const Block>,
    next: Cell<*const Block>,
}

crate::__php_local!(static FIRST: Cell<*const Block> = Cell::new(ptr::null()));

/// The head of the thread's chain.
///
/// # Safety
/// This is one of PHP's threads, as it is wherever a block has a buffer.
#[inline(always)]
unsafe fn first() -> &'static Cell<*const Block> {
    // SAFETY: the caller's contract.
    unsafe { FIRST.get() }
}

/// The elements that were taken from a list. Dropping this releases them.
pub(crate) struct Detached {
    data: *mut Value<'static>,
    len: usize,
}

impl HeldVec {
    /// An empty list. It allocates nothing.
    pub const fn new() -> Self {
        Self(None)
    }

    /// The number of elements.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.block().map_or(0, |block| block.len.get())
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The element at `index`.
    #[inline(always)]
    pub fn get<'r>(&self, _: Php<'r>, index: usize) -> Option<Value<'r>> {
        // SAFETY: the slot holds a value, which is copied at once.
        self.slot(index).map(|slot| unsafe { &*slot.cast::<Value<'r>>() }.clone())
    }

    /// The elements in order.
    pub fn iter<'r>(&self, php: Php<'r>) -> impl ExactSizeIterator<Item = Value<'r>> {
        (0..self.len()).map(move |index| self.get(php, index).unwrap_or_else(|| Value::null(php)))
    }

    /// Stores `value` at `index`, and returns the element that was there. `None` if there is no such index.
    #[inline(always)]
    pub fn replace<'r>(&mut self, index: usize, value: Value<'r>) -> Option<Value<'r>> {
        // SAFETY: the slot owns a value.
        self.slot(index).map(|slot| unsafe { slot.cast::<Value<'r>>().replace(value) })
    }

    /// Appends `value`.
    #[inline]
    pub fn push(&mut self, value: Value<'_>) {
        let len = self.len();
        if self.block().is_none_or(|block| block.capacity.get() == len) {
            self.reserve(value.php(), (len * 2).max(4));
        }
        // SAFETY: there is a block now.
        let block = unsafe { self.block().unwrap_unchecked() };
        // SAFETY: there is room for it.
        unsafe { block.data.get().add(len).cast::<Value<'_>>().write(value) };
        block.len.set(len + 1);
    }

    /// Takes the last element out.
    #[inline]
    pub fn pop<'r>(&mut self, _: Php<'r>) -> Option<Value<'r>> {
        let last = self.len().checked_sub(1)?;
        let slot = self.slot(last)?;
        self.block()?.len.set(last);
        // SAFETY: the list no longer owns the value.
        Some(unsafe { slot.cast::<Value<'r>>().read() })
    }

    /// Makes the list `len` long, with no room to spare. It is padded with `null`, or its tail is returned.
    ///
    /// A size that `memory_limit` does not allow is a fatal error, as for an array.
    #[inline]
    pub fn resize(&mut self, php: Php<'_>, len: usize) -> Self {
        let (old_len, mut tail) = (self.len(), Self::new());
        if len == 0 {
            return std::mem::take(self);
        }
        if len >= old_len {
            let block = self.reserve(php, len);
            // SAFETY: there is room for them.
            (old_len..len)
                .for_each(|index| unsafe { Value::null(php).write_to(block.data.get().add(index).cast()) });
            block.len.set(len);
        } else {
            let (to, from) = (tail.reserve(php, old_len - len), self.reserve(php, len));
            // SAFETY: the values move to a buffer that has room for them.
            unsafe { to.data.get().copy_from_nonoverlapping(from.data.get().add(len), old_len - len) };
            from.len.set(len);
            to.len.set(old_len - len);
            from.reallocate(php, len);
        }
        tail
    }

    /// Reverses the order of the elements.
    #[inline]
    pub fn reverse(&mut self) {
        if let Some(first) = self.slot(0) {
            // SAFETY: the list owns that many, and no other code runs.
            unsafe { slice::from_raw_parts_mut(first, self.len()) }.reverse();
        }
    }

    /// Copies of the counted elements, which own no reference.
    pub(crate) fn counted_zvals(&self) -> impl Iterator<Item = zval> {
        // SAFETY: each slot holds a value.
        (0..)
            .map_while(|index| self.slot(index))
            .filter_map(|slot| unsafe { (*slot).is_counted().then(|| *slot.cast()) })
    }

    /// Empties the list, without releasing anything yet.
    pub(crate) fn detach(&self) -> Option<Detached> {
        self.block()?.detach()
    }

    #[inline(always)]
    fn block(&self) -> Option<&Block> {
        // SAFETY: the list owns its block, and there are only shared references to blocks.
        self.0.map(|block| unsafe { block.as_ref() })
    }

    #[inline(always)]
    fn slot(&self, index: usize) -> Option<*mut Value<'static>> {
        let block = self.block().filter(|block| index < block.len.get())?;
        // SAFETY: the index is inside the buffer.
        Some(unsafe { NonNull::new_unchecked(block.data.get()).add(index) }.as_ptr())
    }

    /// The block, with room for `capacity` elements in all.
    #[inline]
    fn reserve(&mut self, php: Php<'_>, capacity: usize) -> &Block {
        // SAFETY: as in `block`.
        let block = unsafe { self.0.get_or_insert_with(Block::allocate).as_ref() };
        if block.capacity.get() < capacity {
            block.reallocate(php, capacity);
        }
        block
    }
}

impl Block {
    fn allocate() -> NonNull<Self> {
        // `next` is unused until it is set. With all zeros the compiler would call the much slower `calloc`.
        Box::leak(Box::new(Self { next: Cell::new(ptr::dangling()), ..Self::default() })).into()
    }

    /// `capacity` is at least the length, and not 0.
    #[inline]
    fn reallocate(&self, php: Php<'_>, capacity: usize) {
        let bytes = capacity.checked_mul(size_of::<zval>()).filter(|&bytes| isize::try_from(bytes).is_ok());
        let (bytes, old) = (bytes.unwrap_or_else(|| overflow(capacity)), self.data.get());
        php.demand_room(bytes.saturating_sub(self.capacity.get() * size_of::<zval>()));
        // SAFETY: the buffer is null or this request's. Blocks in the chain are alive.
        unsafe {
            self.data.set(php.allocating(bytes, move || alloc::erealloc(old.cast(), bytes)).cast());
            self.capacity.set(capacity);
            if old.is_null() {
                self.next.set(first().replace(self));
                if let Some(next) = self.next.get().as_ref() {
                    next.previous.set(self);
                }
            }
        }
    }

    fn detach(&self) -> Option<Detached> {
        let data = NonNull::new(self.data.take())?.as_ptr();
        let (previous, next) = (self.previous.take(), self.next.take());
        // SAFETY: blocks in the chain are alive.
        unsafe {
            previous.as_ref().map_or_else(|| first().set(next), |previous| previous.next.set(next));
            if let Some(next) = next.as_ref() {
                next.previous.set(previous);
            }
        }
        self.capacity.set(0);
        Some(Detached { data, len: self.len.take() })
    }
}

/// The engine's fatal error. Its own function for this aborts the process on some builds.
#[cold]
#[inline]
fn overflow(count: usize) -> ! {
    let format = c"Possible integer overflow in memory allocation (%zu * %zu + 0)".as_ptr();
    // SAFETY: the format takes two sizes, and the caller has a token.
    let _ =
        unsafe { bailout::guard(|| sys::zend_error(sys::E_ERROR as i32, format, count, size_of::<zval>())) };
    bailout::unwind();
    panic!("capacity overflow")
}

impl Detached {
    /// Hands each counted element to `release`.
    pub(crate) fn release_with(&mut self, release: impl Fn(Value<'_>)) {
        // SAFETY: it owns the values, and is used during their request.
        let values = (0..std::mem::take(&mut self.len)).map(|index| unsafe { self.data.add(index).read() });
        values
            .map(ManuallyDrop::new)
            .filter(|value| value.is_counted())
            .for_each(|value| release(ManuallyDrop::into_inner(value)));
    }
}

impl Drop for Detached {
    fn drop(&mut self) {
        self.release_with(cascade::release);
        // SAFETY: it owns the buffer, and is dropped during its request.
        unsafe { alloc::free(self.data.cast()) };
    }
}

impl Drop for HeldVec {
    #[inline]
    fn drop(&mut self) {
        #[inline(never)]
        unsafe fn free(block: NonNull<Block>) {
            // SAFETY: the block came from a box, and leaves the chain first.
            unsafe {
                let _elements = block.as_ref().detach();
                drop(Box::from_raw(block.as_ptr()));
            }
        }
        if let Some(block) = self.0 {
            // SAFETY: the list owns it.
            unsafe { free(block) }
        }
    }
}

impl Clone for HeldVec {
    #[inline]
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        if !self.is_empty() {
            // SAFETY: a list has elements only while their request runs on this thread.
            let php = unsafe { Php::assume() };
            copy.reserve(php, self.len());
            self.iter(php).for_each(|value| copy.push(value));
        }
        copy
    }
}

impl<'r> FromIterator<Value<'r>> for HeldVec {
    fn from_iter<I: IntoIterator<Item = Value<'r>>>(values: I) -> Self {
        let (mut list, mut values) = (Self::new(), values.into_iter());
        if let Some(first) = values.next() {
            list.reserve(first.php(), cautious(first.php(), values.size_hint().0) + 1);
            list.push(first);
            values.for_each(|value| list.push(value));
        }
        list
    }
}

impl fmt::Debug for HeldVec {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Php::with(|php| f.debug_list().entries(self.iter(php)).finish()).unwrap_or_else(|| f.write_str("[]"))
    }
}

/// Whether any list on this thread, which is one of PHP's, has a buffer.
pub(crate) fn any_in_use() -> bool {
    // SAFETY: see above.
    !unsafe { first() }.get().is_null()
}

/// Empties every list on this thread, which is one of PHP's. Their elements are released only if the caller takes them.
pub(crate) fn detach_all() -> impl Iterator<Item = ManuallyDrop<Detached>> {
    // SAFETY: blocks in the chain are alive.
    std::iter::from_fn(|| unsafe { first().get().as_ref() }?.detach().map(ManuallyDrop::new))
}
