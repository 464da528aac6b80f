//! Registers classes and interfaces, each after those it inherits from.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use super::items::Export;
use super::properties::declare_property;
use super::startup::{Failure, Startup};
use super::{arginfo, enums, expression};
use crate::class::def::{ClassDef, MembersDef};
use crate::engine::globals::cg;
use crate::sys::{self, zend_class_entry};
use crate::value::{Class, ClassRef, Str};

/// The classes that are still to be registered, by their names in lower case.
struct Classes<'a> {
    startup: &'a Startup,
    waiting: BTreeMap<String, &'static ClassDef>,
    members: BTreeMap<&'static str, Vec<&'static MembersDef>>,
}

pub(super) fn register_all(startup: &Startup, exports: &[Export]) -> Result<(), Failure> {
    let mut classes = Classes { startup, waiting: BTreeMap::new(), members: BTreeMap::new() };
    let mut in_order = Vec::new();
    for export in exports {
        match *export {
            Export::Class(def) => {
                let name = def.class.name();
                let key = name.to_ascii_lowercase();
                if declared(&key).is_some() || classes.waiting.insert(key, def).is_some() {
                    return Err(format!("class {name} is already declared"));
                }
                in_order.push(def.class);
            }
            Export::Members(def) => classes.members.entry(def.class.name()).or_default().push(def),
            _ => {}
        }
    }
    in_order.into_iter().try_for_each(|class| classes.require(class).map(drop))
}

/// The class that the engine has under this name in lower case.
fn declared(key: &str) -> Option<*mut zend_class_entry> {
    // SAFETY: the class table exists from before any module starts, and holds pointers to entries.
    unsafe { sys::zend_hash_str_find((*cg()).class_table, key.as_ptr().cast(), key.len()).as_ref() }
        // SAFETY: as above.
        .map(|found| unsafe { found.value.ce })
        // SAFETY: as above. Under `dl()` the table also has the script's classes, which die before ours.
        .filter(|&entry| unsafe { (*entry).type_ } as u32 == sys::ZEND_INTERNAL_CLASS)
}

impl Classes<'_> {
    /// The entry of `class`, which is registered first if it is one of ours.
    fn require(&mut self, class: ClassRef) -> Result<*mut zend_class_entry, Failure> {
        let (name, key) = (class.name(), class.name().to_ascii_lowercase());
        if let Some(def) = self.waiting.remove(&key) {
            self.register(def).map_err(|cause| format!("cannot declare {name}: {cause}"))?;
        }
        declared(&key)
            .ok_or_else(|| format!("{name} is not a built-in class or interface; is its extension loaded?"))
    }

    fn register(&mut self, def: &'static ClassDef) -> Result<(), Failure> {
        let startup = self.startup;
        let parent = def.parent.map(|parent| self.require_kind(parent, 0)).transpose()?;
        let interfaces =
            def.interfaces.iter().map(|&interface| self.require_kind(interface, sys::ZEND_ACC_INTERFACE));
        let interfaces = interfaces.collect::<Result<Vec<_>, _>>()?;
        let members = self.members.remove(def.class.name()).unwrap_or_default();
        let methods = || members.iter().flat_map(|block| block.methods);
        let mut names = BTreeSet::new();
        if let Some(again) =
            methods().find(|method| !names.insert(method.name.to_bytes().to_ascii_lowercase()))
        {
            return Err(format!("it has two methods named {}", again.name.to_string_lossy()));
        }

        if let Some(cases) = def.cases
            && let Some(name) = methods()
                .map(|method| method.name.to_string_lossy())
                .find(|name| enums::is_reserved(name, cases))
        {
            return Err(format!("an enum cannot have a method named {name}"));
        }

        // SAFETY: these are the calls that php-src's generated registration functions make.
        unsafe {
            let functions = arginfo::function_table(methods())?;
            let entry = match def.cases {
                Some(cases) => startup.register_enum(def.class.name(), cases, functions)?,
                None => startup.register_class(def, parent, functions)?,
            };
            def.cell.set_entry(entry);
            members
                .iter()
                .flat_map(|block| block.constants)
                .try_for_each(|def| startup.declare_constant(entry, def))?;
            def.props.iter().try_for_each(|prop| declare_property(startup, entry, prop))?;
            for interface in interfaces {
                if !Class::from_raw(entry).is_a(Class::from_raw(interface)) {
                    startup.guard(|| sys::zend_class_implements(entry, 1, interface))?;
                }
            }
            if def.flags & (sys::ZEND_ACC_INTERFACE | sys::ZEND_ACC_EXPLICIT_ABSTRACT_CLASS) == 0 {
                ensure_concrete(entry)?;
            }
            startup.attribute_class(entry, def)?;
            expression::isolate_requests(entry);
            def.install.map_or(Ok(()), |install| install(entry))
        }
    }

    /// A class that can be extended, if `kind` is 0, or an interface.
    fn require_kind(&mut self, class: ClassRef, kind: u32) -> Result<*mut zend_class_entry, Failure> {
        let entry = self.require(class)?;
        // SAFETY: the entry is registered.
        match unsafe { (*entry).ce_flags } & (sys::ZEND_ACC_INTERFACE | sys::ZEND_ACC_FINAL) {
            flags if flags == kind => Ok(entry),
            _ if kind != 0 => Err(format!("{} is not an interface", class.name())),
            sys::ZEND_ACC_FINAL => Err(format!("it extends {}, which is final", class.name())),
            _ => Err(format!("it extends {}, which is an interface", class.name())),
        }
    }
}

