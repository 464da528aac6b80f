//! `#[php_extern]`: typed bindings to what PHP declares.

mod member;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{
    Attribute, Fields, GenericParam, ImplItem, Item, ItemImpl, ItemStruct, ItemTrait, TraitItem, Visibility,
};

use super::proxy::{self, Forward};
use crate::syntax::diagnostics::Errors;
use crate::syntax::names;
use crate::syntax::options::Options;
use crate::syntax::outgoing::Outgoing;

/// What the attribute belongs on.
pub const PLACES: &str = "a function with no body, a trait, a struct or the `impl` block of such a struct";

/// A function with no body.
struct Declaration {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    signature: syn::Signature,
}

impl Parse for Declaration {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let (attributes, visibility) = (input.call(Attribute::parse_outer)?, input.parse()?);
        let declaration = Self { attributes, visibility, signature: input.parse()? };
        input.parse::<syn::Token![;]>().map(|_| declaration)
    }
}

impl Declaration {
    fn with_body(&self, call: &Outgoing, body: TokenStream) -> TokenStream {
        let (Self { attributes, visibility, .. }, signature) = (self, &call.signature);
        quote!(#(#attributes)* #[allow(unused_variables)] #visibility #signature { #body })
    }
}

pub fn transform(options: Options, item: &mut Item, errors: &mut Errors) -> TokenStream {
    match item {
        Item::Trait(item) => return interface(options, item, errors),
        Item::Struct(item) => return class(options, item, errors),
        Item::Impl(item) => members(options, item, errors),
        Item::Fn(item) => errors.at(&item.block, "PHP has the body of this function: replace it with `;`"),
        _ => match syn::parse2(item.to_token_stream()) {
            Ok(declaration) => *item = Item::Verbatim(function(options, declaration, errors)),
            Err(_) => errors.at(&*item, format!("`#[php_extern]` belongs on {PLACES}")),
        },
    }
    TokenStream::new()
}

fn function(mut options: Options, mut declaration: Declaration, errors: &mut Errors) -> TokenStream {
    let name = names::qualified(&mut options, &declaration.signature.ident, errors);
    options.finish(errors);
    Options::take("", &mut declaration.attributes, errors);
    let call = member::parse_signature(&mut declaration.signature, errors);
    let arguments = call.arguments();
    let body = member::with_token(
        &call,
        errors,
        |php| quote!(#php.call(::howdah::__private::selector!(#name), #arguments)),
    );
    declaration.with_body(&call, body)
}

/// Like an exported interface, it has a constant named like the trait.
fn interface(mut options: Options, item: &mut ItemTrait, errors: &mut Errors) -> TokenStream {
    let name = names::class(&mut options, &item.ident, errors);
    options.finish(errors);
    let errors_before = errors.count();
    if !item.generics.params.is_empty() {
        errors.at(&item.generics, "a PHP interface cannot be generic: remove these parameters");
    }
    let mut forwards = Vec::new();
    for member in &mut item.items {
        match member {
            TraitItem::Fn(method) if method.default.is_some() => {}
            TraitItem::Fn(method) if method.sig.receiver().is_some() => {
                let (call, body) = member::expand(&mut method.attrs, &mut method.sig, errors);
                proxy::keep_out_of_dyn(&mut method.sig);
                forwards.push(Forward::new(method, call, body));
            }
            other => errors.at(
                other,
                "a binding to an interface has only methods with `&self`: bind the rest in the `impl` of a `#[php_extern]` struct",
            ),
        }
    }
    let supertraits = proxy::supertraits(item);
    if supertraits.is_none() {
        errors.at(&item.supertraits, "a binding can extend only other interfaces: remove the lifetime");
    }
    let supertraits = supertraits.filter(|_| errors.count() == errors_before);
    let (ident, visibility) = (&item.ident, &item.vis);
    let proxy = proxy::expand(item, &forwards, supertraits.as_deref());
    quote! {
        #[doc(hidden)]
        #[allow(non_upper_case_globals)]
        #visibility const #ident: ::howdah::__private::ClassRef = ::howdah::__private::class_ref!(#name);
        #proxy
    }
}

fn class(mut options: Options, item: &mut ItemStruct, errors: &mut Errors) -> TokenStream {
    let name = names::class(&mut options, &item.ident, errors);
    options.finish(errors);
    let ident = &item.ident;
    let (Fields::Unit, [GenericParam::Lifetime(param)]) =
        (&item.fields, &item.generics.params.iter().collect::<Vec<_>>()[..])
    else {
        errors.at(
            ident,
            format!("a binding to a class has a lifetime and no fields: write `struct {ident}<'r>;`"),
        );
        return TokenStream::new();
    };
    let lifetime = &param.lifetime;
    item.fields = Fields::Unnamed(
        syn::parse_quote!((::howdah::__private::Object<#lifetime>, ::core::marker::PhantomData<()>)),
    );
    item.attrs.push(syn::parse_quote!(#[repr(transparent)]));
    quote! {
        impl ::howdah::__private::Named for #ident<'_> {
            const CLASS: ::howdah::__private::ClassRef = ::howdah::__private::class_ref!(#name);
        }

        ::howdah::__private::typed_object!(#ident: #ident<'static>);
    }
}

/// Functions that have a body, and other members, stay as they are.
fn members(options: Options, item: &mut ItemImpl, errors: &mut Errors) {
    options.finish(errors);
    for member in &mut item.items {
        let ImplItem::Verbatim(tokens) = member else { continue };
        let Some(mut declaration) = errors.ok(syn::parse2::<Declaration>(tokens.clone())) else { continue };
        let (call, body) = member::expand(&mut declaration.attributes, &mut declaration.signature, errors);
        *tokens = declaration.with_body(&call, body);
    }
}
