//! Message sends: calls of an object's method by name.

use std::mem::ManuallyDrop;
use std::ptr;

use super::arguments::{Arguments, Prepared};
use super::cache::{Lookup, Question, is_open};
use super::selector::{Name, Selector, Spelled, recall};
use super::target::{Target, flags_of, is_lasting};
use crate::convert::FromPhpOwned;
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::sys::{self, zend_function, zend_object, zval};
use crate::value::{Class, Object, Value};

impl<'r> Object<'r> {
    /// `$object->name(...$arguments)`, with the result converted.
    ///
    /// It sees what the calling scope sees: in a method, that is its class; in a function, it is the PHP code
    /// that called. A method that is missing or out of sight goes to `__call`.
    #[inline(always)]
    pub fn send<R: FromPhpOwned<'r>>(&self, name: impl Name, arguments: impl Arguments<'r>) -> Result<R> {
        let (php, class) = (self.php(), self.class());
        let arguments = arguments.prepare(php)?;
        let known = match recall(php, name, Question::of(class, Lookup::Method)) {
            Some([function, _]) => Some(function.cast()),
            None => name.selector().and_then(|selector| self.open_method(selector)).map(ptr::NonNull::as_ptr),
        };
        let result = match known {
            // SAFETY: it was found for this class in this request, and this handle keeps the object alive.
            Some(function) => unsafe { Target::method(function, self).call(php, arguments)? },
            None => self.look_up_and_send(name, arguments.repacked())?,
        };
        result.into_rust().map_err(|error| about_result(error, php, Some(class), name))
    }

    /// Whether [`send`](Self::send) would reach a method, which may be `__call`.
    pub fn responds_to(&self, name: impl Name) -> Result<bool> {
        let php = self.php();
        if recall(php, name, Question::of(self.class(), Lookup::Method)).is_some() {
            return Ok(true);
        }
        let name = Spelled::new(php, name);
        match self.find_method(&name) {
            // SAFETY: the function was just found, and is not called.
            Ok(found) => Ok(found.map(|(target, _)| unsafe { target.abandon() }).is_some()),
            // The engine's handler throws only for a method that is out of sight. Others have more reasons.
            Err(error) if !error.is_halt() && (self.has_standard_methods() || self.hides(&name)) => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// Whether the class has a method of this name that is not public.
    #[cold]
    fn hides(&self, name: &Spelled<'r>) -> bool {
        let key = name.text.as_bytes().to_ascii_lowercase();
        // SAFETY: the table holds pointers to the class's methods.
        unsafe {
            let table = &raw const (*self.class().as_ptr()).function_table;
            let found = sys::zend_hash_str_find(table, key.as_ptr().cast(), key.len()).as_ref();
            found.is_some_and(|found| flags_of(found.value.func) & sys::ZEND_ACC_PUBLIC == 0)
        }
    }

    #[inline(never)]
    fn look_up_and_send(
        &self,
        name: impl Name,
        arguments: Prepared<'r, impl AsRef<[Value<'r>]>>,
    ) -> Result<Value<'r>> {
        let name = Spelled::new(self.php(), name);
        let (target, _delegate) = self.find_method(&name)?.ok_or_else(|| undefined(self.class(), &name))?;
        // SAFETY: the engine found the method for the object, which this handle or the delegate's keeps alive.
        unsafe { target.call(self.php(), arguments) }
    }

    /// The method, and the object that this one hands the call to, if it does.
    #[inline]
    fn find_method(&self, name: &Spelled<'r>) -> Result<Option<(Target, Option<Object<'r>>)>> {
        let (php, class, mut receiver) = (self.php(), self.class(), self.as_ptr());
        let is_standard = self.has_standard_methods();
        // SAFETY: a function that is not null is live, and so is the receiver that came with it.
        unsafe {
            let find = (*(*receiver).handlers).get_method.unwrap_unchecked();
            let function = look_up(php, name, |key| find(&mut receiver, name.text.as_ptr(), key))?;
            if function.is_null() {
                return Ok(None);
            }
            let delegate = (receiver != self.as_ptr()).then(|| Object::borrow_raw(&receiver).clone());
            if delegate.is_none() && is_lasting(function) {
                let is_open = is_standard && is_open(flags_of(function));
                let answer = [function.cast(), ptr::null_mut()];
                name.remember(php, Question::of(class, Lookup::Method), is_open, answer);
            }
            Ok(Some((Target::method(function, delegate.as_ref().unwrap_or(self)), delegate)))
        }
    }

    /// Finds and remembers the method if every scope may call it, which takes no guard.
    #[cold]
    #[inline(never)]
    fn open_method(&self, name: Selector) -> Option<ptr::NonNull<zend_function>> {
        let class = self.class();
        // SAFETY: the table holds pointers to the class's methods.
        unsafe {
            let table = &raw const (*class.as_ptr()).function_table;
            let function = sys::zend_hash_find(table, name.lower.as_ptr()).as_ref()?.value.func;
            let flags = flags_of(function);
            if !(self.has_standard_methods() && is_open(flags) && flags & sys::ZEND_ACC_ABSTRACT == 0) {
                return None;
            }
            let answer = [function.cast(), ptr::null_mut()];
            name.site.put(self.php(), Question::of(class, Lookup::Method), true, answer);
            ptr::NonNull::new(function)
        }
    }

    #[inline]
    fn has_standard_methods(&self) -> bool {
        let object: *mut zend_object = self.as_ptr();
        // SAFETY: the object is live, and the engine's table is never written to.
        unsafe { same_handler!(object, get_method) }
    }
}

/// Runs one of the engine's method lookups, which takes the name in lower case if that is at hand.
///
/// # Safety
/// As for [`Php::attempt`].
pub(super) unsafe fn look_up(
    php: Php<'_>,
    name: &Spelled<'_>,
    find: impl FnOnce(*const zval) -> *mut zend_function,
) -> Result<*mut zend_function> {
    let key = name.selector.map(|selector| ManuallyDrop::new(Value::from(selector.lower.to_php(php))));
    let key = key.as_ref().map_or(ptr::null(), |key| key.as_ptr().cast_const());
    // SAFETY: the caller's contract. The function is null or live.
    unsafe {
        let function = php.guarded(|| find(key))?;
        php.check().inspect_err(|_| Target::function(function).abandon())?;
        Ok(function)
    }
}

#[cold]
pub(super) fn undefined(class: Class<'_>, name: &Spelled<'_>) -> Error {
    Error::misuse(format!("Call to undefined method {class:?}::{name}()"))
}

/// Says whose result it is that did not convert.
#[cold]
pub(super) fn about_result(error: Error, php: Php<'_>, class: Option<Class<'_>>, name: impl Name) -> Error {
    let class = class.map(|class| format!("{class:?}::")).unwrap_or_default();
    error.about(format_args!("Return value of {class}{}()", Spelled::new(php, name)))
}
