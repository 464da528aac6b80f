//! Rust traits as PHP behaviour: what `#[php_class(traits(…))]` lists.
//!
//! Each Rust class is a [`Layer`] of its objects. Handlers are generic over the most derived class and walk its
//! layers, which are constants, so the walk is gone from a release build.

mod cast;
mod clone;
pub(crate) mod compare;
mod count;
pub(super) mod date;
pub(super) mod date_copies;
mod debug;
pub(crate) mod dimensions;
pub(crate) mod iterate;
mod offset;
pub(crate) mod operand;
pub(crate) mod operators;
mod pin;
mod prop;
mod saved;
#[cfg(feature = "serde")]
pub(crate) mod serde;
mod serialize;
mod subscript;
mod table;
mod view;
pub(crate) mod virtuals;
mod walk;

pub(super) use clone::start;
pub use count::Countable;
pub use debug::display;
pub use dimensions::ArrayAccess;
pub use iterate::IteratorAggregate;
pub use operators::Pow;
pub use view::Contents;

use super::{Parent, PhpClass};
use crate::error::Result;
use crate::sys::{self, zend_class_entry, zend_object_handlers};
use crate::value::{Array, ClassRef, Object, Value};

/// Something that is done with an instance.
type OnInstance<R> = unsafe fn(&Object<'_>) -> Result<R>;

/// What one class lists. The macro builds it from [`NONE`](Self::NONE), with one call for each trait.
///
/// Every function in it is given only instances of that class.
#[derive(Clone, Copy)]
pub struct Behaviours {
    start: Option<OnInstance<()>>,
    clone: Option<clone::CopyState>,
    compare: Option<compare::CompareState>,
    comparisons: &'static [compare::Comparison],
    operators: &'static [operators::Operator],
    casts: cast::Casts,
    debug: Option<debug::Describe>,
    elements: Option<for<'r> unsafe fn(&Object<'r>) -> Result<Array<'r>>>,
    dimensions: Option<fn(&mut zend_object_handlers)>,
    count: Option<fn(&mut zend_object_handlers)>,
    iterator: Option<iterate::GetIterator>,
    codec: Option<serialize::Codec>,
    /// Whether any of it needs object handlers.
    has_handlers: bool,
}

impl Behaviours {
    /// Nothing.
    pub const NONE: Self = Self {
        start: None,
        clone: None,
        compare: None,
        comparisons: &[],
        operators: &[],
        casts: cast::Casts::NONE,
        debug: None,
        elements: None,
        dimensions: None,
        count: None,
        iterator: None,
        codec: None,
        has_handlers: false,
    };

    const fn with_handlers(self) -> Self {
        Self { has_handlers: true, ..self }
    }
}

/// One Rust class among the ancestors of an object.
pub struct Layer {
    class: ClassRef,
    entry: fn() -> *mut zend_class_entry,
    has_state: bool,
    has_props: bool,
    /// Whether it has a visibility for writing that this PHP does not know.
    guards_writes: bool,
    own: Behaviours,
    parent: Option<&'static Layer>,
}

impl Layer {
    pub(super) const fn of<T: PhpClass>() -> Self {
        Self {
            class: T::CLASS,
            entry: || T::cell().entry(),
            has_state: T::HAS_STATE,
            has_props: T::HAS_PROPS,
            guards_writes: T::RESTRICTS_WRITES && !cfg!(php84),
            own: T::BEHAVIOURS,
            parent: T::Base::LAYER,
        }
    }

    /// Whether this is the class `entry`.
    fn is(&self, entry: *mut zend_class_entry) -> bool {
        (self.entry)() == entry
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
        || any_layer!(T, |layer| layer.guards_writes)
        || !T::cell().virtuals().is_empty()
}

/// Puts the behaviour of `T` and of its Rust ancestors into `handlers`.
///
/// # Safety
/// `handlers` has no behaviour in it yet, and no object of the class uses its handlers yet.
pub(super) unsafe fn apply<T: PhpClass>(handlers: &mut zend_object_handlers) {
    #[cfg(not(php84))]
    if any_layer!(T, |layer| layer.guards_writes) {
        super::set_visibility::backport::apply::<T>(handlers);
    }
    // SAFETY: the caller's contract.
    unsafe {
        remember_inherited::<T>(handlers);
        virtuals::apply(T::cell(), handlers);
    }
    clone::apply::<T>(handlers);
    compare::apply::<T>(handlers);
    operators::apply::<T>(handlers);
    cast::apply::<T>(handlers);
    let collections = [
        layers::<T>().find_map(|layer| layer.own.dimensions),
        layers::<T>().find_map(|layer| layer.own.count),
    ];
    collections.into_iter().flatten().for_each(|apply| apply(handlers));
    view::apply::<T>(handlers);
}

/// Under a built-in parent, a subclass's first object can come first, and other threads may be reading by now.
///
/// # Safety
/// No other thread is in this function, and `handlers` has no behaviour in it yet.
unsafe fn remember_inherited<T: PhpClass>(handlers: &zend_object_handlers) {
    let place = T::cell().inherited_handlers();
    // SAFETY: the table starts as zeros, and every real one has this handler.
    unsafe {
        if !T::IS_FOREIGN || (*place).read_property.is_none() {
            place.write(*handlers);
        }
    }
}

/// Puts into the class entry the behaviour that does not live in handlers.
///
/// # Safety
/// `entry` is the class of `T`, and the module is starting.
pub(super) unsafe fn declare<T: PhpClass>(entry: *mut zend_class_entry) -> Result<(), String> {
    // SAFETY: the caller's contract.
    unsafe {
        iterate::declare::<T>(entry);
        virtuals::declare(T::cell(), entry);
        serialize::declare::<T>(entry)
    }
}

/// `(bool) $value`.
#[inline]
fn is_true(value: &Value<'_>) -> Result<bool> {
    let slot = value.as_ptr();
    // SAFETY: the engine only reads the value, and runs code only for an object. Before PHP 8.4 it gives an `int`.
    let test = move || unsafe { sys::zend_is_true(slot) } as u8 != 0;
    if value.as_object().is_some() || cfg!(php85) && value.as_float().is_some() {
        // SAFETY: as above.
        unsafe { value.php().attempt(test) }
    } else {
        Ok(test())
    }
}
