//! Classes as values, and static references to them.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::ptr::{self, NonNull};

use super::{Object, Str};
use crate::engine::Php;
use crate::sys::{self, zend_class_entry};

/// A class, interface or enum that exists in this request.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Class<'r>(NonNull<zend_class_entry>, PhantomData<Php<'r>>);

impl<'r> Class<'r> {
    /// The name, with its namespace.
    pub fn name(self) -> Cow<'r, str> {
        // SAFETY: a class keeps its name for the whole request.
        let name = unsafe { Str::borrow_raw(&(*self.as_ptr()).name) }.as_bytes();
        // The name of an anonymous class goes on after a NUL, which the engine's messages leave out too.
        String::from_utf8_lossy(name.split(|&byte| byte == 0).next().unwrap_or(name))
    }

    /// Whether this is `other`, or extends or implements it.
    #[inline]
    pub fn is_a(self, other: Class<'_>) -> bool {
        // SAFETY: both are live and linked.
        self.0 == other.0 || unsafe { sys::instanceof_function_slow(self.as_ptr(), other.as_ptr()) }
    }

    /// What `static` names in the running method, or `None` in a function.
    #[inline(always)]
    pub fn called(_: Php<'r>) -> Option<Self> {
        // SAFETY: the current frame is live. `This` holds its object or else its called class, which may be null.
        unsafe {
            let this = &raw const (*crate::engine::globals::eg()).current_execute_data.as_ref()?.This;
            let has_object = super::Value::tag_of(this) == sys::IS_OBJECT;
            let entry = if has_object { (*(*this).value.obj).ce } else { (*this).value.ce };
            NonNull::new(entry).map(|entry| Self(entry, PhantomData))
        }
    }

    /// # Safety
    /// `entry` is a linked class that lives for `'r`, which is a token's.
    #[inline(always)]
    pub(crate) unsafe fn from_raw(entry: *mut zend_class_entry) -> Self {
        // SAFETY: the caller's contract.
        Self(unsafe { NonNull::new_unchecked(entry) }, PhantomData)
    }

    #[inline(always)]
    pub(crate) fn as_ptr(self) -> *mut zend_class_entry {
        self.0.as_ptr()
    }
}

impl fmt::Debug for Class<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())
    }
}

/// Names a class in a constant: one of this extension's, a built-in one, or one that scripts declare.
#[derive(Clone, Copy)]
pub struct ClassRef {
    name: &'static str,
    entry: Option<fn() -> *mut zend_class_entry>,
    find: for<'r> fn(Php<'r>, &'static str) -> Option<Class<'r>>,
}

impl ClassRef {
    /// A class that is looked up by this name when it is needed.
    pub const fn named(name: &'static str) -> Self {
        // SAFETY: that is the engine's own lookup.
        unsafe { Self::cached(name, find_by_name) }
    }

    /// A class that `find` looks up, without autoloading.
    ///
    /// # Safety
    /// `find` gives the class with the name that it is passed, or none.
    #[doc(hidden)]
    pub const unsafe fn cached(
        name: &'static str,
        find: for<'r> fn(Php<'r>, &'static str) -> Option<Class<'r>>,
    ) -> Self {
        let name = match name.as_bytes() {
            [b'\\', ..] => name.split_at(1).1,
            _ => name,
        };
        Self { name, entry: None, find }
    }

    /// A class that lives as long as its module.
    ///
    /// # Safety
    /// During any request, `entry` returns the class with this name.
    #[doc(hidden)]
    pub const unsafe fn internal(name: &'static str, entry: fn() -> *mut zend_class_entry) -> Self {
        Self { name, entry: Some(entry), find: |_, _| None }
    }

    /// The name, with its namespace.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The class, if it is declared by now. This does not autoload.
    #[inline(always)]
    pub fn find(self, php: Php<'_>) -> Option<Class<'_>> {
        match self.entry {
            // SAFETY: the contract of `internal`.
            Some(entry) => Some(unsafe { Class::from_raw(entry()) }),
            None => (self.find)(php, self.name),
        }
    }

    /// Whether `object` is an instance of this class.
    #[inline(always)]
    pub(crate) fn has_instance(self, object: &Object<'_>) -> bool {
        self.find(object.php()).is_some_and(|class| object.class().is_a(class))
    }
}

fn find_by_name<'r>(php: Php<'r>, name: &str) -> Option<Class<'r>> {
    let name = Str::new(php, name);
    let (length, name) = (name.len(), name.as_ptr());
    let lookup = move || {
        // SAFETY: without autoloading this only allocates the name in lower case.
        unsafe { sys::zend_lookup_class_ex(name, ptr::null_mut(), sys::ZEND_FETCH_CLASS_NO_AUTOLOAD) }
    };
    // SAFETY: a class that is declared stays until the request ends.
    unsafe { NonNull::new(php.allocating(length, lookup)).map(|entry| Class::from_raw(entry.as_ptr())) }
}

impl fmt::Debug for ClassRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// A Rust type that stands for a PHP class.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a PHP class: add `#[php_class]` to it",
    label = "not a PHP class"
)]
pub trait Named {
    /// The class.
    const CLASS: ClassRef;
}
