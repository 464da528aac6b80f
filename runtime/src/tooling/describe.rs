//! What stubs need and Reflection does not know: doc comments, and the types of elements.

use super::phpstan;
use crate::call::signature::FunctionDef;
use crate::class::behaviour::virtuals::accessor::AccessorDef;
use crate::module::items::{self, Export};
use crate::value::Type;

/// A row for each thing that is exported: its key, its doc comment and its PHPStan type.
///
/// The keys look like `f()`, `f()$param`, `const NAME`, `Class`, `Class::f()`, `Class::$prop` and `Class::NAME`.
#[inline]
pub fn describe() -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for export in items::exports() {
        match export {
            Export::Function(def) => rows.extend(function("", def)),
            Export::Const(def) => rows.push(row(format!("const {}", def.name), def.doc, None)),
            Export::Class(def) => {
                let class = def.class.name();
                rows.push(row(class.into(), def.doc, None));
                for case in def.cases.unwrap_or_default() {
                    rows.push(row(format!("{class}::{}", case.name.as_str()), case.doc, None));
                }
                for prop in def.props {
                    rows.push(row(format!("{class}::${}", prop.name.as_str()), prop.doc, Some(prop.ty)));
                }
            }
            Export::Members(def) => {
                let prefix = format!("{}::", def.class.name());
                rows.extend(def.methods.iter().flat_map(|method| function(&prefix, method)));
                rows.extend(
                    def.constants.iter().map(|def| row(format!("{prefix}{}", def.name), def.doc, None)),
                );
            }
            Export::Accessors(def) => {
                let key = |half: &AccessorDef| format!("{}::${}", def.class.name(), half.name.as_str());
                rows.extend(def.accessors.iter().map(|half| row(key(half), half.doc, Some(half.ty))));
            }
            _ => {}
        }
    }
    rows
}

#[inline]
fn function(prefix: &str, def: &FunctionDef) -> Vec<Vec<String>> {
    let key = format!("{prefix}{}()", def.name.to_string_lossy());
    let params = def.params.iter().filter(|param| param.is_visible());
    let params =
        params.map(|param| row(format!("{key}${}", param.name.to_string_lossy()), "", Some(param.ty)));
    // Before PHP 8.4, Reflection does not have the reason.
    let tag =
        def.deprecation.map(|why| format!("\n @deprecated {}", [why.since, why.message].join(" ").trim()));
    params.chain([row(key.clone(), &[def.doc, &tag.unwrap_or_default()].concat(), def.returns)]).collect()
}

#[inline]
fn row(key: String, doc: &str, ty: Option<Type>) -> Vec<String> {
    vec![key, doc.into(), ty.map(phpstan::spell).unwrap_or_default()]
}
