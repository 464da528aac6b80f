//! INI settings: a struct for each thread, which the engine's `on_modify` callbacks keep up to date.

mod value;

use std::cell::UnsafeCell;
use std::cmp::Ordering;
use std::ffi::{c_int, c_void};
use std::fmt::{Debug, Display};
use std::ops::{Bound, RangeBounds};
use std::rc::Rc;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::{mem, ptr};

pub use value::{IniValue, Size, choose};

use super::hooks::HooksDef;
use super::shield;
use super::startup::{Failure, Startup};
use crate::engine::local::Local;
use crate::engine::{Php, Request, bailout};
use crate::sys::{self, zend_ini_entry, zend_ini_entry_def, zend_string};
use crate::value::Str;

/// A struct with `#[php_ini]`.
pub trait Settings: Sized + 'static {
    /// Its fields.
    const FIELDS: &[SettingDef<Self>];

    /// The struct with every default.
    fn defaults() -> Self;

    /// `Clone::clone`.
    fn duplicate(&self) -> Self;

    /// Where the current values are.
    fn current() -> &'static Local<Current<Self>>;
}

/// One setting of the struct `S`.
pub struct SettingDef<S> {
    /// The name in `php.ini`.
    pub name: &'static str,
    /// Where it can be changed: `ZEND_INI_` bits.
    pub access: u32,
    /// Whether `phpinfo()` shows it as `On` or `Off`.
    pub is_switch: bool,
    /// Spells the field.
    pub spell: fn(&S) -> Vec<u8>,
    /// Sets the field from text, and validates it if asked to.
    pub assign: fn(&mut S, &[u8], bool) -> Result<(), String>,
}

/// One thread's values. It is borrowed only while the thread is sealed, or to clone the `Rc`.
pub struct Current<S>(UnsafeCell<Option<Rc<S>>>);

impl<S> Current<S> {
    /// No values yet.
    #[allow(clippy::new_without_default)]
    pub const fn new() -> Self {
        Self(UnsafeCell::new(None))
    }
}

/// A [`Php`], a [`Request`] or a [`&Startup`](Startup): proof that INI settings can be read.
#[diagnostic::on_unimplemented(
    message = "settings are read with a `Php`, a `Request` or a `&Startup`, not `{Self}`"
)]
pub trait IniAccess: private::Sealed {}

mod private {
    pub trait Sealed {}
}

macro_rules! accesses {
    ($($ty:ty),*) => {$(
        impl private::Sealed for $ty {}
        impl IniAccess for $ty {}
    )*};
}

accesses!(Php<'_>, Request<'_>, &Startup);

/// The values in force.
#[inline(always)]
pub fn read<S: Settings>(_: impl IniAccess) -> Rc<S> {
    // SAFETY: the argument proves that this is PHP's thread. No update is under way, since those have no token.
    let current = unsafe { &*S::current().get().0.get() };
    current.clone().unwrap_or_else(defaults)
}

/// A Zend extension's first hooks can run before its settings are registered.
#[cold]
fn defaults<S: Settings>() -> Rc<S> {
    Rc::new(S::defaults())
}

/// A rule that a value must meet.
type Check<T> = fn(&T) -> Result<(), String>;

/// The same for a value, or for the side on which a number is too large for the type.
type RangeCheck<T> = fn(Result<&T, Ordering>) -> Result<(), String>;

/// The body of [`SettingDef::assign`].
pub fn assign<T: IniValue>(
    field: &mut T,
    text: &[u8],
    validates: bool,
    range: &[RangeCheck<T>],
    checks: &[Check<T>],
) -> Result<(), String> {
    let value = T::from_ini(text).or_else(|reason| {
        // The field's limits say more than the type's.
        range.iter().zip(T::overflow(text)).try_for_each(|(check, side)| check(Err(side))).and(Err(reason))
    })?;
    range.iter().filter(|_| validates).try_for_each(|check| check(Ok(&value)))?;
    checks.iter().filter(|_| validates).try_for_each(|check| check(&value))?;
    *field = value;
    Ok(())
}

/// The check for the option `range`.
pub fn in_range<T: PartialOrd>(
    value: Result<&T, Ordering>,
    range: impl RangeBounds<T> + Debug,
) -> Result<(), String> {
    let is_within = match value {
        Ok(value) => range.contains(value),
        Err(Ordering::Less) => range.start_bound() == Bound::Unbounded,
        Err(_) => range.end_bound() == Bound::Unbounded,
    };
    if is_within { Ok(()) } else { Err(format!("must be in the range {range:?}")) }
}

