//! Describes a class. The macros build these as constants.

use std::cell::UnsafeCell;
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::atomic::AtomicBool;

use super::Parent;
use super::behaviour::Behaviours;
use super::behaviour::virtuals::Virtual;
use super::case_defaults::Create;
use super::enums::CaseDef;
use super::prop::PropVisitor;
use super::trace::Trace;
use crate::call::attribute::AttributeDef;
use crate::call::signature::{ConstantFn, FunctionDef};
use crate::engine::globals::cg;
use crate::sys::{self, zend_class_entry, zend_object};
use crate::value::{ClassRef, Literal, Named, Type};

/// The flags of classes and their members. One that this PHP lacks is 0.
pub mod flags {
    pub use crate::sys::{
        ZEND_ACC_EXPLICIT_ABSTRACT_CLASS as ABSTRACT_CLASS, ZEND_ACC_READONLY as READONLY,
        ZEND_ATTRIBUTE_IS_REPEATABLE as REPEATABLE, ZEND_ATTRIBUTE_TARGET_ALL as TARGET_ALL,
        ZEND_ATTRIBUTE_TARGET_CLASS as TARGET_CLASS, ZEND_ATTRIBUTE_TARGET_CLASS_CONST as TARGET_CLASS_CONST,
        ZEND_ATTRIBUTE_TARGET_FUNCTION as TARGET_FUNCTION, ZEND_ATTRIBUTE_TARGET_METHOD as TARGET_METHOD,
        ZEND_ATTRIBUTE_TARGET_PARAMETER as TARGET_PARAMETER,
        ZEND_ATTRIBUTE_TARGET_PROPERTY as TARGET_PROPERTY,
    };
    #[cfg(php84)]
    pub use crate::sys::{
        ZEND_ACC_FINAL as FINAL_PROPERTY, ZEND_ACC_PPP_SET_MASK as SET_MASK,
        ZEND_ACC_PRIVATE_SET as PRIVATE_SET, ZEND_ACC_PROTECTED_SET as PROTECTED_SET,
    };
    #[cfg(not(php84))]
    pub use backported::*;

    /// The bits that PHP 8.4 gives these are free in the flags of a property before it.
    #[cfg(not(php84))]
    mod backported {
        /// `final`, on a property.
        pub const FINAL_PROPERTY: u32 = super::NONE;
        /// `protected(set)`.
        pub const PROTECTED_SET: u32 = 1 << 11;
        /// `private(set)`.
        pub const PRIVATE_SET: u32 = 1 << 12;
        /// Either.
        pub const SET_MASK: u32 = PROTECTED_SET | PRIVATE_SET;
    }

    /// No flag.
    pub const NONE: u32 = 0;

    /// `readonly class`.
    pub const READONLY_CLASS: u32 = crate::sys::ZEND_ACC_NO_DYNAMIC_PROPERTIES | {
        #[cfg(php82)]
        let flag = crate::sys::ZEND_ACC_READONLY_CLASS;
        #[cfg(not(php82))]
        let flag = NONE;
        flag
    };
}

/// A class, an interface or an enum.
pub struct ClassDef {
    /// Its name, and the way to its entry.
    pub class: ClassRef,
    /// The doc comment.
    pub doc: &'static str,
    /// `ZEND_ACC_` flags.
    pub flags: u32,
    /// The class it extends.
    pub parent: Option<ClassRef>,
    /// The interfaces it implements or, being one, extends.
    pub interfaces: &'static [ClassRef],
    /// Its properties, static ones included.
    pub props: &'static [&'static PropDef],
    /// What registration fills in.
    pub cell: &'static ClassCell,
    /// Installs the object handlers, once the entry is complete.
    pub install: Option<InstallFn>,
    /// Its cases, if it is an enum.
    pub cases: Option<&'static [CaseDef]>,
    /// Its PHP attributes.
    pub attributes: &'static [AttributeDef],
    /// The flags of `#[Attribute]`, if it is one.
    pub attribute_flags: Option<u32>,
}

