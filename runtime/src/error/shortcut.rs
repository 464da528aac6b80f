//! Throws the commonest exceptions without looking their properties up by name, as the engine does.

use std::mem::MaybeUninit;

use super::throw::{CODE_SLOT, FILE_SLOT, LINE_SLOT, MESSAGE_SLOT, TRACE_SLOT, slot};
use super::{Parts, Repr};
use crate::engine::globals::eg;
use crate::engine::{Php, bailout};
use crate::sys::{self, zend_class_entry, zval};
use crate::value::{Object, Str, Value};

impl Parts {
    /// Throws this if it is a new exception of an ordinary class, with only a message and a code.
    /// No exception or bailout may be pending.
    #[inline(always)]
    pub(super) fn throw_directly(&self, php: Php<'_>) -> Option<()> {
        let Self { repr: Repr::New { class, message }, code, previous: None, edit: None } = self else {
            return None;
        };
        let class = class.find(php)?.as_ptr();
        // SAFETY: the class is live, and so is the name of the running script, if there is one.
        let (handlers, file) = unsafe {
            let (handlers, file) = (ordinary_handlers(class)?, sys::zend_get_executed_filename_ex());
            (handlers, Value::from((!file.is_null()).then(|| Str::borrow_raw(&file))?.clone()))
        };
        let values = MaybeUninit::new([Str::new(php, message).into(), file]);
        // SAFETY: this is `zend_default_exception_new`. The defaults of an internal class need no release, and
        // the values move into the object, which the engine takes over.
        let _ = unsafe {
            bailout::catch(|| {
                let object = sys::zend_objects_new(class);
                (*object).handlers = handlers;
                sys::object_properties_init(object, class);
                let exception = Object::borrow_raw(&object);
                let mut trace = MaybeUninit::<zval>::uninit();
                let options =
                    if (*eg()).exception_ignore_args { sys::DEBUG_BACKTRACE_IGNORE_ARGS } else { 0 };
                sys::zend_fetch_debug_backtrace(trace.as_mut_ptr(), 0, options as i32, 0);
                Value::take(trace.as_ptr()).write_to(slot(exception, TRACE_SLOT));
                let [message, file] = values.assume_init_read();
                message.write_to(slot(exception, MESSAGE_SLOT));
                file.write_to(slot(exception, FILE_SLOT));
                Value::int(php, sys::zend_get_executed_lineno().into()).write_to(slot(exception, LINE_SLOT));
                if let Some(code) = *code {
                    Value::int(php, code).write_to(slot(exception, CODE_SLOT));
                }
                sys::zend_throw_exception_internal(object);
            })
        };
        Some(())
    }
}

/// The handlers for an object of `class`, if it is an internal one whose objects are made as `Exception`'s are.
#[inline(always)]
unsafe fn ordinary_handlers(class: *mut zend_class_entry) -> Option<*const sys::zend_object_handlers> {
    const ABSTRACT: u32 = sys::ZEND_ACC_EXPLICIT_ABSTRACT_CLASS | sys::ZEND_ACC_IMPLICIT_ABSTRACT_CLASS;
    // SAFETY: the class is live. The two errors from the compiler take their place from it.
    // A profiler may have hooked the creation of `Exception`, so the model is a class of no interest to one.
    unsafe {
        let creator = |class: *mut zend_class_entry| {
            (*class).__bindgen_anon_2.create_object.map(|create| create as usize)
        };
        let is_ordinary = (*class).type_ as u32 == sys::ZEND_INTERNAL_CLASS
            && (*class).ce_flags & (sys::ZEND_ACC_CONSTANTS_UPDATED | sys::ZEND_ACC_INTERFACE | ABSTRACT)
                == sys::ZEND_ACC_CONSTANTS_UPDATED
            && creator(class) == creator(sys::zend_ce_unhandled_match_error)
            && class != sys::zend_ce_parse_error
            && class != sys::zend_ce_compile_error;
        #[cfg(php83)]
        return is_ordinary.then_some((*class).default_object_handlers);
        #[cfg(not(php83))]
        return is_ordinary.then(|| known_handlers(class)).flatten();
    }
}

/// Before 8.3 the handlers are private to the engine, so they are learnt from an object.
#[cfg(not(php83))]
#[inline(always)]
unsafe fn known_handlers(class: *mut zend_class_entry) -> Option<*const sys::zend_object_handlers> {
    use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};
    static HANDLERS: AtomicPtr<sys::zend_object_handlers> = AtomicPtr::new(std::ptr::null_mut());

    #[cold]
    unsafe fn learn(class: *mut zend_class_entry) -> Option<()> {
        // SAFETY: a request is running, and the class is live.
        unsafe {
            let sample = Php::assume().instantiate(crate::value::Class::from_raw(class)).ok()?;
            // It never existed as far as the script can tell, so it has no destructor to run.
            (*sample.as_ptr()).gc.u.type_info |= sys::IS_OBJ_DESTRUCTOR_CALLED;
            HANDLERS.store((*sample.as_ptr()).handlers.cast_mut(), Relaxed);
        }
        Some(())
    }

    if HANDLERS.load(Relaxed).is_null() {
        // SAFETY: the caller's contract.
        unsafe { learn(class)? };
    }
    Some(HANDLERS.load(Relaxed))
}
