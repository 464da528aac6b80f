//! The impl of `FromPhp`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Lifetime, parse_quote};

use super::shape::{Case, Data, Direction, Field, Form};
use crate::syntax::walk::{Part, walk};

pub fn expand(data: &Data) -> TokenStream {
    let (borrow, request): (Lifetime, Lifetime) = (parse_quote!('__howdah_a), parse_quote!('__howdah_r));
    let from_php = quote!(::howdah::__private::FromPhp<#borrow, #request>);
    let mut generics = data.generics_with(&[borrow.clone(), request.clone()], from_php.clone());
    for lifetime in data.generics.lifetimes().map(|param| &param.lifetime) {
        let clause = &mut generics.make_where_clause().predicates;
        clause.push(parse_quote!(#request: #lifetime));
        clause.extend(
            borrows(data, lifetime).then(|| -> syn::WherePredicate { parse_quote!(#borrow: #lifetime) }),
        );
    }
    let (ident, ty) = (&data.ident, data.ty(Direction::From));
    let ((params, _, clause), (_, arguments, _)) =
        (generics.split_for_impl(), data.generics.split_for_impl());

    let (types, readers) = (data.case_types(Direction::From), data.cases.iter().map(|case| read(data, case)));
    let body = if data.is_enum {
        quote!(::howdah::__private::choose::<Self, _>(__howdah_value, __howdah_scope, #types, [#(|__howdah_value, __howdah_scope| { #readers }),*]))
    } else {
        quote!(#(#readers)*)
    };
    let inlining = data.inlining();
    let optional = match &data.cases[..] {
        [case @ Case { form: Form::Newtype, .. }] if !data.is_enum => {
            case.shown().map(|field| field.item(Direction::From, "OPTIONAL")).collect()
        }
        _ => quote!(false),
    };
    quote! {
        #[automatically_derived]
        impl #params #from_php for #ident #arguments #clause {
            const TYPE: ::howdah::__private::Type = #ty;
            const OPTIONAL: ::core::primitive::bool = #optional;

            #inlining
            fn from_php(
                __howdah_value: &#borrow ::howdah::__private::Value<#request>,
                __howdah_scope: &#borrow ::howdah::__private::Scope<#request>,
            ) -> ::howdah::__private::Result<Self> {
                #body
            }
        }
    }
}

/// Whether `lifetime` borrows from the value. Only `'r` does not, unless a reference has it.
fn borrows(data: &Data, lifetime: &Lifetime) -> bool {
    let mut borrows = lifetime.ident != "r";
    for field in data.cases.iter().flat_map(Case::shown) {
        walk(&field.written, &mut |part| {
            if let Part::Type(syn::Type::Reference(reference)) = part {
                borrows |= reference.lifetime.as_ref() == Some(lifetime);
            }
        });
    }
    borrows
}

/// Statements that read `__howdah_value` as this case.
fn read(data: &Data, case: &Case) -> TokenStream {
    let (path, keys, unit, count) = (&case.path, case.keys(), case.unit(), case.shown().count());
    let record = quote!(::howdah::__private::Record);
    let open = match case.form {
        Form::Record { denies_unknown } => {
            let check = denies_unknown.then(|| quote!(__howdah_record.deny_unknown(&#keys)?;));
            quote!(let __howdah_record = #record::open(__howdah_value, __howdah_scope)?; #check)
        }
        Form::Tuple => {
            quote!(let __howdah_record = #record::open_tuple(__howdah_value, __howdah_scope, #count)?;)
        }
        Form::Newtype => quote!(),
        Form::Unit(_) => {
            let others = data.cases.iter().filter(|case| !matches!(case.form, Form::Unit(_)));
            let others = others.map(|case| case.ty(Direction::From));
            quote!(#unit.expect(__howdah_value, __HOWDAH_UNITS, const { &[#(#others),*] })?;)
        }
    };
    let shown = case.shown().enumerate().map(|(index, field)| {
        let Field { member, ty, written, .. } = field;
        let method = |name: &str| {
            let name = syn::Ident::new(name, written.span());
            quote_spanned!(written.span()=> #name::<#ty>)
        };
        let (item, required, or) = (method("item"), method("field"), method("field_or"));
        let from_php = field.item(Direction::From, "from_php");
        match (&case.form, &field.default) {
            (Form::Newtype, _) => quote!(#member: #from_php(__howdah_value, __howdah_scope)?),
            (Form::Tuple, _) => quote!(#member: __howdah_record.#item(#index)?),
            (_, Some(default)) => quote!(#member: __howdah_record.#or(&#keys[#index], || #default)?),
            (_, None) => quote!(#member: __howdah_record.#required(&#keys[#index])?),
        }
    });
    let skipped = case.fields.iter().filter(|field| field.is_skipped);
    let skipped = skipped.map(|Field { member, default, .. }| quote!(#member: #default));
    quote!(#open ::core::result::Result::Ok(#path { #(#shown,)* #(#skipped,)* }))
}
