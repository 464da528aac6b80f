//! The options that say what kind of class a `#[php_class]` is.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Expr;

use crate::syntax::diagnostics::Errors;
use crate::syntax::options::{Options, flag_bits};
use crate::syntax::output;

/// What `attribute_for` takes, and the engine's name for each.
const TARGETS: [(&str, &str); 7] = [
    ("all", "ALL"),
    ("class", "CLASS"),
    ("function", "FUNCTION"),
    ("method", "METHOD"),
    ("property", "PROPERTY"),
    ("class_constant", "CLASS_CONST"),
    ("parameter", "PARAMETER"),
];

/// The modifiers of a class.
pub struct Modifiers {
    /// `final`.
    pub is_final: bool,
    /// `abstract`.
    pub is_abstract: bool,
    /// `readonly`.
    pub is_readonly: bool,
    /// The flags of `#[Attribute]`.
    attribute: Option<TokenStream>,
}

impl Modifiers {
    /// Takes their options.
    pub fn parse(options: &mut Options, errors: &mut Errors) -> Self {
        let [is_final, is_abstract, is_readonly, repeatable] =
            ["final", "abstract", "readonly", "repeatable"].map(|key| options.flag(key, errors));
        if let (Some(_), Some(token)) = (&is_final, &is_abstract) {
            errors.at(token, "an abstract class cannot be final: keep one of the two");
        }
        let targets = options.list("attribute_for", errors);
        let is_attribute = !targets.is_empty();
        match (&repeatable, &is_abstract) {
            (Some(token), _) if !is_attribute => {
                errors.at(token, "only an attribute repeats: add `attribute_for(…)`")
            }
            (_, Some(token)) if is_attribute => {
                errors.at(token, "an attribute cannot be abstract: remove this")
            }
            _ => {}
        }
        let bits = targets.iter().filter_map(|target| target_bits(target, errors));
        let bits = bits.chain(repeatable.map(|_| flag_bits("repeatable")));
        let attribute = is_attribute.then(|| quote!(0 #(| #bits)*));
        Self {
            is_final: is_final.is_some(),
            is_abstract: is_abstract.is_some(),
            is_readonly: is_readonly.is_some(),
            attribute,
        }
    }

    /// Their fields of the `ClassDef`.
    pub fn fields(&self) -> TokenStream {
        let flags = [
            (self.is_final, "final"),
            (self.is_abstract, "abstract_class"),
            (self.is_readonly, "readonly_class"),
        ];
        let flags = flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, name)| flag_bits(name));
        let attribute = output::option(self.attribute.clone());
        quote!(flags: 0 #(| #flags)*, attribute_flags: #attribute,)
    }
}

fn target_bits(target: &Expr, errors: &mut Errors) -> Option<TokenStream> {
    let found =
        TARGETS.iter().find(|(name, _)| matches!(target, Expr::Path(path) if path.path.is_ident(name)));
    if found.is_none() {
        errors.at(target, format!("the targets are `{}`", TARGETS.map(|(name, _)| name).join("`, `")));
    }
    let name = format_ident!("TARGET_{}", found?.1);
    Some(quote!(::howdah::__private::flags::#name))
}
