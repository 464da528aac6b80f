//! Registers classes and interfaces, each after those it inherits from.

use super::by_class::ByClass;
use super::class_entry::{ensure_concrete, find_method};
use super::enums::EnumsDef;
use super::items::Export;
use super::startup::{Failure, Startup};
use super::steps::Steps;
use super::{arginfo, expression, virtuals};
use crate::call::signature::FunctionDef;
use crate::class::def::ClassDef;
use crate::engine::globals::cg;
use crate::sys::{self, zend_class_entry};
use crate::value::{Class, ClassRef, Constant};

/// The extension's classes, while they are registered.
pub(super) struct Classes<'a> {
    startup: &'a Startup,
    steps: Steps,
    items: ByClass,
    /// For each of `items`, whether it is a class whose registration has begun.
    has_begun: Vec<bool>,
    declare_virtuals: Option<virtuals::Declare>,
    enums: Option<&'static EnumsDef>,
    /// Why each class that was refused was, so that one start shows every mistake.
    refused: Vec<(String, Failure)>,
}

pub(super) fn register_all(startup: &Startup, steps: Steps, exports: &[Export]) -> Result<(), Failure> {
    let items = ByClass::new(exports);
    let (has_begun, declare_virtuals) = (vec![false; items.len()], virtuals::declarer(exports));
    let enums =
        exports.iter().find_map(|export| if let Export::Enums(def) = export { Some(*def) } else { None });
    let mut classes =
        Classes { startup, steps, items, has_begun, declare_virtuals, enums, refused: Vec::new() };
    let mut in_order = Vec::new();
    for export in exports {
        let Export::Class(def) = *export else { continue };
        let name = def.class.name();
        let key = name.to_ascii_lowercase();
        let is_first = classes.waiting(&key).is_some_and(|(_, first)| std::ptr::eq(first, def));
        if declared(&key).is_some() || !is_first {
            return Err(format!("class {name} is already declared"));
        }
        in_order.push(def.class);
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
    /// The class of ours that has this name in lower case and is still to be registered, and its number.
    #[inline(never)]
    fn waiting(&self, key: &str) -> Option<(usize, &'static ClassDef)> {
        self.items.of(key).find_map(|(place, export)| match export {
            Export::Class(def) if !self.has_begun[place] => Some((place, def)),
            _ => None,
        })
    }

    /// The entry of `class`, which is registered first if it is one of ours.
    fn require(&mut self, class: ClassRef) -> Result<*mut zend_class_entry, Failure> {
        let (name, key) = (class.name(), class.name().to_ascii_lowercase());
        if let Some((place, def)) = self.waiting(&key) {
            self.has_begun[place] = true;
            if let Err(cause) = self.register(def, &key) {
                self.refused.push((key.clone(), format!("cannot declare {name}: {cause}")));
            }
        }
        if self.refused.iter().any(|(refused, _)| *refused == key) {
            return Err(format!("it depends on {name}"));
        }
        declared(&key).ok_or_else(|| {
            format!("{name} is not a built-in class or interface; is its extension loaded before this one?")
        })
    }

    fn register(&mut self, def: &'static ClassDef, key: &str) -> Result<(), Failure> {
        let startup = self.startup;
        let parent = def.parent.map(|parent| self.require_kind(parent, 0)).transpose()?;
        let interfaces =
            def.interfaces.iter().map(|&interface| self.require_kind(interface, sys::ZEND_ACC_INTERFACE));
        let interfaces = interfaces.collect::<Result<Vec<_>, _>>()?;
        let (mut methods, mut constants) = (Vec::new(), Vec::new());
        for (_, export) in self.items.of(key) {
            if let Export::Members(block) = export {
                methods.extend(block.methods);
                constants.extend(block.constants);
            }
        }
        if let Some(require) = self.steps.mentioned_classes {
            require(self, &methods, &[parent.as_slice(), &interfaces].concat())?;
        }
        self.steps.case_defaults.map_or(Ok(()), |check| check(self, def))?;
        for (index, method) in methods.iter().enumerate() {
            let name = method.name.to_bytes();
            if methods[..index].iter().any(|earlier| earlier.name.to_bytes().eq_ignore_ascii_case(name)) {
                return Err(format!("it has two methods named {}", method.name.to_string_lossy()));
            }
        }

        // SAFETY: these are the calls that php-src's generated registration functions make.
        unsafe {
            let entry = match def.cases {
                Some(cases) => {
                    let enums = self.enums.expect("each enum exports the way to register it");
                    (enums.register)(startup, def.class.name(), cases, &methods)?
                }
                None => {
                    startup.register_class(def, parent, arginfo::function_table(methods.iter().copied())?)?
                }
            };
            def.cell.set_entry(entry);
            startup.run(self.steps.function_attributes, &raw const (*entry).function_table, methods)?;
            startup.run(self.steps.class_constant, entry, constants)?;
            startup.run(self.steps.property, entry, def.props.iter().copied())?;
            self.declare_virtuals.map_or(Ok(()), |declare| declare(startup, &self.items, def))?;
            for interface in interfaces {
                if !Class::from_raw(entry).is_a(Class::from_raw(interface)) {
                    startup.guard(|| sys::zend_class_implements(entry, 1, interface))?;
                }
            }
            if def.flags & (sys::ZEND_ACC_INTERFACE | sys::ZEND_ACC_EXPLICIT_ABSTRACT_CLASS) == 0 {
                ensure_concrete(entry)?;
            }
            startup.run(self.steps.class_attributes, entry, [def])?;
            expression::isolate_requests(entry);
            def.install.map_or(Ok(()), |install| install(entry))
        }
    }

    /// The engine can check an override only if the classes in both signatures are registered.
    #[inline]
    pub(super) fn require_mentioned(
        &mut self,
        methods: &[&'static FunctionDef],
        ancestors: &[*mut zend_class_entry],
    ) -> Result<(), Failure> {
        for method in methods {
            // SAFETY: the ancestors are registered.
            if ancestors.iter().any(|&ancestor| unsafe { find_method(ancestor, method.name) }.is_some()) {
                let mut classes = Vec::new();
                for ty in method.params.iter().map(|param| &param.ty).chain(&method.returns) {
                    classes.append(&mut ty.classes());
                }
                for class in classes {
                    if self.is_within_reach(class, self.items.len()) {
                        self.require(class)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether `class` is registered or can be now: it inherits from none that is under way.
    #[inline]
    fn is_within_reach(&self, class: ClassRef, depth: usize) -> bool {
        let key = class.name().to_ascii_lowercase();
        match (self.waiting(&key), depth.checked_sub(1)) {
            (Some((_, def)), Some(depth)) => {
                def.parent.iter().chain(def.interfaces).all(|&ancestor| self.is_within_reach(ancestor, depth))
            }
            _ => declared(&key).is_some(),
        }
    }

    /// The engine trusts a default to have its property's type, and Rust cannot compare class names.
    #[inline]
    pub(super) fn check_case_defaults(&mut self, def: &ClassDef) -> Result<(), Failure> {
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