impl ClassDef {
    /// A class with nothing in it.
    pub const fn new(class: ClassRef, cell: &'static ClassCell) -> Self {
        Self {
            class,
            doc: "",
            flags: 0,
            parent: None,
            interfaces: &[],
            props: &[],
            cell,
            install: None,
            cases: None,
            attributes: &[],
            attribute_flags: None,
        }
    }
}

/// Finishes a class entry at startup, or says why it cannot.
pub type InstallFn = unsafe fn(*mut zend_class_entry) -> Result<(), String>;

/// The methods and constants that one block adds to a class.
pub struct MembersDef {
    /// The class.
    pub class: ClassRef,
    /// The methods.
    pub methods: &'static [FunctionDef],
    /// The constants.
    pub constants: &'static [ConstDef],
}

/// A constant, of a class or not.
pub struct ConstDef {
    /// The name that PHP sees.
    pub name: &'static str,
    /// The doc comment.
    pub doc: &'static str,
    /// `ZEND_ACC_` flags, for a class constant.
    pub flags: u32,
    /// Its value.
    pub value: ConstantFn,
    /// Whether a class constant declares its type even though it can be overridden.
    pub is_typed: bool,
    /// Its PHP attributes.
    pub attributes: &'static [AttributeDef],
}

/// A property that the engine stores.
pub struct PropDef {
    /// The name that PHP sees.
    pub name: Literal,
    /// The doc comment.
    pub doc: &'static str,
    /// `ZEND_ACC_` flags.
    pub flags: u32,
    /// The declared type.
    pub ty: Type,
    /// The default. With none, the property starts uninitialised.
    pub default: Option<ConstantFn>,
    /// Its PHP attributes.
    pub attributes: &'static [AttributeDef],
    /// The class that declares it.
    pub class: &'static ClassCell,
    /// Set by registration: the slot's offset in an object, or among the static members.
    pub offset: &'static PropOffset,
}

/// A number that is written only at startup, when there is one thread. Atomic loads could not be merged.
pub struct PropOffset(UnsafeCell<u32>);

// SAFETY: see above.
unsafe impl Sync for PropOffset {}

impl PropOffset {
    /// That of a property that is not declared yet.
    #[allow(clippy::new_without_default)]
    pub const fn new() -> Self {
        Self(UnsafeCell::new(0))
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> usize {
        // SAFETY: nothing writes to it during a request.
        unsafe { *self.0.get() as usize }
    }

    /// The module must be starting.
    pub(crate) unsafe fn set(&self, offset: u32) {
        // SAFETY: the caller's contract.
        unsafe { *self.0.get() = offset };
    }
}

/// What a class gets when it is registered. It is written only at startup, when there is one thread, or
/// under a lock before `has_handlers` is set.
pub struct ClassCell {
    entry: UnsafeCell<*mut zend_class_entry>,
    wrapped_create: UnsafeCell<Create>,
    /// Where the map of pointers has the static members.
    statics: UnsafeCell<isize>,
    has_handlers: AtomicBool,
    handlers: UnsafeCell<MaybeUninit<sys::zend_object_handlers>>,
    inherited_handlers: UnsafeCell<MaybeUninit<sys::zend_object_handlers>>,
    virtuals: UnsafeCell<Vec<Virtual>>,
}

// SAFETY: see above.
unsafe impl Sync for ClassCell {}

impl ClassCell {
    /// A class that is not registered yet.
    #[allow(clippy::new_without_default)]
    pub const fn new() -> Self {
        Self {
            entry: UnsafeCell::new(ptr::null_mut()),
            wrapped_create: UnsafeCell::new(None),
            statics: UnsafeCell::new(0),
            has_handlers: AtomicBool::new(false),
            handlers: UnsafeCell::new(MaybeUninit::uninit()),
            inherited_handlers: UnsafeCell::new(MaybeUninit::zeroed()),
            virtuals: UnsafeCell::new(Vec::new()),
        }
    }

