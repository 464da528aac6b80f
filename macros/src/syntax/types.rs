//! Rewrites types from a signature so that they can be named outside it.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Generics, Lifetime, Type};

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
        let mut ty = ty.clone();
        Erase(self.generics).visit_type_mut(&mut ty);
        without_self(ty.into_token_stream(), self.self_type)
    }
}

struct Erase<'a>(&'a Generics);

impl VisitMut for Erase<'_> {
    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if self.0.lifetimes().any(|param| param.lifetime.ident == lifetime.ident) {
            *lifetime = Lifetime::new("'_", lifetime.span());
        }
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
    struct Find(Option<Type>);
    impl VisitMut for Find {
        fn visit_type_mut(&mut self, ty: &mut Type) {
            match ty {
                Type::ImplTrait(_) if self.0.is_none() => self.0 = Some(ty.clone()),
                _ => visit_mut::visit_type_mut(self, ty),
            }
        }
    }
    let mut find = Find(None);
    find.visit_type_mut(&mut ty.clone());
    find.0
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
