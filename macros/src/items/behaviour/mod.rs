//! `traits(…)` of `#[php_class]`: the Rust traits that become PHP behaviour.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Ident, Token};

use crate::syntax::diagnostics::Errors;
use crate::syntax::options::Options;
use crate::syntax::output::ClassName;

/// What a class lists.
#[derive(Default)]
pub struct Behaviours {
    /// The calls that build the runtime's description.
    calls: Vec<TokenStream>,
    /// The interfaces that the traits bring.
    pub interfaces: Vec<ClassName>,
}

impl Behaviours {
    /// Takes the `traits` option of `class`.
    pub fn parse(options: &mut Options, _class: &mut syn::ItemStruct, errors: &mut Errors) -> Self {
        let mut behaviours = Self::default();
        for list in options.groups("traits", errors) {
            for name in
                errors.ok(Punctuated::<Ident, Token![,]>::parse_terminated.parse2(list)).into_iter().flatten()
            {
                match name.to_string().as_str() {
                    "Clone" => behaviours.calls.push(quote_spanned!(name.span()=> .cloned::<Self>())),
                    "Default" => behaviours.calls.push(quote_spanned!(name.span()=> .defaulted::<Self>())),
                    _ => errors.at(&name, format!("`{name}` is not a trait that PHP has a use for")),
                }
            }
        }
        behaviours
    }

    /// The item that goes into `impl PhpClass`.
    pub fn constant(&self) -> TokenStream {
        let calls = &self.calls;
        quote!(const BEHAVIOURS: ::howdah::__private::Behaviours = ::howdah::__private::Behaviours::NONE #(#calls)*;)
    }

    /// The methods that the traits bring.
    pub fn items(&self) -> TokenStream {
        TokenStream::new()
    }
}
