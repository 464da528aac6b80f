//! Calls that name a class: static methods, an ancestor's methods, and `new`.

use std::ptr;

use super::arguments::{Arguments, Prepared};
use super::cache::{Lookup, Question, is_open};
use super::selector::{Name, Spelled, recall};
use super::send::{about_result, look_up, undefined};
use super::target::{Target, flags_of, is_lasting, trampoline};
use crate::convert::FromPhpOwned;
use crate::engine::Php;
use crate::engine::globals::eg;
use crate::error::{Error, Result};
use crate::sys::{self, zend_class_entry, zend_function};
use crate::value::{Class, Object, Str, Value};

impl<'r> Class<'r> {
    /// `Class::name(...$arguments)`, with the result converted. In the method, `static` is this class.
    ///
    /// A method that is missing, or that the calling scope cannot see, goes to `__callStatic`.
    #[inline]
    pub fn send<R: FromPhpOwned<'r>>(self, name: impl Name, arguments: impl Arguments<'r>) -> Result<R> {
        send(self, self, None, name, arguments)
    }

    /// Calls the static method that `ancestor` has, with this class as `static`.
    pub fn send_as<R: FromPhpOwned<'r>>(
        self,
        ancestor: Class<'r>,
        name: impl Name,
        arguments: impl Arguments<'r>,
    ) -> Result<R> {
        send(self.require_ancestor(ancestor)?, self, None, name, arguments)
    }

    /// `new Class(...$arguments)`.
    pub fn create(self, arguments: impl Arguments<'r>) -> Result<Object<'r>> {
        let php = token(self);
        let arguments = arguments.prepare(php)?;
        let object = php.instantiate(self)?;
        construct(&object, arguments).inspect_err(|_| {
            // SAFETY: the object is live. One whose constructor failed gets no destructor call.
            unsafe { (*object.as_ptr()).gc.u.type_info |= sys::IS_OBJ_DESTRUCTOR_CALLED };
        })?;
        Ok(object)
    }

    /// The class that this one extends.
    pub fn parent(self) -> Option<Self> {
        // SAFETY: the class is linked, so this is its parent's entry or null.
        unsafe { class_or_none((*self.as_ptr()).__bindgen_anon_1.parent) }
    }

    fn require_ancestor(self, ancestor: Self) -> Result<Self> {
        if self.is_a(ancestor) {
            Ok(ancestor)
        } else {
            Err(Error::misuse(format!("{self:?} does not inherit from {ancestor:?}")))
        }
    }
}

impl<'r> Object<'r> {
    /// Calls the method that `ancestor` has, even if this object's class overrides it.
    pub fn send_as<R: FromPhpOwned<'r>>(
        &self,
        ancestor: Class<'r>,
        name: impl Name,
        arguments: impl Arguments<'r>,
    ) -> Result<R> {
        send(self.class().require_ancestor(ancestor)?, self.class(), Some(self), name, arguments)
    }
}

impl<'r> Php<'r> {
    /// `self::class`: the class of the running method, or of the PHP code that called the running function.
    pub fn calling_class(self) -> Option<Class<'r>> {
        // SAFETY: this only reads the frames, whose classes are linked.
        unsafe { class_or_none(sys::zend_get_executed_scope()) }
    }

    /// `static::class`: the class that the running method was called on.
    pub fn called_class(self) -> Option<Class<'r>> {
        // SAFETY: as in `calling_class`.
        unsafe { class_or_none(sys::zend_get_called_scope((*eg()).current_execute_data)) }
    }

    /// `parent::name(...$arguments)` in the running method, static or not, with the result converted.
    pub fn send_parent<R: FromPhpOwned<'r>>(
        self,
        name: impl Name,
        arguments: impl Arguments<'r>,
    ) -> Result<R> {
        let refuse = |reason| Error::misuse(format!("Cannot use \"parent\" when {reason}"));
        let class = self.calling_class().ok_or_else(|| refuse("no class scope is active"))?;
        let parent = class.parent().ok_or_else(|| refuse("current class scope has no parent"))?;
        // SAFETY: the frame keeps its `$this` alive.
        let this = unsafe { sys::zend_get_this_object((*eg()).current_execute_data) };
        if this.is_null() {
            self.called_class().unwrap_or(class).send_as(parent, name, arguments)
        } else {
            // SAFETY: as above.
            unsafe { Object::borrow_raw(&this) }.send_as(parent, name, arguments)
        }
    }
}

