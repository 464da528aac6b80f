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

macro_rules! export {
    ($($(#[$doc:meta])* $function:ident $class:ident,)*) => {$(
        $(#[$doc])*
        #[php_function]
        fn $function(text: &Value<'_>) -> Result<bool> {
            consists_of(ByteClass::$class, text)
        }
    )*};
}

export! {
    /// Whether the text is all letters and digits.
    ctype_alnum Alnum,
    /// Whether the text is all letters.
    ctype_alpha Alpha,
    /// Whether the text is all control characters.
    ctype_cntrl Cntrl,
    /// Whether the text is all decimal digits.
    ctype_digit Digit,
    /// Whether the text is all lower-case letters.
    ctype_lower Lower,
    /// Whether the text is all printable, with no space.
    ctype_graph Graph,
    /// Whether the text is all printable.
    ctype_print Print,
    /// Whether the text is all printable, with no space, letter or digit.
    ctype_punct Punct,
    /// Whether the text is all white space.
    ctype_space Space,
    /// Whether the text is all upper-case letters.
    ctype_upper Upper,
    /// Whether the text is all hexadecimal digits.
    ctype_xdigit Xdigit,
}
