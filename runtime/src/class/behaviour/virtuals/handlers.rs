//! The property handlers of a class with virtual properties. The errors are those of PHP 8.4's hooks.
//!
//! In each, `object` is an instance of `T`, and `cache` is null or the three words of the opcode's inline cache.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;
use std::ptr;

use super::Virtual;
use super::accessor::Getter;
use crate::class::behaviour::pin::Receiver;
use crate::class::behaviour::{inherited, remember_inherited, view};
use crate::class::{Parent, PhpClass, set_visibility};
use crate::engine::globals::eg;
use crate::error::{Error, Result, boundary};
use crate::sys::{self, zend_object, zend_object_handlers, zend_property_info, zend_string, zval};
use crate::value::registry::Ticket;
use crate::value::{Class, Object, Str, Value};

type Cache = *mut *mut c_void;

pub(super) const READ_ONLY: &str = "Property {} is read-only";
const WRITE_ONLY: &str = "Property {} is write-only";

/// `handlers` is for `T` or for a subclass of it.
pub(super) unsafe fn apply<T: PhpClass>(handlers: &mut zend_object_handlers) {
    // SAFETY: this is the first behaviour to go into `handlers`.
    unsafe { remember_inherited::<T>(handlers) };
    handlers.read_property = Some(read::<T>);
    handlers.write_property = Some(write::<T>);
    handlers.get_property_ptr_ptr = Some(address::<T>);
    handlers.has_property = Some(has::<T>);
    handlers.unset_property = Some(unset::<T>);
    view::install::<T>(handlers);
}

/// What a name means to the running code.
enum Found {
    Ordinary,
    Virtual(&'static Virtual),
    /// A subclass has redeclared it with hooks: for reading, for writing.
    Hooked(&'static Virtual, bool, bool),
}

/// What stands for the class in a cache that names a virtual property. It is odd, so that the VM never takes it
/// for a class, and it is this extension's own.
#[inline(always)]
unsafe fn cache_key(object: *mut zend_object) -> *mut c_void {
    static ANCHOR: u16 = 0;
    // SAFETY: the object is live.
    unsafe { (*object).ce }.map_addr(|class| class ^ (&raw const ANCHOR).wrapping_byte_add(1).addr()).cast()
}

#[inline(always)]
unsafe fn cached(object: *mut zend_object, cache: Cache) -> Option<&'static Virtual> {
    // SAFETY: only `look_up` writes that key, and it writes the property beside it.
    unsafe { (!cache.is_null() && *cache == cache_key(object)).then(|| *cache.add(1).cast::<&Virtual>()) }
}

#[inline(always)]
unsafe fn find<T: PhpClass>(object: *mut zend_object, name: *mut zend_string, cache: Cache) -> Found {
    // SAFETY: see above.
    unsafe { cached(object, cache).map_or_else(|| look_up::<T>(object, name, cache), Found::Virtual) }
}

#[inline(never)]
unsafe fn look_up<T: PhpClass>(object: *mut zend_object, name: *mut zend_string, cache: Cache) -> Found {
    // SAFETY: see above. A cache belongs to one scope, so what was visible from there stays so.
    unsafe {
        // A built-in parent may have made an object with its own handlers, which fill the cache for any property.
        if !T::IS_FOREIGN && !cache.is_null() && *cache == (*object).ce.cast() {
            return Found::Ordinary;
        }
        let name = Str::borrow_raw(&name).as_bytes();
        let mut named =
            T::cell().virtuals().iter().rev().filter(|property| property.name.as_str().as_bytes() == name);
        let Some((property, info)) =
            named.find_map(|property| Some((property, property.info_in_scope(object)?)))
        else {
            return Found::Ordinary;
        };
        if let Some([get, set]) = hooks(info) {
            return Found::Hooked(property, get, set);
        }
        if !cache.is_null() {
            cache.cast::<[*mut c_void; 3]>().write([
                cache_key(object),
                ptr::from_ref(property).cast_mut().cast(),
                ptr::null_mut(),
            ]);
        }
        Found::Virtual(property)
    }
}

/// Which hooks are to run, if the declaration has any. Inside one, the property means the Rust accessors.
#[cfg(php84)]
unsafe fn hooks(info: *mut zend_property_info) -> Option<[bool; 2]> {
    // SAFETY: the declaration, the current frame and its function are live, or null.
    unsafe {
        let hooks = (*info).hooks.cast::<[*mut sys::zend_function; 2]>().as_ref();
        let hooks = hooks.filter(|hooks| hooks.iter().any(|hook| !hook.is_null()))?;
        let running = (*eg())
            .current_execute_data
            .as_ref()
            .and_then(|frame| frame.func.as_ref()?.common.prop_info.as_ref());
        let is_inside = running.is_some_and(|running| running.prototype == (*info).prototype);
        Some(hooks.map(|hook| !hook.is_null() && !is_inside))
    }
}

#[cfg(not(php84))]
unsafe fn hooks(_: *mut zend_property_info) -> Option<[bool; 2]> {
    None
}

/// The message names the property where it has `{}`.
#[cold]
#[inline]
pub(super) unsafe fn refusal(object: *mut zend_object, property: &Virtual, message: &str) -> Error {
    // SAFETY: the object is live.
    let class = unsafe { Class::from_raw((*object).ce) };
    Error::misuse(message.replacen("{}", &format!("{class:?}::${}", property.name.as_str()), 1))
}

unsafe extern "C" fn read<T: PhpClass>(
    object: *mut zend_object,
    name: *mut zend_string,
    mode: c_int,
    cache: Cache,
    result: *mut zval,
) -> *mut zval {
    // SAFETY: see above.
    unsafe {
        match cached(object, cache) {
            Some(Virtual { get: Some(get), .. }) if mode == sys::BP_VAR_R as c_int => get(object, result),
            _ => read_slowly::<T>(object, name, mode, cache, result),
        }
    }
}

#[cold]
#[inline(never)]
unsafe extern "C" fn read_slowly<T: PhpClass>(
    object: *mut zend_object,
    name: *mut zend_string,
    mode: c_int,
    cache: Cache,
    result: *mut zval,
) -> *mut zval {
    // SAFETY: see above.
    unsafe {
        let fallback = inherited::<T>().read_property.unwrap_unchecked();
        let property = match find::<T>(object, name, cache) {
            Found::Ordinary => return fallback(object, name, mode, cache, result),
            Found::Hooked(_, true, _) => return fallback(object, name, mode, ptr::null_mut(), result),
            Found::Virtual(property) | Found::Hooked(property, ..) => property,
        };
        let done = boundary::enter(|php| {
            let this = Receiver::new(php, object);
            let value = value_of(&this, property)?;
            if !matches!(mode as u32, sys::BP_VAR_R | sys::BP_VAR_IS) && value.as_object().is_none() {
                return Err(refusal(object, property, "Indirect modification of {} is not allowed"));
            }
            value.write_to(result);
            Ok(result)
        });
        done.unwrap_or_else(|| &raw mut (*eg()).uninitialized_zval)
    }
}

/// `object` has the property.
#[inline]
unsafe fn value_of<'r>(object: &Object<'r>, property: &Virtual) -> Result<Value<'r>> {
    let raw = object.as_ptr();
    // SAFETY: the caller's contract. A getter is called as the engine would call it.
    unsafe {
        let get = property.get.ok_or_else(|| refusal(raw, property, WRITE_ONLY))?;
        object.php().attempt_value(move |result| _ = get(raw, result))
    }
}

