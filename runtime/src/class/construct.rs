//! Puts a Rust struct into an object.

use super::borrow::refusal;
use super::case_defaults::create_with;
use super::prop;
use super::state::{self, FREE, UNCONSTRUCTED};
use super::{Instance, Parent, PhpClass, behaviour};
use crate::call::incoming::Call;
use crate::engine::Php;
use crate::engine::globals::eg;
use crate::error::{Error, Result};
use crate::sys::{self, zend_function, zend_object, zend_object_handlers, zval};
use crate::value::{Class, Object, Value};

/// What a constructor of `T` may return.
#[diagnostic::on_unimplemented(
    message = "a constructor cannot return `{Self}`: return `Self`, `(Self, Parent)`, or a `Result` of either",
    label = "does not construct `{T}`"
)]
pub trait Constructs<T> {
    /// Makes `object` what this describes.
    ///
    /// # Safety
    /// `object` is an instance of `T`.
    #[doc(hidden)]
    unsafe fn construct(self, object: &Object<'_>) -> Result<()>;
}

impl<T: PhpClass> Constructs<T> for T {
    /// On a second construction, the old state is dropped.
    #[inline(always)]
    unsafe fn construct(mut self, object: &Object<'_>) -> Result<()> {
        let raw = object.as_ptr();
        // SAFETY: the caller's contract. Once bound, the struct goes straight into its slot.
        unsafe {
            ensure_unused::<T>(object)?;
            if T::HAS_PROPS {
                prop::initialise(&mut self, object)?;
                // Writing may have run hooks and destructors, and one may have left a fiber suspended in a method.
                ensure_unused::<T>(object)?;
            }
            if T::HAS_STATE {
                let slot = state::slot::<T>(raw).ok_or_else(|| made_by_parent(T::CLASS.name()))?;
                let _old = state::take::<T>(raw);
                prop::bind((*slot.state.get()).write(self), raw);
                slot.flag.set(FREE);
            }
        }
        Ok(())
    }
}

#[inline(always)]
unsafe fn ensure_unused<T: PhpClass>(object: &Object<'_>) -> Result<()> {
    // SAFETY: the object is an instance of `T`.
    match unsafe { state::flag::<T>(object.as_ptr()) } {
        UNCONSTRUCTED | FREE => Ok(()),
        flag => Err(refusal(T::CLASS.name(), flag)),
    }
}

#[cold]
fn made_by_parent(class: &str) -> Error {
    Error::misuse(format!("Cannot construct an object of class {class} that its parent class has made"))
}

/// Constructs `object`, an instance of `T`, and checks that no ancestor was left out.
#[inline(always)]
unsafe fn construct_whole<T: PhpClass>(object: &Object<'_>, state: impl Constructs<T>) -> Result<()> {
    #[cold]
    fn left_out(class: &str, ancestor: &str) -> Error {
        Error::misuse(format!(
            "Cannot construct {class} without the state of {ancestor}: give (Self, parent)"
        ))
    }
    // SAFETY: the caller's contract.
    unsafe {
        state.construct(object)?;
        T::Base::unconstructed(object.as_ptr())
            .map_or(Ok(()), |ancestor| Err(left_out(T::CLASS.name(), ancestor)))
    }
}

impl<T: PhpClass, P: Constructs<T::Base>> Constructs<T> for (T, P) {
    #[inline(always)]
    unsafe fn construct(self, object: &Object<'_>) -> Result<()> {
        // SAFETY: an instance of `T` is an instance of its parent.
        unsafe {
            self.1.construct(object)?;
            self.0.construct(object)
        }
    }
}

impl<T: PhpClass, C: Constructs<T>, E: Into<Error>> Constructs<T> for Result<C, E> {
    #[inline(always)]
    unsafe fn construct(self, object: &Object<'_>) -> Result<()> {
        // SAFETY: the caller's contract.
        unsafe { self.map_err(E::into)?.construct(object) }
    }
}

impl<'r, T: PhpClass> Instance<'r, T> {
    /// Makes an object of class `T` from its struct, or from `(struct, parent's struct)`.
    /// The PHP constructor does not run.
    #[inline(always)]
    pub fn new(php: Php<'r>, state: impl Constructs<T>) -> Result<Self> {
        // SAFETY: it is made from that class.
        unsafe { Self::fill(allocate::<T>(php)?, state) }
    }

    /// `object` is a new instance of `T`.
    #[inline(always)]
    pub(super) unsafe fn fill(object: Object<'r>, state: impl Constructs<T>) -> Result<Self> {
        // SAFETY: the caller's contract.
        unsafe {
            construct_whole::<T>(&object, state)?;
            Ok(Self::from_object(object))
        }
    }
}

/// A new object of class `T`. Where making one only takes a little memory, that needs no guard.
#[inline(always)]
fn allocate<T: PhpClass>(php: Php<'_>) -> Result<Object<'_>> {
    let class = T::CLASS.load(php)?;
    // SAFETY: the class is concrete and ready. Its `create_object` is then ours, or it has none.
    unsafe {
        let (entry, store) = (class.as_ptr(), &raw const (*eg()).objects_store);
        let has_handle = (*store).top < (*store).size;
        if T::IS_FOREIGN
            || T::IS_ABSTRACT
            || behaviour::has_default::<T>()
            || !has_handle
            || (*entry).ce_flags & sys::ZEND_ACC_CONSTANTS_UPDATED == 0
        {
            return php.instantiate(class);
        }
        let slots = (*entry).default_properties_count as usize;
        let bytes = T::STATE_BYTES + size_of::<zend_object>() + slots * size_of::<zval>();
        let create = move || create_with((*entry).__bindgen_anon_2.create_object, entry);
        Ok(Object::from_raw(php.allocating(bytes, create)))
    }
}

/// Makes `new` throw, as for PHP's opaque classes, if no constructor could give an object of `T` its state.
/// Scripts can build any exception, which is of use without its state.
///
/// # Safety
/// The class has its methods, and `handlers` are to be its own.
pub(super) unsafe fn refuse_new_without_constructor<T: PhpClass>(handlers: &mut zend_object_handlers) {
    unsafe extern "C" fn get_constructor<T: PhpClass>(object: *mut zend_object) -> *mut zend_function {
        // SAFETY: the object is of `T` or a subclass, which may have a constructor. A bailout would skip nothing.
        unsafe {
            if T::can_construct((*object).ce) {
                return sys::zend_std_get_constructor(object);
            }
            let (format, class) = (c"Cannot directly construct %s", &raw const (*(*(*object).ce).name).val);
            sys::zend_throw_error(std::ptr::null_mut(), format.as_ptr(), class);
            (*object).gc.u.type_info |= sys::IS_OBJ_DESTRUCTOR_CALLED;
            std::ptr::null_mut()
        }
    }
    let class = T::cell().entry();
    // SAFETY: the caller's contract. The engine sets the variable at startup.
    if unsafe {
        !T::can_construct(class) && !Class::from_raw(class).is_a(Class::from_raw(sys::zend_ce_throwable))
    } {
        handlers.get_constructor = Some(get_constructor::<T>);
    }
}

impl<'r> Call<'_, 'r> {
    /// Ends a constructor.
    ///
    /// # Safety
    /// The function is an instance method of `T`.
    #[inline(always)]
    pub unsafe fn construct<T: PhpClass>(&self, state: impl Constructs<T>) -> Result<Value<'r>> {
        // SAFETY: the engine calls a method only on instances of its class.
        unsafe { construct_whole::<T>(self.this(), state).map(|()| Value::null(self.php())) }
    }
}
