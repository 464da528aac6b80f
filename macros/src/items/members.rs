//! `#[php_impl]`: a block of methods and constants.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Attribute, ImplItem, ItemImpl, Signature, Token, Visibility};

use super::behaviour::accessor::Accessor;
use super::constant::Constant;
use super::method::{Method, Owner};
use crate::syntax::diagnostics::Errors;
use crate::syntax::options::Options;
use crate::syntax::{names, output};

/// The exported members of one `impl` block or trait.
#[derive(Default)]
pub struct Members {
    /// The methods.
    pub methods: Vec<Method>,
    /// The constants.
    pub constants: Vec<Constant>,
}

pub fn transform(options: Options, item: &mut ItemImpl, errors: &mut Errors) -> TokenStream {
    options.finish(errors);
    let ty = item.self_ty.to_token_stream();
    let path = match &item.trait_ {
        Some((interface, _)) => quote!(<#ty as #interface>),
        None => quote!(<#ty>),
    };
    let type_name =
        ty.to_string().rsplit(':').next().unwrap_or_default().trim().trim_start_matches("r#").to_owned();
    let owner = Owner { ty: ty.clone(), implementation: Some((path.clone(), type_name)) };

    let (mut members, mut accessors) = (Members::default(), Vec::new());
    for member in &mut item.items {
        match member {
            ImplItem::Fn(method) if Accessor::is_marked(method) => {
                accessors.extend(Accessor::of_method(method, &ty, &path, errors));
            }
            ImplItem::Fn(method) => {
                let method = Method::parse(&owner, &mut method.attrs, &mut method.sig, errors);
                if let Some(token) = method.as_ref().and_then(|method| method.is_abstract.as_ref()) {
                    errors.at(token, "an abstract method has no body: end it with `;`");
                }
                members.methods.extend(method);
            }
            // Rust has no such method, so it leaves the block.
            ImplItem::Verbatim(tokens) if bodiless.parse2(tokens.clone()).is_ok() => {
                let Ok((mut attributes, mut signature)) = bodiless.parse2(std::mem::take(tokens)) else {
                    continue;
                };
                let method = Method::parse(&owner, &mut attributes, &mut signature, errors);
                if method.as_ref().is_some_and(|method| method.is_abstract.is_none()) {
                    errors.at(
                        &signature.ident,
                        "this method has no body: give it one, or `#[php_method(abstract)]`",
                    );
                } else {
                    members.methods.extend(method);
                }
            }
            ImplItem::Const(constant) => {
                let ident = &constant.ident;
                let parts = (ident, &constant.ty, &mut constant.attrs);
                members.constants.push(Constant::parse_member(parts, quote!(#path::#ident), false, errors));
            }
            other => errors
                .at(other, "only methods and constants can be exported: move this to a plain `impl` block"),
        }
    }
    members.check(errors);
    if !item.generics.params.is_empty() {
        errors.at(&item.generics, "a PHP class cannot be generic: remove these parameters");
        return TokenStream::new();
    }
    let accessors = Accessor::register(&accessors, &ty, errors);
    let members = members.expand(quote_spanned!(ty.span()=> <#ty as ::howdah::__private::Named>::CLASS));
    quote!(#members #accessors)
}

/// `fn name(…);`.
fn bodiless(input: ParseStream<'_>) -> syn::Result<(Vec<Attribute>, Signature)> {
    let attributes = input.call(Attribute::parse_outer)?;
    input.parse::<Visibility>()?;
    let signature = input.parse()?;
    input.parse::<Token![;]>()?;
    Ok((attributes, signature))
}

impl Members {
    /// Reports names that clash. Members under `#[cfg]` may exclude each other, so startup checks those.
    pub fn check(&self, errors: &mut Errors) {
        let methods = self.methods.iter().filter(|method| method.cfgs.is_empty());
        let methods = methods.map(|method| (method.function.name.as_str(), &method.ident));
        names::ensure_distinct(methods, str::to_ascii_lowercase, errors);
        let constants = self.constants.iter().filter(|constant| constant.cfgs().is_empty());
        names::ensure_distinct(
            constants.map(|constant| (constant.name.as_str(), &constant.ident)),
            str::to_owned,
            errors,
        );
    }

    /// Registers the members for `class`, a `ClassRef`.
    pub fn expand(&self, class: TokenStream) -> TokenStream {
        let methods = self.methods.iter().map(|Method { cfgs, function, .. }| {
            let def = function.expand();
            quote!(#cfgs #def)
        });
        let constants = self.constants.iter().map(|constant| {
            let (cfgs, def) = (constant.cfgs(), constant.expand());
            quote!(#cfgs #def)
        });
        let def = quote!(::howdah::__private::MembersDef { class: #class, methods: &[#(#methods),*], constants: &[#(#constants),*] });
        output::register("Members", def)
    }
}
