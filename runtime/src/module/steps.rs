//! The steps of registration that only some items need. Each is reached through such an item, so a library with
//! none does not link its code.

use super::classes::Classes;
use super::items::{Export, ITEMS};
use super::markers::is_marked;
use super::properties::declare_property;
use super::startup::{Failure, Startup};
use crate::call::signature::FunctionDef;
use crate::class::def::{ClassDef, ConstDef, PropDef};
use crate::sys::{HashTable, zend_class_entry};

/// Registers a `Def` in a `Place`.
type Step<Place, Def> = Option<unsafe fn(&Startup, Place, &Def) -> Result<(), Failure>>;

/// Registers the classes that methods mention, given the entries of the parent and the interfaces.
type Mentioned =
    fn(&mut Classes<'_>, &[&'static FunctionDef], &[*mut zend_class_entry]) -> Result<(), Failure>;

/// Checks the properties of a class that is about to be registered.
type Check = fn(&mut Classes<'_>, &ClassDef) -> Result<(), Failure>;

/// Those that are needed.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    pub(super) function_attributes: Step<*const HashTable, FunctionDef>,
    pub(super) class_attributes: Step<*mut zend_class_entry, ClassDef>,
    pub(super) constant: Step<(), ConstDef>,
    pub(super) class_constant: Step<*mut zend_class_entry, ConstDef>,
    pub(super) property: Step<*mut zend_class_entry, PropDef>,
    pub(super) case_defaults: Option<Check>,
    pub(super) mentioned_classes: Option<Mentioned>,
}

impl Steps {
    const NONE: Self = Self {
        function_attributes: None,
        class_attributes: None,
        constant: None,
        class_constant: None,
        property: None,
        case_defaults: None,
        mentioned_classes: None,
    };

    /// Those that one item needs.
    #[inline]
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
                    steps.case_defaults = Some(|classes, def| classes.check_case_defaults(def));
                }
                if def.parent.is_some() || !def.interfaces.is_empty() {
                    steps.mentioned_classes =
                        Some(|classes, methods, ancestors| classes.require_mentioned(methods, ancestors));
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
            case_defaults: all.case_defaults.or(own.case_defaults),
            mentioned_classes: all.mentioned_classes.or(own.mentioned_classes),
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
