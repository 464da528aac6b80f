//! The copies that `DateTimeImmutable::modify()` and its like return, which are made without `create_object`.
//!
//! A built-in subclass has its own record of each method that it inherits. There, these methods get a handler that
//! gives the copy its Rust part.

use super::clone::copy_layers;
use super::pin::Receiver;
use super::virtuals::slots::Assignments;
use super::{any_layer, table};
use crate::class::{Parent, PhpClass, attached};
use crate::error::boundary;
use crate::sys::{self, zend_class_entry, zend_execute_data, zend_internal_function, zend_string, zval};
use crate::value::{Class, Object, Str, Value};

/// `entry` is the class of `T`, which has a built-in ancestor, and the module is starting.
pub(in crate::class) unsafe fn adopt<T: PhpClass>(entry: *mut zend_class_entry) {
    // SAFETY: a built-in class has only built-in methods.
    unsafe {
        for method in table::entries(&raw mut (*entry).function_table) {
            let function = (*method.value).value.ptr.cast::<zend_internal_function>();
            let name = Str::borrow_raw(&method.name).as_bytes();
            let copies = matches!(name, b"add" | b"sub" | b"modify") || name.starts_with(b"set");
            if copies
                && Class::from_raw((*function).scope).name() == "DateTimeImmutable"
                && function != inherited::<T>(method.name)
            {
                (*function).handler = Some(call_and_attach::<T>);
            }
        }
    }
}

/// The method of that name, which the built-in ancestor of `T` has.
unsafe fn inherited<T: PhpClass>(name: *mut zend_string) -> *mut zend_internal_function {
    // SAFETY: the classes are registered, and the look-up allocates nothing for a short name.
    unsafe {
        let parent = (*(*T::root_cell()).entry()).__bindgen_anon_1.parent;
        sys::zend_hash_find_ptr_lc(&raw const (*parent).function_table, name).cast()
    }
}

unsafe extern "C" fn call_and_attach<T: PhpClass>(frame: *mut zend_execute_data, result: *mut zval) {
    // SAFETY: the engine is calling one of the methods above. Outside `enter`, a bailout skips no destructor.
    unsafe {
        let original = (*frame).This.value.obj;
        (*inherited::<T>((*(*frame).func).common.function_name)).handler.unwrap_unchecked()(frame, result);
        let maker =
            |class: *mut zend_class_entry| (*class).__bindgen_anon_2.create_object.map(|f| f as usize);
        // A script can also call this record on an object of a Rust subclass, whose block would be larger.
        if Value::tag_of(result) != sys::IS_OBJECT
            || maker((*(*result).value.obj).ce) != maker(T::cell().entry())
        {
            return;
        }
        let copy = (*result).value.obj;
        if attached::block::<T>(copy).is_some() {
            return;
        }
        attached::attach::<T>(copy);
        boundary::enter(|php| {
            let (original, copy) = (Receiver::new(php, original), Object::borrow_raw(&copy));
            let assignments = Assignments::take(T::cell().virtuals(), copy);
            if php.has_exception() || original.class() != copy.class() {
                return Ok(());
            }
            if !any_layer!(T, |layer| layer.has_state && layer.own.clone.is_none()) {
                copy_layers(T::LAYER, &original, copy)?;
            }
            assignments.repeat(copy)
        });
    }
}
