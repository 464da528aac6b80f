//! `#[php_enum]`.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Ident, ItemEnum, LitStr, Variant};

use super::declaration::Declaration;
use crate::syntax::default::constant_fn;
use crate::syntax::diagnostics::Errors;
use crate::syntax::options::Options;
use crate::syntax::{attributes, names, output};

struct Enum {
    declaration: Declaration,
    backing: Backing,
    cases: Vec<Case>,
}

#[derive(Clone, Copy, PartialEq)]
enum Backing {
    None,
    Int,
    String,
}

struct Case {
    ident: Ident,
    name: String,
    value: Option<LitStr>,
    cfgs: TokenStream,
    doc: TokenStream,
    attributes: TokenStream,
}

pub fn transform(options: Options, item: &mut ItemEnum, errors: &mut Errors) -> TokenStream {
    parse(options, item, errors).map(|parsed| parsed.expand()).unwrap_or_default()
}

fn parse(mut options: Options, item: &mut ItemEnum, errors: &mut Errors) -> Option<Enum> {
    let declaration = Declaration::parse(&mut options, &item.ident, &item.attrs, errors);
    let asked = [("pure", Backing::None), ("int", Backing::Int), ("string", Backing::String)]
        .map(|(key, backing)| options.flag(key, errors).map(|token| (token, backing)));
    options.finish(errors);
    let mut asked = asked.into_iter().flatten();
    let first = asked.next();
    if let (Some((first, _)), Some((second, _))) = (&first, asked.next()) {
        errors.at(&second, format!("`{second}` contradicts `{first}`: keep one of them"));
    }

    let class = item.ident.to_token_stream();
    let cases: Vec<Case> =
        item.variants.iter_mut().map(|variant| Case::parse(variant, &class, errors)).collect();
    let backing = match first {
        Some((_, backing)) => backing,
        None if cases.iter().any(|case| case.value.is_some()) => Backing::String,
        None if item.variants.iter().any(|variant| variant.discriminant.is_some()) => Backing::Int,
        None => Backing::None,
    };
    check(&cases, backing, errors);

    let errors_before = errors.count();
    for variant in item.variants.iter().filter(|variant| !variant.fields.is_empty()) {
        errors.at(&variant.fields, "a case of a PHP enum holds no data: remove this, or use a class");
    }
    if !item.generics.params.is_empty() {
        errors.at(&item.generics, "a PHP enum cannot be generic: remove these parameters");
    }
    (errors.count() == errors_before).then_some(Enum { declaration, backing, cases })
}

fn check(cases: &[Case], backing: Backing, errors: &mut Errors) {
    let unconditional = || cases.iter().filter(|case| case.cfgs.is_empty());
    names::ensure_distinct(
        unconditional().map(|case| (case.name.as_str(), &case.ident)),
        str::to_owned,
        errors,
    );
    if backing == Backing::String {
        let mut seen = HashSet::new();
        for case in unconditional().filter(|case| !seen.insert(case.text())) {
            errors.at(&case.ident, format!("two cases have the value {:?}: change one", case.text()));
        }
    } else {
        for value in cases.iter().filter_map(|case| case.value.as_ref()) {
            errors.at(value, "only a `string` enum takes this: remove it, or change the enum's option");
        }
    }
}

impl Case {
    fn parse(variant: &mut Variant, class: &TokenStream, errors: &mut Errors) -> Self {
        let mut options = Options::take_or_none("php", &mut variant.attrs, errors);
        let name = names::member(&mut options, names::verbatim(&variant.ident), errors);
        let value = options.string("value", errors);
        let attributes = attributes::parse(&mut options, Some(class), errors);
        options.finish(errors);
        if name.eq_ignore_ascii_case("class") {
            errors.at(
                &variant.ident,
                "PHP reserves the name `class`: choose another with `#[php(name = \"…\")]`",
            );
        }
        let (cfgs, doc) = (output::cfgs(&variant.attrs), output::doc(&variant.attrs));
        Self { ident: variant.ident.clone(), name, value, cfgs, doc, attributes }
    }

