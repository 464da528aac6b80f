//! `#[derive(FromPhp)]` and `#[derive(IntoPhp)]`.

mod from;
mod into;
mod parse;
mod shape;

use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

use crate::syntax::diagnostics::Errors;
use shape::Data;

/// Expands `#[derive(FromPhp)]`.
pub fn from_php(input: DeriveInput, errors: &mut Errors) -> TokenStream {
    // What comes from PHP may hold its values. A type with a lifetime cannot be part of a class's state.
    let can_be_state =
        input.generics.lifetimes().next().is_none() && !matches!(input.data, syn::Data::Union(_));
    let trace = can_be_state.then(|| super::trace::derive(&input));
    let data = parse::parse(input, errors);
    let trace = trace.filter(|_| data.is_traced);
    let impls = enclose(&data, from::expand(&data));
    quote!(#impls #trace)
}

/// Expands `#[derive(IntoPhp)]`.
pub fn into_php(input: DeriveInput, errors: &mut Errors) -> TokenStream {
    let data = parse::parse(input, errors);
    enclose(&data, into::expand(&data))
}

fn enclose(data: &Data, impls: TokenStream) -> TokenStream {
    let constants = data.constants();
    quote! {
        #[allow(non_upper_case_globals, deprecated, unused_variables)]
        const _: () = {
            #constants
            #impls
        };
    }
}
