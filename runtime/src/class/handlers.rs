//! The object handlers of a class with Rust state.

use std::ffi::c_int;
use std::mem::{offset_of, size_of};

use super::trace::{Found, Tracer};
use super::{Parent, PhpClass, attached, behaviour, construct};
use crate::engine::{Php, alloc, bailout};
use crate::error::boundary;
use crate::sys::{self, HashTable, zend_class_entry, zend_object, zval};
use crate::value::{counted, garbage};

/// Gives the class of `T` its handlers. One without state or behaviour keeps those that it has or inherits.
///
/// # Safety
/// `entry` is that class, and the module is starting.
pub unsafe fn install<T: PhpClass>(entry: *mut zend_class_entry) -> Result<(), String> {
    // SAFETY: the caller's contract.
    unsafe {
        behaviour::declare::<T>(entry)?;
        if !T::HAS_STATE && !behaviour::needs_handlers::<T>() {
            return Ok(());
        }
        if T::IS_FOREIGN {
            attached::install::<T>(entry);
            return Ok(());
        }
        let mut handlers = sys::std_object_handlers;
        handlers.offset = c_int::try_from(T::STATE_BYTES).map_err(|_| "its state is too large: box it")?;
        if T::NEEDS_DROP {
            handlers.free_obj = Some(free::<T>);
        }
        if T::NEEDS_DROP && T::HOLDS_VALUES {
            handlers.get_gc = Some(get_gc::<T>);
        }
        behaviour::apply::<T>(&mut handlers);
        construct::refuse_new_without_constructor::<T>(&mut handlers);
        T::cell().handlers().write(handlers);
        #[cfg(php83)]
        {
            (*entry).default_object_handlers = T::cell().handlers();
        }
        (*entry).__bindgen_anon_2.create_object = Some(create::<T>);
    }
    Ok(())
}

/// `class` may be a subclass written in PHP, with more properties.
unsafe extern "C" fn create<T: PhpClass>(class: *mut zend_class_entry) -> *mut zend_object {
    // SAFETY: this is `zend_object_alloc` and what always follows it. A bailout would skip no destructor.
    unsafe {
        let has_guards = (*class).ce_flags & sys::ZEND_ACC_USE_GUARDS != 0;
        let slots = (*class).default_properties_count as usize + usize::from(has_guards);
        let bytes = T::STATE_BYTES + offset_of!(zend_object, properties_table) + slots * size_of::<zval>();
        let object = alloc::emalloc(bytes).byte_add(T::STATE_BYTES).cast::<zend_object>();
        T::init_state(object);
        sys::zend_object_std_init(object, class);
        (*object).handlers = T::cell().handlers();
        if slots != 0 {
            sys::object_properties_init(object, class);
            if class != T::cell().entry() && !T::cell().virtuals().is_empty() {
                behaviour::virtuals::slots::drop_defaults(T::cell().virtuals(), object);
            }
        }
        behaviour::start::<T>(object);
        object
    }
}

unsafe extern "C" fn free<T: PhpClass>(object: *mut zend_object) {
    // SAFETY: the engine calls this once, for an instance of `T`.
    unsafe {
        // The engine's part goes first. It clears weak references, through which a `Drop` could revive the object.
        let class = (*object).ce;
        if (*class).default_properties_count != 0
            || !(*object).properties.is_null()
            || (*class).ce_flags & sys::ZEND_ACC_USE_GUARDS != 0
            || counted::type_info(object) & sys::IS_OBJ_WEAKLY_REFERENCED != 0
        {
            let _ = bailout::guard(move || sys::zend_object_std_dtor(object));
        }
        drop_states::<T>(object);
    }
}

/// The Rust part of freeing `object`, an instance of `T`. This may bail out.
#[inline(always)]
pub(super) unsafe fn drop_states<T: PhpClass>(object: *mut zend_object) {
    // SAFETY: the caller's contract.
    unsafe {
        boundary::enter_to_drop(|php| {
            if garbage::is_being_collected(object) {
                drop_garbage(php, |tracer| T::trace_state(object, tracer), || T::drop_state(object));
            } else {
                T::drop_state(object);
            }
        });
    }
}

/// What garbage holds is garbage too, and may be half freed: the author's `Drop` must not get at it.
#[cold]
pub(crate) fn drop_garbage(php: Php<'_>, trace: impl FnOnce(&mut Tracer<'_>), drop_state: impl FnOnce()) {
    let (mut tickets, mut elements) = (Vec::new(), Vec::new());
    let mut take = |found: Found<'_>| match found {
        Found::Ticket(ticket) => tickets.push(ticket),
        Found::Vec(list) => elements.extend(list.detach()),
    };
    trace(&mut Tracer(&mut take));
    tickets.into_iter().filter_map(|ticket| ticket.redeem(php)).for_each(garbage::release_traced);
    elements.into_iter().for_each(|mut elements| elements.release_with(garbage::release_traced));
    garbage::drop_untraced(drop_state);
}

pub(super) unsafe extern "C" fn get_gc<T: PhpClass>(
    object: *mut zend_object,
    table: *mut *mut zval,
    count: *mut c_int,
) -> *mut HashTable {
    // SAFETY: the engine calls this for an instance of `T`.
    unsafe {
        let parent = if T::IS_FOREIGN { (*T::cell().inherited_handlers()).get_gc } else { None };
        show_collector(object, table, count, parent, |tracer| T::trace_state(object, tracer))
    }
}

/// The body of a `get_gc` handler: what `parent`, or else the engine, finds in the object, and what `trace` does.
/// Counts are wrong while the collector marks, so this never raises an error that the engine has only queued.
///
/// # Safety
/// The pointers are those that the engine passed to the handler, and `trace` keeps the contract of `Trace`.
#[inline(always)]
pub(crate) unsafe fn show_collector(
    object: *mut zend_object,
    table: *mut *mut zval,
    count: *mut c_int,
    parent: sys::zend_object_get_gc_t,
    trace: impl FnOnce(&mut Tracer<'_>),
) -> *mut HashTable {
    // SAFETY: the buffer is the engine's for this purpose, and takes copies that own no reference. Outside `enter`,
    // a bailout skips no destructor.
    unsafe {
        let properties = parent.unwrap_or(sys::zend_std_get_gc)(object, table, count);
        boundary::enter(|_| {
            // If the parent's values are in this buffer already, they are copied onto themselves.
            let buffer = sys::zend_get_gc_buffer_create();
            for index in 0..*count as usize {
                report(buffer, *(*table).add(index));
            }
            trace(&mut Tracer(&mut |found| match found {
                Found::Ticket(ticket) => {
                    ticket.peek(|value| *value.as_ptr()).into_iter().for_each(|value| report(buffer, value))
                }
                Found::Vec(list) => list.counted_zvals().for_each(|value| report(buffer, value)),
            }));
            *table = (*buffer).start;
            *count = ((*buffer).cur.addr().wrapping_sub((*buffer).start.addr()) / size_of::<zval>()) as c_int;
            Ok(())
        });
        properties
    }
}

/// `zend_get_gc_buffer_add_zval`. A bailout is left pending.
#[inline]
unsafe fn report(buffer: *mut sys::zend_get_gc_buffer, value: zval) {
    // SAFETY: `buffer` is the engine's, and growing it only allocates.
    unsafe {
        if (*buffer).cur == (*buffer).end
            && bailout::guard(move || sys::zend_get_gc_buffer_grow(buffer)).is_err()
        {
            return;
        }
        (*buffer).cur.write(value);
        (*buffer).cur = (*buffer).cur.add(1);
    }
}
