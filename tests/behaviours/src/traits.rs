use std::collections::BTreeMap;
use std::fmt;

use howdah::prelude::*;

/// State and a property.
#[php_class(traits(Clone, PartialOrd, Debug, Display))]
#[derive(Clone, PartialEq, PartialOrd, Debug)]
struct Version {
    major: i64,
    #[php_prop]
    label: Prop<String>,
}

#[php_impl]
impl Version {
    #[php_method(ctor)]
    fn new(major: i64, #[php(default = "")] label: &str) -> Self {
        Self { major, label: label.into() }
    }

    fn bump(&mut self) {
        self.major += 1;
    }

    fn label(&self) -> String {
        self.label.to_string()
    }

    /// A copy made in Rust.
    fn copy(&self) -> Self {
        self.clone()
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "v{}{:?}", self.major, self.label)
    }
}

#[php_class(extends = Version, traits(Clone, PartialOrd, Debug))]
#[derive(Clone, PartialEq, PartialOrd, Debug)]
struct Release {
    build: i64,
}

#[php_impl]
impl Release {
    #[php_method(ctor)]
    fn new(major: i64, build: i64) -> (Self, Version) {
        (Self { build }, Version::new(major, ""))
    }
}

/// Adds state and lists nothing.
#[php_class(extends = Version)]
struct Nightly {
    _day: i64,
}

#[php_impl]
impl Nightly {
    #[php_method(ctor)]
    fn new() -> (Self, Version) {
        (Self { _day: 1 }, Version::new(1, ""))
    }
}

/// Adds nothing.
#[php_class(extends = Version)]
struct Stable;

/// No state, and an equality of its own.
#[php_class(traits(PartialEq))]
struct Word {
    #[php_prop]
    text: Prop<String>,
}

#[php_impl]
impl Word {
    #[php_method(ctor)]
    fn new(text: &str) -> Self {
        Self { text: text.into() }
    }
}

impl PartialEq for Word {
    fn eq(&self, other: &Self) -> bool {
        self.text.get().ok().map(|text| text.to_lowercase())
            == other.text.get().ok().map(|text| text.to_lowercase())
    }
}

#[php_class(extends = "ArrayObject", traits(Default, Clone, PartialEq, Debug))]
#[derive(Default, Clone, PartialEq, Debug)]
struct Marked {
    #[php_prop(virtual)]
    marks: i64,
}

#[derive(Debug)]
#[allow(dead_code)]
enum Shape {
    Dot,
    Circle { radius: f64 },
}

#[php_class(traits(Default, Debug))]
#[derive(Debug)]
#[allow(dead_code)]
struct Sample {
    text: &'static str,
    missing: Option<i64>,
    present: Option<bool>,
    shapes: Vec<Shape>,
    map: BTreeMap<&'static str, Vec<i64>>,
}

impl Default for Sample {
    fn default() -> Self {
        let (shapes, map) = (vec![Shape::Dot, Shape::Circle { radius: 1.0 }], [("a: b", vec![])].into());
        Self { text: "\"é\" {\n", missing: None, present: Some(true), shapes, map }
    }
}

/// Each of its traits panics.
#[php_class(traits(Default, Clone, PartialEq, Debug, Display))]
#[derive(Default)]
struct Touchy(());

impl Clone for Touchy {
    fn clone(&self) -> Self {
        panic!("no clone")
    }
}

impl PartialEq for Touchy {
    fn eq(&self, _: &Self) -> bool {
        panic!("no comparison")
    }
}

impl fmt::Debug for Touchy {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        panic!("no dump")
    }
}

impl fmt::Display for Touchy {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        panic!("no text")
    }
}

/// A date with state that cannot be compared.
#[php_class(extends = "DateTime", traits(Default))]
#[derive(Default)]
struct Meeting {
    #[php_prop(virtual)]
    room: i64,
}

#[php_class(extends = "DateTimeImmutable", traits(Default, Clone, PartialEq))]
#[derive(Default, Clone, PartialEq)]
struct Deadline {
    #[php_prop(virtual)]
    priority: i64,
}

/// Its state cannot be copied.
#[php_class(extends = Deadline, traits(Default))]
#[derive(Default)]
struct Exam {
    #[php_prop(virtual)]
    seats: Vec<i64>,
}

/// A date with handlers and no state.
#[php_class(extends = "DateTimeImmutable")]
struct Holiday;

#[php_impl]
impl Holiday {
    #[php_method(getter)]
    fn is_paid(&self) -> bool {
        true
    }
}

#[php_class(extends = "ArrayObject", traits(Default))]
#[derive(Default)]
struct Shelf {
    #[php_prop(virtual)]
    width: i64,
}

/// Compares with the derived trait, and tells `report` what it found.
#[php_function]
fn versions_equal(left: &Version, right: &Version, report: Callable<'_>) -> Result<()> {
    report.call((left == right,))
}
