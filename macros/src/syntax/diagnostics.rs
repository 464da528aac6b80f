//! Collects errors, and emits them beside the author's item so that editors keep working.

use std::fmt::Display;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::Parse;

use super::options::Options;

/// Every error found so far.
#[derive(Default)]
pub struct Errors(Vec<syn::Error>);

impl Errors {
    /// Reports a mistake in `tokens`.
    pub fn at(&mut self, tokens: impl ToTokens, message: impl Display) {
        self.add(&tokens, &message);
    }

    fn add(&mut self, tokens: &dyn ToTokens, message: &dyn Display) {
        self.0.push(syn::Error::new_spanned(tokens, message));
    }

    /// The errors, and then `output`.
    fn before(self, output: &[&dyn ToTokens]) -> proc_macro::TokenStream {
        let errors = self.0.iter().map(syn::Error::to_compile_error);
        quote!(#(#errors)* #(#output)*).into()
    }

    /// Reports the error of `result`, if it has one.
    pub fn ok<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.0.push(error)).ok()
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.0.len()
    }
}

/// Runs the attribute `name`. `transform` removes Howdah's attributes from the item, and returns what to add.
pub fn run<Item: Parse + ToTokens>(
    name: &'static str,
    expected: &str,
    options: proc_macro::TokenStream,
    item: proc_macro::TokenStream,
    transform: fn(Options, &mut Item, &mut Errors) -> TokenStream,
) -> proc_macro::TokenStream {
    let Ok(mut parsed) = syn::parse::<Item>(item.clone()) else {
        // The compiler explains a syntax error better.
        let is_other_item = syn::parse::<syn::Item>(item.clone()).is_ok();
        return if is_other_item {
            misplaced(&format!("`#[{name}]` belongs on {expected}"), item)
        } else {
            item
        };
    };
    let mut errors = Errors::default();
    let options = Options::parse(name, options.into(), &mut errors);
    let additions = transform(options, &mut parsed, &mut errors);
    errors.before(&[&parsed, &additions])
}

/// Runs a derive. `expand` returns what to add.
pub fn run_derive(
    item: proc_macro::TokenStream,
    expand: fn(syn::DeriveInput, &mut Errors) -> TokenStream,
) -> proc_macro::TokenStream {
    let mut errors = Errors::default();
    let additions = errors.ok(syn::parse(item)).map(|input| expand(input, &mut errors));
    errors.before(&[&additions])
}

/// Reports an attribute that stands in the wrong place, and leaves the item as it is.
pub fn misplaced(message: &str, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let (error, item) =
        (syn::Error::new(Span::call_site(), message).to_compile_error(), TokenStream::from(item));
    quote!(#error #item).into()
}
