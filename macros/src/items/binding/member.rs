//! A method, constructor, property or constant that `#[php_extern]` binds.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, FnArg, Ident};

use crate::syntax::diagnostics::Errors;
use crate::syntax::names;
use crate::syntax::options::Options;
use crate::syntax::outgoing::Outgoing;

enum Member {
    Method,
    Constructor,
    Property,
    Constant,
}

/// Strips Howdah's attributes from a member, and gives its signature and its body.
pub fn expand(
    attributes: &mut Vec<Attribute>,
    signature: &mut syn::Signature,
    errors: &mut Errors,
) -> (Outgoing, TokenStream) {
    let call = parse_signature(signature, errors);
    let (member, name) = parse(attributes, &call, errors);
    let (selector, arguments) = (quote!(::howdah::__private::selector!(#name)), call.arguments());
    let access = match (&member, &call.passed()[..]) {
        (Member::Method, _) => quote!(send(#selector, #arguments)),
        (Member::Constructor, _) => {
            quote!(create(#arguments).and_then(|object| ::howdah::__private::Value::from(object).into_rust()))
        }
        (Member::Property, [(value, _), ..]) => quote!(set(#selector, #value)),
        (Member::Property, []) => quote!(get(#selector)),
        (Member::Constant, _) => quote!(constant(#selector)),
    };
    let body = match (signature.receiver(), call.receiver()) {
        (None, _) => with_token(
            &call,
            errors,
            |php| quote!(<Self as ::howdah::__private::Named>::CLASS.load(#php).and_then(|class| class.#access)),
        ),
        (Some(_), Some(receiver)) if matches!(member, Member::Method | Member::Property) => {
            call.reply(quote!(#receiver.#access))
        }
        (Some(receiver), Some(_)) => {
            errors.at(receiver, "this belongs to the class: replace the receiver with `php: Php<'r>`");
            unfinished()
        }
        (Some(receiver), None) => {
            errors
                .at(receiver, "take `&self`, and give the result its lifetime or that of a `Php` parameter");
            unfinished()
        }
    };
    (call, body)
}

fn parse(attributes: &mut Vec<Attribute>, call: &Outgoing, errors: &mut Errors) -> (Member, String) {
    let has = |name: &str| attributes.iter().any(|attribute| attribute.path().is_ident(name));
    let (rust_name, passed) = (names::verbatim(&call.signature.ident), call.passed());
    let (attribute, mut member, usual, most) = if has("php_prop") {
        let name = rust_name.strip_prefix("set_").filter(|_| !passed.is_empty()).unwrap_or(&rust_name);
        ("php_prop", Member::Property, names::camel_case(name), 1)
    } else if has("php_const") {
        ("php_const", Member::Constant, rust_name.to_uppercase(), 0)
    } else {
        ("php_method", Member::Method, names::camel_case(&rust_name), usize::MAX)
    };
    let mut options = Options::take_or_none(attribute, attributes, errors);
    let name = if matches!(member, Member::Method) && options.flag("ctor", errors).is_some() {
        member = Member::Constructor;
        usual
    } else {
        names::member(&mut options, usual, errors)
    };
    options.finish(errors);
    if let Some((extra, _)) = passed.get(most) {
        errors.at(extra, "only the setter of a property takes a value, and only one: remove this parameter");
    }
    (member, name)
}

/// Checks a signature, and strips Howdah's attributes from its parameters.
pub fn parse_signature(signature: &mut syn::Signature, errors: &mut Errors) -> Outgoing {
    if let Some(token) = &signature.asyncness {
        errors.at(token, "a call into PHP is not `async`: remove this");
    }
    for input in &mut signature.inputs {
        if let FnArg::Typed(param) = input
            && Options::take("php", &mut param.attrs, errors).is_some()
        {
            errors.at(&param.pat, "a binding passes each argument by position: remove `#[php(…)]`");
        }
    }
    Outgoing::new(signature)
}

/// The body of a function with no receiver. `outcome` makes the call from the token.
pub fn with_token(
    call: &Outgoing,
    errors: &mut Errors,
    outcome: impl FnOnce(&Ident) -> TokenStream,
) -> TokenStream {
    let Some(php) = call.token() else {
        errors.at(
            &call.signature.ident,
            "calling PHP needs the request's token: add the parameter `php: Php<'_>`",
        );
        return unfinished();
    };
    call.reply(outcome(php))
}

/// Stands for a body whose mistake has been reported.
fn unfinished() -> TokenStream {
    quote!(::howdah::__private::never())
}
