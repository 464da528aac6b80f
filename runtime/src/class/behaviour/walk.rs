//! The engine's iterator object, around a Rust cursor.

use std::cell::Cell;
use std::ffi::c_int;
use std::mem::{align_of, size_of};
use std::ptr;

use crate::engine::{Php, alloc};
use crate::error::{Error, Result, boundary};
use crate::sys::{self, HashTable, zend_class_entry, zend_object_iterator, zend_object_iterator_funcs, zval};
use crate::value::{Object, Value, garbage};

/// One way to go through objects of one class. Its functions are given only those.
pub(super) trait Walk {
    type Cursor;

    /// The cursor before the first element.
    unsafe fn start(object: &Object<'_>) -> Result<Self::Cursor>;

    /// The next key and element.
    unsafe fn step<'r>(object: &Object<'r>, cursor: &mut Self::Cursor) -> Result<Option<[Value<'r>; 2]>>;
}

/// An iterator. An `Option` of the cursor follows it, suitably aligned, and is `None` outside a loop.
#[repr(C)]
struct Walker {
    engine: zend_object_iterator,
    /// The key and the element, which are UNDEF at the end, and the object. The collector is shown all three.
    kept: [zval; 3],
    /// Set during a step, which can run PHP code that has the iterator.
    is_busy: Cell<bool>,
}

const KEY: usize = 0;
const ELEMENT: usize = 1;
const OBJECT: usize = 2;

// Every function below is given a live `Walker` of `W`.

#[inline(always)]
unsafe fn kept(iterator: *mut zend_object_iterator, which: usize) -> *mut zval {
    // SAFETY: see above.
    unsafe { (&raw mut (*iterator.cast::<Walker>()).kept).cast::<zval>().add(which) }
}

#[inline(always)]
fn cursor<W: Walk>(iterator: *mut zend_object_iterator) -> *mut Option<W::Cursor> {
    let (end, align) = (iterator.cast::<Walker>().wrapping_add(1), align_of::<Option<W::Cursor>>());
    if align > align_of::<Walker>() { end.map_addr(|address| address.next_multiple_of(align)) } else { end }
        .cast()
}

/// A class entry's `get_iterator`. `object` is one that `W` can walk.
pub(super) unsafe extern "C" fn get_iterator<W: Walk>(
    _: *mut zend_class_entry,
    object: *mut zval,
    by_reference: c_int,
) -> *mut zend_object_iterator {
    let functions: &zend_object_iterator_funcs = const {
        &zend_object_iterator_funcs {
            dtor: Some(destroy::<W>),
            valid: Some(valid),
            get_current_data: Some(element),
            get_current_key: Some(key),
            move_forward: Some(advance::<W>),
            rewind: Some(rewind::<W>),
            invalidate_current: None,
            get_gc: Some(get_gc),
        }
    };
    // SAFETY: every field is written before the engine reads it, and a bailout would skip no destructor.
    unsafe {
        if by_reference != 0 {
            boundary::enter(|_| {
                Err::<(), _>(Error::misuse("An iterator cannot be used with foreach by reference"))
            });
            return ptr::null_mut();
        }
        let bytes = size_of::<Walker>() + align_of::<Option<W::Cursor>>() + size_of::<Option<W::Cursor>>();
        let iterator = alloc::emalloc(bytes).cast::<zend_object_iterator>();
        sys::zend_iterator_init(iterator);
        (*iterator).funcs = functions;
        (*iterator).data = *object;
        Value::read(object).into_owned().write_to(kept(iterator, OBJECT));
        for which in [KEY, ELEMENT] {
            (*kept(iterator, which)).u1.type_info = sys::IS_UNDEF;
        }
        (&raw mut (*iterator.cast::<Walker>()).is_busy).write(Cell::new(false));
        cursor::<W>(iterator).write(None);
        iterator
    }
}

unsafe extern "C" fn rewind<W: Walk>(iterator: *mut zend_object_iterator) {
    // SAFETY: see above.
    unsafe { step::<W, true>(iterator) }
}

unsafe extern "C" fn advance<W: Walk>(iterator: *mut zend_object_iterator) {
    // SAFETY: see above.
    unsafe { step::<W, false>(iterator) }
}

/// Fetches the next element. After the last one, or an error, the iterator is not valid.
#[inline(always)]
unsafe fn step<W: Walk, const RESTART: bool>(iterator: *mut zend_object_iterator) {
    struct Busy<'a>(&'a Cell<bool>);
    impl Drop for Busy<'_> {
        #[inline(always)]
        fn drop(&mut self) {
            self.0.set(false);
        }
    }

    // SAFETY: see above. Whoever steps the iterator keeps it alive, and the flag keeps other steps from the cursor.
    unsafe {
        boundary::enter(|php| {
            let is_busy = &(*iterator.cast::<Walker>()).is_busy;
            if is_busy.replace(true) {
                return Err(Error::misuse("Cannot move an iterator while it is moving"));
            }
            let _busy = Busy(is_busy);
            forget_current(php, iterator);
            let (object, cursor) =
                (Object::borrow_raw(&(*iterator).data.value.obj), &mut *cursor::<W>(iterator));
            if RESTART {
                *cursor = Some(W::start(object)?);
            }
            match cursor.as_mut().map(|cursor| W::step(object, cursor)).transpose()?.flatten() {
                Some([key, element]) => {
                    key.write_to(kept(iterator, KEY));
                    element.write_to(kept(iterator, ELEMENT));
                }
                None => *cursor = None,
            }
            Ok(())
        });
    }
}

