//! `traits(…)` of `#[php_class]`: the Rust traits that become PHP behaviour.

pub mod accessor;
mod entry;
mod methods;
mod operators;

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Ident, ItemStruct, Type};

use self::entry::Entry;
use self::operators::Operators;
use crate::syntax::diagnostics::Errors;
use crate::syntax::names;
use crate::syntax::options::Options;
use crate::syntax::output::ClassName;

/// The traits that take no type, and the method of the runtime's description that each calls, if any.
const PLAIN: [(&str, Option<&str>); 11] = [
    ("Clone", Some("cloned")),
    ("Default", Some("defaulted")),
    ("Display", None),
    ("Debug", None),
    ("ArrayAccess", Some("indexed")),
    ("Countable", Some("counted")),
    ("IteratorAggregate", Some("iterated")),
    ("Contents", Some("shown")),
    ("Serialize", Some("serialized")),
    ("Deserialize", None),
    ("JsonSerializable", None),
];

const GENERIC: [&str; 7] = ["PartialEq", "PartialOrd", "From", "TryFrom", "Into", "TryInto", "IntoIterator"];

/// What a class lists.
#[derive(Default)]
pub struct Behaviours {
    /// The calls that build the runtime's description.
    calls: Vec<TokenStream>,
    /// The `#[php_impl]` block with the methods that the traits bring.
    methods: TokenStream,
    /// The interfaces that the traits bring.
    pub interfaces: Vec<ClassName>,
}

