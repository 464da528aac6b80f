//! Reads and writes TOML, with serde converting straight to and from PHP's arrays.

#![forbid(unsafe_code)]
use howdah::exceptions::ValueError;
use howdah::prelude::*;
use howdah::{from_value, to_value};
use toml::{Table, Value as Toml};

#[php_module(name = "toml")]
struct TomlModule;

/// Parses a TOML document. Dates and times become strings.
#[php_function]
fn toml_decode<'r>(php: Php<'r>, toml: &str) -> Result<Array<'r>> {
    let table: Table = toml.parse().map_err(|error| Error::new::<ValueError>(format!("{error}")))?;
    let mut document = Toml::Table(table);
    spell_dates(&mut document);
    to_value(php, &document)?.into_rust()
}

/// Writes an array as a TOML document.
#[php_function]
fn toml_encode(data: Array<'_>) -> Result<String> {
    let table: Table = from_value(&data.into()).map_err(|error| error.in_argument(1))?;
    Ok(toml::to_string(&table)?)
}

/// Serde has no dates, so the `toml` crate would pass each as a struct of its own.
fn spell_dates(value: &mut Toml) {
    match value {
        Toml::Datetime(date) => *value = Toml::String(date.to_string()),
        Toml::Array(items) => items.iter_mut().for_each(spell_dates),
        Toml::Table(table) => table.iter_mut().for_each(|(_, item)| spell_dates(item)),
        _ => {}
    }
}
