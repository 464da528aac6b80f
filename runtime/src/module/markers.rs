//! The attributes of a function: those that its author applies, `#[\Deprecated]` and `#[\SensitiveParameter]`.

use super::startup::{Failure, Startup};
use crate::call::signature::{Deprecation, FunctionDef, ParamDef};
use crate::sys::{self, HashTable};
use crate::value::Constant;

impl Startup {
    /// Adds those that this version of PHP has. Classes share their parent's, so the parent comes first.
    ///
    /// # Safety
    /// This module has just registered `function` in `table`.
    #[inline]
    pub(super) unsafe fn mark_function(
        &self,
        table: *const HashTable,
        function: &FunctionDef,
    ) -> Result<(), Failure> {
        if !is_marked(function) {
            return Ok(());
        }
        let key = function.name.to_bytes().to_ascii_lowercase();
        // SAFETY: the caller's contract; the table holds pointers to functions.
        unsafe {
            let Some(found) = sys::zend_hash_str_find(table, key.as_ptr().cast(), key.len()).as_ref() else {
                return Ok(());
            };
            let attributes = &raw mut (*found.value.func).common.attributes;
            self.apply_attributes(attributes, 0, function.attributes)?;
            if let Some(deprecation) = function.deprecation.filter(|_| cfg!(php84)) {
                self.add_attribute(attributes, 0, "Deprecated", &arguments(deprecation))?;
            }
            for (position, param) in (1..).zip(function.params.iter().filter(|param| param.is_visible())) {
                self.apply_attributes(attributes, position, param.attributes)?;
                if param.is_sensitive && cfg!(php82) {
                    self.add_attribute(attributes, position, "SensitiveParameter", &[])?;
                }
            }
        }
        Ok(())
    }
}

/// Whether the function, or a parameter of it, has any.
pub(super) const fn is_marked(function: &FunctionDef) -> bool {
    const fn any_marked(params: &[ParamDef]) -> bool {
        matches!(params, [first, rest @ ..] if first.is_sensitive || !first.attributes.is_empty() || any_marked(rest))
    }
    !function.attributes.is_empty() || function.deprecation.is_some() || any_marked(function.params)
}

#[inline]
fn arguments(Deprecation { since, message }: Deprecation) -> Vec<(Option<&'static str>, Constant)> {
    let given = [("since", since), ("message", message)].into_iter().filter(|(_, text)| !text.is_empty());
    given.map(|(name, text)| (Some(name), Constant::String(text.as_bytes().into()))).collect()
}
