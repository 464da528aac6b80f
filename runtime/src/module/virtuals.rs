//! Declares the virtual properties of a class, each from its getter, its setter or both.

use std::{mem, ptr};

use super::by_class::ByClass;
use super::items::Export;
use super::properties::declared_type;
use super::startup::{Failure, Startup};
use crate::class::behaviour::virtuals::Virtual;
use crate::class::behaviour::virtuals::accessor::{Access, AccessorDef};
use crate::class::def::ClassDef;
use crate::sys::{self, zend_class_entry};
use crate::value::ClassRef;

/// The accessors that one block or struct adds to a class.
pub struct AccessorsDef {
    pub(crate) class: ClassRef,
    pub(crate) accessors: &'static [AccessorDef],
    /// The only way to the code below, so that an extension without accessors does not link it.
    declare: Declare,
}

impl AccessorsDef {
    /// The `accessors` of `class`.
    pub const fn new(class: ClassRef, accessors: &'static [AccessorDef]) -> Self {
        Self { class, accessors, declare: declare_class }
    }
}

/// Declares the virtual properties of a class that is being registered, and has its stored properties.
pub(super) type Declare = unsafe fn(&Startup, &ByClass, &ClassDef) -> Result<(), Failure>;

/// The way to declare virtual properties, if any class has them.
pub(super) fn declarer(exports: &[Export]) -> Option<Declare> {
    exports
        .iter()
        .find_map(|export| if let Export::Accessors(def) = export { Some(def.declare) } else { None })
}

#[inline]
unsafe fn declare_class(startup: &Startup, items: &ByClass, class: &ClassDef) -> Result<(), Failure> {
    let items_of = |class: ClassRef| items.of(&class.name().to_ascii_lowercase()).collect::<Vec<_>>();
    let (mut accessors, mut inherited) = (Vec::new(), &[][..]);
    for (_, export) in items_of(class.class) {
        if let Export::Accessors(def) = export {
            accessors.extend(def.accessors);
        }
    }
    for (_, export) in class.parent.map(items_of).unwrap_or_default() {
        if let Export::Class(def) = export {
            inherited = def.cell.virtuals();
        }
    }
    // SAFETY: the contract of `Declare`. There is one thread at startup.
    unsafe { class.cell.set_virtuals(declare(startup, class.cell.entry(), &accessors, inherited)?) };
    Ok(())
}