#[inline(always)]
unsafe fn forget_current(_: Php<'_>, iterator: *mut zend_object_iterator) {
    for which in [ELEMENT, KEY] {
        // SAFETY: see above. The slot is empty before a destructor can look at it, and UNDEF is not counted.
        unsafe {
            let slot = kept(iterator, which);
            let (type_info, header) = ((*slot).u1.type_info, (*slot).value.counted);
            (*slot).u1.type_info = sys::IS_UNDEF;
            if type_info > 0xff {
                drop(Value::from_pointer(header, type_info));
            }
        }
    }
}

unsafe extern "C" fn valid(iterator: *mut zend_object_iterator) -> c_int {
    // SAFETY: see above.
    if unsafe { Value::tag_of(kept(iterator, ELEMENT)) } == sys::IS_UNDEF {
        sys::FAILURE
    } else {
        sys::SUCCESS
    }
}

unsafe extern "C" fn element(iterator: *mut zend_object_iterator) -> *mut zval {
    // SAFETY: see above.
    unsafe {
        let element = kept(iterator, ELEMENT);
        if Value::tag_of(element) == sys::IS_UNDEF {
            &raw mut (*crate::engine::globals::eg()).uninitialized_zval
        } else {
            element
        }
    }
}

unsafe extern "C" fn key(iterator: *mut zend_object_iterator, result: *mut zval) {
    // SAFETY: see above.
    unsafe { Value::read(kept(iterator, KEY)).into_owned().write_to(result) }
}

unsafe extern "C" fn get_gc(
    iterator: *mut zend_object_iterator,
    table: *mut *mut zval,
    count: *mut c_int,
) -> *mut HashTable {
    // SAFETY: see above.
    unsafe { (*table, *count) = (kept(iterator, 0), 3) };
    ptr::null_mut()
}

/// The engine frees the memory. An iterator is destroyed in mid-step only with a fiber that will never resume.
unsafe extern "C" fn destroy<W: Walk>(iterator: *mut zend_object_iterator) {
    // SAFETY: see above.
    unsafe {
        boundary::enter_to_drop(|php| {
            let _object = Value::take(kept(iterator, OBJECT));
            (*kept(iterator, OBJECT)).u1.type_info = sys::IS_UNDEF;
            forget_current(php, iterator);
            let drop_cursor = || drop((*cursor::<W>(iterator)).take());
            match garbage::is_being_collected(iterator) {
                _ if (*iterator.cast::<Walker>()).is_busy.get() => {}
                false => drop_cursor(),
                true => garbage::drop_untraced(drop_cursor),
            }
        });
    }
}
