//! Declares the virtual properties of a class, each from its getter, its setter or both.

use std::collections::BTreeMap;
use std::{mem, ptr};

use super::items::Export;
use super::properties::declared_type;
use super::startup::{Failure, Startup};
use crate::class::behaviour::virtuals::Virtual;
use crate::class::behaviour::virtuals::accessor::{Access, AccessorDef};
use crate::class::def::ClassDef;
use crate::sys::{self, zend_class_entry};

/// The accessors of each class by its name, and the virtual properties of the classes that are registered.
pub(super) struct Virtuals {
    accessors: BTreeMap<&'static str, Vec<&'static AccessorDef>>,
    declared: BTreeMap<*mut zend_class_entry, &'static [Virtual]>,
}

impl Virtuals {
    pub(super) fn of(exports: &[Export]) -> Self {
        let mut accessors = BTreeMap::<_, Vec<_>>::new();
        for export in exports {
            if let Export::Accessors(def) = export {
                accessors.entry(def.class.name()).or_default().extend(def.accessors);
            }
        }
        Self { accessors, declared: BTreeMap::new() }
    }

    /// `class` is being registered, and has its stored properties.
    pub(super) unsafe fn declare(
        &mut self,
        startup: &Startup,
        class: &ClassDef,
        parent: Option<*mut zend_class_entry>,
    ) -> Result<(), Failure> {
        let (entry, accessors) =
            (class.cell.entry(), self.accessors.remove(class.class.name()).unwrap_or_default());
        let inherited = parent.and_then(|parent| self.declared.get(&parent).copied()).unwrap_or_default();
        // SAFETY: the caller's contract. There is one thread at startup.
        unsafe {
            class.cell.set_virtuals(declare(startup, entry, &accessors, inherited)?);
        }
        self.declared.insert(entry, class.cell.virtuals());
        Ok(())
    }
}

/// Adds the properties that `accessors` make to those that the class inherits. A half that a class does not
/// give is inherited too.
///
/// # Safety
/// `entry` is the class of the accessors, and is being registered.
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
        // SAFETY: the properties are declared.
        let overridden = all.iter().position(|own| {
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

    #[cfg(php84)]
    let flags = sys::ZEND_ACC_VIRTUAL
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
    let direct_tags = if set.is_some() && restriction == 0 { main.ty.plain_tags() } else { 0 };
    Ok(Virtual { name: main.name, get, set, restriction, direct_tags, info, def: main })
}
