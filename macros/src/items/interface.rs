//! `#[php_interface]`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{ItemTrait, TraitItem};

use super::constant::Constant;
use super::members::Members;
use super::method::{Method, Owner};
use crate::syntax::diagnostics::Errors;
use crate::syntax::options::Options;
use crate::syntax::output::{self, ClassName};
use crate::syntax::{attributes, names};

struct Interface {
    name: String,
    parents: Vec<ClassName>,
    attributes: TokenStream,
    members: Members,
}

pub fn transform(mut options: Options, item: &mut ItemTrait, errors: &mut Errors) -> TokenStream {
    let twin = super::proxy::parse_option(&mut options, errors);
    let interface = parse(options, item, errors);
    let mut output = expand(&interface, item);
    output.extend(super::proxy::for_interface(item, &interface.members.methods, &interface.parents, twin));
    output
}

fn parse(mut options: Options, item: &mut ItemTrait, errors: &mut Errors) -> Interface {
    let name = names::class(&mut options, &item.ident, errors);
    let parents = options
        .list("extends", errors)
        .into_iter()
        .filter_map(|expr| ClassName::parse(expr, errors))
        .collect();
    let attributes = attributes::parse(&mut options, None, errors);
    options.finish(errors);
    if !item.generics.params.is_empty() {
        errors.at(&item.generics, "a PHP interface cannot be generic: remove these parameters");
    }

    let owner = Owner { ty: quote!(__HowdahSelf), implementation: None };
    let mut members = Members::default();
    for member in &mut item.items {
        match member {
            TraitItem::Fn(method) => {
                if let Some(body) = &method.default {
                    errors.at(body, "a method of a PHP interface has no body: move this to each `impl`");
                }
                members.methods.extend(Method::parse(&owner, &mut method.attrs, &mut method.sig, errors));
            }
            TraitItem::Const(constant) => {
                let (ident, ty) = (&constant.ident, &constant.ty);
                let value =
                    constant.default.as_ref().map(|(_, value)| quote!({ const VALUE: #ty = #value; VALUE }));
                if value.is_none() {
                    errors.at(ident, "a constant of a PHP interface needs its value here: add `= …`");
                }
                let parts = (ident, ty, &mut constant.attrs);
                members.constants.push(Constant::parse_member(
                    parts,
                    value.unwrap_or(quote!(())),
                    true,
                    errors,
                ));
            }
            other => errors.at(other, "a PHP interface has only methods and constants: remove this"),
        }
    }
    members.check(errors);
    if !item.generics.params.is_empty() {
        members = Members::default();
    }
    Interface { name, parents, attributes, members }
}

/// A trait is not a type, so its `ClassRef` is a constant of the same name, which `use` imports along with it.
fn expand(Interface { name, parents, attributes, members }: &Interface, item: &ItemTrait) -> TokenStream {
    let (ident, visibility, doc) = (&item.ident, &item.vis, output::doc(&item.attrs));
    let parents = parents.iter().map(ClassName::interface);
    let def = output::register(
        "Class",
        quote! {
            ::howdah::__private::ClassDef {
                doc: #doc,
                flags: ::howdah::__private::flags::INTERFACE,
                interfaces: &[#(#parents),*],
                attributes: &[#attributes],
                ..::howdah::__private::ClassDef::new(#ident, &__HOWDAH_CELL)
            }
        },
    );
    let members = members.expand(ident.to_token_stream());
    quote! {
        #[doc(hidden)]
        #[allow(non_upper_case_globals)]
        #visibility const #ident: ::howdah::__private::ClassRef = {
            static __HOWDAH_CELL: ::howdah::__private::ClassCell = ::howdah::__private::ClassCell::new();

            ::howdah::__private::interface_self!(__HowdahSelf, #ident);
            #def
            #members
            unsafe { ::howdah::__private::ClassRef::internal(#name, || __HOWDAH_CELL.entry()) }
        };
    }
}
