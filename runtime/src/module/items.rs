//! The list of exported items, which the linker gathers from all over the crate.

use linkme::distributed_slice;

use super::entry::ModuleDef;
use super::enums::EnumsDef;
use super::hooks::HooksDef;
use super::steps::Steps;
use super::virtuals::AccessorsDef;
use crate::call::signature::FunctionDef;
use crate::class::def::{ClassDef, ConstDef, MembersDef};

/// Everything that an attribute exports, in the linker's order.
#[distributed_slice]
pub static ITEMS: [Item];

/// An exported item, and where it is written.
pub struct Item {
    /// `module_path!()`.
    pub module: &'static str,
    /// `line!()`.
    pub line: u32,
    /// The item.
    pub export: Export,
    pub(super) steps: Steps,
}

/// The kinds of item.
#[derive(Clone, Copy)]
pub enum Export {
    /// A function.
    Function(&'static FunctionDef),
    /// A constant.
    Const(&'static ConstDef),
    /// A class or an interface.
    Class(&'static ClassDef),
    /// Methods and constants of one.
    Members(&'static MembersDef),
    /// Getters and setters of one.
    Accessors(&'static AccessorsDef),
    /// The way to register enums, which each of them brings along.
    Enums(&'static EnumsDef),
    /// Anything else that takes part in the module's life.
    Hooks(&'static HooksDef),
    /// The module itself, for a Zend extension to start.
    Module(&'static ModuleDef),
}

impl Item {
    /// The item that is written at that place.
    pub const fn new(module: &'static str, line: u32, export: Export) -> Self {
        Self { module, line, export, steps: Steps::of(export) }
    }

    #[inline]
    fn follows(&self, other: &Self) -> bool {
        let is_same_module = std::ptr::eq(self.module, other.module) || self.module == other.module;
        if is_same_module { self.line >= other.line } else { self.module > other.module }
    }
}

/// The items in source order, so that Reflection lists them the same way after every build.
pub(crate) fn exports() -> Vec<Export> {
    let mut items: Vec<&Item> = Vec::with_capacity(ITEMS.len());
    // The standard sort would add 8 kB to every library.
    for item in ITEMS.iter() {
        match items.last() {
            Some(last) if !item.follows(last) => {
                items.insert(items.partition_point(|other| item.follows(other)), item)
            }
            _ => items.push(item),
        }
    }
    items.into_iter().map(|item| item.export).collect()
}
