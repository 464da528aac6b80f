//! `Clone` and `Default`: state that no constructor makes.

use std::mem;

use super::pin::Receiver;
use super::virtuals::slots::Assignments;
use super::{Behaviours, Layer, any_layer, inherited};
use crate::class::construct::Constructs;
use crate::class::def::PropDef;
use crate::class::prop::PropVisitor;
use crate::class::state::{self, UNCONSTRUCTED};
use crate::class::{Parent, PhpClass, Prop, PropType, StateRef, attached};
use crate::error::{Result, boundary};
use crate::sys::{self, zend_object, zend_object_handlers};
use crate::value::{Object, counted};

/// Copies the struct of one instance of a class into another.
pub(super) type CopyState = unsafe fn(&Object<'_>, &Object<'_>) -> Result<()>;

impl Behaviours {
    /// `Clone`.
    pub const fn cloned<T: PhpClass + Clone>(mut self) -> Self {
        assert!(
            !any_layer!(T::Base, |layer| layer.has_state && layer.own.clone.is_none()),
            "a copy would lack the state of a parent: list `Clone` in the parent's `traits` too"
        );
        self.clone = Some(copy_state::<T>);
        self
    }

    pub(in crate::class) const fn has_default(&self) -> bool {
        self.start.is_some()
    }

    /// `Default`.
    pub const fn defaulted<T: PhpClass + Default>(mut self) -> Self {
        self.start = Some(default_state::<T>);
        self.with_handlers()
    }
}

pub(super) fn apply<T: PhpClass>(handlers: &mut zend_object_handlers) {
    if any_layer!(T, |layer| layer.has_state && layer.own.clone.is_none()) {
        handlers.clone_obj = None;
        #[cfg(php85)]
        {
            handlers.clone_obj_with = None;
        }
    } else if handlers.clone_obj.is_some() {
        // The standard `clone_obj_with` calls this, and then writes the properties.
        handlers.clone_obj = Some(clone::<T>);
    }
}

/// Gives a new object the state of each layer that lists `Default`.
///
/// # Safety
/// `object` is a new instance of `T`, and a bailout from here would skip no destructor.
#[inline(always)]
pub(in crate::class) unsafe fn start<T: PhpClass>(object: *mut zend_object) {
    unsafe fn each(layer: Option<&Layer>, object: &Object<'_>) -> Result<()> {
        let Some(layer) = layer else { return Ok(()) };
        // SAFETY: the object is an instance of each layer.
        unsafe {
            each(layer.parent, object).and_then(|()| layer.own.start.map_or(Ok(()), |start| start(object)))
        }
    }
    if any_layer!(T, |layer| layer.own.start.is_some()) {
        // SAFETY: the caller's contract.
        unsafe { boundary::enter(|_| each(T::LAYER, Object::borrow_raw(&object))) };
    }
}

unsafe fn default_state<T: PhpClass + Default>(object: &Object<'_>) -> Result<()> {
    // SAFETY: the object is an instance of `T`.
    unsafe { construct_state(T::default(), object) }
}

/// The state must be in place before `__clone` runs, which the engine does along with the properties.
unsafe extern "C" fn clone<T: PhpClass>(original: *mut zend_object) -> *mut zend_object {
    // SAFETY: both are instances of `T`. Outside `enter`, a bailout skips no destructor.
    unsafe {
        let _ = inherited::<T>();
        if attached::parent_clones::<T>() {
            return clone_foreign::<T>(original);
        }
        let class = (*original).ce;
        // Making the copy may run a `Default`, and that PHP code which frees the original.
        (*original).gc.refcount += 1;
        let copy = (*class).__bindgen_anon_2.create_object.unwrap_unchecked()(class);
        let copied = boundary::enter(|php| {
            let original = Receiver::new(php, original);
            counted::unpin(original.as_ptr().cast());
            let (from, to) = (original.as_ptr(), copy);
            copy_layers(T::LAYER, &original, Object::borrow_raw(&copy))?;
            // A destructor or a hook may have thrown.
            php.check()?;
            if (*class).default_properties_count == 0
                && (*from).properties.is_null()
                && (*class).clone.is_null()
            {
                return Ok(());
            }
            // What `__clone` throws stays pending, and the copy is then destroyed as any other is.
            php.guarded(move || sys::zend_objects_clone_members(to, from))
        });
        if copied.is_none() {
            (*copy).gc.u.type_info |= sys::IS_OBJ_DESTRUCTOR_CALLED;
        }
        copy
    }
}

/// A built-in parent copies its own data and runs `__clone` in one step, so the state can only follow.
unsafe fn clone_foreign<T: PhpClass>(original: *mut zend_object) -> *mut zend_object {
    // SAFETY: both are instances of `T`. The engine wants an object even if there is an exception.
    unsafe {
        let mut copy = std::ptr::null_mut();
        boundary::enter(|php| {
            let original = Receiver::new(php, original);
            copy = attached::clone_by_parent::<T>(php, &original)?.into_raw();
            let copy = Object::borrow_raw(&copy);
            let assignments = Assignments::take(T::cell().virtuals(), copy);
            if php.has_exception() {
                return Ok(());
            }
            copy_layers(T::LAYER, &original, copy)?;
            assignments.repeat(copy)
        });
        if copy.is_null() {
            (*original).gc.refcount += 1;
            return original;
        }
        copy
    }
}

pub(super) unsafe fn copy_layers(
    layer: Option<&Layer>,
    original: &Object<'_>,
    copy: &Object<'_>,
) -> Result<()> {
    let Some(layer) = layer else { return Ok(()) };
    // SAFETY: both are instances of each layer.
    unsafe {
        copy_layers(layer.parent, original, copy)?;
        layer.own.clone.map_or(Ok(()), |clone| clone(original, copy))
    }
}

/// The copy of an object whose constructor has not run is in that condition too.
unsafe fn copy_state<T: PhpClass + Clone>(original: &Object<'_>, copy: &Object<'_>) -> Result<()> {
    // SAFETY: both are instances of `T`.
    unsafe {
        if !T::HAS_STATE || state::flag::<T>(original.as_ptr()) == UNCONSTRUCTED {
            return Ok(());
        }
        let state = T::clone(&*StateRef::<T>::new(original)?);
        construct_state(state, copy)
    }
}

/// Puts `state` into `object`, an instance of `T`, and leaves the properties as they are.
pub(super) unsafe fn construct_state<T: PhpClass>(mut state: T, object: &Object<'_>) -> Result<()> {
    struct Discard;
    impl PropVisitor for Discard {
        fn visit<T: PropType>(&mut self, field: &mut Prop<T>, _: &'static PropDef) {
            mem::take(field);
        }
    }
    state.visit_props(&mut Discard);
    // SAFETY: the caller's contract.
    unsafe { Constructs::<T>::construct(state, object) }
}
