//! `#[php_module]`.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::{Expr, ExprLit, ItemStruct, Lit, parse_quote};

use crate::syntax::diagnostics::Errors;
use crate::syntax::options::Options;
use crate::syntax::output;

pub fn transform(mut options: Options, item: &mut ItemStruct, errors: &mut Errors) -> TokenStream {
    let name = text_or_cargo(&mut options, "name", "CARGO_CRATE_NAME", errors);
    let version = text_or_cargo(&mut options, "version", "CARGO_PKG_VERSION", errors);
    let [requires, optional, conflicts] =
        ["requires", "optional", "conflicts"].map(|key| modules(&mut options, key, errors));
    options.finish(errors);
    if !item.fields.is_empty() || !item.generics.params.is_empty() {
        errors.at(&item.ident, format!("the module is never constructed: write `struct {};`", item.ident));
    }
    item.attrs.push(parse_quote!(#[allow(dead_code)]));

    let item = output::register("Module", quote!(__HOWDAH_MODULE));
    quote! {
        const _: () = {
            const __HOWDAH_MODULE: ::howdah::__private::ModuleDef = ::howdah::__private::ModuleDef {
                name: #name,
                version: #version,
                dependencies: ::howdah::__private::Dependencies {
                    requires: &[#(#requires),*],
                    optional: &[#(#optional),*],
                    conflicts: &[#(#conflicts),*],
                },
            };

            #item

            #[unsafe(no_mangle)]
            extern "C" fn get_module() -> *mut ::howdah::__private::zend_module_entry {
                ::howdah::__private::module_entry(&__HOWDAH_MODULE)
            }

            ::howdah::__private::tooling::items!("__howdah_module");
        };
    }
}

/// A constant `&CStr`: the option `key`, or else what Cargo puts in `variable`.
pub fn text_or_cargo(
    options: &mut Options,
    key: &'static str,
    variable: &str,
    errors: &mut Errors,
) -> TokenStream {
    let text = options.string(key, errors).map_or(quote!(::core::env!(#variable)), |text| quote!(#text));
    quote!(::howdah::__private::c_str(::core::concat!(#text, "\0")))
}

/// The names of modules that an option lists.
fn modules(options: &mut Options, key: &'static str, errors: &mut Errors) -> Vec<Literal> {
    let names = options.list(key, errors).into_iter().filter_map(|name| match name {
        Expr::Lit(ExprLit { lit: Lit::Str(name), .. })
            if !name.value().is_empty() && !name.value().contains('\0') =>
        {
            Some(output::c_string(&name.value()))
        }
        other => {
            errors.at(other, format!("expected a module's name in quotes: write `{key} = \"json\"`"));
            None
        }
    });
    names.collect()
}
