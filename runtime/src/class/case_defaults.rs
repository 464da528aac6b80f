//! Properties whose default is a case of an enum.
//!
//! The engine copies the defaults of an internal class without counting references, so it cannot be given
//! objects. They stay syntax trees, which each new object evaluates.

use super::PhpClass;
use crate::sys::{self, zend_class_entry, zend_object, zval};
use crate::value::Value;

/// Wraps the `create_object` of `entry`, if it has such a property.
///
/// # Safety
/// `entry` is the class of `T`, has its handlers, and is being registered.
pub(super) unsafe fn install<T: PhpClass>(entry: *mut zend_class_entry) -> Result<(), String> {
    // SAFETY: the caller's contract.
    unsafe {
        if !has_trees(entry) {
            return Ok(());
        }
        // Such a class may also make objects without asking `create_object`, unless it is another extension's.
        let allocates = |class: *mut zend_class_entry| {
            (*class).__bindgen_anon_2.create_object.is_some() && !has_trees(class)
        };
        if super::behaviour::built_in_ancestor::<T>(entry).is_some_and(allocates)
            && !sys::instanceof_function_slow(entry, sys::zend_ce_throwable)
        {
            return Err("its parent allocates its own objects, so no default can be an enum case: set the \
                 property in the constructor"
                .into());
        }
        T::cell().wrapped_create().write((*entry).__bindgen_anon_2.create_object.replace(create::<T>));
    }
    Ok(())
}

unsafe fn has_trees(class: *mut zend_class_entry) -> bool {
    // SAFETY: the class is registered, and has that many defaults.
    unsafe {
        (0..(*class).default_properties_count as usize)
            .any(|index| is_tree((*class).default_properties_table.add(index)))
    }
}

unsafe fn is_tree(slot: *const zval) -> bool {
    // SAFETY: the slot is live.
    unsafe { Value::tag_of(slot) == sys::IS_CONSTANT_AST }
}

unsafe extern "C" fn create<T: PhpClass>(class: *mut zend_class_entry) -> *mut zend_object {
    // SAFETY: the slots are the new object's. Evaluating runs no PHP code, and a bailout would skip no destructor.
    unsafe {
        let object = create_with(*T::cell().wrapped_create(), class);
        for index in 0..(*class).default_properties_count as usize {
            let slot = (&raw mut (*object).properties_table).cast::<zval>().add(index);
            if is_tree(slot) && sys::zval_update_constant_ex(slot, class) != sys::SUCCESS {
                (*slot).u1.type_info = sys::IS_UNDEF;
            }
        }
        object
    }
}

/// A class's `create_object`.
pub(super) type Create = Option<unsafe extern "C" fn(*mut zend_class_entry) -> *mut zend_object>;

/// A new object of `class`, from `create` or else as the engine makes one. This may bail out.
///
/// # Safety
/// `create` is fit for the class, which can be instantiated.
#[inline(always)]
pub(super) unsafe fn create_with(create: Create, class: *mut zend_class_entry) -> *mut zend_object {
    // SAFETY: the caller's contract.
    unsafe {
        if let Some(create) = create {
            return create(class);
        }
        let object = sys::zend_objects_new(class);
        sys::object_properties_init(object, class);
        object
    }
}
