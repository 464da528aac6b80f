//! Adds state to classes of `objects` that have state of their own.

#![forbid(unsafe_code)]
use howdah::ParentArgs;
use howdah::prelude::*;

#[php_module]
struct Guest;

macro_rules! noted {
    ($($class:ident extends $parent:literal;)*) => {$(
        #[php_class(extends = $parent, traits(Clone))]
        #[derive(Clone)]
        struct $class {
            notes: Vec<HeldValue>,
        }

        #[php_impl]
        impl $class {
            #[php_method(ctor)]
            fn new(text: &str) -> (Self, ParentArgs<(&str,)>) {
                (Self { notes: Vec::new() }, ParentArgs((text,)))
            }

            fn note(&mut self, note: HeldValue) -> usize {
                self.notes.push(note);
                self.notes.len()
            }
        }
    )*};
}

noted! {
    GuideDog extends "Dog";
    Missing extends "NotFound";
    NotedStorage extends "TaggedStorage";
}

#[php_class(extends = "Card")]
struct Queen;
