//! `#[derive(Throws)]`.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, Data, DeriveInput, Expr, Fields, Ident, Member};

use super::exception;
use crate::syntax::diagnostics::Errors;
use crate::syntax::names;
use crate::syntax::options::Options;
use crate::syntax::output::{self, ClassName};

/// The options of the type, which its variants inherit, or of one variant.
#[derive(Clone, Default)]
struct Choice {
    class: Option<TokenStream>,
    code: Option<Expr>,
}

impl Choice {
    fn parse(attributes: &mut Vec<Attribute>, errors: &mut Errors) -> Self {
        let mut options = Options::take_or_none("php", attributes, errors);
        let class = options.expr("class", errors).and_then(|expr| ClassName::parse(expr, errors));
        let code = options.expr("code", errors);
        options.finish(errors);
        Self { class: class.as_ref().map(ClassName::class), code }
    }

    fn or(self, outer: &Self) -> Self {
        Self { class: self.class.or(outer.class.clone()), code: self.code.or(outer.code.clone()) }
    }
}

pub fn derive(mut input: DeriveInput, errors: &mut Errors) -> TokenStream {
    let (ident, outer) = (&input.ident, Choice::parse(&mut input.attrs, errors));
    if !input.generics.params.is_empty() {
        errors.at(&input.generics, "a generic error cannot be recognised at run time: name the types");
    }
    let arms: Vec<TokenStream> = match &mut input.data {
        Data::Struct(data) if outer.class.is_none() && is_transparent(&input.attrs) => {
            vec![delegate(quote!(#ident), &data.fields)]
        }
        Data::Struct(data) => vec![arm(quote!(#ident), &mut data.fields, outer, errors)],
        Data::Enum(data) => (data.variants.iter_mut())
            .map(|variant| {
                let (name, choice) = (&variant.ident, Choice::parse(&mut variant.attrs, errors));
                if choice.class.is_none() && choice.code.is_none() && is_transparent(&variant.attrs) {
                    delegate(quote!(#ident::#name), &variant.fields)
                } else {
                    arm(quote!(#ident::#name), &mut variant.fields, choice.or(&outer), errors)
                }
            })
            .collect(),
        Data::Union(data) => {
            errors.at(data.union_token, "`Throws` belongs on an enum or a struct");
            Vec::new()
        }
    };
    if errors.count() != 0 {
        return TokenStream::new();
    }
    let (error, mapper) =
        (local("error"), quote_spanned!(ident.span()=> ::howdah::__private::Mapper::of::<#ident>()));
    let mapper = exception::register(output::option(Some(mapper)));
    quote! {
        const _: () = {
            #[allow(deprecated, unused_imports)]
            impl ::howdah::__private::Throws for #ident {
                fn exception(#error: &Self) -> ::howdah::__private::Error {
                    use ::howdah::__private::AsStdError as _;
                    match *#error { #(#arms,)* }
                }
            }

            #mapper
        };
    }
}

/// A match arm that makes the exception.
fn arm(path: TokenStream, fields: &mut Fields, choice: Choice, errors: &mut Errors) -> TokenStream {
    let (mut bindings, mut steps) = (Vec::new(), Vec::new());
    let members: Vec<Member> = fields.members().collect();
    for (index, (field, member)) in fields.iter_mut().zip(members).enumerate() {
        let mut options = Options::take_or_none("php", &mut field.attrs, errors);
        let (prop, code) = (options.flag("prop", errors), options.flag("code", errors));
        let usual = field.ident.as_ref().map(|ident| names::camel_case(&names::verbatim(ident)));
        let name = prop.as_ref().map(|_| names::member(&mut options, usual.unwrap_or_default(), errors));
        options.finish(errors);
        if let (Some(prop), Some("")) = (&prop, name.as_deref()) {
            errors.at(prop, "this field has no name for its property: add `name = \"…\"`");
        }
        let (value, span) = (local(&index.to_string()), field.ty.span());
        let copy = quote_spanned!(span=> ::core::clone::Clone::clone(#value));
        bindings.extend((prop.is_some() || code.is_some()).then(|| quote!(#member: ref #value)));
        steps.extend(
            code.map(|_| quote_spanned!(span=> .with_code(::howdah::__private::exception_code(#copy)))),
        );
        steps.extend(
            name.map(
                |name| quote_spanned!(span=> .with_property(::howdah::__private::literal!(#name), #copy)),
            ),
        );
    }
    let class =
        choice.class.unwrap_or(quote!(<::howdah::__private::Exception as ::howdah::__private::Named>::CLASS));
    let code = choice.code.map(|code| exception::code(Some(&code))).into_iter();
    let error = local("error");
    quote! {
        #path { #(#bindings,)* .. } =>
            ::howdah::__private::Error::of_class(#class, ::std::string::ToString::to_string(#error))
                #(.with_code(#code))* #(#steps)*
    }
}

/// A match arm that leaves the choice to the error inside.
fn delegate(path: TokenStream, fields: &Fields) -> TokenStream {
    let (member, inner) = (fields.members().take(1), local("inner"));
    quote!(#path { #(#member: ref #inner,)* .. } => ::howdah::__private::from_link(#inner.__howdah_as_error()))
}

/// Whether thiserror's `#[error(transparent)]` is among `attributes`.
fn is_transparent(attributes: &[Attribute]) -> bool {
    let mut errors = attributes.iter().filter(|attribute| attribute.path().is_ident("error"));
    errors.any(|attribute| attribute.parse_args::<Ident>().is_ok_and(|word| word == "transparent"))
}

fn local(name: &str) -> Ident {
    format_ident!("__howdah_{name}", span = Span::mixed_site())
}
