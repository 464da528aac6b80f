//! The options inside an attribute. An item asks for those it knows, and whatever is left is an error.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprLit, Ident, Lit, LitStr, Meta, Token};

use super::diagnostics::Errors;

/// The attributes that stand inside an item, and where each belongs.
const HELPERS: [(&str, &str); 5] = [
    ("php", "a parameter"),
    ("php_method", "a method in a `#[php_impl]` block"),
    ("php_prop", "a field of a `#[php_class]`"),
    ("php_const", "a `const`"),
    ("php_function", "a free function; a method needs no attribute"),
];

/// What to write instead of an option that belongs elsewhere, or to another framework.
const HINTS: [(&[&str], &str); 10] = [
    (&["tentative"], "only a method can be overridden, so only its return type can be tentative"),
    (&["ctor", "constructor"], "a constructor is a method with `#[php_method(ctor)]`"),
    (&["static"], "a method is static when it has no `self`, and a property with `#[php_prop(static)]`"),
    (
        &["default", "defaults", "optional"],
        "write `#[php(default = …)]` on a parameter, or `#[php_prop(default = …)]`",
    ),
    (&["extends", "implements"], "it goes in `#[php_class(…)]`"),
    (&["final"], "it goes on a class, a method or a class constant"),
    (&["namespace"], "it goes on a function, a constant, a class or an interface"),
    (&["public", "protected", "private"], "only the members of a class have a visibility"),
    (&["vis", "visibility"], "write `public`, `protected` or `private` on its own"),
    (&["rename", "change_case"], "write `name = \"…\"`"),
];

/// `key`, `key = value` or `key(a, b)`.
struct Entry {
    key: Ident,
    value: Option<Expr>,
}

impl Parse for Entry {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let key = Ident::parse_any(input)
            .map_err(|error| syn::Error::new(error.span(), "expected an option, such as `name = \"…\"`"))?;
        // Traits with their type arguments are no expression.
        if key == "traits" && input.peek(syn::token::Paren) {
            return Ok(Self {
                key,
                value: Some(Expr::Verbatim(input.parse::<proc_macro2::Group>()?.stream())),
            });
        }
        let has_value = input.parse::<Option<Token![=]>>()?.is_some() || input.peek(syn::token::Paren);
        Ok(Self { key, value: has_value.then(|| input.parse()).transpose()? })
    }
}

/// The options of one attribute.
pub struct Options {
    attribute: &'static str,
    entries: Vec<Entry>,
    known: Vec<&'static str>,
}

impl Options {
    /// Parses what stands between the attribute's parentheses.
    pub fn parse(attribute: &'static str, tokens: TokenStream, errors: &mut Errors) -> Self {
        let entries = errors.ok(Punctuated::<Entry, Token![,]>::parse_terminated.parse2(tokens));
        Self { attribute, entries: entries.into_iter().flatten().collect(), known: Vec::new() }
    }

    /// Removes Howdah's attributes from a member. Gives the options of those named `attribute`, if there are
    /// any, and reports the others as misplaced.
    pub fn take(
        attribute: &'static str,
        attributes: &mut Vec<Attribute>,
        errors: &mut Errors,
    ) -> Option<Self> {
        let mut options: Option<Self> = None;
        attributes.retain(|found| {
            let last = found.path().segments.last().map(|segment| &segment.ident);
            let Some((name, place)) = HELPERS.iter().find(|(name, _)| last.is_some_and(|last| last == name))
            else {
                return true;
            };
            match &found.meta {
                _ if *name != attribute => {
                    errors.at(found, format!("`#[{name}]` belongs on {place}{}", instead(attribute)))
                }
                Meta::NameValue(_) => {
                    errors.at(found, format!("write the options in parentheses: `#[{name}(…)]`"))
                }
                Meta::Path(_) => drop(options.get_or_insert_with(|| Self::none(attribute))),
                Meta::List(list) => {
                    let entries = Self::parse(attribute, list.tokens.clone(), errors).entries;
                    options.get_or_insert_with(|| Self::none(attribute)).entries.extend(entries);
                }
            }
            false
        });
        options
    }

    /// [`take`](Self::take) for a member that needs no attribute.
    pub fn take_or_none(
        attribute: &'static str,
        attributes: &mut Vec<Attribute>,
        errors: &mut Errors,
    ) -> Self {
        Self::take(attribute, attributes, errors).unwrap_or_else(|| Self::none(attribute))
    }

    /// No options.
    pub fn none(attribute: &'static str) -> Self {
        Self { attribute, entries: Vec::new(), known: Vec::new() }
    }

    /// An option with no value. Gives its token, for errors.
    pub fn flag(&mut self, key: &'static str, errors: &mut Errors) -> Option<Ident> {
        let entry = self.single(key, errors)?;
        if let Some(value) = entry.value {
            errors.at(value, format!("`{key}` takes no value: write just `{key}`"));
        }
        Some(entry.key)
    }

    /// `key = expression`.
    pub fn expr(&mut self, key: &'static str, errors: &mut Errors) -> Option<Expr> {
        let entry = self.single(key, errors)?;
        require_value(entry, errors)
    }

    /// `key`, or `key = expression`.
    pub fn flag_or_expr(&mut self, key: &'static str, errors: &mut Errors) -> Option<Option<Expr>> {
        self.single(key, errors).map(|entry| entry.value)
    }

