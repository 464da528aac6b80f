//! Pieces that every expansion uses.

use std::ffi::CString;

use proc_macro2::{Literal, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, Expr, ExprLit, Lit, Meta};

use super::diagnostics::Errors;
use super::names;

/// Adds an item to the extension's list. `kind` is a variant of `Export`, and `def` its description.
pub fn register(kind: &str, def: TokenStream) -> TokenStream {
    let (kind, ty) = (format_ident!("{kind}"), format_ident!("{kind}Def"));
    quote! {
        #[allow(deprecated)]
        const _: () = {
            static __HOWDAH_DEF: ::howdah::__private::#ty = #def;

            #[::howdah::__private::linkme::distributed_slice(::howdah::__private::ITEMS)]
            #[linkme(crate = ::howdah::__private::linkme)]
            static __HOWDAH_ITEM: ::howdah::__private::Item = ::howdah::__private::Item::new(
                ::core::module_path!(),
                ::core::line!(),
                ::howdah::__private::Export::#kind(&__HOWDAH_DEF),
            );
        };
    }
}

/// The doc comment, as a constant `&str` with one line for each of its own.
pub fn doc(attributes: &[Attribute]) -> TokenStream {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(meta) if meta.path.is_ident("doc") => Some(&meta.value),
        _ => None,
    });
    quote!(::core::concat!(#(#lines, "\n"),*))
}

/// The `#[cfg]` attributes of a member, which all that is generated for it must share.
pub fn cfgs(attributes: &[Attribute]) -> TokenStream {
    let cfgs = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    quote!(#(#cfgs)*)
}

/// `c"text"`. Names have been checked, and hold no NUL.
pub fn c_string(text: &str) -> Literal {
    Literal::c_string(&CString::new(text).unwrap_or_default())
}

/// `Some(value)` or `None`.
pub fn option(value: Option<TokenStream>) -> TokenStream {
    value.map_or(quote!(::core::option::Option::None), |value| quote!(::core::option::Option::Some(#value)))
}

/// A span that errors blame on `tokens`, but that still counts as the macro's own code for lints.
pub fn blame(tokens: &impl Spanned) -> Span {
    Span::mixed_site().located_at(tokens.span())
}

/// A class or interface that an option names.
pub enum ClassName {
    /// A Rust item.
    Item(syn::Path),
    /// A name in quotes.
    Quoted(String),
}

impl ClassName {
    /// Accepts a path or a string.
    pub fn parse(expr: Expr, errors: &mut Errors) -> Option<Self> {
        match super::options::ungrouped(expr) {
            Expr::Path(path) => Some(Self::Item(path.path)),
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => {
                names::class_path(&text, errors).map(Self::Quoted)
            }
            other => {
                errors.at(other, "expected a Rust name, or a built-in class's name in quotes");
                None
            }
        }
    }

    /// The Rust item, if it is one.
    pub fn item(&self) -> Option<&syn::Path> {
        if let Self::Item(path) = self { Some(path) } else { None }
    }

    /// The `ClassRef` of a class.
    pub fn class(&self) -> TokenStream {
        match self {
            Self::Item(path) => quote_spanned!(path.span()=> <#path as ::howdah::__private::Named>::CLASS),
            Self::Quoted(_) => self.interface(),
        }
    }

    /// The `ClassRef` of an interface, which `#[php_interface]` declares as a constant named like the trait.
    pub fn interface(&self) -> TokenStream {
        match self {
            Self::Item(path) => quote!(#path),
            Self::Quoted(name) => quote!(::howdah::__private::ClassRef::named(#name)),
        }
    }
}
