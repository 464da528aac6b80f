//! Rust traits as PHP behaviour: what `#[php_class(traits(…))]` lists.
//!
//! Each Rust class is a [`Layer`] of its objects. Handlers are generic over the most derived class and walk its
//! layers, which are constants, so the walk is gone from a release build.

mod clone;
mod pin;
mod prop;

use super::{Parent, PhpClass};
use crate::error::Result;
use crate::sys::{self, zend_class_entry, zend_object_handlers};
use crate::value::{ClassRef, Object};

/// What one class lists. The macro builds it from [`NONE`](Self::NONE), with one call for each trait.
///
/// Every function in it is given only instances of that class.
#[derive(Clone, Copy)]
pub struct Behaviours {
    start: Option<unsafe fn(&Object<'_>) -> Result<()>>,
    clone: Option<unsafe fn(&Object<'_>, &Object<'_>) -> Result<()>>,
    /// Whether any of it needs object handlers.
    has_handlers: bool,
}

impl Behaviours {
    /// Nothing.
    pub const NONE: Self = Self { start: None, clone: None, has_handlers: false };
}

/// One Rust class among the ancestors of an object.
pub struct Layer {
    class: ClassRef,
    has_state: bool,
    own: Behaviours,
    parent: Option<&'static Layer>,
}

impl Layer {
    pub(super) const fn of<T: PhpClass>() -> Self {
        Self { class: T::CLASS, has_state: T::HAS_STATE, own: T::BEHAVIOURS, parent: T::Base::LAYER }
    }
}

/// Whether any layer of the class `$class` meets a condition, as a constant.
macro_rules! any_layer {
    ($class:ty, |$layer:ident| $condition:expr) => {
        const {
            let mut next = <$class as $crate::class::Parent>::LAYER;
            loop {
                match next {
                    Some($layer) if $condition => break true,
                    Some(layer) => next = layer.parent,
                    None => break false,
                }
            }
        }
    };
}
use any_layer;

/// The handlers that `T` would have with no behaviour: those of the engine, or of its built-in ancestor.
#[inline(always)]
fn inherited<T: PhpClass>() -> &'static zend_object_handlers {
    // SAFETY: `apply` wrote them before any object of the class could call a handler.
    unsafe { &*T::cell().inherited_handlers() }
}

/// The nearest ancestor that is not written in Rust. `entry` is the class of `T`.
pub(super) unsafe fn built_in_ancestor<T: PhpClass>(
    entry: *mut zend_class_entry,
) -> Option<*mut zend_class_entry> {
    // SAFETY: each layer is a registered class.
    let ancestor = layers::<T>().fold(entry, |class, _| unsafe { (*class).__bindgen_anon_1.parent });
    (!ancestor.is_null()).then_some(ancestor)
}

/// The layers of `T`, its own first.
#[inline(always)]
fn layers<T: Parent>() -> impl Iterator<Item = &'static Layer> {
    std::iter::successors(T::LAYER, |layer| layer.parent)
}

/// Whether making an object of `T` runs an author's `Default`.
#[inline(always)]
pub(super) const fn has_default<T: PhpClass>() -> bool {
    any_layer!(T, |layer| layer.own.has_default())
}

/// Whether `T` needs handlers of its own, even if it has no state.
pub(super) fn needs_handlers<T: PhpClass>() -> bool {
    T::BEHAVIOURS.has_handlers
}

/// Puts the behaviour of `T` and of its Rust ancestors into `handlers`.
///
/// # Safety
/// `handlers` has no behaviour in it yet, and no object of the class uses its handlers yet.
pub(super) unsafe fn apply<T: PhpClass>(handlers: &mut zend_object_handlers) {
    // SAFETY: the caller's contract.
    unsafe { T::cell().inherited_handlers().write(*handlers) };
    clone::apply::<T>(handlers);
    if any_layer!(T, |layer| layer.has_state) {
        handlers.compare = Some(super::handlers::compare);
    }
}

/// Puts into the class entry the behaviour that does not live in handlers.
///
/// # Safety
/// `entry` is the class of `T`, and the module is starting.
pub(super) unsafe fn declare<T: PhpClass>(entry: *mut zend_class_entry) -> Result<(), String> {
    if T::HAS_STATE {
        // SAFETY: the caller's contract.
        unsafe { (*entry).ce_flags |= sys::ZEND_ACC_NOT_SERIALIZABLE };
    }
    Ok(())
}

pub(super) use clone::start;
