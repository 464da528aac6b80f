//! Parses a struct or an enum with its `#[php(…)]` options.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, DeriveInput, Expr, ExprLit, Fields, Lit, Member, UnOp};

use super::shape::{Case, Data, Field, Form};
use crate::syntax::diagnostics::Errors;
use crate::syntax::names;
use crate::syntax::options::{Options, ungrouped};
use crate::syntax::types::Context;

/// What the options on the type say about its records.
#[derive(Clone, Copy)]
struct Style<'a> {
    context: Context<'a>,
    rename: fn(&str) -> String,
    denies_unknown: bool,
}

pub fn parse(input: DeriveInput, errors: &mut Errors) -> Data {
    let DeriveInput { mut attrs, ident, generics, data, .. } = input;
    let has_keys = match &data {
        syn::Data::Struct(data) => matches!(data.fields, Fields::Named(_)),
        syn::Data::Enum(data) => {
            data.variants.iter().any(|variant| matches!(variant.fields, Fields::Named(_)))
        }
        syn::Data::Union(_) => false,
    };
    let mut options = Options::take_or_none("php", &mut attrs, errors);
    let style = Style {
        context: Context { generics: &generics, self_type: None },
        rename: if has_keys { renaming(&mut options, errors) } else { str::to_owned },
        denies_unknown: has_keys && options.flag("deny_unknown_keys", errors).is_some(),
    };
    let is_traced = options.flag("no_trace", errors).is_none();
    options.finish(errors);

    let is_enum = matches!(data, syn::Data::Enum(_));
    let cases = match data {
        syn::Data::Struct(data) if !matches!(data.fields, Fields::Unit) => {
            vec![case(quote!(Self), 0, data.fields, style, errors)]
        }
        syn::Data::Enum(data) if !data.variants.is_empty() => variants(data, style, errors),
        _ => {
            errors.at(
                &ident,
                "PHP has no value for this type: derive on a struct with fields, or on an enum with variants",
            );
            Vec::new()
        }
    };
    Data { ident, generics, is_enum: is_enum || cases.is_empty(), cases, is_traced }
}

fn renaming(options: &mut Options, errors: &mut Errors) -> fn(&str) -> String {
    let Some(style) = options.string("rename_all", errors) else { return str::to_owned };
    match style.value().as_str() {
        "camelCase" => names::camel_case,
        "kebab-case" => |name| name.replace('_', "-"),
        "SCREAMING_SNAKE_CASE" => str::to_uppercase,
        _ => {
            errors.at(style, "write \"camelCase\", \"kebab-case\" or \"SCREAMING_SNAKE_CASE\"");
            str::to_owned
        }
    }
}

fn variants(data: syn::DataEnum, style: Style<'_>, errors: &mut Errors) -> Vec<Case> {
    let mut values = HashSet::new();
    let variants = data.variants.into_iter().enumerate().map(|(index, mut variant)| {
        let ident = &variant.ident;
        let mut options = Options::take_or_none("php", &mut variant.attrs, errors);
        let is_unit = matches!(variant.fields, Fields::Unit);
        let mut case = case(quote!(Self::#ident), index, variant.fields, style, errors);
        if is_unit {
            let unit = unit(&mut options, ident, errors);
            if unit.as_ref().is_some_and(|unit| !values.insert(unit.to_string())) {
                errors.at(ident, "an earlier variant has this value already: give each its own");
            }
            case.form = Form::Unit(unit.unwrap_or_else(|| quote!(::howdah::__private::Unit::Null)));
        }
        options.finish(errors);
        case
    });
    variants.collect()
}

/// The `Unit` that `value = …` stands for.
fn unit(options: &mut Options, variant: &syn::Ident, errors: &mut Errors) -> Option<TokenStream> {
    let Some(value) = options.expr("value", errors) else {
        errors.at(
            variant,
            "say which PHP value this variant is: `#[php(value = null)]`, `false`, `1` or `\"text\"`. \
             For a PHP enum, write `#[php_enum]` instead of the derive",
        );
        return None;
    };
    let unit = match ungrouped(value) {
        Expr::Path(path) if path.path.is_ident("null") => quote!(Null),
        Expr::Lit(ExprLit { lit: Lit::Bool(truth), .. }) => quote!(Bool(#truth)),
        Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) => quote!(Int(#number)),
        Expr::Unary(negative) if matches!(negative.op, UnOp::Neg(_)) => quote!(Int(#negative)),
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => {
            quote!(String(::howdah::__private::literal!(#text)))
        }
        other => {
            errors.at(other, "the value of a variant is `null`, `true`, `false`, an integer or a string");
            return None;
        }
    };
    Some(quote!(::howdah::__private::Unit::#unit))
}

fn case(path: TokenStream, index: usize, fields: Fields, style: Style<'_>, errors: &mut Errors) -> Case {
    let is_record = matches!(fields, Fields::Named(_));
    let members: Vec<Member> = fields.members().collect();
    let mut keys = HashSet::new();
    let fields = members.into_iter().zip(fields).map(|(member, syn::Field { attrs, ty, .. })| {
        let field = field(member, attrs, ty, style, errors);
        if is_record && !field.is_skipped && !keys.insert(field.key.clone()) {
            let message =
                format!("PHP would see the key `{}` twice: change one with `name = \"…\"`", field.key);
            errors.at(&field.member, message);
        }
        field
    });
    let fields: Vec<Field> = fields.collect();
    let form = match fields.iter().filter(|field| !field.is_skipped).count() {
        _ if is_record => Form::Record { denies_unknown: style.denies_unknown },
        1 => Form::Newtype,
        _ => Form::Tuple,
    };
    Case { path, index, form, fields }
}

fn field(
    member: Member,
    mut attributes: Vec<Attribute>,
    written: syn::Type,
    style: Style<'_>,
    errors: &mut Errors,
) -> Field {
    let mut options = Options::take_or_none("php", &mut attributes, errors);
    let is_skipped = options.flag("skip", errors).is_some();
    let key = match &member {
        Member::Named(ident) if !is_skipped => {
            key(&mut options, errors).unwrap_or_else(|| (style.rename)(&names::verbatim(ident)))
        }
        _ => String::new(),
    };
    let standard = quote_spanned!(written.span()=> ::core::default::Default::default());
    let may_be_missing = is_skipped || matches!(member, Member::Named(_));
    let default = match may_be_missing
        .then(|| options.flag_or_expr("default", errors))
        .flatten()
        .map(|value| value.map(ungrouped))
    {
        Some(Some(Expr::Lit(ExprLit { lit: Lit::Str(text), .. }))) => {
            Some(quote_spanned!(text.span()=> ::core::convert::From::from(#text)))
        }
        Some(Some(value)) => Some(value.into_token_stream()),
        Some(None) => Some(standard),
        None => is_skipped.then_some(standard),
    };
    options.finish(errors);
    Field { member, ty: style.context.detach(&written), written, key, default, is_skipped }
}

fn key(options: &mut Options, errors: &mut Errors) -> Option<String> {
    let name = options.string("name", errors)?;
    if name.value().parse::<i64>().is_ok_and(|index| index.to_string() == name.value()) {
        errors.at(name, "PHP reads this key as an int: use a tuple struct, or a map with integer keys");
        return None;
    }
    Some(name.value())
}
