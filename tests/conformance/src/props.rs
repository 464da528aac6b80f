//! `Prop` fields beside Rust state, and what becomes of them when they are moved.

use std::cell::RefCell;
use std::mem;

use howdah::prelude::*;

thread_local!(static TAKEN: RefCell<Prop<String>> = RefCell::default());

#[php_class(namespace = "Core")]
struct Note {
    #[php_prop(default = "untitled")]
    title: Prop<String>,
    #[php_prop]
    body_text: Prop<String>,
    #[php_prop(private, name = "stars", default = 1)]
    rating: Prop<f64>,
    #[php_prop(default = None)]
    next: Prop<Option<Held<Instance<'static, Note>>>>,
    edits: i64,
}

#[php_impl]
impl Note {
    #[php_method(ctor)]
    fn new(body: String) -> Self {
        Self {
            title: Prop::default(),
            body_text: body.into(),
            rating: Prop::default(),
            next: None.into(),
            edits: 0,
        }
    }

    fn summary(&self) -> Result<String> {
        Ok(format!(
            "{}: {} ({}, {} edits)",
            self.title.get()?,
            self.body_text.get()?,
            self.rating.get()?,
            self.edits
        ))
    }

    fn edit(&mut self, suffix: &str) -> Result<()> {
        self.edits += 1;
        self.body_text.update(|body| body + suffix)
    }

    fn assign_title(&mut self, title: &str) {
        self.title = title.into();
    }

    fn swap_fields(&mut self) {
        mem::swap(&mut self.title, &mut self.body_text);
    }

    fn replace_self(&mut self) {
        *self = Self::new("replaced".into());
    }

    fn take_title(&mut self) {
        TAKEN.set(mem::take(&mut self.title));
    }

    fn read_taken() -> Result<String> {
        TAKEN.with_borrow(Prop::get)
    }
}

/// Has no state, so its struct is made anew for each call.
#[php_class(namespace = "Core")]
struct Tag {
    #[php_prop(default = "tag")]
    name: Prop<String>,
}

#[php_impl]
impl Tag {
    fn take_name(&mut self, replacement: &str) {
        TAKEN.set(mem::replace(&mut self.name, replacement.into()));
    }
}
