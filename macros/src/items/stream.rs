//! `#[php_wrapper]` and `#[php_filter]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::{ItemStruct, LitStr, parse_quote};

use crate::syntax::diagnostics::Errors;
use crate::syntax::options::Options;
use crate::syntax::{features, output};

pub fn wrapper(options: Options, item: &mut ItemStruct, errors: &mut Errors) -> TokenStream {
    // PHP takes a single letter for a drive.
    let is_scheme = |name: &str| {
        name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
    };
    let advice = "a scheme has two or more letters, digits, `+`, `-` or `.`, and no `://`";
    item.attrs.push(parse_quote!(#[allow(dead_code)]));
    transform("wrapper", (is_scheme, advice), options, item, errors)
}

pub fn filter(options: Options, item: &mut ItemStruct, errors: &mut Errors) -> TokenStream {
    let is_name = |name: &str| !name.is_empty() && !name.contains('\0');
    transform("filter", (is_name, "a filter's name is not empty and has no NUL"), options, item, errors)
}

fn transform(
    kind: &str,
    (is_valid, advice): (fn(&str) -> bool, &str),
    mut options: Options,
    item: &ItemStruct,
    errors: &mut Errors,
) -> TokenStream {
    let (ident, errors_before) = (&item.ident, errors.count());
    features::STREAMS.require(ident, &format!("`#[php_{kind}]`"), errors);
    let name = options.string("name", errors);
    options.finish(errors);
    match &name {
        Some(name) if !is_valid(&name.value()) => {
            errors.at(name, format!("PHP cannot use this name: {advice}"))
        }
        None if errors.count() == errors_before => {
            errors.at(ident, format!("PHP needs a name for this: write `#[php_{kind}(name = \"…\")]`"))
        }
        _ => {}
    }
    if !item.generics.params.is_empty() {
        errors.at(&item.generics, format!("a {kind} cannot be generic or borrow: name the types"));
    }
    name.filter(|_| errors.count() == errors_before).map(|name| expand(kind, item, &name)).unwrap_or_default()
}

fn expand(kind: &str, ItemStruct { ident, .. }: &ItemStruct, name: &LitStr) -> TokenStream {
    let (name, hooks) = (output::c_string(&name.value()), format_ident!("{kind}_hooks"));
    let def =
        output::register("Hooks", quote_spanned!(ident.span()=> ::howdah::__private::#hooks::<#ident>()));
    quote! {
        impl ::howdah::__private::Registered for #ident {
            const NAME: &'static ::core::ffi::CStr = #name;
        }
        #def
    }
}
