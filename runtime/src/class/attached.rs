//! Rust state in objects that someone else allocates: those of a built-in parent, or of another extension's.
//!
//! Such an object gets a block of its own, `[child][parent][handlers][owner][previous]…`, and its `handlers` point
//! into that. If classes of several extensions add state, their blocks form a chain.
//!
//! An object that its parent makes without `create_object` has no block, and counts as not constructed.
//! [`date_copies`] mends the common case.

use std::mem::{offset_of, size_of};
use std::ptr::{self, NonNull};
use std::sync::Mutex;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::behaviour::{date, date_copies};
use super::case_defaults::create_with;
use super::def::ClassCell;
use super::{Parent, PhpClass, behaviour, construct, handlers};
use crate::engine::{Php, alloc, bailout};
use crate::error::Result;
use crate::sys::{self, zend_class_entry, zend_object, zend_object_handlers};
use crate::value::Object;

/// Extensions built with other versions of Howdah walk through it, so the layout is fixed.
#[repr(C)]
pub(super) struct Block {
    handlers: zend_object_handlers,
    /// The first Rust class of the line whose state this is.
    owner: *const ClassCell,
    pub(super) previous: *const zend_object_handlers,
    pub(super) tie_break: Option<date::TieBreak>,
}

/// The padding after a table's `offset` tells a block from a plain table.
pub(super) fn seal_of(table: *const zend_object_handlers) -> (*mut u32, u32) {
    const { assert!(offset_of!(zend_object_handlers, free_obj) == 2 * size_of::<u32>()) };
    (table.cast::<u32>().cast_mut().wrapping_add(1), table.addr() as u32 ^ 0x686f_7701)
}

/// The blocks in the chain that starts at `table`, the handlers of a live object. The newest is first.
#[inline]
pub(super) unsafe fn blocks(mut table: *const zend_object_handlers) -> impl Iterator<Item = *const Block> {
    // SAFETY: a sealed table starts a block, and each block outlives those that point to it.
    std::iter::from_fn(move || unsafe {
        let (place, seal) = seal_of(table);
        let block = (*place == seal).then_some(table.cast::<Block>())?;
        table = (*block).previous;
        Some(block)
    })
}

/// The block with the state of `T`, if the live `object` has one.
#[inline]
pub(super) unsafe fn block<T: PhpClass>(object: *mut zend_object) -> Option<NonNull<Block>> {
    // SAFETY: the caller's contract.
    unsafe {
        let block = blocks((*object).handlers).find(|&block| (*block).owner == T::root_cell())?;
        NonNull::new(block.cast_mut())
    }
}

/// `entry` is the class of `T`, and the module is starting.
pub(super) unsafe fn install<T: PhpClass>(entry: *mut zend_class_entry) {
    T::cell().has_handlers().store(false, Relaxed);
    // SAFETY: the caller's contract.
    unsafe {
        (*entry).__bindgen_anon_2.create_object = Some(create::<T>);
        date_copies::adopt::<T>(entry);
    }
}

unsafe extern "C" fn create<T: PhpClass>(class: *mut zend_class_entry) -> *mut zend_object {
    // SAFETY: the parent's function takes any subclass. A bailout would skip no destructor.
    unsafe {
        let foreign = (*(*T::root_cell()).entry()).__bindgen_anon_1.parent;
        let object = create_with((*foreign).__bindgen_anon_2.create_object, class);
        attach::<T>(object);
        behaviour::virtuals::slots::drop_defaults(T::cell().virtuals(), object);
        behaviour::start::<T>(object);
        object
    }
}

/// Gives a block to `object`, whose nearest Rust class is `T` and which has none. This may bail out.
pub(super) unsafe fn attach<T: PhpClass>(object: *mut zend_object) {
    // SAFETY: the caller's contract. The states go before the block, in one allocation.
    unsafe {
        let previous = (*object).handlers;
        if !T::cell().has_handlers().load(Acquire) {
            derive_handlers::<T>(previous);
        }
        let block: *mut Block =
            alloc::emalloc(T::STATE_BYTES + size_of::<Block>()).byte_add(T::STATE_BYTES).cast();
        block.write(Block {
            handlers: *T::cell().handlers(),
            owner: T::root_cell(),
            previous,
            tie_break: date::tie_break::<T>(),
        });
        let (place, seal) = seal_of(block.cast());
        *place = seal;
        (*object).handlers = block.cast();
        T::init_state(object);
    }
}

