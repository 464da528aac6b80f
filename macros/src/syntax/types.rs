//! Rewrites types from a signature so that they can be named outside it.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Generics, Lifetime, Type};

use super::walk::{Part, walk};

/// Where a signature stands.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The generics of the function, which are lifetimes.
    pub generics: &'a Generics,
    /// What `Self` stands for.
    pub self_type: Option<&'a TokenStream>,
}

impl Context<'_> {
    /// `ty` with `Self` spelled out and the function's lifetimes left to inference.
    pub fn detach(self, ty: &Type) -> TokenStream {
        if let Type::Never(never) = ty {
            return quote::quote_spanned!(never.bang_token.span=> ::core::convert::Infallible);
        }
        let ty = walk(ty, &mut |part| {
            if let Part::Lifetime(lifetime) = part
                && self.generics.lifetimes().any(|param| param.lifetime.ident == lifetime.ident)
            {
                *lifetime = Lifetime::new("'_", lifetime.span());
            }
        });
        without_self(ty.into_token_stream(), self.self_type)
    }
}

/// `tokens` with each `Self` replaced by `self_type`, which errors still blame on the `Self`.
pub fn without_self(tokens: TokenStream, self_type: Option<&TokenStream>) -> TokenStream {
    let Some(replacement) = self_type else { return tokens };
    let replace = |tree: TokenTree| match tree {
        TokenTree::Ident(ident) if ident == "Self" => {
            let relocate = |mut tree: TokenTree| {
                tree.set_span(tree.span().located_at(ident.span()));
                tree
            };
            replacement.clone().into_iter().map(relocate).collect()
        }
        TokenTree::Group(group) => {
            let mut rewritten = Group::new(group.delimiter(), without_self(group.stream(), self_type));
            rewritten.set_span(group.span());
            rewritten.into_token_stream()
        }
        other => other.into_token_stream(),
    };
    tokens.into_iter().map(replace).collect()
}

/// The first `impl Trait` in `ty`, which makes it a type that cannot be named.
pub fn find_opaque(ty: &Type) -> Option<Type> {
    let mut found = None;
    walk(ty, &mut |part| {
        if let (Part::Type(ty @ Type::ImplTrait(_)), None) = (part, &found) {
            found = Some(ty.clone());
        }
    });
    found
}

/// Whether the first `impl Trait` in a result names `FnMut`.
pub fn has_fn_mut(output: &syn::ReturnType) -> bool {
    let syn::ReturnType::Type(_, ty) = output else { return false };
    let Some(Type::ImplTrait(opaque)) = find_opaque(ty) else { return false };
    opaque.bounds.iter().any(|bound| {
        matches!(bound, syn::TypeParamBound::Trait(bound) if bound.path.segments.last().is_some_and(|last| last.ident == "FnMut"))
    })
}

/// What to write instead of a reference to a standard type, which no argument can be. Traits decide what a
/// parameter may be; the spelling only improves the message.
pub fn instead_of_reference(ty: &syn::Type) -> Option<String> {
    const BY_VALUE: &str =
        "bool f32 f64 i8 i16 i32 i64 isize u8 u16 u32 u64 usize String Vec HashMap BTreeMap";
    let syn::Type::Reference(reference) = ty else { return None };
    let syn::Type::Path(target) = &*reference.elem else { return None };
    let name = target.path.segments.first()?.ident.to_string();
    let target = quote::ToTokens::to_token_stream(target).to_string().replace(' ', "").replace(',', ", ");
    match name.as_str() {
        _ if !BY_VALUE.split(' ').any(|known| known == name) => None,
        _ if reference.mutability.is_some() => {
            Some(format!("to change the caller's variable, take `Ref<'_, {target}>`"))
        }
        "String" => Some("take `&str`, which borrows PHP's string".into()),
        _ => Some(format!("take `{target}` by value")),
    }
}
