//! The steps of registration that only some items need. Each is reached through such an item, so a library with
//! none does not link its code.

use super::items::{Export, ITEMS};
use super::markers::is_marked;
use super::properties::declare_property;
use super::startup::{Failure, Startup};
use crate::call::signature::FunctionDef;
use crate::class::def::{ClassDef, ConstDef, PropDef};
use crate::sys::{HashTable, zend_class_entry};

/// Registers a `Def` in a `Place`.
type Step<Place, Def> = Option<unsafe fn(&Startup, Place, &Def) -> Result<(), Failure>>;

/// Those that are needed.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    pub(super) function_attributes: Step<*const HashTable, FunctionDef>,
    pub(super) class_attributes: Step<*mut zend_class_entry, ClassDef>,
    pub(super) constant: Step<(), ConstDef>,
    pub(super) class_constant: Step<*mut zend_class_entry, ConstDef>,
    pub(super) property: Step<*mut zend_class_entry, PropDef>,
}

impl Steps {
    const NONE: Self = Self {
        function_attributes: None,
        class_attributes: None,
        constant: None,
        class_constant: None,
        property: None,
    };

    /// Those that one item needs.
    pub(super) const fn of(export: Export) -> Self {
        let (mut steps, mut functions): (_, &[FunctionDef]) = (Self::NONE, &[]);
        match export {
            Export::Function(def) => functions = std::slice::from_ref(def),
            Export::Const(_) => steps.constant = Some(|startup, (), def| startup.register_constant(def)),
            Export::Class(def) => {
                if !def.attributes.is_empty() || def.attribute_flags.is_some() {
                    steps.class_attributes = Some(Startup::attribute_class);
                }
                if !def.props.is_empty() {
                    steps.property = Some(declare_property);
                }
            }
            Export::Members(def) => {
                functions = def.methods;
                if !def.constants.is_empty() {
                    steps.class_constant = Some(Startup::declare_constant);
                }
            }
            _ => {}
        }
        while let [function, rest @ ..] = functions {
            if is_marked(function) {
                steps.function_attributes = Some(Startup::mark_function);
            }
            functions = rest;
        }
        steps
    }

    /// Those that any item needs.
    pub(super) fn of_all() -> Self {
        ITEMS.iter().map(|item| &item.steps).fold(Self::NONE, |all, own| Self {
            function_attributes: all.function_attributes.or(own.function_attributes),
            class_attributes: all.class_attributes.or(own.class_attributes),
            constant: all.constant.or(own.constant),
            class_constant: all.class_constant.or(own.class_constant),
            property: all.property.or(own.property),
        })
    }
}

impl Startup {
    /// Runs `step` for each of `defs`. If it is not linked, there is nothing for it to do.
    ///
    /// # Safety
    /// As for the step.
    pub(super) unsafe fn run<'d, Place: Copy, Def: 'd>(
        &self,
        step: Step<Place, Def>,
        place: Place,
        defs: impl IntoIterator<Item = &'d Def>,
    ) -> Result<(), Failure> {
        let Some(step) = step else { return Ok(()) };
        // SAFETY: the caller's contract.
        defs.into_iter().try_for_each(|def| unsafe { step(self, place, def) })
    }
}