/// Before PHP 8.3, only an object can tell which handlers its class uses.
#[cold]
unsafe fn derive_handlers<T: PhpClass>(inherited: *const zend_object_handlers) {
    static BUSY: Mutex<()> = Mutex::new(());
    let _busy = BUSY.lock();
    if T::cell().has_handlers().load(Relaxed) {
        return;
    }
    // SAFETY: no object uses the class's tables until the flag is set.
    unsafe {
        let mut table = *inherited;
        #[cfg(not(php84))]
        mark_array_as_overloaded(T::cell().entry(), &mut table);
        behaviour::apply::<T>(&mut table);
        date::apply::<T>(inherited, &mut table);
        construct::refuse_new_without_constructor::<T>(&mut table);
        table.free_obj = Some(free::<T>);
        if T::NEEDS_DROP && T::HOLDS_VALUES {
            table.get_gc = Some(handlers::get_gc::<T>);
        }
        T::cell().handlers().write(table);
    }
    T::cell().has_handlers().store(true, Release);
}

/// `new ArrayObject($object)` knows its own kind by the address of their handlers, and would take this one for a
/// plain object with no elements. It refuses one that has its own `get_properties`, as PHP 8.4 does anyway.
#[cfg(not(php84))]
#[inline]
unsafe fn mark_array_as_overloaded(class: *mut zend_class_entry, table: &mut zend_object_handlers) {
    unsafe extern "C" fn get_properties(object: *mut zend_object) -> *mut sys::HashTable {
        // SAFETY: the engine calls this with a live object.
        unsafe { sys::zend_std_get_properties(object) }
    }
    // SAFETY: the class and its ancestors are registered. The engine's table is never written to.
    unsafe {
        let mut line = std::iter::successors(NonNull::new(class), |class| {
            NonNull::new(class.as_ref().__bindgen_anon_1.parent)
        });
        let is_array = |class: NonNull<_>| {
            matches!(&*crate::value::Class::from_raw(class.as_ptr()).name(), "ArrayObject" | "ArrayIterator")
        };
        let is_standard = table.get_properties.map(|get| get as usize)
            == sys::std_object_handlers.get_properties.map(|get| get as usize);
        if is_standard && line.any(is_array) {
            table.get_properties = Some(get_properties);
        }
    }
}

unsafe extern "C" fn free<T: PhpClass>(object: *mut zend_object) {
    // SAFETY: the engine calls this once, through the object's newest block. The parent's part goes first, since
    // it clears weak references, and frees the older blocks.
    unsafe {
        let block = (*object).handlers.cast::<Block>();
        (*object).handlers = (*block).previous;
        let free_parent = (*(*block).previous).free_obj;
        let _ = bailout::guard(move || free_parent.map(|free| free(object)));
        let plain = ptr::replace(&raw mut (*object).handlers, block.cast());
        (*block.cast_mut()).previous = plain;
        handlers::drop_states::<T>(object);
        (*object).handlers = plain;
        alloc::free(block.byte_sub(T::STATE_BYTES).cast_mut().cast());
    }
}

/// Whether the parent of `T` has data of its own to copy.
pub(super) fn parent_clones<T: PhpClass>() -> bool {
    // SAFETY: a handler of the class is running, so the table is written. The engine's is never written to.
    T::IS_FOREIGN
        && unsafe {
            (*T::cell().inherited_handlers()).clone_obj.map(|clone| clone as usize)
                != sys::std_object_handlers.clone_obj.map(|clone| clone as usize)
        }
}

/// The parent's copy of `original`, with a block that is not constructed. What `__clone` throws stays pending.
///
/// # Safety
/// The nearest Rust class of `original` is `T`, whose parent can clone.
pub(super) unsafe fn clone_by_parent<'r, T: PhpClass>(
    php: Php<'r>,
    original: &Object<'r>,
) -> Result<Object<'r>> {
    let original = original.as_ptr();
    // SAFETY: the caller's contract. The handle keeps the original, and so its block, alive.
    unsafe {
        let (clone, own) =
            ((*T::cell().inherited_handlers()).clone_obj.unwrap_unchecked(), (*original).handlers);
        // Older versions of ArrayObject know their objects by the address of their handlers.
        #[cfg(not(php84))]
        if let Some(block) = block::<T>(original) {
            (*original).handlers = block.as_ref().previous;
        }
        let copy = php.guarded(move || {
            let copy = clone(original);
            if block::<T>(copy).is_none() {
                attach::<T>(copy);
            }
            copy
        });
        (*original).handlers = own;
        copy.map(|copy| Object::from_raw(copy))
    }
}
