//! What one call site remembers of its lookups.
//!
//! Each thread has its own caches, and empties those it has used when its request ends.

use std::cell::Cell;
use std::ptr;

use crate::engine::Php;
use crate::engine::globals::eg;
use crate::sys::{self, zend_class_entry};
use crate::value::Class;

/// How many answers a site keeps. Past that, each new one replaces the oldest.
const LINES: usize = 4;

/// The scope of an answer that is the same in every scope.
const ANY_SCOPE: usize = 1;

/// What a name was looked up as. One selector may serve as several.
#[derive(Clone, Copy)]
pub(super) enum Lookup {
    Method = 1,
    StaticMethod,
    Property,
    StaticProperty,
    Constant,
    Function,
    Class,
}

/// A lookup, and the class that it searches, if any. The first fits in the low bits of the second's address.
#[derive(Clone, Copy)]
pub(super) struct Question(usize);

impl Question {
    #[inline(always)]
    pub(super) fn global(lookup: Lookup) -> Self {
        Self(lookup as usize)
    }

    #[inline(always)]
    pub(super) fn of(class: Class<'_>, lookup: Lookup) -> Self {
        Self(class.as_ptr().addr() + lookup as usize)
    }

    /// The scope that the engine would check visibility against. Only properties heed a fake one.
    fn scope(self, _: Php<'_>) -> usize {
        let lookup = self.0 % align_of::<zend_class_entry>();
        let is_property = lookup == Lookup::Property as usize || lookup == Lookup::StaticProperty as usize;
        // SAFETY: the token proves that the globals exist.
        unsafe {
            match (*eg()).fake_scope.addr() {
                fake @ 1.. if is_property => fake,
                _ => sys::zend_get_executed_scope().addr(),
            }
        }
    }
}

/// Two pointers, whose meaning depends on the [`Lookup`].
pub(super) type Answer = [*mut (); 2];

/// Whether a member with these `ZEND_ACC_` flags is what every scope finds under its name.
#[inline(always)]
pub(super) fn is_open(flags: u32) -> bool {
    flags & (sys::ZEND_ACC_PRIVATE | sys::ZEND_ACC_PROTECTED | sys::ZEND_ACC_CHANGED) == 0
}

struct Line {
    /// Zero while the line is empty.
    question: Cell<usize>,
    scope: Cell<usize>,
    answer: Cell<Answer>,
}

/// The memory of one call site.
#[doc(hidden)]
pub struct Cache {
    lines: [Line; LINES],
    /// How many answers were stored in this request.
    stores: Cell<u64>,
    /// The cache that came into use before this one.
    previous: Cell<*const Cache>,
}

// SAFETY: only a holder of the token touches a cache, and without ZTS one thread at a time runs PHP.
#[cfg(not(php_zts))]
unsafe impl Sync for Cache {}

thread_local! {
    static LAST_USED: Cell<*const Cache> = const { Cell::new(ptr::null()) };
}

impl Cache {
    /// An empty cache.
    #[allow(clippy::new_without_default)]
    pub const fn new() -> Self {
        Self {
            lines: [const {
                Line { question: Cell::new(0), scope: Cell::new(0), answer: Cell::new([ptr::null_mut(); 2]) }
            }; LINES],
            stores: Cell::new(0),
            previous: Cell::new(ptr::null()),
        }
    }

    #[inline(always)]
    fn get(&self, php: Php<'_>, question: Question) -> Option<Answer> {
        let line = self.lines.iter().find(|line| line.question.get() == question.0)?;
        let line = if line.scope.get() == ANY_SCOPE { line } else { self.line_in_scope(php, question)? };
        Some(line.answer.get())
    }

    #[inline(never)]
    fn line_in_scope(&self, php: Php<'_>, question: Question) -> Option<&Line> {
        let wanted = (question.0, question.scope(php));
        self.lines.iter().find(|line| (line.question.get(), line.scope.get()) == wanted)
    }

    #[inline]
    fn put(&self, question: Question, scope: usize, answer: Answer) {
        let stores = self.stores.replace(self.stores.get() + 1);
        if stores == 0 {
            self.previous.set(LAST_USED.replace(self));
        }
        let line = &self.lines[stores as usize % LINES];
        line.question.set(question.0);
        line.scope.set(scope);
        line.answer.set(answer);
    }
}

/// Empties this thread's caches, since the classes and functions of its request are going.
pub(crate) fn forget_all() {
    let mut next = LAST_USED.replace(ptr::null());
    // SAFETY: a cache is a static or a local of this thread.
    while let Some(cache) = unsafe { next.as_ref() } {
        cache.lines.iter().for_each(|line| line.question.set(0));
        cache.stores.set(0);
        next = cache.previous.get();
    }
}

/// The way to the running thread's [`Cache`] for one call site.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Site(
    #[cfg(not(php_zts))] pub &'static Cache,
    #[cfg(php_zts)] pub &'static std::thread::LocalKey<Cache>,
);

impl Site {
    /// The answer that was stored for this question and the calling scope.
    #[inline(always)]
    pub(super) fn get(self, php: Php<'_>, question: Question) -> Option<Answer> {
        self.with(|cache| cache.get(php, question))
    }

    /// Stores an answer that holds for the rest of the request: in any scope if `is_open`, else in this one.
    #[inline]
    pub(super) fn put(self, php: Php<'_>, question: Question, is_open: bool, answer: Answer) {
        let scope = if is_open { ANY_SCOPE } else { question.scope(php) };
        self.with(|cache| cache.put(question, scope, answer));
    }

    #[inline(always)]
    fn with<R>(self, access: impl FnOnce(&Cache) -> R) -> R {
        #[cfg(not(php_zts))]
        return access(self.0);
        #[cfg(php_zts)]
        return self.0.with(access);
    }
}

/// Declares a cache, and gives its [`Site`].
#[cfg(not(php_zts))]
#[doc(hidden)]
#[macro_export]
macro_rules! __site {
    () => {{
        static CACHE: $crate::__private::Cache = $crate::__private::Cache::new();
        $crate::__private::Site(&CACHE)
    }};
}

/// Declares a cache, and gives its [`Site`].
#[cfg(php_zts)]
#[doc(hidden)]
#[macro_export]
macro_rules! __site {
    () => {{
        ::std::thread_local!(static CACHE: $crate::__private::Cache = const { $crate::__private::Cache::new() });
        $crate::__private::Site(&CACHE)
    }};
}
