//! The signature of a Rust function whose body is a call into PHP.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{FnArg, Ident, Lifetime, ReceiverKind, ReturnType, Type};

use super::output::blame;
use super::walk::{Part, walk};

/// The types whose lifetime is that of a running request.
const BRANDED: [&str; 7] = ["Php", "Value", "Str", "Array", "Object", "Callable", "Proxy"];

/// A signature, with a name for each parameter.
pub struct Outgoing {
    /// The signature to give the body.
    pub signature: syn::Signature,
    params: Vec<(Ident, Type)>,
}

impl Outgoing {
    /// Names the parameters that have only a pattern, and strips their attributes.
    pub fn new(signature: &syn::Signature) -> Self {
        let (mut signature, mut params) = (signature.clone(), Vec::new());
        for input in &mut signature.inputs {
            let FnArg::Typed(param) = input else { continue };
            let name = match &*param.pat {
                syn::Pat::Ident(pattern) => pattern.ident.clone(),
                _ => Ident::new(&format!("__howdah_{}", params.len()), Span::mixed_site()),
            };
            param.attrs.clear();
            *param.pat = syn::Pat::Verbatim(name.to_token_stream());
            params.push((name, (*param.ty).clone()));
        }
        Self { signature, params }
    }

    /// The parameter that is the request's token.
    pub fn token(&self) -> Option<&Ident> {
        self.params.iter().find(|(_, ty)| is_named(ty, "Php")).map(|(name, _)| name)
    }

    /// The parameters that PHP receives.
    pub fn passed(&self) -> Vec<&(Ident, Type)> {
        self.params.iter().filter(|(_, ty)| !is_named(ty, "Php")).collect()
    }

    /// An expression of `Arguments`.
    pub fn arguments(&self) -> TokenStream {
        let mut passed = self.passed();
        let rest = passed.pop_if(|(_, ty)| is_named(ty, "Variadic"));
        let names = passed.iter().map(|(name, _)| name);
        let tuple = quote_spanned!(blame(&self.signature.inputs)=> (#(#names,)*));
        match rest {
            Some((rest, _)) => {
                quote!(::howdah::__private::followed_by(#tuple, ::howdah::__private::List(#rest)))
            }
            None => tuple,
        }
    }

    /// The result's type.
    pub fn output(&self) -> TokenStream {
        match &self.signature.output {
            ReturnType::Default => quote!(()),
            ReturnType::Type(_, ty) => ty.to_token_stream(),
        }
    }

    /// The body that returns `outcome`, an expression of a `Result`.
    pub fn reply(&self, outcome: TokenStream) -> TokenStream {
        let output = self.output();
        quote_spanned!(blame(&output.span())=> <#output as ::howdah::__private::Reply>::reply(#outcome))
    }

    /// The object behind `self`, branded as the result needs it. `None` if nothing proves that brand.
    pub fn receiver(&self) -> Option<TokenStream> {
        let receiver = self.signature.receiver()?;
        let this = &receiver.self_token;
        let object = quote!(::core::ops::Deref::deref(&*#this));
        let own = match &receiver.kind {
            ReceiverKind::Reference(_, lifetime, _) => lifetime.as_ref(),
            _ => return None,
        };
        let is_own = |lifetime: &Lifetime| {
            self.signature.generics.lifetimes().any(|param| param.lifetime == *lifetime)
                && Some(lifetime) != own
        };
        let ReturnType::Type(_, output) = &self.signature.output else { return Some(object) };
        let mut needed = lifetimes(output);
        needed.retain(is_own);
        needed.dedup();
        match &needed[..] {
            [] => Some(object),
            [needed] => {
                let (witness, _) = self.params.iter().find(|(_, ty)| {
                    let ty = referent(ty);
                    BRANDED.iter().any(|name| is_named(ty, name)) && lifetimes(ty).first() == Some(needed)
                })?;
                Some(quote!(::howdah::__private::rebranded(#object, &#witness)))
            }
            _ => None,
        }
    }
}

fn referent(ty: &Type) -> &Type {
    match ty {
        Type::Reference(reference) => &reference.elem,
        Type::Group(group) => referent(&group.elem),
        other => other,
    }
}

/// The names of these types decide the shape of a call, which a trait cannot do.
fn is_named(ty: &Type, name: &str) -> bool {
    match ty {
        Type::Path(path) => path.path.segments.last().is_some_and(|last| last.ident == name),
        Type::Group(group) => is_named(&group.elem, name),
        _ => false,
    }
}

fn lifetimes(ty: &Type) -> Vec<Lifetime> {
    let mut found = Vec::new();
    walk(ty, &mut |part| {
        if let Part::Lifetime(lifetime) = part {
            found.push(lifetime.clone());
        }
    });
    found
}
