//! A drop-in replacement for PHP's ext/ctype.

#![forbid(unsafe_code)]
use howdah::ByteClass;
use howdah::prelude::*;

#[php_module]
struct Ctype;

/// Whether `text` is a string with at least one byte, and none outside `class`.
#[inline]
fn consists_of(class: ByteClass, text: &Value<'_>) -> Result<bool> {
    match text.as_string() {
        Some(string) => Ok(all_in(class, text.php(), string.as_bytes())),
        None => other_than_string(class, text),
    }
}

#[inline]
fn all_in(class: ByteClass, php: Php<'_>, bytes: &[u8]) -> bool {
    !bytes.is_empty() && bytes.iter().all(|&byte| class.contains(php, byte))
}

/// A small integer counts as a byte, and any other as its decimal digits.
#[cold]
fn other_than_string(class: ByteClass, value: &Value<'_>) -> Result<bool> {
    let php = value.php();
    let name = if value.as_bool().is_some() { "bool".to_owned() } else { value.type_name() };
    php.deprecated(format!("Argument of type {name} will be interpreted as string in the future"))?;
    Ok(match value.as_int() {
        Some(byte @ -128..=255) => class.contains(php, byte as u8),
        Some(number) => all_in(class, php, number.to_string().as_bytes()),
        None => false,
    })
}

/// Whether the text is all letters and digits.
#[php_function]
fn ctype_alnum(text: &Value<'_>) -> Result<bool> {
    consists_of(ByteClass::Alnum, text)
}

/// Whether the text is all letters.
#[php_function]
fn ctype_alpha(text: &Value<'_>) -> Result<bool> {
    consists_of(ByteClass::Alpha, text)
}

/// Whether the text is all control characters.
#[php_function]
fn ctype_cntrl(text: &Value<'_>) -> Result<bool> {
    consists_of(ByteClass::Cntrl, text)
}

/// Whether the text is all decimal digits.
#[php_function]
fn ctype_digit(text: &Value<'_>) -> Result<bool> {
    consists_of(ByteClass::Digit, text)
}

/// Whether the text is all lower-case letters.
#[php_function]
fn ctype_lower(text: &Value<'_>) -> Result<bool> {
    consists_of(ByteClass::Lower, text)
}

/// Whether the text is all printable, with no space.
#[php_function]
fn ctype_graph(text: &Value<'_>) -> Result<bool> {
    consists_of(ByteClass::Graph, text)
}

/// Whether the text is all printable.
#[php_function]
fn ctype_print(text: &Value<'_>) -> Result<bool> {
    consists_of(ByteClass::Print, text)
}

/// Whether the text is all printable, with no space, letter or digit.
#[php_function]
fn ctype_punct(text: &Value<'_>) -> Result<bool> {
    consists_of(ByteClass::Punct, text)
}

/// Whether the text is all white space.
#[php_function]
fn ctype_space(text: &Value<'_>) -> Result<bool> {
    consists_of(ByteClass::Space, text)
}

/// Whether the text is all upper-case letters.
#[php_function]
fn ctype_upper(text: &Value<'_>) -> Result<bool> {
    consists_of(ByteClass::Upper, text)
}

/// Whether the text is all hexadecimal digits.
#[php_function]
fn ctype_xdigit(text: &Value<'_>) -> Result<bool> {
    consists_of(ByteClass::Xdigit, text)
}
