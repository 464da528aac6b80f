//! `#[php_function]`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ItemFn;

use crate::syntax::declaration::Declaration;
use crate::syntax::diagnostics::Errors;
use crate::syntax::handler::{Function, Role, Target};
use crate::syntax::options::Options;
use crate::syntax::signature::Signature;
use crate::syntax::{names, output};

pub fn transform(options: Options, item: &mut ItemFn, errors: &mut Errors) -> TokenStream {
    parse(options, item, errors)
        .map(|function| output::register("Function", function.expand()))
        .unwrap_or_default()
}

fn parse(mut options: Options, item: &mut ItemFn, errors: &mut Errors) -> Option<Function> {
    let name = names::qualified(&mut options, &item.sig.ident, errors);
    let declaration = Declaration::parse(&mut options, &item.attrs, None, errors);
    options.finish(errors);
    Options::take("", &mut item.attrs, errors);
    Some(Function {
        signature: Signature::parse(&mut item.sig, None, errors)?.declared(declaration),
        target: Some(Target { path: item.sig.ident.to_token_stream(), symbol: format!("zif_{name}") }),
        name,
        doc: output::doc(&item.attrs),
        flags: quote!(0),
        role: Role::Function,
    })
}
