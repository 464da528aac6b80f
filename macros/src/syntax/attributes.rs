//! The `attributes` option: PHP attributes to apply.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Expr;

use super::default::DefaultValue;
use super::diagnostics::Errors;
use super::names;
use super::options::{Options, ungrouped};
use super::output::{ClassName, option};

/// Takes the option, and gives its `AttributeDef`s with commas between.
pub fn parse(options: &mut Options, self_type: Option<&TokenStream>, errors: &mut Errors) -> TokenStream {
    let attributes = options.list("attributes", errors);
    let attributes = attributes.into_iter().filter_map(|attribute| one(attribute, self_type, errors));
    quote!(#(#attributes),*)
}

/// `Class` or `Class(value, name = value)`, where the class may be a name in quotes.
fn one(attribute: Expr, self_type: Option<&TokenStream>, errors: &mut Errors) -> Option<TokenStream> {
    let (class, arguments) = match attribute {
        Expr::Call(call) => (*call.func, call.args.into_iter().collect()),
        class => (class, Vec::new()),
    };
    let class = ClassName::parse(class, errors)?.class();
    let mut seen: Vec<String> = Vec::new();
    let arguments = arguments.into_iter().map(|argument| {
        let (name, value) = match ungrouped(argument) {
            Expr::Assign(named) => (argument_name(&named.left, &mut seen, errors), *named.right),
            positional => {
                if !seen.is_empty() {
                    errors
                        .at(&positional, "a positional argument cannot follow a named one: move it earlier");
                }
                (None, positional)
            }
        };
        let (name, value) = (option(name), DefaultValue::new(value, self_type).constant());
        quote!((#name, #value))
    });
    Some(quote!(::howdah::__private::AttributeDef { class: #class, arguments: &[#(#arguments),*] }))
}

/// A name is spelled as PHP sees it, since the class may be written in PHP.
fn argument_name(name: &Expr, seen: &mut Vec<String>, errors: &mut Errors) -> Option<TokenStream> {
    let Some(ident) = (if let Expr::Path(path) = name { path.path.get_ident() } else { None }) else {
        errors.at(name, "expected a parameter's name, as in `name = value`");
        return None;
    };
    let text = names::verbatim(ident);
    if seen.contains(&text) {
        errors.at(ident, format!("`{text}` is given twice: remove one"));
    }
    seen.push(text.clone());
    Some(text.into_token_stream())
}