/// The check for the option `validate`.
pub fn validated(outcome: Result<(), impl Display>) -> Result<(), String> {
    outcome.map_err(|reason| reason.to_string())
}

/// What registers `S`.
pub const fn hooks<S: Settings>() -> HooksDef {
    HooksDef {
        is_early: true,
        startup: Some(register::<S>),
        // SAFETY: hooks run on PHP's threads, and this one between requests.
        thread_end: Some(|| drop(unsafe { S::current().get().0.get().replace(None) })),
        ..HooksDef::none()
    }
}

static MODULE_NUMBER: AtomicI32 = AtomicI32::new(0);
static UNREGISTER: HooksDef = HooksDef {
    // SAFETY: the module is shutting down, and the engine must forget its callbacks.
    shutdown: Some(|| unsafe { sys::zend_unregister_ini_entries(MODULE_NUMBER.load(Relaxed)) }),
    ..HooksDef::none()
};

fn register<S: Settings>(startup: &Startup) -> Result<(), Failure> {
    MODULE_NUMBER.store(startup.module_number, Relaxed);
    UNREGISTER.arm();
    let mut defaults = S::defaults();
    S::FIELDS.iter().try_for_each(|field| {
        let (name, default) = (field.name, (field.spell)(&defaults));
        (field.assign)(&mut defaults, &default, true)
            .map_err(|reason| format!("the default of {name} is invalid: it {reason}"))?;
        // SAFETY: all zeros ends the table. The engine copies the strings.
        unsafe {
            let mut table: [zend_ini_entry_def; 2] = mem::zeroed();
            let entry = &mut table[0];
            (entry.name, entry.name_length) = (name.as_ptr().cast(), name.len() as u16);
            (entry.value, entry.value_length) = (default.as_ptr().cast(), default.len() as u32);
            entry.modifiable = field.access as u8;
            entry.on_modify = Some(on_modify::<S>);
            entry.mh_arg1 = ptr::from_ref(field).cast_mut().cast();
            entry.displayer = field.is_switch.then_some(sys::zend_ini_boolean_displayer_cb);
            match startup.guard(|| sys::zend_register_ini_entries(table.as_ptr(), startup.module_number))? {
                sys::SUCCESS => Ok(()),
                _ => Err(format!("the setting {name} exists already")),
            }
        }
    })
}

unsafe extern "C" fn on_modify<S: Settings>(
    entry: *mut zend_ini_entry,
    new: *mut zend_string,
    field: *mut c_void,
    _: *mut c_void,
    _: *mut c_void,
    stage: c_int,
) -> c_int {
    // SAFETY: the engine calls this on one of its threads, with the argument that `register` gave it.
    unsafe {
        let field = &*field.cast::<SettingDef<S>>();
        let text = if new.is_null() { &[] } else { Str::borrow_raw(&new).as_bytes() };
        // The engine cannot be refused a value that it restores, or copies to a new thread.
        let validates = stage != sys::ZEND_INI_STAGE_DEACTIVATE as c_int && new != (*entry).value;
        let has_passed = match shield::sealed(|| update(field, text, validates)) {
            Some(Err(reason)) if validates => {
                let (name, text) = (field.name, String::from_utf8_lossy(text));
                let message = shield::c_text(&format!("Invalid \"{name}\" setting {text:?}: it {reason}"));
                let _ = bailout::guard(|| {
                    sys::zend_error(sys::E_WARNING as c_int, c"%s".as_ptr(), message.as_ptr())
                });
                false
            }
            outcome => outcome == Some(Ok(())),
        };
        bailout::resume();
        if has_passed { sys::SUCCESS } else { sys::FAILURE }
    }
}

/// # Safety
/// This is one of PHP's threads, and it is sealed.
unsafe fn update<S: Settings>(field: &SettingDef<S>, text: &[u8], validates: bool) -> Result<(), String> {
    // SAFETY: without a token, the author's code below cannot come back here or to `read`.
    let current = unsafe { &mut *S::current().get().0.get() }.get_or_insert_with(defaults);
    if let Some(settings) = Rc::get_mut(current) {
        return (field.assign)(settings, text, validates);
    }
    let mut copy = current.duplicate();
    (field.assign)(&mut copy, text, validates).map(|()| *current = Rc::new(copy))
}
