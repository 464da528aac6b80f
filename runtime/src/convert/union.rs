//! Picks the variant of a derived enum.

use super::{IntoPhp, Scope};
use crate::error::{Error, Result};
use crate::value::{Constant, Kind, Type, Value};

/// Reads one variant.
pub type Reader<'a, 'r, T> = fn(&'a Value<'r>, &'a Scope<'r>) -> Result<T>;

/// The first variant that has the value's own type and accepts it. Failing that, an `int` may be a `float`.
///
/// If several refuse it, the error is that of the first one that got deepest.
#[inline]
pub fn choose<'a, 'r, T, const N: usize>(
    value: &'a Value<'r>,
    scope: &'a Scope<'r>,
    types: &'static [Type; N],
    readers: [Reader<'a, 'r, T>; N],
) -> Result<T> {
    let mut refusal = None;
    for index in 0..2 * N {
        let ty = &types[index % N];
        if if index < N { ty.admits(value) } else { widens(value, ty) } {
            match readers[index % N](value, scope) {
                Ok(variant) => return Ok(variant),
                Err(error) => keep_deepest(&mut refusal, error)?,
            }
        }
    }
    Err(refusal.unwrap_or_else(|| Error::wrong_type(&Type::union(types), value)))
}

#[inline]
fn widens(value: &Value<'_>, ty: &Type) -> bool {
    value.as_int().is_some() && !ty.admits(value) && ty.admits(&Value::float(value.php(), 0.0))
}

/// An exception or an exceeded limit is no reason to try another variant, and is returned.
#[cold]
#[inline]
fn keep_deepest(kept: &mut Option<Error>, mut error: Error) -> Result<()> {
    let Some(depth) = error.mismatch_depth() else { return Err(error) };
    if kept.as_mut().and_then(Error::mismatch_depth) < Some(depth) {
        *kept = Some(error);
    }
    Ok(())
}

/// The value that a unit variant stands for.
#[derive(Clone, Copy)]
pub enum Unit {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// An `int`.
    Int(i64),
    /// A `string`.
    String(crate::value::Literal),
}

impl Unit {
    /// Its type. Before 8.2 `true` is none.
    pub const fn ty(self) -> Type {
        match self {
            Self::Null => Type::NULL,
            Self::Bool(false) => Type::FALSE,
            Self::Bool(true) if cfg!(php82) => Type::of(crate::sys::MAY_BE_TRUE),
            Self::Bool(true) => Type::BOOL,
            Self::Int(_) => Type::INT,
            Self::String(_) => Type::STRING,
        }
    }

    /// Checks that `value` is this one. The error lists `all` that the enum has, and the types of its `others`.
    #[inline]
    pub fn expect(self, value: &Value<'_>, all: &[Self], others: &'static [Type]) -> Result<()> {
        let is_equal = match (self, value.kind()) {
            (Self::Null, Kind::Null) => true,
            (Self::Bool(own), Kind::Bool(given)) => own == given,
            (Self::Int(own), Kind::Int(given)) => own == given,
            (Self::String(own), Kind::String(given)) => given == own.as_str(),
            _ => false,
        };
        if is_equal { Ok(()) } else { Err(not_a_variant(value, all, others)) }
    }

    /// Its value.
    #[inline]
    pub fn to_value(self, php: crate::engine::Php<'_>) -> Result<Value<'_>> {
        match self {
            Self::Null => ().into_php(php),
            Self::Bool(truth) => truth.into_php(php),
            Self::Int(number) => number.into_php(php),
            Self::String(text) => text.into_php(php),
        }
    }

    fn constant(self) -> Constant {
        match self {
            Self::Null => Constant::Null,
            Self::Bool(truth) => Constant::Bool(truth),
            Self::Int(number) => Constant::Int(number),
            Self::String(text) => Constant::String(text.as_str().as_bytes().into()),
        }
    }
}

#[cold]
#[inline]
fn not_a_variant(value: &Value<'_>, units: &[Unit], others: &'static [Type]) -> Error {
    let mut names: Vec<_> = units.iter().map(|unit| unit.constant().to_string()).collect();
    if !others.is_empty() {
        // If the value has one of those types, this is reported only after that variant has refused it too.
        let ty = Type::union(others);
        names.push(format!("{} {ty}", if ty.admits(value) { "a valid" } else { "a value of type" }));
    }
    not_among(names)
}

/// Says that a value must be one of those with these spellings.
#[cold]
#[inline]
pub(super) fn not_among(names: Vec<String>) -> Error {
    Error::wrong_value(match &names[..] {
        [first, second] => format!("must be either {first} or {second}"),
        [others @ .., last] if !others.is_empty() => {
            format!("must be one of {}, or {last}", others.join(", "))
        }
        _ => format!("must be {}", names.concat()),
    })
}