unsafe extern "C" fn write<T: PhpClass>(
    object: *mut zend_object,
    name: *mut zend_string,
    value: *mut zval,
    cache: Cache,
) -> *mut zval {
    // SAFETY: see above. A property with no setter has no direct tags.
    unsafe {
        match cached(object, cache) {
            Some(property) if property.direct_tags >> Value::tag_of(value) & 1 != 0 => {
                property.set.unwrap_unchecked()(object, value)
            }
            _ => write_slowly::<T>(object, name, value, cache),
        }
    }
}

#[cold]
#[inline(never)]
unsafe extern "C" fn write_slowly<T: PhpClass>(
    object: *mut zend_object,
    name: *mut zend_string,
    value: *mut zval,
    cache: Cache,
) -> *mut zval {
    // SAFETY: see above.
    unsafe {
        let fallback = inherited::<T>().write_property.unwrap_unchecked();
        let property = match find::<T>(object, name, cache) {
            Found::Ordinary => return fallback(object, name, value, cache),
            Found::Hooked(_, _, true) => return fallback(object, name, value, ptr::null_mut()),
            Found::Virtual(property) | Found::Hooked(property, ..) => property,
        };
        let done = boundary::enter(|php| {
            let set = property.set.ok_or_else(|| refusal(object, property, READ_ONLY))?;
            check_set_visibility(property)?;
            let (_this, mut checked) = (Receiver::new(php, object), Value::read(value).into_owned());
            let (slot, info, is_strict) = ((&raw mut checked).cast::<zval>(), property.info, is_strict());
            php.attempt(move || sys::zend_verify_property_type(info, slot, is_strict))?;
            php.attempt(move || set(object, slot))?;
            Ok(if checked.tag() == Value::tag_of(value) { value } else { lend(checked) })
        });
        done.unwrap_or_else(|| &raw mut (*eg()).error_zval)
    }
}

