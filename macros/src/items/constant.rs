//! `#[php_const]`, and the constants of classes and interfaces.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Attribute, Ident, ItemConst, Type};

use crate::syntax::default::constant_fn;
use crate::syntax::diagnostics::Errors;
use crate::syntax::options::{Options, flag_bits};
use crate::syntax::{attributes, names, output};

/// A constant.
pub struct Constant {
    /// The name that PHP sees.
    pub name: String,
    /// The Rust name.
    pub ident: Ident,
    cfgs: TokenStream,
    doc: TokenStream,
    flags: TokenStream,
    value: TokenStream,
    type_span: Span,
    is_typed: bool,
    php_attributes: TokenStream,
}

pub fn transform(mut options: Options, item: &mut ItemConst, errors: &mut Errors) -> TokenStream {
    let name = names::qualified(&mut options, &item.ident, errors);
    options.finish(errors);
    let constant =
        Constant::new(name, &item.ident, &item.attrs, quote!(0), item.ident.to_token_stream(), &item.ty);
    output::register("Const", constant.expand())
}

impl Constant {
    /// Parses a constant of a class or, if `is_public_only`, of an interface. `value` is its Rust expression.
    pub fn parse_member(
        (ident, ty, attributes): (&Ident, &Type, &mut Vec<Attribute>),
        value: TokenStream,
        is_public_only: bool,
        errors: &mut Errors,
    ) -> Self {
        let mut options = Options::take_or_none("php_const", attributes, errors);
        let name = names::member(&mut options, names::verbatim(ident), errors);
        let (mut flags, visibility) = options.visibility(errors);
        if let Some(visibility) =
            visibility.as_ref().filter(|visibility| is_public_only && *visibility != "public")
        {
            errors.at(visibility, "the members of an interface are public: remove this");
        }
        if let Some(token) = options.flag("final", errors) {
            if visibility.is_some_and(|visibility| visibility == "private") {
                errors.at(token, "a private constant cannot be final: keep one of the two");
            }
            flags.extend([quote!(|), flag_bits("final")]);
        }
        let is_typed = options.flag("typed", errors).is_some();
        let php_attributes = attributes::parse(&mut options, None, errors);
        options.finish(errors);
        if name.eq_ignore_ascii_case("class") {
            errors.at(ident, "PHP reserves the name `class`: choose another with `name = \"…\"`");
        }
        Self { php_attributes, is_typed, ..Self::new(name, ident, attributes, flags, value, ty) }
    }

    fn new(
        name: String,
        ident: &Ident,
        attributes: &[Attribute],
        flags: TokenStream,
        value: TokenStream,
        ty: &Type,
    ) -> Self {
        let (cfgs, doc) = (output::cfgs(attributes), output::doc(attributes));
        Self {
            name,
            ident: ident.clone(),
            cfgs,
            doc,
            flags,
            value,
            type_span: ty.span(),
            is_typed: false,
            php_attributes: TokenStream::new(),
        }
    }

    /// The `#[cfg]` attributes that it has.
    pub fn cfgs(&self) -> &TokenStream {
        &self.cfgs
    }

    /// A constant expression for the `ConstDef`.
    pub fn expand(&self) -> TokenStream {
        let Self { name, doc, flags, is_typed, php_attributes, .. } = self;
        let value = constant_fn(&self.value, self.type_span);
        quote! {
            ::howdah::__private::ConstDef {
                name: #name,
                doc: #doc,
                flags: #flags,
                value: #value,
                is_typed: #is_typed,
                attributes: &[#php_attributes],
            }
        }
    }
}