    /// `key = "text"`.
    pub fn string(&mut self, key: &'static str, errors: &mut Errors) -> Option<LitStr> {
        match ungrouped(self.expr(key, errors)?) {
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text),
            other => {
                errors.at(
                    &other,
                    format!("`{key}` takes a string: write `{key} = \"{}\"`", other.to_token_stream()),
                );
                None
            }
        }
    }

    /// `key = a`, `key = [a, b]` or `key(a, b)`, as often as it is given.
    pub fn list(&mut self, key: &'static str, errors: &mut Errors) -> Vec<Expr> {
        let values = self.all(key).into_iter().filter_map(|entry| require_value(entry, errors));
        let items = values.flat_map(|value| match ungrouped(value) {
            Expr::Array(array) => array.elems.into_iter().collect(),
            Expr::Tuple(tuple) => tuple.elems.into_iter().collect(),
            single => vec![single],
        });
        items.map(ungrouped).collect()
    }

    /// Takes out an option that is refused here, whatever its value, and gives its token.
    pub fn mentions(&mut self, key: &str) -> Option<Ident> {
        self.entries.extract_if(.., |entry| entry.key.unraw() == key).last().map(|entry| entry.key)
    }

    /// What stands in the parentheses of `key(…)`, as often as it is given.
    pub fn groups(&mut self, key: &'static str, errors: &mut Errors) -> Vec<TokenStream> {
        let groups = self.all(key).into_iter().filter_map(|entry| match entry.value {
            Some(Expr::Verbatim(tokens)) => Some(tokens),
            _ => {
                errors.at(entry.key, format!("`{key}` takes a list in parentheses: write `{key}(A, B)`"));
                None
            }
        });
        groups.collect()
    }

    /// The `ZEND_ACC_` flag for `public`, `protected` or `private`, and the token that gave it.
    pub fn visibility(&mut self, errors: &mut Errors) -> (TokenStream, Option<Ident>) {
        let given = ["public", "protected", "private"].map(|key| self.flag(key, errors));
        let mut given = given.into_iter().flatten();
        let first = given.next();
        if let (Some(first), Some(second)) = (&first, given.next()) {
            errors.at(&second, format!("`{second}` contradicts `{first}`: keep one of them"));
        }
        (flag_bits(first.as_ref().map_or("public".into(), Ident::to_string).as_str()), first)
    }

    /// Takes each `key(qualifier)` with one of `keys`, and gives the keys.
    pub fn qualified(&mut self, keys: &[&str], qualifier: &str) -> Vec<Ident> {
        let found = self.entries.extract_if(.., |Entry { key, value }| {
            keys.iter().any(|wanted| key == wanted)
                && matches!(value.clone().map(ungrouped), Some(Expr::Path(path)) if path.path.is_ident(qualifier))
        });
        found.map(|entry| entry.key).collect()
    }

    /// Whether `key` is given and not taken yet.
    pub fn has(&self, key: &str) -> bool {
        self.entries.iter().any(|entry| entry.key.unraw() == key)
    }

    /// Reports the options that nothing asked for.
    pub fn finish(self, errors: &mut Errors) {
        for Entry { key, .. } in &self.entries {
            let name = key.unraw().to_string();
            let hint = HINTS.iter().find(|(names, _)| names.contains(&name.as_str())).map(|(_, hint)| *hint);
            let distance = |known: &str| strsim::damerau_levenshtein(&name.to_lowercase(), known);
            let near =
                self.known.iter().min_by_key(|known| distance(known)).filter(|known| distance(known) <= 2);
            let advice = match (hint, near) {
                (Some(hint), _) => hint.to_owned(),
                (None, Some(near)) => format!("did you mean `{near}`?"),
                (None, None) if self.known.is_empty() => "it takes no options".to_owned(),
                (None, None) => format!("the options are `{}`", self.known.join("`, `")),
            };
            errors.at(key, format!("`{name}` is not an option of `#[{}]` here: {advice}", self.attribute));
        }
    }

    fn all(&mut self, key: &'static str) -> Vec<Entry> {
        self.known.push(key);
        self.entries.extract_if(.., |entry| entry.key.unraw() == key).collect()
    }

    fn single(&mut self, key: &'static str, errors: &mut Errors) -> Option<Entry> {
        let mut entries = self.all(key).into_iter();
        let first = entries.next();
        entries.for_each(|again| errors.at(again.key, format!("`{key}` is given twice: remove one")));
        first
    }
}

/// The path of the `ZEND_ACC_` flag that an option stands for.
pub fn flag_bits(option: &str) -> TokenStream {
    let name = quote::format_ident!("{}", option.to_uppercase());
    quote!(::howdah::__private::flags::#name)
}

fn instead(attribute: &str) -> String {
    match attribute {
        "" => "; an item's own options go in its attribute, as in `#[php_class(name = \"…\")]`".into(),
        _ => format!("; here, write `#[{attribute}(…)]`"),
    }
}

fn require_value(entry: Entry, errors: &mut Errors) -> Option<Expr> {
    if entry.value.is_none() {
        errors.at(&entry.key, format!("`{0}` needs a value: write `{0} = …`", entry.key));
    }
    entry.value
}

/// Looks through parentheses, and the invisible ones that `macro_rules!` adds.
pub fn ungrouped(expr: Expr) -> Expr {
    match expr {
        Expr::Group(group) => ungrouped(*group.expr),
        Expr::Paren(paren) => ungrouped(*paren.expr),
        other => other,
    }
}