    /// The class entry. Every class is registered before any request runs.
    #[inline(always)]
    pub fn entry(&self) -> *mut zend_class_entry {
        // SAFETY: nothing writes to it during a request.
        unsafe { *self.entry.get() }
    }

    /// The static members of this request. They are null before their first use, and always under `dl()`.
    ///
    /// # Safety
    /// The class has a static property, and a request is running.
    #[inline(always)]
    pub(super) unsafe fn static_members(&self) -> *mut sys::zval {
        // SAFETY: the caller's contract.
        unsafe { *(*cg()).map_ptr_base.byte_offset(*self.statics.get()).cast() }
    }

    /// # Safety
    /// The class is being registered, and has a static property.
    pub(crate) unsafe fn locate_static_members(&self) {
        // SAFETY: the caller's contract. Odd values are places in the map; a new place stays null.
        unsafe {
            let place = (*self.entry()).static_members_table__ptr.addr();
            *self.statics.get() =
                if place & 1 != 0 { place } else { sys::zend_map_ptr_new().addr() } as isize;
        }
    }

    /// What `create_object` was before it also evaluated enum cases.
    pub(super) fn wrapped_create(&self) -> *mut Create {
        self.wrapped_create.get()
    }

    /// Under a parent that is not written in Rust: whether the tables of handlers are written yet.
    #[inline(always)]
    pub(super) fn has_handlers(&self) -> &AtomicBool {
        &self.has_handlers
    }

    /// The module must be starting.
    pub(crate) unsafe fn set_entry(&self, entry: *mut zend_class_entry) {
        // SAFETY: the caller's contract.
        unsafe { *self.entry.get() = entry };
    }

    #[inline(always)]
    pub(super) fn handlers(&self) -> *mut sys::zend_object_handlers {
        self.handlers.get().cast()
    }

    /// The virtual properties, inherited ones included.
    #[inline]
    pub(crate) fn virtuals(&self) -> &[Virtual] {
        // SAFETY: they change only at startup.
        unsafe { &*self.virtuals.get() }
    }

    /// The module is starting.
    pub(crate) unsafe fn set_virtuals(&self, virtuals: Vec<Virtual>) {
        // SAFETY: no request is using the old ones.
        unsafe { *self.virtuals.get() = virtuals }
    }

    /// The handlers that behaviours fall back to.
    #[inline(always)]
    pub(super) fn inherited_handlers(&self) -> *mut sys::zend_object_handlers {
        self.inherited_handlers.get().cast()
    }
}

/// A struct with `#[php_class]`.
///
/// # Safety
/// Only that macro implements this.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a PHP class: add `#[php_class]` to it",
    label = "not a PHP class"
)]
pub unsafe trait PhpClass: Named + Trace + Sized + 'static {
    /// The class it extends, or `()`.
    type Base: Parent;

    /// Whether objects store the struct. If it has only properties and no `Drop` they do not, and are
    /// ordinary objects of the engine's.
    #[doc(hidden)]
    const HAS_STATE: bool;

    /// Whether any field is a [`Prop`](super::Prop).
    #[doc(hidden)]
    const HAS_PROPS: bool;

    /// Whether the class is final.
    #[doc(hidden)]
    const IS_FINAL: bool;

    /// Whether any property is `protected(set)` or `private(set)`.
    #[doc(hidden)]
    const RESTRICTS_WRITES: bool;

    /// Whether the class is abstract.
    #[doc(hidden)]
    const IS_ABSTRACT: bool;

    /// The traits that it lists.
    #[doc(hidden)]
    const BEHAVIOURS: Behaviours = Behaviours::NONE;

    /// Whether every field that is a property stands for one of `object`.
    #[doc(hidden)]
    fn props_belong_to(&self, object: *mut zend_object) -> bool;

    /// What registration filled in.
    #[doc(hidden)]
    fn cell() -> &'static ClassCell;

    /// The struct, if it has only properties.
    #[doc(hidden)]
    fn blank() -> Option<Self>;

    /// Shows `visitor` each field that is a property.
    #[doc(hidden)]
    fn visit_props(&mut self, visitor: &mut impl PropVisitor);
}
