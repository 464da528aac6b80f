//! Virtual properties: declared and typed, but stored nowhere. Rust code answers for them.
//!
//! They have a slot that stays UNDEF or, from PHP 8.4 in a final class with no parent, `ZEND_ACC_VIRTUAL`. Either
//! way the VM and the JIT reach the handlers: the VM because its inline cache is never filled in for these
//! properties, and the JIT because it makes no assumptions about a class that creates its own objects.

pub(crate) mod accessor;
mod handlers;
mod iterate;
pub(in crate::class) mod slots;

use std::ptr;

use self::accessor::{AccessorDef, Getter, Setter};
use crate::class::def::ClassCell;
use crate::engine::Php;
use crate::error::Result;
use crate::sys::{
    self, zend_class_entry, zend_object, zend_object_handlers, zend_property_info, zend_string,
};
use crate::value::{Class, Literal, Object, Value};

/// A virtual property, as startup puts it together from its accessors.
#[derive(Clone, Copy)]
pub(crate) struct Virtual {
    pub(crate) name: Literal,
    pub(crate) get: Option<Getter>,
    pub(crate) set: Option<Setter>,
    /// `ZEND_ACC_PROTECTED` or `ZEND_ACC_PRIVATE` if the setter is less visible than the property, or 0.
    pub(crate) restriction: u32,
    /// A bit for each tag that any code that sees the property can assign, as it is.
    pub(crate) direct_tags: u32,
    pub(crate) info: *mut zend_property_info,
    /// One of its accessors, which knows the class.
    pub(crate) def: &'static AccessorDef,
}

impl Virtual {
    pub(super) fn class<'r>(&self, _: Php<'r>) -> Class<'r> {
        // SAFETY: the property is declared.
        unsafe { Class::from_raw((*self.info).ce) }
    }

    pub(super) fn is_readable(&self) -> bool {
        self.get.is_some()
    }

    /// The mangled name in `object`, which has the property. A subclass can make it more visible.
    #[inline]
    pub(super) unsafe fn key_in(&self, object: &Object<'_>) -> *mut zend_string {
        // SAFETY: the class is linked, and its table of properties holds pointers.
        unsafe {
            let found = sys::zend_hash_find(
                &raw const (*object.class().as_ptr()).properties_info,
                self.name.as_ptr(),
            );
            let found = found.as_ref().map(|found| found.value.ptr.cast::<zend_property_info>());
            (*found.filter(|&info| self.is_meant_by(info)).unwrap_or(self.info)).name
        }
    }

    /// The declaration that the running code finds under this name in `object`, if that is this property.
    pub(super) unsafe fn info_in_scope(&self, object: *mut zend_object) -> Option<*mut zend_property_info> {
        // SAFETY: a silent look-up runs no code. It gives null for a name that is not declared, and -1 for
        // one that cannot be accessed.
        unsafe {
            let info = sys::zend_get_property_info((*object).ce, self.name.as_ptr(), 1);
            (!info.is_null() && info.addr() != usize::MAX && self.is_meant_by(info)).then_some(info)
        }
    }

    /// Whether a declaration with the same name is this one or redeclares it. What is private does neither.
    unsafe fn is_meant_by(&self, info: *mut zend_property_info) -> bool {
        // SAFETY: both are live.
        unsafe {
            (*info).ce == (*self.info).ce || ((*info).flags | (*self.info).flags) & sys::ZEND_ACC_PRIVATE == 0
        }
    }

    /// Reads the property of `object` as its own class would, through a subclass's hook if there is one.
    #[inline]
    pub(super) unsafe fn read_as_owner<'r>(&self, object: &Object<'r>) -> Result<Value<'r>> {
        // SAFETY: the caller's contract, and the property is declared.
        unsafe { read(object, (*self.info).ce, self.name.as_ptr()) }
    }
}

/// Reads a property in `scope`, which is a class or null.
#[inline]
unsafe fn read<'r>(
    object: &Object<'r>,
    scope: *mut zend_class_entry,
    name: *mut zend_string,
) -> Result<Value<'r>> {
    let raw = object.as_ptr();
    // SAFETY: the engine returns `result`, which is then ours, or a zval that it keeps.
    unsafe {
        object.php().attempt_value(move |result| {
            let found = sys::zend_read_property_ex(scope, raw, name, false, result);
            if found != result {
                ptr::copy_nonoverlapping(found, result, 1);
                sys::zval_add_ref(result);
            }
        })
    }
}

/// Puts the virtual properties of a class and of its ancestors into `handlers`.
pub(super) unsafe fn apply(cell: &ClassCell, handlers: &mut zend_object_handlers) {
    if let Some(def) = youngest(cell) {
        // SAFETY: the caller's contract.
        unsafe { (def.apply)(handlers) };
    }
}

/// Makes `foreach` see the virtual properties of a class that is not `Traversable`.
pub(super) unsafe fn declare(cell: &ClassCell, entry: *mut zend_class_entry) {
    // SAFETY: the class is being registered.
    unsafe {
        if let Some(def) = youngest(cell)
            && !Class::from_raw(entry).is_a(Class::from_raw(sys::zend_ce_traversable))
        {
            (*entry).get_iterator = Some(def.get_iterator);
        }
    }
}

/// An accessor of the most derived class that has any. The handlers are reached through it, so that
/// an extension with no virtual properties has none of their code.
fn youngest(cell: &ClassCell) -> Option<&'static AccessorDef> {
    // SAFETY: the properties are declared.
    let depth = |property: &&Virtual| unsafe {
        std::iter::successors((*property.info).ce.as_ref(), |class| class.__bindgen_anon_1.parent.as_ref())
            .count()
    };
    cell.virtuals().iter().max_by_key(depth).map(|property| property.def)
}
