use std::path::PathBuf;

use howdah::Size;
use howdah::prelude::*;

#[derive(Clone, Copy, Debug, IniValue)]
pub enum Mode {
    Off,
    On,
    ReadOnly,
    #[php(name = "rw")]
    ReadWrite,
}

#[php_ini]
pub struct Settings {
    #[php(default = true)]
    enabled: bool,
    offset: i64,
    #[php(default = 4, range = 1..=64)]
    pub workers: u8,
    #[php(default = Size::megabytes(64))]
    cache_size: Size,
    #[php(default = 0.5)]
    ratio: f64,
    #[php(default = "plain", validate = is_short)]
    pub label: String,
    #[php(default = Mode::ReadOnly)]
    mode: Mode,
    #[php(system, name = "log.path")]
    log: Option<PathBuf>,
    #[php(perdir)]
    level: u32,
}

#[php_ini(prefix = "other")]
struct Other {
    count: i32,
}

fn is_short(label: &str) -> Result<(), &'static str> {
    assert!(label != "panic", "a bad label");
    if label.len() <= 20 { Ok(()) } else { Err("must have at most 20 bytes") }
}

#[php_function]
fn setting(php: Php<'_>, name: &str) -> String {
    let settings = Settings::get(php);
    match name {
        "enabled" => format!("{:?}", settings.enabled),
        "offset" => format!("{:?}", settings.offset),
        "workers" => format!("{:?}", settings.workers),
        "cache_size" => format!("{:?}", settings.cache_size.0),
        "ratio" => format!("{:?}", settings.ratio),
        "label" => format!("{:?}", settings.label),
        "mode" => format!("{:?}", settings.mode),
        "log.path" => format!("{:?}", settings.log),
        "level" => format!("{:?}", settings.level),
        _ => format!("{:?}", Other::get(php).count),
    }
}

/// The label that was borrowed before the call, and the one after it.
#[php_function]
fn labels_around(php: Php<'_>, change: Callable<'_>) -> Result<String> {
    let settings = Settings::get(php);
    let before: &str = &settings.label;
    change.call::<Value>(())?;
    Ok(format!("{before} {}", Settings::get(php).label))
}
