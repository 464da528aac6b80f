//! What classes and enums have in common: a name, interfaces and attributes.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, Ident};

use crate::syntax::diagnostics::Errors;
use crate::syntax::options::Options;
use crate::syntax::output::{self, ClassName};
use crate::syntax::{attributes, names};

/// The head of a class or an enum.
pub struct Declaration {
    /// The Rust name.
    pub ident: Ident,
    /// What `implements` lists.
    pub interfaces: Vec<ClassName>,
    name: String,
    doc: TokenStream,
    attributes: TokenStream,
}

impl Declaration {
    /// Takes its options.
    pub fn parse(options: &mut Options, ident: &Ident, docs: &[Attribute], errors: &mut Errors) -> Self {
        let name = names::class(options, ident, errors);
        let interfaces = options.list("implements", errors);
        let interfaces = interfaces.into_iter().filter_map(|expr| ClassName::parse(expr, errors)).collect();
        let attributes = attributes::parse(options, Some(&ident.to_token_stream()), errors);
        Self { ident: ident.clone(), interfaces, name, doc: output::doc(docs), attributes }
    }

    /// `__HOWDAH_CELL`, the impl of `Named`, and the `ClassDef` with these further `fields`.
    pub fn expand(&self, fields: TokenStream) -> TokenStream {
        let Self { ident, name, doc, attributes, .. } = self;
        let interfaces = self.interfaces.iter().map(ClassName::interface);
        let def = output::register(
            "Class",
            quote! {
                ::howdah::__private::ClassDef {
                    doc: #doc,
                    interfaces: &[#(#interfaces),*],
                    attributes: &[#attributes],
                    #fields
                    ..::howdah::__private::ClassDef::new(<#ident as ::howdah::__private::Named>::CLASS, &__HOWDAH_CELL)
                }
            },
        );
        quote! {
            static __HOWDAH_CELL: ::howdah::__private::ClassCell = ::howdah::__private::ClassCell::new();
            #def

            impl ::howdah::__private::Named for #ident {
                const CLASS: ::howdah::__private::ClassRef =
                    unsafe { ::howdah::__private::ClassRef::internal(#name, || __HOWDAH_CELL.entry()) };
            }
        }
    }

    /// Fails the build unless the type has the trait of each interface.
    pub fn require_traits(&self) -> TokenStream {
        let checks = self.interfaces.iter().filter_map(ClassName::item).map(|path| {
            let mut class = self.ident.clone();
            class.set_span(class.span().located_at(path.span()));
            quote_spanned! {path.span()=>
                const _: () = {
                    const fn implements<__HowdahClass: #path>() {}
                    implements::<#class>()
                };
            }
        });
        checks.collect()
    }
}
