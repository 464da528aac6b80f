//! `#[php_hooks]` and `#[php_zend_extension]`, which install the functions of an `impl` of a trait of hooks.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::{ImplItem, ItemImpl, parse_quote};

use crate::syntax::diagnostics::Errors;
use crate::syntax::options::Options;
use crate::syntax::output;

pub fn transform(options: Options, item: &mut ItemImpl, errors: &mut Errors) -> TokenStream {
    options.finish(errors);
    let traits = "`Lifecycle`, `Observer` or `CompileHook`";
    install(item, "ADD_PHP_HOOKS_ATTRIBUTE", traits, errors).unwrap_or_default()
}

pub fn zend_extension(mut options: Options, item: &mut ItemImpl, errors: &mut Errors) -> TokenStream {
    let [name, version, author, url, copyright] = [
        ("name", "CARGO_CRATE_NAME"),
        ("version", "CARGO_PKG_VERSION"),
        ("author", "CARGO_PKG_AUTHORS"),
        ("url", "CARGO_PKG_HOMEPAGE"),
        ("copyright", "CARGO_PKG_LICENSE"),
    ]
    .map(|(key, variable)| super::module::text_or_cargo(&mut options, key, variable, errors));
    options.finish(errors);
    let Some(hooks) = install(item, "ADD_PHP_ZEND_EXTENSION_ATTRIBUTE", "`ZendExtension`", errors) else {
        return TokenStream::new();
    };
    item.items.push(parse_quote! {
        const ABOUT: ::howdah::__private::zend::About = ::howdah::__private::zend::About {
            name: #name, version: #version, author: #author, url: #url, copyright: #copyright,
        };
    });
    let ty = &item.self_ty;
    quote! {
        #hooks
        const _: () = {
            #[unsafe(export_name = "extension_version_info")]
            static __HOWDAH_VERSION: ::howdah::__private::zend::VersionInfo =
                ::howdah::__private::zend::VersionInfo::CURRENT;

            #[unsafe(export_name = "zend_extension_entry")]
            static __HOWDAH_ENTRY: ::howdah::__private::zend::Entry = ::howdah::__private::zend::Entry::of::<#ty>();

            ::howdah::__private::tooling::items!("__howdah_zend");
        };
    }
}

/// Lists the block's functions in the constant `marker`, and exports the hooks that the trait makes of that.
fn install(item: &mut ItemImpl, marker: &str, traits: &str, errors: &mut Errors) -> Option<TokenStream> {
    let Some((path, _)) = item.trait_.clone() else {
        errors.at(&item.self_ty, format!("this must implement {traits}: write `impl Trait for …`"));
        return None;
    };
    let names = item.items.iter().filter_map(|member| match member {
        ImplItem::Fn(function) => {
            let (cfgs, name) = (output::cfgs(&function.attrs), function.sig.ident.to_string());
            Some(quote!(#cfgs #name))
        }
        _ => None,
    });
    let span = output::blame(&path);
    let marker = format_ident!("{marker}", span = span);
    let declared =
        quote!(const #marker: ::howdah::__private::Declared = ::howdah::__private::Declared(&[#(#names),*]););
    item.items.push(ImplItem::Verbatim(declared));
    if !item.generics.params.is_empty() {
        errors.at(&item.generics, "hooks are installed for one type: remove the generic parameters");
        return None;
    }
    let ty = &item.self_ty;
    Some(output::register("Hooks", quote_spanned!(span=> <#ty as #path>::HOOKS)))
}
