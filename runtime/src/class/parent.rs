//! The parent of a Rust class: its state, its methods and its constructor.

use std::ptr;

use super::behaviour::Layer;
use super::construct::Constructs;
use super::def::ClassCell;
use super::{Instance, PhpClass, Tracer, state};
use crate::call::Arguments;
use crate::convert::FromPhpOwned;
use crate::error::exceptions::{self, with_exceptions};
use crate::error::{Error, Result};
use crate::sys::{self, zend_class_entry, zend_function, zend_object};
use crate::value::{Class, Named, Object};

/// A class that `extends` can name: one of this extension's, or a built-in one.
///
/// # Safety
/// Only Howdah implements this.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a PHP class: add `#[php_class]` to it, or give a built-in class's name in quotes",
    label = "cannot be extended"
)]
pub unsafe trait Parent {
    /// The bytes that the Rust state of this class and its ancestors takes, before the engine's object.
    #[doc(hidden)]
    const STATE_BYTES: usize = 0;

    /// Whether any of that state has a destructor.
    #[doc(hidden)]
    const NEEDS_DROP: bool = false;

    /// Whether any of that state can hold PHP values.
    #[doc(hidden)]
    const HOLDS_VALUES: bool = false;

    /// Whether Rust knows the class to be final.
    #[doc(hidden)]
    const FINAL: bool = false;

    /// The class, if it is written in Rust.
    #[doc(hidden)]
    const LAYER: Option<&'static Layer> = None;

    /// Whether the line starts with a class that is not written in Rust, and so allocates the objects.
    #[doc(hidden)]
    const IS_FOREIGN: bool = true;

    /// The cell of the line's first Rust class, or null.
    #[doc(hidden)]
    #[inline(always)]
    fn root_cell() -> *const ClassCell {
        ptr::null()
    }

    /// The nearest class whose state the object lacks.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn unconstructed(_object: *mut zend_object) -> Option<&'static str> {
        None
    }

    /// Whether `new` can give each state to an object of this class or subclass.
    #[doc(hidden)]
    unsafe fn can_construct(_class: *mut zend_class_entry) -> bool {
        true
    }

    /// Marks each state of a new object as not constructed.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn init_state(_object: *mut zend_object) {}

    /// Drops each state, the child's first.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn drop_state(_object: *mut zend_object) {}

    /// Traces each state.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn trace_state(_object: *mut zend_object, _tracer: &mut Tracer<'_>) {}
}

// SAFETY: there is no parent.
unsafe impl Parent for () {
    const IS_FOREIGN: bool = false;
}

macro_rules! stateless_parents {
    ($($name:ident $variable:ident,)*) => {$(
        // SAFETY: a built-in class has no Rust state.
        unsafe impl Parent for exceptions::$name {}
    )*};
}

with_exceptions!(stateless_parents);

#[diagnostic::do_not_recommend]
// SAFETY: each step handles this class's state and leaves the rest to its parent.
unsafe impl<T: PhpClass> Parent for T {
    const STATE_BYTES: usize = T::Base::STATE_BYTES + state::bytes::<T>();
    const NEEDS_DROP: bool = T::Base::NEEDS_DROP || T::HAS_STATE && std::mem::needs_drop::<T>();
    const HOLDS_VALUES: bool = T::Base::HOLDS_VALUES || T::MAY_HOLD_VALUES;
    const FINAL: bool = T::IS_FINAL;
    const LAYER: Option<&'static Layer> = Some(&Layer::of::<T>());
    const IS_FOREIGN: bool = T::Base::IS_FOREIGN;

    #[inline(always)]
    fn root_cell() -> *const ClassCell {
        if const { T::Base::LAYER.is_some() } { T::Base::root_cell() } else { T::cell() }
    }