impl Behaviours {
    /// Takes the `traits` option of `item`, whose fields still have their attributes.
    pub fn parse(options: &mut Options, item: &ItemStruct, errors: &mut Errors) -> Self {
        let class = &item.ident;
        let lists = options.groups("traits", errors);
        let entries: Vec<Entry> =
            lists.into_iter().flat_map(|list| Entry::parse_all(list, class, errors)).collect();
        check_company(&entries, errors);

        let (mut behaviours, mut operators, mut methods) =
            (Self::default(), Operators::default(), Vec::new());
        for entry in &entries {
            let count = errors.count();
            if !operators.add(entry, errors) {
                behaviours.calls.extend(call(entry, item, errors));
            }
            if count == errors.count() {
                let (interface, brought) = methods::brought_by(entry);
                behaviours.interfaces.extend(interface.map(|name| ClassName::Quoted(name.to_owned())));
                methods.extend(brought);
            }
        }
        behaviours.calls.extend(operators.calls(class, errors));
        behaviours.methods = (!methods.is_empty())
            .then(|| quote!(#[::howdah::__private::php_impl] impl #class { #(#methods)* }))
            .into_token_stream();
        // An associated constant is evaluated only where it is used, and `cargo check` should see its assertions.
        let is_checked = !behaviours.calls.is_empty();
        behaviours.methods.extend(is_checked.then(|| quote!(const _: ::howdah::__private::Behaviours = <#class as ::howdah::__private::PhpClass>::BEHAVIOURS;)));
        let serde =
            entries.iter().find(|entry| entry.name == "Serialize" || entry.name == "JsonSerializable");
        behaviours.methods.extend(
            serde.map(|entry| quote_spanned!(entry.name.span()=> ::howdah::__private::require_serde!();)),
        );
        behaviours
    }

    /// The item that goes into `impl PhpClass`.
    pub fn constant(&self) -> TokenStream {
        let calls = &self.calls;
        quote! {
            #[allow(clippy::redundant_closure, clippy::clone_on_copy, clippy::explicit_auto_deref, clippy::borrow_deref_ref)]
            const BEHAVIOURS: ::howdah::__private::Behaviours = ::howdah::__private::Behaviours::NONE #(#calls)*;
        }
    }

    /// The methods that the traits bring.
    pub fn items(&self) -> &TokenStream {
        &self.methods
    }
}

/// The call for a trait that has no operands.
fn call(entry: &Entry, item: &ItemStruct, errors: &mut Errors) -> Option<TokenStream> {
    let (name, span) = (entry.name.to_string(), entry.name.span());
    let plain = PLAIN.iter().find(|(own, _)| *own == name);
    if plain.is_none() && !GENERIC.contains(&name.as_str()) {
        errors.at(&entry.name, unknown(&name));
        return None;
    }
    if let Some(subject) = &entry.subject {
        errors
            .at(subject, format!("only an operator can have another type on its left: write just `{name}`"));
    }
    match (name.as_str(), &entry.argument) {
        ("Into" | "TryInto", target) => {
            let target = target.to_token_stream().to_string();
            if !["i64", "f64", "bool"].contains(&target.as_str()) {
                errors.at(
                    entry,
                    format!(
                        "write `{name}<i64>`, `{name}<f64>` or `{name}<bool>`; for a string, list `Display`"
                    ),
                );
                return None;
            }
            let method = format_ident!("cast_to_{target}", span = span);
            Some(quote_spanned!(span=> .#method::<Self>()))
        }
        ("IntoIterator", None) => Some(quote_spanned!(span=> .iterated_as_list::<Self>())),
        ("IntoIterator", Some(Type::Tuple(pair))) if pair.elems.len() == 2 => {
            let types = pair.elems.iter();
            Some(quote_spanned!(span=> .iterated_as_map::<Self, #(#types),*>()))
        }
        ("IntoIterator", Some(other)) => {
            errors.at(other, "write `IntoIterator<Item = (Key, Value)>` for keys, or just `IntoIterator`");
            None
        }
        (_, Some(argument)) => {
            errors.at(argument, format!("`{name}` takes no type: write just `{name}`"));
            None
        }
        ("Debug", None) => {
            let is_property = |field: &&syn::Field| {
                field.attrs.iter().any(|attribute| {
                    attribute.path().segments.last().is_some_and(|last| last.ident == "php_prop")
                })
            };
            let properties = item
                .fields
                .iter()
                .filter(is_property)
                .filter_map(|field| field.ident.as_ref())
                .map(names::verbatim);
            Some(quote_spanned!(span=> .debugged::<Self>(&[#(#properties),*])))
        }
        (_, None) => {
            let method = Ident::new(plain?.1?, span);
            Some(quote_spanned!(span=> .#method::<Self>()))
        }
    }
}

fn unknown(name: &str) -> String {
    let known = || PLAIN.iter().map(|(name, _)| *name).chain(GENERIC).chain(operators::names());
    let near = known().find(|known| {
        strsim::damerau_levenshtein(&name.to_lowercase(), &known.to_lowercase()) <= name.len() / 4
    });
    let advice = match (name, near) {
        ("Eq" | "Ord", _) => format!("list `Partial{name}`"),
        ("Copy", _) => "list `Clone`".to_owned(),
        ("ToString" | "Stringable", _) => "list `Display`".to_owned(),
        ("Iterator", _) => "list `IntoIterator` or `IteratorAggregate`".to_owned(),
        ("Index" | "IndexMut", _) => "implement and list `ArrayAccess`".to_owned(),
        _ if name.ends_with("Assign") => {
            format!("list `{}`, which compound assignment uses", name.trim_end_matches("Assign"))
        }
        (_, Some(near)) => format!("did you mean `{near}`?"),
        (_, None) => format!("those are `{}`", known().collect::<Vec<_>>().join("`, `")),
    };
    format!("`{name}` is not a trait that PHP has a use for: {advice}")
}

/// Reports entries that repeat, exclude or need each other.
fn check_company(entries: &[Entry], errors: &mut Errors) {
    let find = |name: &str| entries.iter().find(|entry| entry.name == name);
    let spelling = |entry: &Entry| entry.to_token_stream().to_string();
    for (index, entry) in entries.iter().enumerate() {
        if entries[..index].iter().any(|earlier| spelling(earlier) == spelling(entry)) {
            errors.at(entry, format!("`{}` is listed twice: remove one", entry.name));
        }
    }
    if let (Some(_), Some(second)) = (find("IteratorAggregate"), find("IntoIterator")) {
        errors.at(second, "`foreach` has one meaning: keep `IteratorAggregate` or `IntoIterator`");
    }
    for (one, other) in [("Serialize", "Deserialize"), ("Deserialize", "Serialize")] {
        if let (Some(alone), None) = (find(one), find(other)) {
            errors.at(alone, format!("`serialize()` needs both halves: list `{other}` too, or `JsonSerializable` for JSON alone"));
        }
    }
}
