//! PHP callables.

use std::borrow::Cow;
use std::ffi::CStr;
use std::{fmt, mem, ptr};

use super::arguments::{Arguments, Prepared};
use super::forward::{self, Forward};
use super::target::{Target, flags_of, is_lasting};
use crate::convert::{FromPhp, FromPhpOwned, IntoPhp, Scope};
use crate::engine::globals::eg;
use crate::engine::{Php, alloc};
use crate::error::{Error, Result};
use crate::sys::{self, zend_class_entry, zend_fcall_info_cache};
use crate::value::{Array, Handle, Held, Object, Str, Type, Value};

/// Anything that PHP can call: `callable`.
///
/// It is resolved once, in the scope that passes it, and keeps its object alive. Two are equal when they
/// call the same function on the same object.
///
/// ```no_run
/// use howdah::prelude::*;
///
/// #[php_function]
/// fn sum_of(count: i64, term: Callable<'_>) -> Result<f64> {
///     (0..count).map(|index| term.call::<f64>((index,))).sum()
/// }
/// ```
#[derive(Clone)]
pub struct Callable<'r> {
    /// What PHP passed. If that does not own all that the call needs: a list of it and the rest.
    value: Value<'r>,
    resolved: Resolved,
}

/// What a [`Callable`] knows beside its value.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Resolved {
    /// It has no function if that has to be made for each call.
    target: Target,
    forward: Option<Forward>,
    is_list: bool,
}

/// A callable, held.
pub type HeldCallable = Held<Callable<'static>>;

impl<'r> Callable<'r> {
    /// Calls it, and converts the result.
    #[inline(always)]
    pub fn call<R: FromPhpOwned<'r>>(&self, arguments: impl Arguments<'r>) -> Result<R> {
        let (php, target) = (self.value.php(), self.resolved.target);
        let arguments = arguments.prepare(php)?;
        let result = if target.function.is_null() {
            self.call_anew(arguments.repacked())?
        } else {
            // SAFETY: the engine resolved the target, and the value keeps it alive.
            unsafe { target.call(php, arguments)? }
        };
        result.into_rust().map_err(|error| error.about("Return value of the callback"))
    }

    #[cold]
    fn call_anew(&self, arguments: Prepared<'r, impl AsRef<[Value<'r>]>>) -> Result<Value<'r>> {
        let (php, mut target) = (self.value.php(), self.resolved.target);
        // SAFETY: the class has that magic method, and the value keeps the name and the object alive.
        unsafe {
            if let Some(forward) = self.resolved.forward {
                target.function = forward.trampoline(php);
            }
            target.call_through_engine(php, Some(&self.to_value()), arguments)
        }
    }

    /// The string, array or object that it was made from.
    #[inline]
    pub fn to_value(&self) -> Value<'r> {
        let list = self.value.as_array().filter(|_| self.resolved.is_list);
        list.and_then(|list| list.get(0)).unwrap_or(Cow::Borrowed(&self.value)).into_owned()
    }

    /// `value` must keep `target` alive.
    #[inline(always)]
    pub(super) unsafe fn new(value: Value<'r>, target: Target) -> Self {
        Self { value, resolved: Resolved { target, forward: None, is_list: false } }
    }

    #[inline(always)]
    fn from_closure(closure: &Object<'r>) -> Self {
        let mut target = Target::function(ptr::null_mut());
        let Target { function, object, class } = &mut target;
        // SAFETY: this handler of `Closure` only reads the object, which owns the function and its `$this`.
        unsafe {
            let get_closure = (*(*closure.as_ptr()).handlers).get_closure.unwrap_unchecked();
            get_closure(closure.as_ptr(), class, function, object, true);
            Self::new(closure.clone().into(), target)
        }
    }

    /// Anything but a `Closure`.
    #[inline(never)]
    fn from_name(value: &Value<'r>) -> Result<Self> {
        Self::from_function_name(value)
            .or_else(|| Self::from_public_method(value))
            .map_or_else(|| Self::resolve(value), Ok)
    }

    /// A function whose name is written as the engine keeps it, which takes no guard to find.
    #[inline]
    fn from_function_name(name: &Value<'r>) -> Option<Self> {
        // SAFETY: the table holds pointers to functions, which stay until the request ends.
        unsafe {
            let found = sys::zend_hash_find((*eg()).function_table, name.as_string()?.as_ptr()).as_ref()?;
            Some(Self::new(name.clone(), Target::function(found.value.func)))
        }
    }

    /// An object and the name of a public instance method, which means the same in every scope.
    #[inline]
    fn from_public_method(value: &Value<'r>) -> Option<Self> {
        const TESTED: u32 =
            sys::ZEND_ACC_PUBLIC | sys::ZEND_ACC_STATIC | sys::ZEND_ACC_ABSTRACT | sys::ZEND_ACC_CHANGED;
        /// The engine puts a name of this length into lower case on the stack.
        const LONGEST: usize = 256;

        let pair = value.as_array().filter(|array| array.len() == 2)?;
        let object = pair.find(0.into())?.matching(sys::MAY_BE_OBJECT)?.as_object()?;
        let name = pair.find(1.into())?.matching(sys::MAY_BE_STRING)?.as_string()?;
        if name.len() > LONGEST {
            return None;
        }
        // SAFETY: the table holds pointers to methods. The pair keeps the object, and so its class, alive.
        unsafe {
            let methods = &raw const (*object.class().as_ptr()).function_table;
            let method = sys::zend_hash_find_ptr_lc(methods, name.as_ptr()).cast::<sys::zend_function>();
            (!method.is_null() && flags_of(method) & TESTED == sys::ZEND_ACC_PUBLIC && is_lasting(method))
                .then(|| Self::new(value.clone(), Target::method(method, object)))
        }
    }

    #[inline(never)]
    fn resolve(value: &Value<'r>) -> Result<Self> {
        let (php, value) = (value.php(), without_references(value)?);
        let mut target = look_up(&value)?;
        // SAFETY: the engine has just found these. A trampoline of `__call` is the only one that is PHP code.
        unsafe {
            let this = (!target.object.is_null()).then(|| Object::borrow_raw(&target.object).clone());
            let (mut forward, mut name) = (None, None);
            if !is_lasting(target.function) {
                let common = &(*target.function).common;
                if u32::from(common.type_) == sys::ZEND_USER_FUNCTION {
                    name = Some(Str::borrow_raw(&common.function_name).clone());
                    forward = Some(Forward::of(target.function));
                }
                target.abandon();
                target.function = ptr::null_mut();
            }
            // `"A::method"` takes its `$this` from the caller, and an object may delegate to another.
            let is_list = name.is_some() || this.as_ref().is_some_and(|this| !owns(&value, this));
            let value = if is_list {
                Array::list(php, [value, this.into_php(php)?, name.into_php(php)?])?.into()
            } else {
                value
            };
            Ok(Self { value, resolved: Resolved { target, forward, is_list } })
        }
    }
}

