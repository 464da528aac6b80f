//! Functions, constants and classes by name.

use std::ptr;

use super::arguments::Arguments;
use super::cache::{Lookup, Question, Site, is_open};
use super::callable::Callable;
use super::selector::{Name, Spelled, recall};
use super::send::about_result;
use super::statics::token;
use super::target::Target;
use crate::convert::FromPhpOwned;
use crate::engine::Php;
use crate::engine::globals::eg;
use crate::error::{Error, Result};
use crate::sys::{self, zend_function, zval};
use crate::value::{Class, ClassRef, Str, Value};

/// Makes a [`ClassRef`] from a constant `&str`. It looks the class up once in each request.
///
/// ```no_run
/// use howdah::class_ref;
/// use howdah::prelude::*;
///
/// #[php_function]
/// fn epoch(php: Php<'_>) -> Result<Object<'_>> {
///     class_ref!("DateTimeImmutable").load(php)?.create(("@0",))
/// }
/// ```
#[macro_export]
macro_rules! class_ref {
    ($name:expr) => {
        const {
            const __HOWDAH_NAME: &str = $name;
            // SAFETY: the site is this name's alone.
            unsafe {
                $crate::ClassRef::cached(__HOWDAH_NAME, |php, name| {
                    $crate::__private::find_class(php, name, const { $crate::__site!() })
                })
            }
        }
    };
}

/// The class with this name, if it is declared by now.
#[inline(always)]
pub fn find_class<'r>(php: Php<'r>, name: &'static str, site: Site) -> Option<Class<'r>> {
    #[cold]
    #[inline]
    fn look_up<'r>(php: Php<'r>, name: &'static str, site: Site) -> Option<Class<'r>> {
        let class = ClassRef::named(name).find(php)?;
        site.put(php, Question::global(Lookup::Class), true, [class.as_ptr().cast(), ptr::null_mut()]);
        Some(class)
    }
    match site.get(php, Question::global(Lookup::Class)) {
        // SAFETY: a class that is declared stays until the request ends.
        Some([entry, _]) => Some(unsafe { Class::from_raw(entry.cast()) }),
        None => look_up(php, name, site),
    }
}

impl<'r> Php<'r> {
    /// Calls the function with this name, namespace included, and converts the result.
    #[inline(always)]
    pub fn call<R: FromPhpOwned<'r>>(self, name: impl Name, arguments: impl Arguments<'r>) -> Result<R> {
        let function =
            self.find_function(name).ok_or_else(|| undefined_function(&Spelled::new(self, name)))?;
        // SAFETY: a function that is declared stays until the request ends.
        let result = unsafe { Target::function(function).call(self, arguments.prepare(self)?)? };
        result.into_rust().map_err(|error| about_result(error, self, None, name))
    }

    /// The function with this name, namespace included, if it is declared by now.
    pub fn function(self, name: impl Name) -> Option<Callable<'r>> {
        let target = Target::function(self.find_function(name)?);
        // SAFETY: as in `call`.
        Some(unsafe { Callable::new(name.text(self).into(), target) })
    }

    /// The constant with this name, namespace included, converted.
    #[inline]
    pub fn constant<T: FromPhpOwned<'r>>(self, name: impl Name) -> Result<T> {
        let slot = match recall(self, name, Question::global(Lookup::Constant)) {
            Some([slot, _]) => slot.cast(),
            None => find_constant(self, &Spelled::new(self, name))?,
        };
        // SAFETY: a constant stays as it is until the request ends.
        let value = unsafe { Value::read(slot) };
        value.to().map_err(|error| error.about(format_args!("Constant {}", Spelled::new(self, name))))
    }

    #[inline(always)]
    fn find_function(self, name: impl Name) -> Option<*mut zend_function> {
        match recall(self, name, Question::global(Lookup::Function)) {
            Some([function, _]) => Some(function.cast()),
            None => find_function(self, &Spelled::new(self, name)),
        }
    }
}

impl<'r> Class<'r> {
    /// `Class::NAME`, converted. That may be a case of an enum.
    #[inline]
    pub fn constant<T: FromPhpOwned<'r>>(self, name: impl Name) -> Result<T> {
        let php = token(self);
        let slot = match recall(php, name, Question::of(self, Lookup::Constant)) {
            Some([slot, _]) => slot.cast(),
            None => find_class_constant(self, &Spelled::new(php, name))?,
        };
        // SAFETY: once it is evaluated, a constant stays as it is until the request ends.
        let value = unsafe { Value::read(slot) };
        value
            .to()
            .map_err(|error| error.about(format_args!("Constant {self:?}::{}", Spelled::new(php, name))))
    }
}

#[inline(never)]
fn find_function(php: Php<'_>, name: &Spelled<'_>) -> Option<*mut zend_function> {
    let text = name.text.as_bytes();
    let key = text.strip_prefix(b"\\").unwrap_or(text).to_ascii_lowercase();
    // SAFETY: the table holds pointers to functions.
    let function = unsafe {
        sys::zend_hash_str_find((*eg()).function_table, key.as_ptr().cast(), key.len()).as_ref()?.value.func
    };
    name.remember(php, Question::global(Lookup::Function), true, [function.cast(), ptr::null_mut()]);
    Some(function)
}

#[cold]
fn undefined_function(name: &Spelled<'_>) -> Error {
    Error::misuse(format!("Call to undefined function {name}()"))
}

#[inline(never)]
fn find_constant(php: Php<'_>, name: &Spelled<'_>) -> Result<*mut zval> {
    let text = name.text.as_bytes();
    // SAFETY: the engine gives the constant's own zval, whose spare bytes are its flags, or throws.
    unsafe {
        let slot = php.attempt(|| {
            sys::zend_get_constant_ex(
                name.text.as_ptr(),
                sys::zend_get_executed_scope(),
                sys::ZEND_FETCH_CLASS_EXCEPTION,
            )
        })?;
        let flags = slot.as_ref().ok_or_else(Error::halt)?.u2.constant_flags;
        // The last two depend on the calling class and on the calling file.
        if flags & sys::CONST_DEPRECATED == 0 && !text.contains(&b':') && !text.ends_with(b"_HALT_OFFSET__") {
            name.remember(php, Question::global(Lookup::Constant), true, [slot.cast(), ptr::null_mut()]);
        }
        Ok(slot)
    }
}

#[inline(never)]
fn find_class_constant(class: Class<'_>, name: &Spelled<'_>) -> Result<*mut zval> {
    let php = token(class);
    // SAFETY: as in `find_constant`.
    unsafe {
        let owner = Str::borrow_raw(&(*class.as_ptr()).name).as_ptr();
        let slot = php.attempt(|| {
            sys::zend_get_class_constant_ex(owner, name.text.as_ptr(), sys::zend_get_executed_scope(), 0)
        })?;
        let flags = slot.as_ref().ok_or_else(Error::halt)?.u2.constant_flags;
        if flags & sys::ZEND_ACC_DEPRECATED == 0 {
            let answer = [slot.cast(), ptr::null_mut()];
            name.remember(php, Question::of(class, Lookup::Constant), is_open(flags), answer);
        }
        Ok(slot)
    }
}
