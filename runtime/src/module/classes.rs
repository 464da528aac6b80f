//! Registers classes and interfaces, each after those it inherits from.

use std::collections::{BTreeMap, BTreeSet};

use super::class_entry::{ensure_concrete, find_method};
use super::items::Export;
use super::properties::declare_property;
use super::startup::{Failure, Startup};
use super::virtuals::Virtuals;
use super::{arginfo, enums, expression};
use crate::class::def::{ClassDef, MembersDef};
use crate::engine::globals::cg;
use crate::sys::{self, zend_class_entry};
use crate::value::{Class, ClassRef, Constant};

/// The classes that are still to be registered, by their names in lower case.
struct Classes<'a> {
    startup: &'a Startup,
    waiting: BTreeMap<String, &'static ClassDef>,
    members: BTreeMap<&'static str, Vec<&'static MembersDef>>,
    virtuals: Virtuals,
    /// Why each class that was refused was, so that one start shows every mistake.
    refused: Vec<(String, Failure)>,
}

pub(super) fn register_all(startup: &Startup, exports: &[Export]) -> Result<(), Failure> {
    let mut classes = Classes {
        startup,
        waiting: BTreeMap::new(),
        members: BTreeMap::new(),
        virtuals: Virtuals::of(exports),
        refused: Vec::new(),
    };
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
    in_order.into_iter().for_each(|class| drop(classes.require(class)));
    let failures: Vec<Failure> = classes.refused.into_iter().map(|(_, failure)| failure).collect();
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n")) }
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
        if let Some(def) = self.waiting.remove(&key)
            && let Err(cause) = self.register(def)
        {
            self.refused.push((key.clone(), format!("cannot declare {name}: {cause}")));
        }
        if self.refused.iter().any(|(refused, _)| *refused == key) {
            return Err(format!("it depends on {name}"));
        }
        declared(&key).ok_or_else(|| {
            format!("{name} is not a built-in class or interface; is its extension loaded before this one?")
        })
    }

    fn register(&mut self, def: &'static ClassDef) -> Result<(), Failure> {
        let startup = self.startup;
        let parent = def.parent.map(|parent| self.require_kind(parent, 0)).transpose()?;
        let interfaces =
            def.interfaces.iter().map(|&interface| self.require_kind(interface, sys::ZEND_ACC_INTERFACE));
        let interfaces = interfaces.collect::<Result<Vec<_>, _>>()?;
        let members = self.members.remove(def.class.name()).unwrap_or_default();
        self.require_mentioned(&members, parent.iter().chain(&interfaces))?;
        self.check_case_defaults(def)?;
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
            methods()
                .try_for_each(|method| startup.mark_function(&raw const (*entry).function_table, method))?;
            members
                .iter()
                .flat_map(|block| block.constants)
                .try_for_each(|def| startup.declare_constant(entry, def))?;
            def.props.iter().try_for_each(|prop| declare_property(startup, entry, prop))?;
            self.virtuals.declare(startup, def, parent)?;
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

    /// The engine can check an override only if the classes in both signatures are registered.
    fn require_mentioned<'e>(
        &mut self,
        members: &[&'static MembersDef],
        ancestors: impl Iterator<Item = &'e *mut zend_class_entry> + Clone,
    ) -> Result<(), Failure> {
        for method in members.iter().flat_map(|block| block.methods) {
            // SAFETY: the ancestors are registered.
            if ancestors.clone().any(|&ancestor| unsafe { find_method(ancestor, method.name) }.is_some()) {
                let types = method.params.iter().map(|param| param.ty).chain(method.returns);
                for class in types.flat_map(|ty| ty.classes()) {
                    if self.is_within_reach(class, self.waiting.len()) {
                        self.require(class)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether `class` is registered or can be now: it inherits from none that is under way.
    fn is_within_reach(&self, class: ClassRef, depth: usize) -> bool {
        let key = class.name().to_ascii_lowercase();
        match (self.waiting.get(&key), depth.checked_sub(1)) {
            (Some(def), Some(depth)) => {
                def.parent.iter().chain(def.interfaces).all(|&ancestor| self.is_within_reach(ancestor, depth))
            }
            _ => declared(&key).is_some(),
        }
    }

    /// The engine trusts a default to have its property's type, and Rust cannot compare class names.
    fn check_case_defaults(&mut self, def: &ClassDef) -> Result<(), Failure> {
        for prop in def.props.iter().filter(|prop| prop.ty.mask() & sys::MAY_BE_OBJECT == 0) {
            let Some(Ok(Constant::Case { class, .. })) = prop.default.map(|default| default()) else {
                continue;
            };
            let entry = self.require(ClassRef::named(class))?;
            let mut wanted = prop
                .ty
                .classes()
                .into_iter()
                .filter_map(|class| declared(&class.name().to_ascii_lowercase()));
            // SAFETY: both are registered.
            if !wanted.any(|wanted| unsafe { Class::from_raw(entry).is_a(Class::from_raw(wanted)) }) {
                return Err(format!(
                    "${} has the type {}, and its default is a {class}",
                    prop.name.as_str(),
                    prop.ty
                ));
            }
        }
        Ok(())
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
