//! The names that PHP sees.

use syn::ext::IdentExt;
use syn::{Ident, LitStr};

use super::diagnostics::Errors;
use super::options::Options;

/// Names that PHP reads as something else wherever a class is expected.
const RESERVED_CLASS_NAMES: [&str; 17] = [
    "array", "bool", "callable", "false", "float", "int", "iterable", "mixed", "never", "null", "object",
    "parent", "self", "static", "string", "true", "void",
];

/// The Rust name as it is, without `r#`.
pub fn verbatim(ident: &Ident) -> String {
    ident.unraw().to_string()
}

/// `snake_case` as `camelCase`. Leading underscores stay, so `__to_string` is `__toString`.
pub fn camel_case(name: &str) -> String {
    let rest = name.trim_start_matches('_');
    let mut words = rest.split('_');
    let mut camel = format!("{}{}", &name[..name.len() - rest.len()], words.next().unwrap_or_default());
    for mut letters in words.map(str::chars) {
        camel.extend(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters));
    }
    camel
}

/// The name of a member or a parameter: the `name` option, or else `usual`.
pub fn member(options: &mut Options, usual: String, errors: &mut Errors) -> String {
    match options.string("name", errors) {
        Some(name) if is_label(&name.value()) => name.value(),
        Some(name) => {
            refuse(&name, errors);
            usual
        }
        None => usual,
    }
}

/// The name of a top-level item, with its namespace, from the `name` and `namespace` options.
pub fn qualified(options: &mut Options, ident: &Ident, errors: &mut Errors) -> String {
    let (name, namespace) = (options.string("name", errors), options.string("namespace", errors));
    if let (Some(name), Some(_)) = (&name, &namespace)
        && name.value().contains('\\')
    {
        errors
            .at(name, "this name has a namespace already: remove it here, or remove the `namespace` option");
    }
    let mut path = |text: Option<LitStr>| text.and_then(|text| class_path(&text, errors));
    let name = path(name).unwrap_or_else(|| verbatim(ident));
    path(namespace).map(|namespace| format!("{namespace}\\{name}")).unwrap_or(name)
}

/// [`qualified`] for a class or an interface.
pub fn class(options: &mut Options, ident: &Ident, errors: &mut Errors) -> String {
    let name = qualified(options, ident, errors);
    let short = name.rsplit('\\').next().unwrap_or_default();
    if RESERVED_CLASS_NAMES.contains(&short.to_ascii_lowercase().as_str()) {
        errors.at(ident, format!("PHP reserves the name `{short}`: choose another with `name = \"…\"`"));
    }
    name
}

/// A name that may have a namespace, without the backslash that may lead it.
pub fn class_path(text: &LitStr, errors: &mut Errors) -> Option<String> {
    let value = text.value();
    let path = value.strip_prefix('\\').unwrap_or(&value);
    if path.split('\\').all(is_label) {
        return Some(path.to_owned());
    }
    refuse(text, errors);
    None
}

/// Reports each name that an earlier one has already, after `fold`.
pub fn ensure_distinct<'a>(
    named: impl IntoIterator<Item = (&'a str, &'a Ident)>,
    fold: fn(&str) -> String,
    errors: &mut Errors,
) {
    let mut seen = std::collections::HashSet::new();
    for (name, ident) in named {
        if !seen.insert(fold(name)) {
            errors
                .at(ident, format!("PHP would see the name `{name}` twice: change one with `name = \"…\"`"));
        }
    }
}

fn is_label(name: &str) -> bool {
    let is_allowed = |letter: char| letter == '_' || letter.is_ascii_alphanumeric() || !letter.is_ascii();
    name.starts_with(|first: char| !first.is_ascii_digit()) && name.chars().all(is_allowed)
}

fn refuse(name: &LitStr, errors: &mut Errors) {
    errors
        .at(name, "PHP cannot use this name: write letters, digits and `_`, with no `$` and no digit first");
}

#[cfg(test)]
mod tests {
    use super::camel_case;

    #[test]
    fn digits_start_no_word_and_leading_underscores_stay() {
        let cases = [
            ("to_utf8", "toUtf8"),
            ("sha256sum", "sha256sum"),
            ("utf_8_len", "utf8Len"),
            ("__to_string", "__toString"),
            ("toArray", "toArray"),
            ("type_", "type"),
        ];
        for (rust, php) in cases {
            assert_eq!(camel_case(rust), php);
        }
    }
}