/// Whether the code that assigns has `strict_types`.
unsafe fn is_strict() -> bool {
    // SAFETY: the current frame and its function are live, or null.
    let function = unsafe { (*eg()).current_execute_data.as_ref().and_then(|frame| frame.func.as_ref()) };
    // SAFETY: every kind of function has this part.
    function.is_some_and(|function| unsafe { function.common.fn_flags } & sys::ZEND_ACC_STRICT_TYPES != 0)
}

/// A zval for the result of an assignment that was coerced, and so is a scalar. The optimiser expects
/// that result to have the property's type, and the engine copies it at once.
#[inline]
fn lend(value: Value<'_>) -> *mut zval {
    thread_local! {
        static LENT: Cell<[u64; 2]> = const { Cell::new([0; 2]) };
        static OWNER: Cell<Option<Ticket>> = const { Cell::new(None) };
    }
    let slot = LENT.with(|lent| lent.as_ptr().cast::<zval>());
    // SAFETY: the slot is as large as a zval, and the ticket keeps what it points to alive.
    unsafe { Value::write_to(ptr::read(&value), slot) };
    if let Some(earlier) = OWNER.replace(Some(Ticket::issue(value))) {
        earlier.cancel();
    }
    slot
}

#[inline]
unsafe fn check_set_visibility(property: &Virtual) -> Result<()> {
    if property.restriction == 0 {
        return Ok(());
    }
    let is_protected = property.restriction == sys::ZEND_ACC_PROTECTED;
    // SAFETY: the property is declared.
    unsafe { set_visibility::check(property.info, is_protected, "modify", property.name.as_str()) }
}

/// With no address, the engine reads and writes instead.
unsafe extern "C" fn address<T: PhpClass>(
    object: *mut zend_object,
    name: *mut zend_string,
    mode: c_int,
    cache: Cache,
) -> *mut zval {
    // SAFETY: see above.
    unsafe {
        match (find::<T>(object, name, cache), inherited::<T>().get_property_ptr_ptr) {
            (Found::Ordinary, Some(fallback)) => fallback(object, name, mode, cache),
            _ => ptr::null_mut(),
        }
    }
}

unsafe extern "C" fn has<T: PhpClass>(
    object: *mut zend_object,
    name: *mut zend_string,
    question: c_int,
    cache: Cache,
) -> c_int {
    // SAFETY: see above.
    unsafe {
        match cached(object, cache) {
            Some(Virtual { get: Some(get), .. }) if question as u32 == sys::ZEND_PROPERTY_ISSET => {
                ask(object, *get, |_| true)
            }
            _ => has_slowly::<T>(object, name, question, cache),
        }
    }
}

#[cold]
#[inline(never)]
unsafe extern "C" fn has_slowly<T: PhpClass>(
    object: *mut zend_object,
    name: *mut zend_string,
    question: c_int,
    cache: Cache,
) -> c_int {
    // SAFETY: see above.
    unsafe {
        let fallback = inherited::<T>().has_property.unwrap_unchecked();
        let property = match find::<T>(object, name, cache) {
            Found::Ordinary => return fallback(object, name, question, cache),
            Found::Hooked(_, true, _) if question as u32 != sys::ZEND_PROPERTY_EXISTS => {
                return fallback(object, name, question, ptr::null_mut());
            }
            Found::Virtual(property) | Found::Hooked(property, ..) => property,
        };
        if question as u32 == sys::ZEND_PROPERTY_EXISTS {
            return 1;
        }
        let Some(get) = property.get else {
            boundary::enter(|_| Err::<(), _>(refusal(object, property, WRITE_ONLY)));
            return 0;
        };
        ask(object, get, |value| {
            question as u32 == sys::ZEND_PROPERTY_ISSET || sys::zend_is_true(value) as u8 != 0
        })
    }
}

/// Whether the getter gives a value other than `null` that passes `test`.
#[inline(always)]
unsafe fn ask(object: *mut zend_object, get: Getter, test: impl FnOnce(*mut zval) -> bool) -> c_int {
    // SAFETY: nothing here has a destructor for a bailout to skip. After an error the getter gives a `null`.
    unsafe {
        let mut slot = MaybeUninit::uninit();
        let value = get(object, slot.as_mut_ptr());
        if (*value).u1.type_info <= 0xff {
            return ((*value).u1.type_info > sys::IS_NULL && test(value)).into();
        }
        let answer = test(value);
        sys::zval_ptr_dtor(value);
        answer.into()
    }
}

unsafe extern "C" fn unset<T: PhpClass>(object: *mut zend_object, name: *mut zend_string, cache: Cache) {
    // SAFETY: see above.
    unsafe {
        match find::<T>(object, name, cache) {
            Found::Ordinary => inherited::<T>().unset_property.unwrap_unchecked()(object, name, cache),
            Found::Virtual(property) | Found::Hooked(property, ..) => {
                boundary::enter(|_| {
                    Err::<(), _>(refusal(object, property, "Cannot unset hooked property {}"))
                });
            }
        }
    }
}