impl Startup {
    /// The entry of a class or an interface, with its methods and what it inherits from `parent`.
    unsafe fn register_class(
        &self,
        def: &ClassDef,
        parent: Option<*mut zend_class_entry>,
        methods: *const sys::zend_function_entry,
    ) -> Result<*mut zend_class_entry, Failure> {
        // SAFETY: this is `INIT_CLASS_ENTRY`, and `parent` is a registered class.
        unsafe {
            let mut template: zend_class_entry = mem::zeroed();
            template.name = self.intern(def.class.name())?;
            template.ce_flags = def.flags;
            template.info.internal.builtin_functions = methods;
            #[cfg(php83)]
            {
                template.default_object_handlers = &raw const sys::std_object_handlers;
            }
            self.guard(|| sys::zend_register_internal_class_ex(&mut template, parent.unwrap_or_default()))
        }
    }

    /// Applies the attributes of a class, and makes it one if it asks for that.
    unsafe fn attribute_class(&self, entry: *mut zend_class_entry, def: &ClassDef) -> Result<(), Failure> {
        // SAFETY: the entry is being registered.
        unsafe {
            if let Some(flags) = def.attribute_flags {
                self.guard(|| sys::zend_internal_attribute_register(entry, flags))?;
            }
            #[cfg(php82)]
            if def
                .attributes
                .iter()
                .any(|applied| applied.class.name().eq_ignore_ascii_case("AllowDynamicProperties"))
            {
                if (*entry).ce_flags & (sys::ZEND_ACC_NO_DYNAMIC_PROPERTIES | sys::ZEND_ACC_INTERFACE) != 0 {
                    return Err("#[AllowDynamicProperties] is only for a class that is not readonly".into());
                }
                (*entry).ce_flags |= sys::ZEND_ACC_ALLOW_DYNAMIC_PROPERTIES;
            }
            self.apply_attributes(&raw mut (*entry).attributes, 0, def.attributes)
        }
    }
}

/// The engine does not check internal classes for methods that are left abstract.
unsafe fn ensure_concrete(entry: *mut zend_class_entry) -> Result<(), Failure> {
    // SAFETY: the entry is registered, and its function table is a hash without holes.
    unsafe {
        let table = &raw mut (*entry).function_table;
        let mut position = 0;
        while let Some(found) = sys::zend_hash_get_current_data_ex(table, &raw mut position).as_ref() {
            let method = &(*found.value.func).common;
            if method.fn_flags & sys::ZEND_ACC_ABSTRACT != 0 {
                let name = String::from_utf8_lossy(Str::borrow_raw(&method.function_name).as_bytes());
                let owner = Class::from_raw(method.scope);
                return Err(format!(
                    "it does not implement {owner:?}::{name}(); is #[php_impl] on that block?"
                ));
            }
            sys::zend_hash_move_forward_ex(table, &mut position);
        }
    }
    Ok(())
}
