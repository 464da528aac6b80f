//! One item of `traits(…)`: `Trait`, `Trait<Type>`, `Type: Trait<Type>` or `ArrayAccess(name)`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{GenericArgument, Ident, PathArguments, Token, Type, parenthesized, token};

use crate::syntax::diagnostics::Errors;
use crate::syntax::types::without_self;

/// A listed trait. `Self` is spelled out in its types.
pub struct Entry {
    /// The type before the colon.
    pub subject: Option<Type>,
    /// The last part of the trait's path.
    pub name: Ident,
    /// The type in angle brackets.
    pub argument: Option<Type>,
    /// What the methods of `ArrayAccess` call their first parameter, if not `offset`.
    pub parameter: Option<Ident>,
}

impl Entry {
    /// Parses a list of `class`.
    pub fn parse_all(list: TokenStream, class: &Ident, errors: &mut Errors) -> Vec<Self> {
        let list = without_self(list, Some(&class.to_token_stream()));
        errors
            .ok(Punctuated::<Self, Token![,]>::parse_terminated.parse2(list))
            .into_iter()
            .flatten()
            .collect()
    }
}

impl Parse for Entry {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        const EXPECTED: &str = "expected a trait, such as `Clone`, `Mul<f64>` or `f64: Mul<Self>`";
        if input.peek2(token::Paren) && input.cursor().ident().is_some_and(|(name, _)| name == "ArrayAccess")
        {
            let name = input.parse()?;
            let inside;
            parenthesized!(inside in input);
            return Ok(Self { subject: None, name, argument: None, parameter: Some(inside.parse()?) });
        }
        let first: Type = input.parse().map_err(|error| syn::Error::new(error.span(), EXPECTED))?;
        let (subject, mut bound) = if input.parse::<Option<Token![:]>>()?.is_some() {
            (Some(first), input.parse()?)
        } else {
            (None, first)
        };
        while let Type::Group(group) = bound {
            bound = *group.elem;
        }
        let last = if let Type::Path(path) = &bound { path.path.segments.last() } else { None };
        let last = last.ok_or_else(|| syn::Error::new_spanned(&bound, EXPECTED))?;
        let argument = match &last.arguments {
            PathArguments::None => None,
            PathArguments::AngleBracketed(list) if list.args.len() == 1 => match &list.args[0] {
                GenericArgument::Type(ty) => Some(ty.clone()),
                GenericArgument::AssocType(item) if item.ident == "Item" => Some(item.ty.clone()),
                other => return Err(syn::Error::new_spanned(other, "expected a type")),
            },
            other => return Err(syn::Error::new_spanned(other, "expected one type")),
        };
        Ok(Self { subject, name: last.ident.clone(), argument, parameter: None })
    }
}

impl ToTokens for Entry {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (subject, name, argument) = (self.subject.iter(), &self.name, self.argument.iter());
        tokens.extend(quote!(#(#subject)* #name #(#argument)*));
    }
}
