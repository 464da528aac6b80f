//! Classes whose object handlers reach PHP code, with guards alive.

use howdah::prelude::*;
use howdah::{ArrayAccess, Countable, HeldVec, IteratorAggregate, ParentArgs};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::ledger::Guard;

/// Keeps the last element that it was given, at every offset. A loop calls that element.
#[php_class(traits(Default, Clone, ArrayAccess, Countable, IteratorAggregate, Serialize, Deserialize))]
#[derive(Default, Clone)]
struct SnBag {
    last: HeldVec,
    _guard: Guard,
}

impl ArrayAccess for SnBag {
    type Key<'a> = i64;
    type Value<'a> = Value<'a>;

    const EMPTY_CALLS_OVERRIDE: bool = false;

    fn offset_exists(&self, _: Php<'_>, _: i64) -> Result<bool> {
        Ok(!self.last.is_empty())
    }

    fn offset_get<'a>(&'a self, php: Php<'a>, _: i64) -> Result<Value<'a>> {
        self.last.get(php, 0).into_php(php)
    }

    fn offset_set<'a>(&mut self, php: Php<'a>, _: i64, value: Value<'a>) -> Result<Option<Value<'a>>> {
        let displaced = self.last.pop(php);
        self.last.push(value);
        Ok(displaced)
    }
}

impl Countable for SnBag {
    fn count(&self) -> usize {
        self.last.len()
    }
}

impl IteratorAggregate for SnBag {
    type Cursor = (Guard, HeldVec);
    type Key<'a> = i64;
    type Value<'a> = Value<'a>;

    fn start(&self) -> Self::Cursor {
        (Guard::default(), self.last.clone())
    }

    fn step<'a>(&'a self, php: Php<'a>, cursor: &mut Self::Cursor) -> Result<Option<(i64, Value<'a>)>> {
        let _guard = Guard::default();
        cursor.1.pop(php).map(|element| Ok((0, element.to::<Callable>()?.call(())?))).transpose()
    }
}

impl Serialize for SnBag {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }
}

impl<'de> Deserialize<'de> for SnBag {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <()>::deserialize(deserializer).map(|()| Self::default())
    }
}

#[php_class(extends = "DateTime", traits(Clone))]
#[derive(Clone)]
struct SnDated(Guard);

#[php_impl]
impl SnDated {
    /// The parent deprecates `null`.
    #[php_method(ctor)]
    fn new(#[php(default = "now")] when: Option<String>) -> (Self, ParentArgs<(Option<String>,)>) {
        (Self(Guard::default()), ParentArgs((when,)))
    }
}

/// Its `Default` calls the script's `on_default()`.
#[php_class(traits(Default, Clone))]
#[derive(Clone)]
struct SnDefaulted(Guard);

impl Default for SnDefaulted {
    fn default() -> Self {
        Php::with(|php| drop(php.call::<()>("on_default", ())));
        Self(Guard::default())
    }
}
