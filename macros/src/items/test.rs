//! `#[php_test]`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, Expr, ItemFn, Meta, MetaNameValue, parse_quote};

use crate::syntax::diagnostics::Errors;
use crate::syntax::options::Options;
use crate::syntax::{names, output};

/// Moves the function into the list of tests, and leaves an ignored `#[test]` for `cargo test` to show.
pub fn transform(options: Options, item: &mut ItemFn, errors: &mut Errors) -> TokenStream {
    options.finish(errors);
    let errors_before = errors.count();
    check(item, errors);
    let ignore = take_text("ignore", &mut item.attrs, errors);
    let should_panic = take_text("should_panic", &mut item.attrs, errors);
    if errors.count() > errors_before {
        return TokenStream::new();
    }

    let (ident, cfgs) = (item.sig.ident.clone(), output::cfgs(&item.attrs));
    let name = names::verbatim(&ident);
    let token = item.sig.inputs.first().map(|param| quote_spanned!(param.span()=> _php));
    let (ignore, should_panic) = (output::option(ignore), output::option(should_panic));
    let run = quote_spanned!(item.sig.output.span()=>
        |_php| ::howdah::__private::tooling::TestResult::verdict(#ident(#token))
    );
    let notice = parse_quote! {
        #cfgs
        #[test]
        #[ignore = "runs inside PHP: use `cargo howdah test`"]
        fn #ident() {
            ::core::panic!("this test runs inside PHP: use `cargo howdah test`");
        }
    };
    let test = std::mem::replace(item, notice);
    quote! {
        #cfgs
        #[cfg(test)]
        const _: () = {
            #test

            ::core::assert!(
                ::core::option_env!("CARGO_TARGET_TMPDIR").is_none(),
                "PHP loads only the library, so this test would never run: move it under src/",
            );

            #[::howdah::__private::linkme::distributed_slice(::howdah::__private::tooling::TESTS)]
            #[linkme(crate = ::howdah::__private::linkme)]
            static __HOWDAH_TEST: ::howdah::__private::tooling::Test = ::howdah::__private::tooling::Test {
                path: ::core::concat!(::core::module_path!(), "::", #name),
                ignore: #ignore,
                should_panic: #should_panic,
                run: #run,
            };
        };
    }
}

fn check(item: &ItemFn, errors: &mut Errors) {
    if let Some(extra) = item.sig.inputs.iter().nth(1) {
        errors.at(extra, "a test takes `php: Php<'_>` or nothing: remove this parameter");
    }
    if let Some(token) = &item.sig.asyncness {
        errors.at(token, "a test cannot be `async`: remove this");
    }
    if let Some(attribute) = item.attrs.iter().find(|attribute| attribute.path().is_ident("test")) {
        errors.at(attribute, "`#[php_test]` takes the place of `#[test]`: remove this");
    }
}

/// Removes `#[name]`, `#[name = "…"]` or `#[name(expected = "…")]`, and gives its text.
fn take_text(name: &str, attributes: &mut Vec<Attribute>, errors: &mut Errors) -> Option<TokenStream> {
    let attribute = attributes.extract_if(.., |attribute| attribute.path().is_ident(name)).last()?;
    let text: Expr = match attribute.meta {
        Meta::Path(_) => parse_quote!(""),
        Meta::NameValue(pair) => pair.value,
        Meta::List(list) => errors.ok(list.parse_args::<MetaNameValue>())?.value,
    };
    Some(quote!(#text))
}
