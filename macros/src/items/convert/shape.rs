//! What a derived type looks like to PHP, and the code that both directions need for it.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Generics, Ident, Member, parse_quote};

/// A struct, which has one case, or an enum.
pub struct Data {
    pub ident: Ident,
    pub generics: Generics,
    pub cases: Vec<Case>,
    pub is_enum: bool,
    pub is_traced: bool,
}

/// A struct or one variant.
pub struct Case {
    /// `Self` or `Self::Variant`.
    pub path: TokenStream,
    /// Its position among the variants.
    pub index: usize,
    pub form: Form,
    pub fields: Vec<Field>,
}

/// What PHP value a case is.
pub enum Form {
    /// An array with string keys.
    Record { denies_unknown: bool },
    /// A list.
    Tuple,
    /// The value of its one field.
    Newtype,
    /// One value, given as a `Unit`.
    Unit(TokenStream),
}

pub struct Field {
    pub member: Member,
    /// The type as it is written.
    pub written: syn::Type,
    /// The type with its lifetimes left to inference.
    pub ty: TokenStream,
    /// The key in a record.
    pub key: String,
    /// What stands in when the key is missing or the field is skipped.
    pub default: Option<TokenStream>,
    pub is_skipped: bool,
}

/// Which trait is being derived.
#[derive(Clone, Copy)]
pub enum Direction {
    From,
    Into,
}

impl Data {
    /// The keys of each record, and the values of the unit variants.
    pub fn constants(&self) -> TokenStream {
        let records = self.cases.iter().filter(|case| matches!(case.form, Form::Record { .. })).map(|case| {
            let (name, count, keys) = (case.keys(), case.shown().count(), case.shown().map(|field| &field.key));
            quote! {
                const #name: [::howdah::__private::Field; #count] =
                    [#(unsafe { ::howdah::__private::Field::new(#keys, ::howdah::__private::literal!(#keys)) }),*];
            }
        });
        let units = self.cases.iter().filter_map(|case| {
            if let Form::Unit(unit) = &case.form { Some((case.unit(), unit)) } else { None }
        });
        let (names, units): (Vec<_>, Vec<_>) = units.unzip();
        quote! {
            #(#records)*
            #(const #names: ::howdah::__private::Unit = #units;)*
            #[allow(dead_code)]
            const __HOWDAH_UNITS: &[::howdah::__private::Unit] = &[#(#names),*];
        }
    }

    /// A constant array of the type of each case.
    pub fn case_types(&self, direction: Direction) -> TokenStream {
        let types = self.cases.iter().map(|case| case.ty(direction));
        quote!(const { &[#(#types),*] })
    }

    /// A small struct is worth inlining into its handler, which then needs no scope and no copy of it.
    pub fn inlining(&self) -> TokenStream {
        if !self.is_enum && self.cases.iter().all(|case| case.fields.len() <= 6) {
            quote!(#[cfg_attr(not(debug_assertions), inline(always))])
        } else {
            quote!(#[inline])
        }
    }

    /// The value of `TYPE`.
    pub fn ty(&self, direction: Direction) -> TokenStream {
        let types = self.case_types(direction);
        let ty =
            if self.is_enum { quote!(::howdah::__private::Type::union(#types)) } else { quote!(#types[0]) };
        quote!(#ty.with_origin(::core::any::type_name::<Self>))
    }

    /// The generics of an impl, which has `lifetimes` too and `bound` on each type parameter that PHP sees.
    pub fn generics_with(&self, lifetimes: &[syn::Lifetime], bound: TokenStream) -> Generics {
        let mut generics = self.generics.clone();
        for param in self.generics.type_params().map(|param| &param.ident) {
            let shown = self.cases.iter().flat_map(Case::shown);
            if shown.map(|field| field.ty.clone()).any(|ty| mentions(ty, param)) {
                generics.make_where_clause().predicates.push(parse_quote!(#param: #bound));
            }
        }
        lifetimes.iter().for_each(|lifetime| generics.params.insert(0, parse_quote!(#lifetime)));
        generics
    }
}

fn mentions(tokens: TokenStream, name: &Ident) -> bool {
    tokens.into_iter().any(|tree| match tree {
        proc_macro2::TokenTree::Ident(ident) => ident == *name,
        proc_macro2::TokenTree::Group(group) => mentions(group.stream(), name),
        _ => false,
    })
}

impl Case {
    /// The fields that PHP sees.
    pub fn shown(&self) -> impl Iterator<Item = &Field> + Clone {
        self.fields.iter().filter(|field| !field.is_skipped)
    }

    /// The name of the constant with the keys of a record.
    pub fn keys(&self) -> Ident {
        format_ident!("__HOWDAH_KEYS_{}", self.index)
    }

    /// The name of the constant with the value of a unit variant.
    pub fn unit(&self) -> Ident {
        format_ident!("__HOWDAH_UNIT_{}", self.index)
    }

    /// A pattern that binds each field that PHP sees to its [`Field::local`].
    pub fn pattern(&self) -> TokenStream {
        let (path, bindings) = (&self.path, self.shown().map(|field| (&field.member, field.local())));
        let bindings = bindings.map(|(member, local)| quote!(#member: #local));
        quote!(#path { #(#bindings,)* .. })
    }

    /// Its type.
    pub fn ty(&self, direction: Direction) -> TokenStream {
        let types = self.shown().map(|field| field.item(direction, "TYPE"));
        match &self.form {
            Form::Record { .. } => {
                let keys = self.shown().map(|field| &field.key);
                let optional = self.shown().map(|field| match (direction, &field.default) {
                    (Direction::Into, _) => quote!(false),
                    (Direction::From, Some(_)) => quote!(true),
                    (Direction::From, None) => field.item(direction, "OPTIONAL"),
                });
                quote!(::howdah::__private::Type::shape(const {
                    &[#(::howdah::__private::ShapeField { key: #keys, ty: || #types, optional: #optional }),*]
                }))
            }
            Form::Tuple => quote!(::howdah::__private::Type::tuple(&[#(|| #types),*])),
            Form::Newtype => quote!(#(#types)*),
            Form::Unit(_) => {
                let unit = self.unit();
                quote!(#unit.ty())
            }
        }
    }
}

impl Field {
    /// The variable that a pattern binds it to.
    pub fn local(&self) -> Ident {
        let name = self.member.to_token_stream().to_string().replace("r#", "");
        format_ident!("__howdah_field_{name}", span = proc_macro2::Span::mixed_site())
    }

    /// An item of its type's impl. A missing impl is blamed on the type.
    pub fn item(&self, direction: Direction, name: &str) -> TokenStream {
        let (ty, span) = (&self.ty, self.written.span());
        let name = Ident::new(name, span);
        match direction {
            Direction::From => quote_spanned!(span=> <#ty as ::howdah::__private::FromPhp<'_, '_>>::#name),
            Direction::Into => quote_spanned!(span=> <#ty as ::howdah::__private::IntoPhp<'_>>::#name),
        }
    }
}
