//! The API of `Array`, `Str` and `Value`.

use std::fmt::Write;

use howdah::prelude::*;
use howdah::{Key, StrBuf};

#[php_function]
fn v_debug(value: &Value<'_>) -> String {
    format!("{value:?}")
}

/// Applies `[operation, key, value]` to the array. Gives what each returned, and the array.
#[php_function]
fn v_edit<'r>(
    mut array: Array<'r>,
    steps: Vec<(&str, Key<'_>, Value<'r>)>,
) -> Result<(Array<'r>, Array<'r>)> {
    let php = array.php();
    let mut results = Array::new(php);
    for (operation, key, value) in steps {
        match operation {
            "get" => results.push(array.get(key))?,
            "has" => results.push(array.contains_key(key))?,
            "insert" => results.push(array.insert(key, value)?)?,
            "remove" => results.push(array.remove(key))?,
            "pop" => results.push(array.pop())?,
            "push" => array.push(value)?,
            "ends" => results.push((array.first(), array.last(), array.is_list()))?,
            "keys" => results.push(array.keys().rev().collect_list(php)?)?,
            "retain" => array.retain(|other, _| other != key),
            "rebuild" => array = array.into_iter().collect_map(php)?,
            _ => array.clear(),
        }
    }
    Ok((results, array))
}

#[php_function]
fn v_sum(numbers: &Array<'_>) -> Result<i64> {
    numbers.values_as::<i64>().sum()
}

#[php_function]
fn v_drop_twice(php: Php<'_>) -> Result<usize> {
    let first = Array::list(php, ["one", "two"])?;
    let second = first.clone();
    drop(first);
    Ok(second.len())
}

#[php_function]
fn v_append(array: Ref<'_, Array<'_>>) -> Result<()> {
    let mut items = array.get()?;
    items.push(1)?;
    array.set(items)
}

#[php_function]
fn v_count_up(php: Php<'_>, count: u32, capacity: usize) -> Result<StrBuf<'_>> {
    let mut text = StrBuf::with_capacity(php, capacity);
    (0..count).try_for_each(|number| write!(text, "{number},"))?;
    Ok(text)
}

#[php_function]
fn v_describe<'r>(php: Php<'r>, resource: &Resource<'r>) -> Str<'r> {
    Str::format(php, format_args!("{} {:?} {}", resource.id(), resource.type_name(), resource.is_open()))
}