/// Any PHP code could change an element that is a reference, and so free the object.
#[inline]
fn without_references<'r>(value: &Value<'r>) -> Result<Value<'r>> {
    if let Some(pair) = value.as_array().filter(|array| array.len() == 2)
        && let (Some(receiver), Some(method)) = (pair.get(0), pair.get(1))
        && (matches!(receiver, Cow::Owned(_)) || matches!(method, Cow::Owned(_)))
    {
        return Array::list(value.php(), [receiver, method]).map(Value::from);
    }
    Ok(value.clone())
}

#[inline]
fn owns<'r>(callable: &Value<'r>, object: &Object<'r>) -> bool {
    let receiver = callable.as_array().and_then(|pair| pair.get(0));
    receiver.as_deref().unwrap_or(callable).as_object() == Some(object)
}

/// Whether it names its class as `self`, `parent` or `static`, which mean something else in another scope.
#[inline]
fn is_relative(callable: &Value<'_>) -> bool {
    let starts_so = |name: &Value<'_>| {
        let class = name.as_string().and_then(|name| name.as_bytes().split(|&byte| byte == b':').next());
        class.is_some_and(|class| {
            ["self", "parent", "static"].iter().any(|word| class.eq_ignore_ascii_case(word.as_bytes()))
        })
    };
    starts_so(callable)
        || callable.as_array().and_then(|pair| pair.get(0)).is_some_and(|class| starts_so(&class))
}

/// What `callable` names. The function may be a trampoline.
#[inline]
fn look_up(callable: &Value<'_>) -> Result<Target> {
    let php = callable.php();
    // SAFETY: the engine only reads the value. On failure the reason is a string from the request's heap.
    unsafe {
        let (mut found, mut reason): (zend_fcall_info_cache, _) = (mem::zeroed(), ptr::null_mut());
        let is_callable = php.guarded(|| {
            let none = ptr::null_mut();
            sys::zend_is_callable_ex(callable.as_ptr(), none, 0, none.cast(), &mut found, &mut reason)
        })?;
        let target =
            Target { function: found.function_handler, object: found.object, class: found.called_scope };
        let text = reason.as_ref().map(|_| CStr::from_ptr(reason).to_bytes().to_vec());
        if !reason.is_null() {
            alloc::free(reason.cast());
        }
        match php.check() {
            Ok(()) if is_callable => Ok(target),
            Ok(()) => Err(Error::not_callable(text.unwrap_or_default())),
            Err(error) => {
                if is_callable {
                    target.abandon();
                }
                Err(error)
            }
        }
    }
}

