//! The names of what Rust calls, reads and writes.

use std::fmt;

use super::cache::{Answer, Question, Site};
use crate::engine::Php;
use crate::value::{Literal, Str};

/// Makes a [`Selector`] from a constant `&str`. Each use of the macro has a cache of its own.
///
/// ```no_run
/// use howdah::prelude::*;
///
/// #[php_function]
/// fn year_of(date: &Object<'_>) -> Result<String> {
///     date.send(selector!("format"), ("Y",))
/// }
/// ```
#[macro_export]
macro_rules! selector {
    ($name:expr) => {
        const {
            const __HOWDAH_LOWER: [u8; $name.len()] = $crate::__private::lowercase($name);
            $crate::Selector::new(
                $crate::literal!($name),
                $crate::literal!($crate::__private::utf8(&__HOWDAH_LOWER)),
                $crate::__site!(),
            )
        }
    };
}

/// The name of a method, property, constant or function, made by [`selector!`](crate::selector).
///
/// It is lower-cased and hashed at compile time, and remembers what it found in the last few classes.
#[derive(Clone, Copy)]
pub struct Selector {
    text: Literal,
    pub(super) lower: Literal,
    pub(super) site: Site,
}

impl Selector {
    #[doc(hidden)]
    pub const fn new(text: Literal, lower: Literal, site: Site) -> Self {
        Self { text, lower, site }
    }

    /// The name, as it was written.
    pub fn as_str(self) -> &'static str {
        self.text.as_str()
    }
}

impl fmt::Debug for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

/// The name of a method, property, constant or function: a [`Selector`], or a string that is looked up each time.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a name: write `selector!(\"name\")`, or pass a `&str` or a `&Str`",
    label = "not a name"
)]
pub trait Name: Copy {
    #[doc(hidden)]
    #[inline(always)]
    fn selector(self) -> Option<Selector> {
        None
    }

    #[doc(hidden)]
    fn text(self, php: Php<'_>) -> Str<'_>;
}

impl Name for Selector {
    #[inline(always)]
    fn selector(self) -> Option<Selector> {
        Some(self)
    }

    #[inline(always)]
    fn text(self, php: Php<'_>) -> Str<'_> {
        self.text.to_php(php)
    }
}

impl Name for Literal {
    #[inline(always)]
    fn text(self, php: Php<'_>) -> Str<'_> {
        self.to_php(php)
    }
}

impl Name for &str {
    fn text(self, php: Php<'_>) -> Str<'_> {
        Str::new(php, self)
    }
}

impl Name for &String {
    fn text(self, php: Php<'_>) -> Str<'_> {
        Str::new(php, self)
    }
}

impl Name for &Str<'_> {
    #[inline]
    fn text(self, _: Php<'_>) -> Str<'_> {
        // SAFETY: any two tokens on one thread stand for the same request; the clone's reference moves.
        unsafe { Str::from_raw(std::mem::ManuallyDrop::new(self.clone()).as_ptr()) }
    }
}

/// What the call site of `name` remembers, if it has one.
#[inline(always)]
pub(super) fn recall(php: Php<'_>, name: impl Name, question: Question) -> Option<Answer> {
    name.selector()?.site.get(php, question)
}

/// A [`Name`] of any type, for the lookups that follow a miss.
pub(super) struct Spelled<'r> {
    pub(super) text: Str<'r>,
    pub(super) selector: Option<Selector>,
}

impl<'r> Spelled<'r> {
    #[inline]
    pub(super) fn new(php: Php<'r>, name: impl Name) -> Self {
        Self { text: name.text(php), selector: name.selector() }
    }

    /// Stores an answer at the name's call site, if it has one. See [`Site::put`].
    pub(super) fn remember(&self, php: Php<'_>, question: Question, is_open: bool, answer: Answer) {
        if let Some(selector) = self.selector {
            selector.site.put(php, question, is_open, answer);
        }
    }
}

impl fmt::Display for Spelled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        String::from_utf8_lossy(self.text.as_bytes()).fmt(f)
    }
}

/// `text` as the engine folds a name. `N` is its length.
pub const fn lowercase<const N: usize>(text: &str) -> [u8; N] {
    let mut bytes = [0; N];
    bytes.copy_from_slice(text.as_bytes());
    bytes.make_ascii_lowercase();
    bytes
}

/// What [`lowercase`] gave, as text again.
pub const fn utf8(bytes: &[u8]) -> &str {
    match std::str::from_utf8(bytes) {
        Ok(text) => text,
        Err(_) => panic!("folding ASCII letters keeps text valid"),
    }
}