/// Adds the properties that `accessors` make to those that the class inherits. A half that a class does not
/// give is inherited too.
///
/// # Safety
/// `entry` is the class of the accessors, and is being registered.
#[inline]
unsafe fn declare(
    startup: &Startup,
    entry: *mut zend_class_entry,
    accessors: &[&'static AccessorDef],
    inherited: &[Virtual],
) -> Result<Vec<Virtual>, Failure> {
    let mut all = inherited.to_vec();
    for (index, &first) in accessors.iter().enumerate() {
        let name = first.name.as_str();
        if accessors[..index].iter().any(|earlier| earlier.name.as_str() == name) {
            continue;
        }
        let halves = accessors[index..].iter().filter(|half| half.name.as_str() == name);
        let (getters, setters): (Vec<&AccessorDef>, Vec<_>) =
            halves.partition(|half| matches!(half.access, Access::Get(_)));
        if getters.len() > 1 || setters.len() > 1 {
            return Err(format!("${name} has two getters or two setters"));
        }
        let overridden = all.iter().position(|own| {
            // SAFETY: the properties are declared.
            own.name.as_str() == name && unsafe { (*own.info).flags } & sys::ZEND_ACC_PRIVATE == 0
        });
        let (getter, setter, parent) =
            (getters.first().copied(), setters.first().copied(), overridden.map(|index| all[index]));
        // SAFETY: the caller's contract.
        let property = unsafe { declare_one(startup, entry, getter.unwrap_or(first), setter, parent)? };
        match overridden {
            Some(index) => all[index] = property,
            None => all.push(property),
        }
    }
    Ok(all)
}

/// `main` is the getter if there is one. It gives the property its type and its visibility.
#[inline]
unsafe fn declare_one(
    startup: &Startup,
    entry: *mut zend_class_entry,
    main: &'static AccessorDef,
    setter: Option<&'static AccessorDef>,
    parent: Option<Virtual>,
) -> Result<Virtual, Failure> {
    let name = main.name.as_str();
    // The flags grow with the restriction: public, protected, private.
    let restriction = match setter {
        Some(setter) if setter.flags < main.flags => {
            return Err(format!("the setter of ${name} is more visible than its getter"));
        }
        Some(setter) if setter.flags > main.flags => setter.flags,
        Some(_) => 0,
        None => parent.map_or(0, |parent| parent.restriction),
    };
    for other in [setter, parent.map(|parent| parent.def)].into_iter().flatten() {
        if other.ty.to_string() != main.ty.to_string() {
            return Err(format!("the accessors of ${name} have two types, {} and {}", main.ty, other.ty));
        }
    }
    let get =
        if let Access::Get(get) = main.access { Some(get) } else { parent.and_then(|parent| parent.get) };
    let set = if let Some(Access::Set(set)) = setter.map(|setter| setter.access) {
        Some(set)
    } else {
        parent.and_then(|parent| parent.set)
    };

    // SAFETY: the entry is being registered.
    #[cfg(php84)]
    let needs_slot = unsafe { needs_slot(entry) };
    #[cfg(php84)]
    let flags = if needs_slot { 0 } else { sys::ZEND_ACC_VIRTUAL }
        | match restriction {
            sys::ZEND_ACC_PROTECTED => sys::ZEND_ACC_PROTECTED_SET,
            sys::ZEND_ACC_PRIVATE => sys::ZEND_ACC_PRIVATE_SET,
            _ => 0,
        };
    #[cfg(not(php84))]
    let flags = 0;
    // SAFETY: the entry is being registered. All zeros is UNDEF, which gives the property no default.
    let info = unsafe {
        let (key, ty, mut default) =
            (startup.intern(name)?, declared_type(startup, &main.ty)?, mem::zeroed());
        let taken = sys::zend_hash_find(&raw const (*entry).properties_info, key).as_ref();
        let taken = taken.map(|taken| &*taken.value.ptr.cast::<sys::zend_property_info>());
        if parent.is_none()
            && taken.is_some_and(|taken| taken.ce == entry || taken.flags & sys::ZEND_ACC_PRIVATE == 0)
        {
            return Err(format!("${name} is both a stored property and a virtual one"));
        }
        startup.guard(|| {
            sys::zend_declare_typed_property(
                entry,
                key,
                &mut default,
                (main.flags | flags) as i32,
                ptr::null_mut(),
                ty,
            )
        })?
    };
    #[cfg(php84)]
    if needs_slot && get.is_some() {
        // SAFETY: the property is being declared. The engine neither changes nor frees a built-in one's hooks.
        unsafe { (*info).hooks = NO_HOOKS.as_ptr().cast_mut().cast() };
    }
    let direct_tags = if set.is_some() && restriction == 0 { main.ty.plain_tags() } else { 0 };
    Ok(Virtual { name: main.name, get, set, restriction, direct_tags, info, def: main })
}

/// An empty list of hooks. With it, the iterator that the engine gives a subclass with hooks asks the handlers for
/// the property. Built-in functions cannot go here: a subclass would inherit them, and free them as PHP code.
#[cfg(php84)]
static NO_HOOKS: [usize; sys::ZEND_PROPERTY_HOOK_COUNT as usize] = [0; _];

/// Whether code that knows nothing of the handlers can meet the property: a built-in parent's, or the engine's for
/// a subclass with hooks. For `ZEND_ACC_VIRTUAL` with no hooks, it would use an offset of -1.
#[cfg(php84)]
unsafe fn needs_slot(entry: *mut zend_class_entry) -> bool {
    // SAFETY: the entry is live.
    unsafe { (*entry).ce_flags & sys::ZEND_ACC_FINAL == 0 || !(*entry).__bindgen_anon_1.parent.is_null() }
}
