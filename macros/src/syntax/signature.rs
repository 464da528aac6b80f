//! Parses the signature of a function or a method.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{FnArg, GenericParam, Ident, Pat, PatType, ReceiverKind, ReturnType, Safety};

use super::declaration::Declaration;
use super::default::DefaultValue;
use super::diagnostics::Errors;
use super::options::Options;
use super::types::{self, Context};
use super::{features, names};

/// A signature, with its types in a form that can be named anywhere.
pub struct Signature {
    /// `&self` or `&mut self`.
    pub receiver: Option<Receiver>,
    /// The other parameters.
    pub params: Vec<Param>,
    /// The result's type, unless it has `impl Trait` in it.
    pub output: Option<TokenStream>,
    /// Whether the result's type is `!`.
    pub diverges: bool,
    /// Whether it is an `async fn`.
    pub is_async: bool,
    /// Whether the result is written with `impl FnMut`. No trait can tell, since every `Fn` is one too.
    pub returns_fn_mut: bool,
    /// Where the result's type is written.
    pub output_span: Span,
    /// What the function's own attributes add.
    pub declaration: Declaration,
}

/// How a method borrows its struct.
#[derive(Clone, Copy)]
pub enum Receiver {
    /// `&self`.
    Shared,
    /// `&mut self`.
    Exclusive,
    /// `self`, which only an enum can give.
    Owned(Span),
}

/// A parameter.
pub struct Param {
    /// The name that PHP sees.
    pub name: String,
    /// The Rust type.
    pub ty: TokenStream,
    /// `default = …`.
    pub default: Option<DefaultValue>,
    /// `required`.
    pub is_required: bool,
    /// `untyped`.
    pub is_untyped: bool,
    /// `sensitive`.
    pub is_sensitive: bool,
    /// Its `AttributeDef`s.
    pub php_attributes: TokenStream,
    ident: Option<Ident>,
}

impl Signature {
    /// Parses `signature` and strips the parameters' options from it. Gives `None` if it cannot be exported.
    /// `self_type` is there for a method.
    pub fn parse(
        signature: &mut syn::Signature,
        self_type: Option<&TokenStream>,
        errors: &mut Errors,
    ) -> Option<Self> {
        let errors_before = errors.count();
        check_qualifiers(signature, errors);
        let context = Context { generics: &signature.generics, self_type };
        let (mut receiver, mut params) = (None, Vec::new());
        for input in &mut signature.inputs {
            match input {
                FnArg::Receiver(found) => receiver = parse_receiver(found, self_type.is_some(), errors),
                FnArg::Typed(found) => params.push(Param::parse(found, params.len(), context, errors)),
            }
        }
        let named = params.iter().filter_map(|param| Some((param.name.as_str(), param.ident.as_ref()?)));
        names::ensure_distinct(named, str::to_owned, errors);

        let (output, output_span) = match &signature.output {
            ReturnType::Default => (Some(quote!(())), signature.ident.span()),
            ReturnType::Type(_, ty) => {
                (types::find_opaque(ty).is_none().then(|| context.detach(ty)), ty.span())
            }
        };
        let diverges =
            matches!(&signature.output, ReturnType::Type(_, ty) if matches!(**ty, syn::Type::Never(_)));
        (errors.count() == errors_before).then_some(Self {
            receiver,
            params,
            output,
            returns_fn_mut: types::has_fn_mut(&signature.output),
            diverges,
            is_async: signature.asyncness.is_some(),
            output_span,
            declaration: Declaration::default(),
        })
    }

    /// Adds what the function's own attributes say.
    pub fn declared(self, declaration: Declaration) -> Self {
        Self { declaration, ..self }
    }
}

fn check_qualifiers(signature: &syn::Signature, errors: &mut Errors) {
    if let Safety::Unsafe(token) = &signature.safety {
        errors.at(
            token,
            "PHP cannot keep the contract of an `unsafe fn`: export a safe function that calls it",
        );
    }
    if let Some(token) = &signature.asyncness {
        features::TOKIO.require(token, "an `async fn`", errors);
    }
    for param in signature.generics.params.iter().filter(|param| !matches!(param, GenericParam::Lifetime(_)))
    {
        errors.at(param, "PHP has no generics: name one type, or take a `Value`");
    }
}

fn parse_receiver(receiver: &syn::Receiver, is_method: bool, errors: &mut Errors) -> Option<Receiver> {
    match &receiver.kind {
        _ if !is_method => {
            errors.at(receiver, "this is a method: remove the attribute and put `#[php_impl]` on its `impl`")
        }
        ReceiverKind::Reference(_, _, None) => return Some(Receiver::Shared),
        ReceiverKind::Reference(_, _, Some(_)) => return Some(Receiver::Exclusive),
        ReceiverKind::Value => return Some(Receiver::Owned(receiver.self_token.span)),
        _ => errors.at(receiver, "PHP keeps the object: take `&self`, `&mut self` or `this: This<'_, Self>`"),
    }
    None
}

impl Param {
    fn parse(param: &mut PatType, position: usize, context: Context<'_>, errors: &mut Errors) -> Self {
        let ident = if let Pat::Ident(pattern) = &*param.pat { Some(pattern.ident.clone()) } else { None };
        // PHP's own functions spell their parameters in snake case, and its methods in camel case.
        let usual = ident.as_ref().map_or_else(|| format!("arg{}", position + 1), names::verbatim);
        let usual =
            usual.strip_prefix('_').filter(|rest| rest.starts_with(char::is_alphabetic)).unwrap_or(&usual);
        let usual = if context.self_type.is_some() { names::camel_case(usual) } else { usual.to_owned() };

        let mut options = Options::take_or_none("php", &mut param.attrs, errors);
        let name = names::member(&mut options, usual, errors);
        let default = options.expr("default", errors).map(|expr| DefaultValue::new(expr, context.self_type));
        let required = options.flag("required", errors);
        let is_untyped = options.flag("untyped", errors).is_some();
        let php_attributes = super::attributes::parse(&mut options, context.self_type, errors);
        let is_sensitive = options.flag("sensitive", errors).is_some();
        options.finish(errors);

        if let (Some(required), Some(_)) = (&required, &default) {
            errors.at(required, "a parameter with a default is not required: keep one of the two");
        }
        if let Some(opaque) = types::find_opaque(&param.ty) {
            errors.at(opaque.into_token_stream(), "PHP has no generics: name one type, or take a `Value`");
        }
        if let Some(advice) = types::instead_of_reference(&param.ty) {
            errors.at(&param.ty, advice);
        }
        Self {
            name,
            ty: context.detach(&param.ty),
            default,
            is_required: required.is_some(),
            is_untyped,
            is_sensitive,
            php_attributes,
            ident,
        }
    }
}
