use howdah::ParentArgs;
use howdah::exceptions::RuntimeException;
use howdah::prelude::*;

use crate::enums::Level;
use crate::inheritance::Alive;

#[php_class(extends = RuntimeException)]
pub struct HttpFailure {
    status: i64,
    #[php_prop(default = Level::High)]
    level: Prop<Level>,
    _alive: Alive,
}

#[php_impl]
impl HttpFailure {
    #[php_method(ctor)]
    fn new(status: i64) -> (Self, ParentArgs<(String, i64)>) {
        (
            Self { status, level: Prop::default(), _alive: Alive::default() },
            ParentArgs((format!("status {status}"), 7)),
        )
    }

    fn status(&self) -> i64 {
        self.status
    }
}

#[php_class(extends = HttpFailure)]
pub struct NotFound {
    path: String,
}

#[php_impl]
impl NotFound {
    #[php_method(ctor)]
    fn new(path: String) -> (Self, (HttpFailure, ParentArgs<(String, i64)>)) {
        (Self { path }, HttpFailure::new(404))
    }

    fn path(&self) -> &str {
        &self.path
    }
}

/// A class that adds a tag, which may be any value, to a built-in one.
macro_rules! tagged {
    ($class:ident, $parent:literal) => {
        #[php_class(extends = $parent, traits(Clone))]
        #[derive(Clone)]
        pub struct $class {
            tag: HeldValue,
            _alive: Alive,
        }

        #[php_impl]
        impl $class {
            fn tag(&self) -> &HeldValue {
                &self.tag
            }

            fn retag(&mut self, tag: HeldValue) {
                self.tag = tag;
            }
        }

        impl $class {
            fn with(tag: HeldValue) -> Self {
                Self { tag, _alive: Alive::default() }
            }
        }
    };
}

tagged!(TaggedArray, "ArrayObject");
tagged!(TaggedDate, "DateTimeImmutable");
tagged!(TaggedStorage, "SplObjectStorage");
tagged!(TaggedRecord, "stdClass");

#[php_impl]
impl TaggedArray {
    #[php_method(ctor)]
    fn new(tag: HeldValue, items: Array<'_>) -> (Self, ParentArgs<(Array<'_>,)>) {
        (Self::with(tag), ParentArgs((items,)))
    }

    fn count(this: This<'_, Self>) -> Result<i64> {
        this.send_parent("count", ()).map(|count: i64| count * 10)
    }
}

#[php_impl]
impl TaggedDate {
    #[php_method(ctor)]
    fn new(tag: HeldValue, time: &str) -> (Self, ParentArgs<(&str,)>) {
        (Self::with(tag), ParentArgs((time,)))
    }
}

#[php_impl]
impl TaggedStorage {
    #[php_method(ctor)]
    fn new(tag: HeldValue) -> Self {
        Self::with(tag)
    }
}

#[php_impl]
impl TaggedRecord {
    #[php_method(ctor)]
    fn new(tag: HeldValue) -> Self {
        Self::with(tag)
    }
}

#[php_class(extends = "SplStack")]
pub struct PlainStack;

#[php_impl]
impl PlainStack {
    fn fresh() -> Self {
        Self
    }
}