    /// Its value in a `string` enum.
    fn text(&self) -> String {
        self.value.as_ref().map_or_else(|| self.name.clone(), LitStr::value)
    }
}

impl Enum {
    fn expand(&self) -> TokenStream {
        let ident = &self.declaration.ident;
        let cases = self.cases.iter().map(|case| self.case_def(case));
        let declaration =
            self.declaration.expand(quote!(cases: ::core::option::Option::Some(&[#(#cases),*]),));
        let registrar = output::register("Enums", quote!(::howdah::__private::EnumsDef::NEW));
        let (traits, php_enum) = (self.declaration.require_traits(), self.php_enum_impl());
        quote! {
            #[allow(deprecated)]
            const _: () = {
                #declaration
                #registrar
                #traits
                #php_enum
                ::howdah::__private::convert_enum!(#ident);
            };
        }
    }

    fn case_def(&self, case: &Case) -> TokenStream {
        let (class, Case { ident, cfgs, doc, attributes, .. }) = (&self.declaration.ident, case);
        let value = match self.backing {
            Backing::None => None,
            Backing::Int => Some(quote!(#class::#ident as ::core::primitive::i128)),
            Backing::String => Some(case.text().into_token_stream()),
        };
        let value = output::option(value.map(|value| constant_fn(&value, ident.span())));
        quote! {
            #cfgs
            ::howdah::__private::CaseDef {
                name: __HOWDAH_NAMES[__HowdahIndex::#ident as ::core::primitive::usize].literal(),
                doc: #doc,
                value: #value,
                attributes: &[#attributes],
            }
        }
    }

    /// A second enum numbers the cases that `#[cfg]` leaves.
    fn php_enum_impl(&self) -> TokenStream {
        let ident = &self.declaration.ident;
        let cfgs: Vec<_> = self.cases.iter().map(|case| &case.cfgs).collect();
        let variants: Vec<_> = self.cases.iter().map(|case| &case.ident).collect();
        let names = self.cases.iter().map(|case| &case.name);
        // With the header of a string, the stride is a power of two.
        let longest = names.clone().map(String::len).max().unwrap_or(0);
        let room = (longest + 32).next_power_of_two() - 24;
        let usize = quote!(::core::primitive::usize);
        quote! {
            #[allow(non_camel_case_types, clippy::all)]
            enum __HowdahIndex {
                #(#cfgs #variants,)*
                __HowdahCount,
            }

            static __HOWDAH_NAMES: [::howdah::__private::LiteralStorage<#room>; __HowdahIndex::__HowdahCount as #usize] =
                [#(#cfgs ::howdah::__private::LiteralStorage::new(#names)),*];

            unsafe impl ::howdah::__private::PhpEnum for #ident {
                const COUNT: #usize = __HowdahIndex::__HowdahCount as #usize;
                const NAME_STRIDE: #usize = ::core::mem::size_of::<::howdah::__private::LiteralStorage<#room>>();

                #[inline(always)]
                fn cell() -> &'static ::howdah::__private::ClassCell {
                    &__HOWDAH_CELL
                }

                #[inline(always)]
                fn name_at(__howdah_index: #usize) -> ::howdah::__private::Literal {
                    __HOWDAH_NAMES[__howdah_index].literal()
                }

                #[inline(always)]
                fn index(&self) -> #usize {
                    match *self {
                        #(#cfgs Self::#variants { .. } => __HowdahIndex::#variants as #usize,)*
                    }
                }

                #[inline(always)]
                fn from_index(__howdah_index: #usize) -> ::core::option::Option<Self> {
                    match () {
                        #(#cfgs () if __howdah_index == __HowdahIndex::#variants as #usize => {
                            ::core::option::Option::Some(Self::#variants {})
                        })*
                        () => ::core::option::Option::None,
                    }
                }
            }
        }
    }
}
