//! What a function declares beside its types: how firm its return type is, and whether it is deprecated.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Expr, Ident, Meta};

use super::diagnostics::Errors;
use super::options::Options;

/// The options that functions and methods share.
#[derive(Default)]
pub struct Declaration {
    /// `tentative`.
    pub tentative: Option<Ident>,
    /// `untyped`.
    pub untyped: Option<Ident>,
    /// `pure`.
    pub is_pure: bool,
    /// A `Deprecation`, from Rust's `#[deprecated]`.
    pub deprecation: Option<TokenStream>,
    /// Its `AttributeDef`s.
    pub php_attributes: TokenStream,
}

impl Declaration {
    /// Takes its options. `attributes` are those of the function.
    pub fn parse(
        options: &mut Options,
        attributes: &[Attribute],
        self_type: Option<&TokenStream>,
        errors: &mut Errors,
    ) -> Self {
        let tentative = self_type.and_then(|_| options.flag("tentative", errors));
        let untyped = options.flag("untyped", errors);
        if let (Some(_), Some(untyped)) = (&tentative, &untyped) {
            errors.at(untyped, "`untyped` leaves no return type to be `tentative`: keep one of the two");
        }
        let is_pure = self_type.is_none() && options.flag("pure", errors).is_some();
        let php_attributes = super::attributes::parse(options, self_type, errors);
        let deprecated = attributes.iter().find(|attribute| attribute.path().is_ident("deprecated"));
        Self { tentative, untyped, is_pure, deprecation: deprecated.map(deprecation), php_attributes }
    }
}

/// The compiler reports a malformed attribute, so this takes what it can read.
fn deprecation(attribute: &Attribute) -> TokenStream {
    let (mut since, mut message): (Option<Expr>, Option<Expr>) = (None, None);
    if let Meta::NameValue(meta) = &attribute.meta {
        message = Some(meta.value.clone());
    }
    let _ = attribute.parse_nested_meta(|entry| {
        let text = if entry.path.is_ident("since") { &mut since } else { &mut message };
        *text = Some(entry.value()?.parse()?);
        Ok(())
    });
    let [since, message] = [since, message].map(|text| text.map_or(quote!(""), |text| quote!(#text)));
    quote!(::howdah::__private::Deprecation { since: #since, message: #message })
}
