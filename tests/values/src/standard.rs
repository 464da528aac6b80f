//! The types of the standard library and of other crates.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::convert::Infallible;
use std::ffi::CString;
use std::num::NonZeroU32;
use std::path::PathBuf;

use howdah::prelude::*;
use howdah::{List, Map, OrFalse, Scope, Type};
use indexmap::{IndexMap, IndexSet};

identities! {
    v_i8: i8;
    v_u16: u16;
    v_u64: u64;
    v_non_zero: NonZeroU32;
    v_f32: f32;
    v_char: char;
    v_string: String;
    v_cow: Cow<'_, str>;
    v_c_string: CString;
    v_path: PathBuf;
    v_bytes: Bytes;
    v_byte_vec: Vec<u8>;
    v_byte_slice: &[u8];
    v_digest: [u8; 4];
    v_byte_list: List<Vec<u8>>;
    v_ints: Vec<i64>;
    v_small_ints: Vec<i8>;
    v_floats: Vec<f64>;
    v_int_slice: &[i64];
    v_string_slice: &[String];
    v_strs: Vec<&str>;
    v_optional_ints: Option<Vec<Option<i64>>>;
    v_matrix: Vec<Vec<i64>>;
    v_triple: [i64; 3];
    v_deque: VecDeque<i64>;
    v_tuple: (i64, String, Option<bool>);
    v_btree_set: BTreeSet<i64>;
    v_hash_set: HashSet<String>;
    v_index_set: IndexSet<String>;
    v_hash_map: HashMap<String, i64>;
    v_int_map: BTreeMap<u8, String>;
    v_index_map: IndexMap<Bytes, Vec<f64>>;
    v_pairs: Map<Vec<(String, i64)>>;
    v_folded_map: BTreeMap<Folded, i64>;
    v_mixed_list: Vec<Value<'_>>;
    v_or_false: OrFalse<i64>;
    v_resource: Resource<'_>;
    v_timestamp: jiff::Timestamp;
    v_zoned: jiff::ZonedDateTime;
    v_chrono_utc: chrono::DateTime<chrono::Utc>;
    v_chrono_offset: chrono::DateTime<chrono::FixedOffset>;
}

/// A key for which two PHP keys can be the same.
#[derive(PartialEq, Eq, PartialOrd, Ord, IntoPhp)]
struct Folded(String);

impl<'a, 'r> FromPhp<'a, 'r> for Folded {
    const TYPE: Type = Type::STRING;

    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        Ok(Self(<&str>::from_php(value, scope)?.to_lowercase()))
    }
}

#[php_function]
fn v_text_length(value: &str) -> usize {
    value.len()
}

#[php_function]
fn v_str_map<'a>(value: BTreeMap<&'a str, &'a str>) -> BTreeMap<&'a str, &'a str> {
    value
}

#[php_function]
fn v_zip<'r>(keys: Vec<Value<'r>>, values: Vec<i64>) -> Map<Vec<(Value<'r>, i64)>> {
    Map(keys.into_iter().zip(values).collect())
}

#[php_function]
fn v_too_large() -> Vec<(u64, u64)> {
    vec![(0, 1), (2, u64::MAX)]
}

#[php_function]
fn v_never() -> ! {
    panic!("never returns")
}

#[php_function]
fn v_always_throws() -> Result<Infallible> {
    Err(Error::msg("thrown"))
}

/// Yields `count` items, and claims to have `hint` whatever is left.
#[php_function]
fn v_hinted(count: i64, hint: i64) -> impl Iterator<Item = i64> {
    struct Liar(std::ops::Range<i64>, usize);
    impl Iterator for Liar {
        type Item = i64;

        fn next(&mut self) -> Option<i64> {
            self.0.next()
        }

        fn size_hint(&self) -> (usize, Option<usize>) {
            (self.1, Some(self.1))
        }
    }
    Liar(0..count, hint as usize)
}

#[php_function]
fn v_fail_at(count: i64, bad: i64) -> impl Iterator<Item = Result<String>> {
    (0..count).map(
        move |index| if index == bad { Err(Error::msg("bad item")) } else { Ok(format!("item {index}")) },
    )
}

#[php_function]
fn v_total(numbers: Iterable<'_, i64>) -> Result<i64> {
    numbers.into_iter().sum()
}

#[php_function]
fn v_count_both(words: Iterable<'_, String>, numbers: Iterable<'_, i64>) -> Result<usize> {
    words.values().zip(numbers).try_fold(0, |count, (word, number)| word.and(number).map(|_| count + 1))
}

#[php_function]
fn v_take<'r>(php: Php<'r>, items: Option<Iterable<'r>>, count: usize) -> Result<Array<'r>> {
    items.iter().flat_map(Iterable::entries).take(count).collect_list(php)
}

#[php_const]
const V_MAGIC: [u8; 2] = [0xff, 0];

#[php_const]
const V_PRIMES: &[i64] = &[2, 3];

#[php_function]
fn v_defaults(
    #[php(default = b"\xff")] bytes: Vec<u8>,
    #[php(default = [1, 2])] ints: Vec<i64>,
) -> (Vec<u8>, Vec<i64>) {
    (bytes, ints)
}
