//! `Debug` for the handles. It runs no PHP code, and its output is bounded whatever an array holds.

use std::cell::Cell;
use std::fmt::{self, Debug, Formatter, Write};

use super::{Array, Kind, Object, Resource, Str, StrBuf, Value};

/// Arrays deeper than this show as `[..]`.
const MAX_DEPTH: usize = 16;

/// How many elements of nested arrays are shown in all.
const MAX_NESTED: usize = 10_000;

/// As in PHP source: `null`, `1.5`, `"text"`, `[1, 2]`. An array with other keys is `{"a": 1}`.
impl Debug for Value<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.kind() {
            Kind::Null => f.write_str("null"),
            Kind::Bool(truth) => truth.fmt(f),
            Kind::Int(number) => number.fmt(f),
            Kind::Float(number) => number.fmt(f),
            Kind::String(string) => string.fmt(f),
            Kind::Array(array) => array.fmt(f),
            Kind::Object(object) => object.fmt(f),
            Kind::Resource(resource) => resource.fmt(f),
        }
    }
}

/// Quotes bytes as Rust quotes text, with `\xff` for those that are not UTF-8.
#[inline]
pub(crate) fn quote(bytes: &[u8], f: &mut Formatter<'_>) -> fmt::Result {
    f.write_char('"')?;
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            if character == '\'' { f.write_char('\'') } else { write!(f, "{}", character.escape_debug()) }?;
        }
        write!(f, "{}", chunk.invalid().escape_ascii())?;
    }
    f.write_char('"')
}

impl Debug for Str<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        quote(self.as_bytes(), f)
    }
}

impl Debug for StrBuf<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        quote(self.as_bytes(), f)
    }
}

impl Debug for Array<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Shown { array: self, outer: None, allowance: &Cell::new(MAX_NESTED) }.fmt(f)
    }
}

struct Shown<'a> {
    array: &'a Array<'a>,
    outer: Option<&'a Shown<'a>>,
    allowance: &'a Cell<usize>,
}

impl Debug for Shown<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut outer = std::iter::successors(self.outer, |shown| shown.outer);
        if outer.clone().any(|shown| shown.array.as_ptr() == self.array.as_ptr()) {
            return f.write_str("*RECURSION*");
        }
        if self.outer.is_some() {
            let is_too_deep = outer.nth(MAX_DEPTH - 1).is_some() || self.array.php().is_stack_low();
            match self.allowance.get().checked_sub(self.array.len()) {
                Some(rest) if !is_too_deep => self.allowance.set(rest),
                _ => return f.write_str("[..]"),
            }
        }
        let entries = self.array.iter().map(|(key, value)| {
            let show = move |f: &mut Formatter<'_>| match value.as_array() {
                Some(array) => Shown { array, outer: Some(self), allowance: self.allowance }.fmt(f),
                None => value.fmt(f),
            };
            (key, With(show))
        });
        if self.array.is_list() {
            f.debug_list().entries(entries.map(|(_, value)| value)).finish()
        } else {
            f.debug_map().entries(entries).finish()
        }
    }
}

struct With<F>(F);

impl<F: Fn(&mut Formatter<'_>) -> fmt::Result> Debug for With<F> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0(f)
    }
}

impl Debug for Object<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}#{}", self.class(), self.id())
    }
}

impl Debug for Resource<'_> {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "resource({})#{}", self.type_name().as_deref().unwrap_or("closed"), self.id())
    }
}
