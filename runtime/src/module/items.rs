//! The list of exported items, which the linker gathers from all over the crate.

use std::{mem, ptr};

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
    #[inline]
    pub const fn new(module: &'static str, line: u32, export: Export) -> Self {
        Self { module, line, export, steps: Steps::of(export) }
    }
}

/// The items in source order, so that Reflection lists them the same way after every build.
///
/// They are filed by module and line, which takes linear time. The standard sort would also add 8 kB to every library.
pub(crate) fn exports() -> Vec<Export> {
    const NONE: usize = usize::MAX;
    let items: &[Item] = &ITEMS;
    // For each module by name, the first item on each line; and for each item, the next on its line.
    let (mut modules, mut next) = (Vec::<(&str, Vec<usize>)>::new(), vec![NONE; items.len()]);
    let mut current = 0;
    for (index, &Item { module, line, .. }) in items.iter().enumerate().rev() {
        if modules.get(current).is_none_or(|(name, _)| !ptr::eq(*name, module)) {
            current = modules.partition_point(|(name, _)| *name < module);
            if modules.get(current).is_none_or(|(name, _)| *name != module) {
                modules.insert(current, (module, Vec::new()));
            }
        }
        let (firsts, line) = (&mut modules[current].1, line as usize);
        if firsts.len() <= line {
            firsts.resize(line + 1, NONE);
        }
        next[index] = mem::replace(&mut firsts[line], index);
    }
    let mut exports = Vec::with_capacity(items.len());
    for (_, firsts) in modules {
        for mut index in firsts {
            while let Some(item) = items.get(index) {
                exports.push(item.export);
                index = next[index];
            }
        }
    }
    exports
}
