use howdah::Lifecycle;
use howdah::compiler::{Observer, ZendExtension};
use howdah::prelude::*;

#[php_module(requires = json)]
struct Module;

// Without its attribute, an `impl` would never run.
impl Lifecycle for Module {}

impl ZendExtension for Module {}

#[php_hooks]
impl Module {}

struct Generic<T>(T);

#[php_hooks]
impl<T> Observer for Generic<T> {}

fn main() {}