impl HeldCallable {
    /// Calls it, and converts the result. That is an `Error` if it is stale.
    #[inline]
    pub fn call<'r, R: FromPhpOwned<'r>>(&self, php: Php<'r>, arguments: impl Arguments<'r>) -> Result<R> {
        self.require(php)?.call(arguments)
    }
}

impl Callable<'_> {
    /// What tells a function that has a name from any other. Its address does not: each `name(...)` has a copy.
    fn declaration(&self) -> Option<(*mut zend_class_entry, Str<'_>, bool)> {
        // SAFETY: the value keeps the function and its name alive.
        unsafe {
            if let Some(Forward { class, name, .. }) = self.resolved.forward {
                return Some((class, Str::borrow_raw(&name.as_ptr()).clone(), false));
            }
            let common = &self.resolved.target.function.as_ref()?.common;
            let kind = common.fn_flags & (sys::ZEND_ACC_CLOSURE | sys::ZEND_ACC_FAKE_CLOSURE);
            // A closure that forwards is not PHP code, unlike a private method with the same name.
            let is_php_code = u32::from(common.type_) == sys::ZEND_USER_FUNCTION;
            (kind != sys::ZEND_ACC_CLOSURE)
                .then(|| (common.scope, Str::borrow_raw(&common.function_name).clone(), is_php_code))
        }
    }
}

impl PartialEq for Callable<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.resolved.target, other.resolved.target);
        (ours.object, ours.class) == (theirs.object, theirs.class)
            && match (self.declaration(), other.declaration()) {
                (None, None) => ours.function == theirs.function,
                (ours, theirs) => ours == theirs,
            }
    }
}

impl Eq for Callable<'_> {}

impl fmt::Debug for Callable<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Callable").field(&self.to_value()).finish()
    }
}

impl<'a, 'r> FromPhp<'a, 'r> for Callable<'r> {
    const TYPE: Type = Type::CALLABLE;

    #[inline(always)]
    fn from_php(value: &'a Value<'r>, _: &'a Scope<'r>) -> Result<Self> {
        match value.as_object() {
            // SAFETY: the engine sets the variable at startup.
            Some(object) if object.class().as_ptr() == unsafe { sys::zend_ce_closure } => {
                Ok(Self::from_closure(object))
            }
            _ => Self::from_name(value),
        }
    }
}

impl<'r> IntoPhp<'r> for Callable<'_> {
    const TYPE: Type = Type::CALLABLE;

    #[inline]
    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        (&self).into_php(php)
    }
}

/// Gives what it was made from, or a `Closure` if only the scope that passed that could call it.
impl<'r> IntoPhp<'r> for &Callable<'_> {
    const TYPE: Type = Type::CALLABLE;

    #[inline]
    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        let Resolved { target: target @ Target { function, .. }, forward, is_list } = self.resolved;
        // SAFETY: the value keeps the function and its object alive. The closure takes a reference of its own.
        unsafe {
            if let Some(forward) = forward.filter(|_| !forward::is_spelled_out(&self.to_value(), target)) {
                return close_over(php, &mut forward.function(), target);
            }
            let is_portable = |function| {
                !is_list && flags_of(function) & sys::ZEND_ACC_PUBLIC != 0 && !is_relative(&self.value)
            };
            if function.is_null()
                || self.value.as_object().is_some()
                || (*function).common.scope.is_null()
                || is_portable(function)
            {
                return self.to_value().into_php(php);
            }
            close_over(php, function, target)
        }
    }
}

/// A `Closure` with a copy of `function`, which is live, and with the object and the class of `target`.
#[inline]
unsafe fn close_over(php: Php<'_>, function: *mut sys::zend_function, target: Target) -> Result<Value<'_>> {
    // SAFETY: the caller's contract. The closure takes its own references to the object and the name.
    unsafe {
        let this =
            (!target.object.is_null()).then(|| Value::from(Object::borrow_raw(&target.object).clone()));
        let this = this.as_ref().map_or(ptr::null_mut(), |this| this.as_ptr());
        php.attempt_value(|closure| {
            sys::zend_create_fake_closure(closure, function, (*function).common.scope, target.class, this);
        })
    }
}

// SAFETY: it holds a value, which keeps alive all that was resolved.
unsafe impl Handle for Callable<'_> {
    type At<'r> = Callable<'r>;
    type Extra = Resolved;

    #[inline]
    fn into_parts(self, php: Php<'_>) -> (Value<'_>, Resolved) {
        (self.value.rebrand(php), self.resolved)
    }

    #[inline]
    unsafe fn from_parts(value: Value<'_>, resolved: Resolved) -> Self {
        // SAFETY: the caller's contract.
        Self { value: unsafe { Handle::from_parts(value, ()) }, resolved }
    }
}
