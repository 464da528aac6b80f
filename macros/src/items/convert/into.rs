//! The impls of `IntoPhp`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Lifetime, parse_quote};

use super::shape::{Case, Data, Direction, Form};

pub fn expand(data: &Data) -> TokenStream {
    let request: Lifetime = parse_quote!('__howdah_r);
    let into_php = quote!(::howdah::__private::IntoPhp<#request>);
    let (ident, ty, (_, arguments, _)) =
        (&data.ident, data.ty(Direction::Into), data.generics.split_for_impl());
    let arms = data.cases.iter().map(|case| (case.pattern(), write(case)));
    let arms = arms.map(|(pattern, body)| quote!(#pattern => { #body }));

    let inlining = data.inlining();
    let php = quote!(__howdah_php: ::howdah::__private::Php<#request>);
    let result = quote!(::howdah::__private::Result<::howdah::__private::Value<#request>>);
    let implement = |generics: &syn::Generics, target: TokenStream, ty: TokenStream, body: TokenStream| {
        let (params, _, clause) = generics.split_for_impl();
        quote! {
            #[automatically_derived]
            impl #params #into_php for #target #clause {
                const TYPE: ::howdah::__private::Type = #ty;

                #[inline(always)]
                fn into_php(self, #php) -> #result {
                    <Self as #into_php>::into_php_at(self, __howdah_php, ::howdah::__private::Depth::TOP)
                }

                #inlining
                fn into_php_at(self, #php, __howdah_depth: ::howdah::__private::Depth) -> #result {
                    #body
                }
            }
        }
    };
    let mut generics = data.generics_with(std::slice::from_ref(&request), into_php.clone());
    let target = quote!(#ident #arguments);
    let body =
        quote!(#[allow(unreachable_patterns)] match self { #(#arms)* _ => ::howdah::__private::never() });
    let owned = implement(&generics, target.clone(), ty, body);

    // The binder puts the check off until a reference is converted, so a type that is not `Clone` may derive.
    generics
        .make_where_clause()
        .predicates
        .push(parse_quote!(for<'__howdah_b> #target: ::core::clone::Clone));
    let body = quote!(<#target as #into_php>::clone_into_php(self, __howdah_php, __howdah_depth));
    let borrowed = implement(&generics, quote!(&#target), quote!(<#target as #into_php>::TYPE), body);
    quote!(#owned #borrowed)
}

/// Statements that convert the fields of this case, which a pattern has bound.
fn write(case: &Case) -> TokenStream {
    let (keys, unit) = (case.keys(), case.unit());
    let values = case.shown().enumerate().map(|(index, field)| {
        let (local, ty, span) = (field.local(), &field.ty, field.written.span());
        let convert = quote_spanned!(span=> ::howdah::__private::convert_element::<#ty, _>);
        let into_php = field.item(Direction::Into, "into_php_at");
        match case.form {
            Form::Newtype => quote!(#into_php(#local, __howdah_php, __howdah_depth)),
            Form::Tuple => quote!(#convert(#index, #local, __howdah_php, __howdah_depth)?),
            _ => quote!(#convert(#keys[#index].name, #local, __howdah_php, __howdah_depth)?),
        }
    });
    let array = match case.form {
        Form::Record { .. } => {
            quote!(unsafe { ::howdah::__private::make_record(__howdah_php, &#keys, __howdah_values) })
        }
        Form::Tuple => quote!(::howdah::__private::make_tuple(__howdah_php, __howdah_values)),
        Form::Newtype => return quote!(#(#values)*),
        Form::Unit(_) => return quote!(#unit.to_value(__howdah_php)),
    };
    quote! {
        let __howdah_depth = __howdah_depth.inside(__howdah_php)?;
        let __howdah_values = [#(#values),*];
        ::core::result::Result::Ok(#array)
    }
}