/// A class is only ever made from a token with its lifetime.
#[inline(always)]
pub(super) fn token(_: Class<'_>) -> Php<'_> {
    // SAFETY: see above.
    unsafe { Php::assume() }
}

/// `entry` is null, or as [`Class::from_raw`] requires.
unsafe fn class_or_none<'r>(entry: *mut zend_class_entry) -> Option<Class<'r>> {
    // SAFETY: the caller's contract.
    (!entry.is_null()).then(|| unsafe { Class::from_raw(entry) })
}

fn construct<'r>(object: &Object<'r>, arguments: Prepared<'r, impl AsRef<[Value<'r>]>>) -> Result<()> {
    let (php, raw) = (object.php(), object.as_ptr());
    // SAFETY: every object has this handler. The engine's gives a public constructor as it is.
    unsafe {
        let mut function = (*(*raw).ce).constructor;
        if !same_handler!(raw, get_constructor) || !function.is_null() && !is_open(flags_of(function)) {
            function = php.attempt(|| (*(*raw).handlers).get_constructor.unwrap_unchecked()(raw))?;
        }
        if function.is_null() {
            if arguments.rest.is_none() {
                return Ok(());
            }
            // As in the VM, this ignores positional arguments and refuses named ones.
            function = (&raw const sys::zend_pass_function).cast_mut().cast();
            return Target::function(function).call(php, arguments).map(drop);
        }
        Target::method(function, object).call(php, arguments).map(drop)
    }
}

/// Calls the method that `owner` has. `called` is that class or a subclass, and is the class of `this`.
#[inline(always)]
fn send<'r, R: FromPhpOwned<'r>>(
    owner: Class<'r>,
    called: Class<'r>,
    this: Option<&Object<'r>>,
    name: impl Name,
    arguments: impl Arguments<'r>,
) -> Result<R> {
    let php = token(owner);
    let arguments = arguments.prepare(php)?;
    let function = match recall(php, name, Question::of(owner, Lookup::StaticMethod)) {
        Some([function, _]) => function.cast(),
        None => find(owner, this, &Spelled::new(php, name))?,
    };
    // SAFETY: it is a concrete method of `owner`, and has an instance of that if it needs one.
    let result = unsafe {
        let target = match this {
            Some(this) => Target::method(function, this),
            None if flags_of(function) & sys::ZEND_ACC_STATIC != 0 => Target::static_method(function, called),
            None => return Err(not_static(function)),
        };
        target.call(php, arguments)?
    };
    result.into_rust().map_err(|error| about_result(error, php, Some(owner), name))
}

#[inline(never)]
fn find(owner: Class<'_>, this: Option<&Object<'_>>, name: &Spelled<'_>) -> Result<*mut zend_function> {
    let (php, entry, text) = (token(owner), owner.as_ptr(), name.text.as_ptr());
    // SAFETY: the class is live, and so is a function that is not null.
    unsafe {
        let function = look_up(php, name, |key| match (*entry).get_static_method {
            Some(find) => find(entry, text),
            None => sys::zend_std_get_static_method(entry, text, key),
        })?;
        if !function.is_null() && is_lasting(function) {
            // Each call of a trait's own method is deprecated anew.
            if (*entry).ce_flags & sys::ZEND_ACC_TRAIT == 0 {
                let answer = [function.cast(), ptr::null_mut()];
                name.remember(
                    php,
                    Question::of(owner, Lookup::StaticMethod),
                    is_open(flags_of(function)),
                    answer,
                );
            }
            return Ok(function);
        }
        if !function.is_null() && u32::from((*function).type_) != sys::ZEND_USER_FUNCTION {
            return Ok(function);
        }
        // The engine chose a magic method by the `$this` of the running frame, which need not be the receiver.
        Target::function(function).abandon();
        let (class, is_static) = match this {
            Some(this) if !(*entry).__call.is_null() => (this.class().as_ptr(), false),
            _ if (*entry)
                .__callstatic
                .as_ref()
                .is_some_and(|magic| flags_of(magic) & sys::ZEND_ACC_ABSTRACT == 0) =>
            {
                (entry, true)
            }
            _ => return Err(undefined(owner, name)),
        };
        Ok(trampoline(php, class, text, is_static))
    }
}

/// Gives up a live method that has no object to be called on.
#[cold]
#[inline]
unsafe fn not_static(function: *mut zend_function) -> Error {
    // SAFETY: the caller's contract; a method has a class and a name.
    unsafe {
        let class = Class::from_raw((*function).common.scope);
        let name = String::from_utf8_lossy(Str::borrow_raw(&(*function).common.function_name).as_bytes());
        let error =
            Error::misuse(format!("Non-static method {class:?}::{name}() cannot be called statically"));
        Target::function(function).abandon();
        error
    }
}
