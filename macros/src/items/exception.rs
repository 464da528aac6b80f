//! The part of `#[php_class]` that lets `?` throw the struct.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Ident};

use crate::syntax::diagnostics::Errors;
use crate::syntax::options::Options;

/// Takes the `code` option, and gives what a class that may be an exception needs.
pub fn items(options: &mut Options, class: &Ident, has_parent: bool, errors: &mut Errors) -> TokenStream {
    let code = options.expr("code", errors);
    if !has_parent {
        if let Some(code) = code {
            errors.at(code, "only an exception has a code: add `extends = Exception` or another parent");
        }
        return TokenStream::new();
    }
    let (code, mapper) =
        (self::code(code.as_ref()), register(quote!(::howdah::__private::Probe::<#class>::MAPPER)));
    quote! {
        #[allow(unused_imports)]
        use ::howdah::__private::Unraised as _;

        impl ::howdah::__private::Raised for #class {
            const COPY: ::core::option::Option<fn(&Self) -> Self> = ::howdah::__private::Probe::<#class>::COPY;

            fn __howdah_code(&self) -> ::core::primitive::i64 {
                #code
            }
        }

        #mapper
    }
}

/// A `code` option as an `i64`, which is 0 if there is none.
pub fn code(code: Option<&Expr>) -> TokenStream {
    code.map_or(quote!(0), |code| quote_spanned!(code.span()=> ::howdah::__private::exception_code(#code)))
}

/// Adds an `Option<Mapper>` to the extension's list.
pub fn register(mapper: TokenStream) -> TokenStream {
    quote! {
        #[::howdah::__private::linkme::distributed_slice(::howdah::__private::MAPPERS)]
        #[linkme(crate = ::howdah::__private::linkme)]
        static __HOWDAH_MAPPER: ::core::option::Option<::howdah::__private::Mapper> = #mapper;
    }
}
