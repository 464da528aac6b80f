use std::collections::{BTreeMap, btree_map};
use std::ops::Bound;

use howdah::prelude::*;
use howdah::{ArrayAccess, Contents, Countable, HeldVec, IteratorAggregate};

#[php_class(traits(Default, ArrayAccess, Countable, IteratorAggregate, Contents))]
#[derive(Default)]
struct Dict(BTreeMap<String, i64>);

impl ArrayAccess for Dict {
    type Key<'a> = &'a str;
    type Value<'a> = i64;

    fn offset_exists(&self, _: Php<'_>, key: &str) -> Result<bool> {
        Ok(self.0.contains_key(key))
    }

    fn offset_get(&self, _: Php<'_>, key: &str) -> Result<i64> {
        assert!(key != "panic", "no such luck");
        self.0.get(key).copied().ok_or_else(|| Error::msg(format!("No {key}")))
    }

    fn offset_set<'a>(&mut self, _: Php<'a>, key: &str, value: i64) -> Result<Option<Value<'a>>> {
        self.0.insert(key.to_owned(), value);
        Ok(None)
    }

    fn offset_append<'a>(&mut self, php: Php<'a>, value: i64) -> Result<Option<Value<'a>>> {
        self.offset_set(php, &format!("#{}", self.0.len()), value)
    }

    fn offset_unset<'a>(&mut self, _: Php<'a>, key: &str) -> Result<Option<Value<'a>>> {
        self.0.remove(key);
        Ok(None)
    }
}

impl Countable for Dict {
    fn count(&self) -> usize {
        self.0.len()
    }
}

impl IteratorAggregate for Dict {
    type Cursor = Bound<String>;
    type Key<'a> = &'a str;
    type Value<'a> = i64;

    fn start(&self) -> Bound<String> {
        Bound::Unbounded
    }

    fn step(&self, _: Php<'_>, after: &mut Bound<String>) -> Result<Option<(&str, i64)>> {
        let Some((key, &value)) = self.0.range((after.clone(), Bound::Unbounded)).next() else {
            return Ok(None);
        };
        *after = Bound::Excluded(key.clone());
        Ok(Some((key, value)))
    }
}

impl Contents for Dict {
    fn contents<'r>(&self, php: Php<'r>) -> Result<Array<'r>> {
        self.0.clone().into_php(php)?.into_rust()
    }
}

/// Overrides in Rust.
#[php_class(extends = Dict)]
struct Loud;

#[php_impl]
impl Loud {
    fn offset_get(&self, _offset: &Value<'_>) -> &'static str {
        "LOUD"
    }

    fn count(&self) -> i64 {
        99
    }
}

/// Read-only, and endless.
#[php_class(traits(Default, IntoIterator, ArrayAccess))]
#[derive(Clone, Default)]
struct Squares;

impl IntoIterator for Squares {
    type Item = i64;
    type IntoIter = Box<dyn Iterator<Item = i64>>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new((0..).map(|root| root * root))
    }
}

impl ArrayAccess for Squares {
    type Key<'a> = u32;
    type Value<'a> = u64;

    fn offset_exists(&self, _: Php<'_>, _: u32) -> Result<bool> {
        Ok(true)
    }

    fn offset_get(&self, _: Php<'_>, root: u32) -> Result<u64> {
        Ok(u64::from(root).pow(2))
    }
}

/// A loop sees it as it was when the loop began.
#[php_class(traits(IntoIterator<Item = (String, i64)>))]
#[derive(Clone)]
struct Snapshot(BTreeMap<String, i64>);

#[php_impl]
impl Snapshot {
    #[php_method(ctor)]
    fn new(items: BTreeMap<String, i64>) -> Self {
        Self(items)
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}

impl IntoIterator for Snapshot {
    type Item = (String, i64);
    type IntoIter = btree_map::IntoIter<String, i64>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

/// Asks PHP code for each element, until that gives `null`.
#[php_class(traits(IteratorAggregate))]
struct Pump(HeldCallable);

#[php_impl]
impl Pump {
    #[php_method(ctor)]
    fn new(source: HeldCallable) -> Self {
        Self(source)
    }
}

#[repr(align(64))]
struct Aligned(i64);

impl IteratorAggregate for Pump {
    type Cursor = Aligned;
    type Key<'a> = i64;
    type Value<'a> = Value<'a>;

    fn start(&self) -> Aligned {
        Aligned(0)
    }

    fn step<'a>(&self, php: Php<'a>, cursor: &mut Aligned) -> Result<Option<(i64, Value<'a>)>> {
        cursor.0 += 1;
        let item: Value<'a> = self.0.require(php)?.call((cursor.0,))?;
        Ok((!item.is_null()).then_some((cursor.0, item)))
    }
}

thread_local!(static KEPT: std::cell::RefCell<HeldVec> = const { std::cell::RefCell::new(HeldVec::new()) });

/// Adds to a list that outlives the request, and gives its length.
#[php_function]
fn keep(value: Value<'_>) -> usize {
    KEPT.with_borrow_mut(|kept| {
        kept.push(value);
        kept.len()
    })
}
