//! The object that owns a Rust closure. To PHP it is a `stdClass` that cannot be cloned.

use std::cell::RefCell;
use std::ffi::c_int;
use std::mem::{MaybeUninit, offset_of};
use std::ptr;
use std::sync::OnceLock;

use super::function;
use super::signature::ClosureFn;
use crate::class::Tracer;
use crate::class::handlers::{drop_garbage, show_collector};
use crate::engine::{Php, bailout};
use crate::error::{Error, Result, boundary};
use crate::sys::{self, zend_execute_data, zend_object, zend_object_handlers, zval};
use crate::value::{Object, Value, garbage};

#[repr(C)]
struct Holder {
    /// A boxed `RefCell` of the closure, or null once that is dropped.
    state: *mut (),
    handle: unsafe fn(*mut (), *mut zend_execute_data, *mut zval),
    trace: unsafe fn(*mut (), &mut Tracer<'_>),
    release: unsafe fn(*mut ()),
    object: zend_object,
}

static HANDLERS: OnceLock<zend_object_handlers> = OnceLock::new();

fn holder_of(object: *mut zend_object) -> *mut Holder {
    object.wrapping_byte_sub(offset_of!(Holder, object)).cast()
}

/// An instance of `Closure` that calls `body`.
pub(super) fn create<'r, F: ClosureFn<Marker, Mode>, Marker, Mode>(
    php: Php<'r>,
    names: &'static [&'static str],
    body: F,
) -> Result<Value<'r>> {
    let function = function::describe(F::SIGNATURE, names, dispatch)?;
    let object = allocate(php);
    // SAFETY: the holder is new, and the functions are given the state that is stored beside them.
    unsafe {
        let holder = holder_of(object.as_ptr());
        (*holder).handle = |state, frame, result| F::handle(&*state.cast(), frame, result);
        (*holder).trace = |state, tracer| {
            if let Ok(body) = (*state.cast::<RefCell<F>>()).try_borrow() {
                body.trace_captures(tracer);
            }
        };
        (*holder).release = |state| {
            // A borrow outlives the holder only in a fiber that the engine has abandoned.
            if (*state.cast::<RefCell<F>>()).try_borrow_mut().is_ok() {
                drop(Box::from_raw(state.cast::<RefCell<F>>()));
            }
        };
        (*holder).state = Box::into_raw(Box::new(RefCell::new(body))).cast();
    }
    bind(function, object)
}

/// A holder with no state.
#[inline]
fn allocate(php: Php<'_>) -> Object<'_> {
    let handlers = HANDLERS.get_or_init(|| zend_object_handlers {
        offset: offset_of!(Holder, object) as i32,
        free_obj: Some(free),
        get_gc: Some(get_gc),
        clone_obj: None,
        // SAFETY: the engine never writes to its table.
        ..unsafe { sys::std_object_handlers }
    });
    let holder = php.alloc(size_of::<Holder>()).cast::<Holder>();
    // SAFETY: the class has no properties. Registering the object may grow the engine's table of them.
    unsafe {
        let object = &raw mut (*holder).object;
        (*holder).state = ptr::null_mut();
        php.allocating(usize::MAX, || sys::zend_object_std_init(object, sys::zend_standard_class_def));
        (*object).handlers = handlers;
        Object::from_raw(object)
    }
}

/// Like a closure of a method, this one cannot be unbound from its object, nor given another scope.
#[inline]
fn bind<'r>(function: *const sys::zend_function, holder: Object<'r>) -> Result<Value<'r>> {
    let (php, holder) = (holder.php(), Value::from(holder));
    let mut closure = MaybeUninit::<zval>::uninit();
    // SAFETY: the engine copies the function and takes its own reference to the holder.
    unsafe {
        php.allocating(usize::MAX, || {
            let class = sys::zend_ce_closure;
            let mut function = *function;
            function.common.scope = class;
            sys::zend_create_fake_closure(closure.as_mut_ptr(), &mut function, class, class, holder.as_ptr());
        });
        Ok(Value::take(closure.as_ptr()))
    }
}

/// The handler of every closure. The frame keeps the closure alive, and that its holder.
#[inline]
unsafe extern "C" fn dispatch(frame: *mut zend_execute_data, result: *mut zval) {
    // SAFETY: the engine calls this. `$this` is a holder if it has a holder's handlers.
    unsafe {
        let this = &raw const (*frame).This;
        let object = (*this).value.obj;
        if Value::tag_of(this) == sys::IS_OBJECT
            && HANDLERS.get().is_some_and(|handlers| ptr::eq(handlers, (*object).handlers))
            && !(*holder_of(object)).state.is_null()
        {
            let holder = holder_of(object);
            return ((*holder).handle)((*holder).state, frame, result);
        }
        boundary::enter::<()>(|_| {
            Err(Error::misuse("Cannot call a native closure that was bound to another object"))
        });
    }
}

#[inline]
unsafe extern "C" fn get_gc(
    object: *mut zend_object,
    table: *mut *mut zval,
    count: *mut c_int,
) -> *mut sys::HashTable {
    // SAFETY: the engine calls this for a holder, whose functions are set if its state is.
    unsafe {
        let holder = holder_of(object);
        show_collector(object, table, count, None, |tracer| {
            if !(*holder).state.is_null() {
                ((*holder).trace)((*holder).state, tracer);
            }
        })
    }
}

#[inline]
unsafe extern "C" fn free(object: *mut zend_object) {
    // SAFETY: the engine calls this once, for a holder. Its own part clears weak references, and so goes first.
    unsafe {
        let holder = holder_of(object);
        let state = std::mem::take(&mut (*holder).state);
        let _ = bailout::guard(move || sys::zend_object_std_dtor(object));
        boundary::enter_to_drop(|php| match garbage::is_being_collected(object) {
            _ if state.is_null() => {}
            false => ((*holder).release)(state),
            true => {
                drop_garbage(php, |tracer| ((*holder).trace)(state, tracer), || ((*holder).release)(state))
            }
        });
    }
}
