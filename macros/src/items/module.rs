//! `#[php_module]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{ItemStruct, parse_quote};

use crate::syntax::diagnostics::Errors;
use crate::syntax::options::Options;

pub fn transform(mut options: Options, item: &mut ItemStruct, errors: &mut Errors) -> TokenStream {
    let mut text = |key, variable: &str| match options.string(key, errors) {
        Some(text) => quote!(#text),
        None => quote!(::core::env!(#variable)),
    };
    let (name, version) = (text("name", "CARGO_CRATE_NAME"), text("version", "CARGO_PKG_VERSION"));
    options.finish(errors);
    if !item.fields.is_empty() || !item.generics.params.is_empty() {
        errors.at(&item.ident, format!("the module is never constructed: write `struct {};`", item.ident));
    }
    item.attrs.push(parse_quote!(#[allow(dead_code)]));

    quote! {
        const _: () = {
            static __HOWDAH_MODULE: ::howdah::__private::ModuleDef = ::howdah::__private::ModuleDef {
                name: ::howdah::__private::c_str(::core::concat!(#name, "\0")),
                version: ::howdah::__private::c_str(::core::concat!(#version, "\0")),
            };

            #[unsafe(no_mangle)]
            extern "C" fn get_module() -> *mut ::howdah::__private::zend_module_entry {
                ::howdah::__private::module_entry(&__HOWDAH_MODULE)
            }

            ::howdah::__private::tooling::items!();
        };
    }
}
