//! `Display`, and `Debug` for `var_dump`. What `{:#?}` prints is read back as PHP values, so a hand-written impl is honoured.

use std::fmt::{Debug, Display};
use std::str::Lines;

use super::Behaviours;
use crate::class::{PhpClass, StateRef};
use crate::engine::Php;
use crate::value::{Array, Str, Value};

/// Prints the struct of an instance, and names the fields that PHP shows anyway, as properties.
pub(super) type Describe = (super::OnInstance<String>, &'static [&'static str]);

/// `Display`, for `__toString`.
#[inline]
pub fn display<'r>(php: Php<'r>, state: &impl Display) -> Str<'r> {
    Str::new(php, state.to_string())
}

impl Behaviours {
    /// `Debug`.
    pub const fn debugged<T: PhpClass + Debug>(mut self, properties: &'static [&'static str]) -> Self {
        self.debug =
            // SAFETY: it is given instances of `T`.
            Some((|object| Ok(format!("{:#?}", *unsafe { StateRef::<T>::new(object) }?)), properties));
        self.with_handlers()
    }
}

/// The fields in `text`. What is not laid out as a struct, a tuple, a list or a map is one field, `value`.
#[inline]
pub(super) fn fields<'r>(php: Php<'r>, text: &str, except: &[&str]) -> Array<'r> {
    let mut lines = text.lines();
    let opens = lines.next().is_some_and(|first| first.ends_with(OPENERS));
    let fields = opens.then(|| members(php, &mut lines, except)).flatten().filter(|_| lines.next().is_none());
    fields.unwrap_or_else(|| {
        let mut whole = Array::new(php);
        // A unit struct prints its name.
        if !text.starts_with(char::is_uppercase) || !text.chars().all(char::is_alphanumeric) {
            whole.insert_value("value".into(), scalar(php, text));
        }
        whole
    })
}

const OPENERS: [char; 3] = ['{', '(', '['];

/// Reads up to the closing bracket, and that too.
#[inline]
fn members<'r>(php: Php<'r>, lines: &mut Lines<'_>, except: &[&str]) -> Option<Array<'r>> {
    let mut members = Array::new(php);
    loop {
        let line = lines.next()?.trim();
        if matches!(line.strip_suffix(',').unwrap_or(line), "}" | ")" | "]") {
            return Some(members);
        }
        if line == ".." {
            continue;
        }
        let (key, rest) = split_key(line);
        let value = match rest.strip_suffix(OPENERS) {
            Some(name) => named(php, name.trim(), self::members(php, lines, &[])?),
            None => scalar(php, rest.strip_suffix(',')?),
        };
        match key {
            Some(key) if except.contains(&key.as_str()) => {}
            Some(key) => drop(members.insert_value(key.as_str().into(), value)),
            None => members.push_value(value).ok()?,
        }
    }
}

/// Splits `name: rest` and `"name": rest`.
#[inline]
fn split_key(line: &str) -> (Option<String>, &str) {
    let is_word =
        |key: &str| key.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '-'));
    let split = match unquote(line) {
        Some((key, rest)) => rest.strip_prefix(": ").map(|rest| (key, rest)),
        None => {
            line.split_once(": ").filter(|(key, _)| is_word(key)).map(|(key, rest)| (key.to_owned(), rest))
        }
    };
    split.map_or((None, line), |(key, rest)| (Some(key), rest))
}

/// `Some(x)` is `x`, and any other name becomes the key of what it holds.
#[inline]
fn named<'r>(php: Php<'r>, name: &str, members: Array<'r>) -> Value<'r> {
    let only = members.get(0).filter(|_| members.len() == 1).map(|only| only.into_owned());
    match (name, only) {
        ("", _) => members.into(),
        ("Some", Some(only)) => only,
        (name, only) => {
            let mut wrapper = Array::new(php);
            wrapper.insert_value(name.into(), only.unwrap_or_else(|| members.into()));
            wrapper.into()
        }
    }
}

#[inline]
fn scalar<'r>(php: Php<'r>, text: &str) -> Value<'r> {
    // A number that does not print the same way again, such as the decimal `1.50`, stays text.
    let int = text.parse::<i64>().ok().filter(|int| int.to_string() == text);
    let float = text.parse::<f64>().ok().filter(|float| format!("{float:?}") == text);
    match (text, int, float, unquote(text)) {
        ("None" | "()", ..) => Value::null(php),
        ("true" | "false", ..) => Value::bool(php, text == "true"),
        ("[]" | "{}", ..) => Array::new(php).into(),
        (_, Some(int), ..) => Value::int(php, int),
        (_, _, Some(float), _) => Value::float(php, float),
        (.., Some((string, ""))) => Str::new(php, string).into(),
        _ => Str::new(php, text).into(),
    }
}

/// The string literal that `text` starts with, and what follows it.
#[inline]
fn unquote(text: &str) -> Option<(String, &str)> {
    let (mut letters, mut string) = (text.strip_prefix('"')?.chars(), String::new());
    loop {
        string.push(match letters.next()? {
            '"' => return Some((string, letters.as_str())),
            '\\' => match letters.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                '0' => '\0',
                'u' => {
                    let (digits, rest) = letters.as_str().strip_prefix('{')?.split_once('}')?;
                    letters = rest.chars();
                    char::from_u32(u32::from_str_radix(digits, 16).ok()?)?
                }
                other => other,
            },
            letter => letter,
        });
    }
}