    #[inline(always)]
    unsafe fn unconstructed(object: *mut zend_object) -> Option<&'static str> {
        // SAFETY: the object is of this class, and so of its parent.
        unsafe {
            let is_missing = T::HAS_STATE && state::flag::<T>(object) == state::UNCONSTRUCTED;
            if is_missing { Some(T::CLASS.name()) } else { T::Base::unconstructed(object) }
        }
    }

    unsafe fn can_construct(class: *mut zend_class_entry) -> bool {
        // SAFETY: the class is linked, and its constructor is live or null.
        unsafe {
            let has_own = (*class).constructor.as_ref().is_some_and(|constructor| {
                Class::from_raw(constructor.common.scope).is_a(Class::from_raw(T::cell().entry()))
            });
            has_own || (!T::HAS_STATE || T::BEHAVIOURS.has_default()) && T::Base::can_construct(class)
        }
    }

    #[inline(always)]
    unsafe fn init_state(object: *mut zend_object) {
        // SAFETY: the object is of this class, and so of its parent.
        unsafe {
            state::init::<T>(object);
            T::Base::init_state(object);
        }
    }

    #[inline(always)]
    unsafe fn drop_state(object: *mut zend_object) {
        struct DropParent<T: PhpClass>(*mut zend_object, std::marker::PhantomData<T>);
        impl<T: PhpClass> Drop for DropParent<T> {
            #[inline(always)]
            fn drop(&mut self) {
                // SAFETY: as in `init_state`.
                unsafe { T::Base::drop_state(self.0) }
            }
        }
        let _even_after_a_panic = DropParent::<T>(object, std::marker::PhantomData);
        // SAFETY: as in `init_state`.
        drop(unsafe { state::take::<T>(object) });
    }

    #[inline(always)]
    unsafe fn trace_state(object: *mut zend_object, tracer: &mut Tracer<'_>) {
        // SAFETY: as in `init_state`.
        unsafe {
            state::trace::<T>(object, tracer);
            T::Base::trace_state(object, tracer);
        }
    }
}

/// Arguments for the parent's PHP constructor: `parent::__construct(…)`. A constructor returns them beside `Self`.
///
/// ```no_run
/// use howdah::ParentArgs;
/// use howdah::prelude::*;
///
/// #[php_class(extends = "DateTimeImmutable")]
/// struct Deadline {
///     owner: String,
/// }
///
/// #[php_impl]
/// impl Deadline {
///     #[php_method(ctor)]
///     fn new(owner: String, when: &str) -> (Self, ParentArgs<(&str,)>) {
///         (Self { owner }, ParentArgs((when,)))
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ParentArgs<A>(pub A);

impl<P: Parent + Named, A: for<'r> Arguments<'r>> Constructs<P> for ParentArgs<A> {
    unsafe fn construct(self, object: &Object<'_>) -> Result<()> {
        let parent = P::CLASS.load(object.php())?;
        // SAFETY: the object is an instance of the parent, whose constructor is live or null.
        unsafe {
            let constructor = callable(parent, (*parent.as_ptr()).constructor, "__construct")?;
            object.call_method(constructor, self.0).map(drop)
        }
    }
}

impl<'r, T: PhpClass> Instance<'r, T> {
    /// The same object as an instance of the parent, which leads to the parent's state.
    #[inline(always)]
    pub fn parent(&self) -> &Instance<'r, T::Base>
    where
        T::Base: PhpClass,
    {
        // SAFETY: an instance of a class is one of its parent, and the wrapper is transparent.
        unsafe { &*ptr::from_ref(self).cast() }
    }

    /// `parent::name(...$arguments)`, with the result converted.
    pub fn send_parent<R: FromPhpOwned<'r>>(&self, name: &str, arguments: impl Arguments<'r>) -> Result<R>
    where
        T::Base: Named,
    {
        let parent = T::Base::CLASS.load(self.php())?;
        // SAFETY: the table holds the methods of a class that the object is an instance of.
        let result = unsafe {
            let table = &raw const (*parent.as_ptr()).function_table;
            let key = name.to_ascii_lowercase();
            let found = sys::zend_hash_str_find(table, key.as_ptr().cast(), key.len()).as_ref();
            let method = found.map_or(ptr::null_mut(), |found| found.value.func);
            self.call_method(callable(parent, method, name)?, arguments)?
        };
        result.into_rust().map_err(|error| error.about(format_args!("Return value of {parent:?}::{name}()")))
    }
}

/// `method`, which is live or null, if a child of `parent` may call it.
#[inline]
unsafe fn callable(parent: Class<'_>, method: *mut zend_function, name: &str) -> Result<*mut zend_function> {
    // SAFETY: the caller's contract.
    let fault = match unsafe { method.as_ref().map(|method| method.common.fn_flags) } {
        None => "Call to undefined method",
        Some(flags) if flags & sys::ZEND_ACC_ABSTRACT != 0 => "Cannot call abstract method",
        Some(flags) if flags & sys::ZEND_ACC_PRIVATE != 0 => "Call to private method",
        Some(_) => return Ok(method),
    };
    Err(Error::misuse(format!("{fault} {parent:?}::{name}()")))
}

/// Declares the type that stands for a parent whose name is in quotes.
#[doc(hidden)]
#[macro_export]
macro_rules! __quoted_parent {
    ($ty:ident, $name:literal) => {
        #[allow(missing_docs)]
        pub enum $ty {}

        impl $crate::Named for $ty {
            const CLASS: $crate::ClassRef = $crate::ClassRef::named($name);
        }

        // SAFETY: whatever state it has is its own business.
        unsafe impl $crate::Parent for $ty {}
    };
}
