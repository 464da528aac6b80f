//! Mistakes that only show at startup.

#![forbid(unsafe_code)]
#![allow(dead_code)]
use howdah::prelude::*;

#[php_module]
struct Faulty;

#[php_class(extends = "Closure")]
struct OnFinal;

#[php_class(extends = OnFinal)]
struct OnFaulty;

#[php_class(extends = "Countable")]
struct OnInterface;

#[php_class(implements = "Countable")]
struct Uncounted;

#[php_class(abstract)]
struct Base {
    #[php_prop(default = 0)]
    size: Prop<i64>,
}

#[php_impl]
impl Base {
    #[php_const(final)]
    const FIXED: i64 = 1;

    #[php_method(abstract)]
    fn run(&self);
}

#[php_class(extends = Base)]
struct Idle;

#[php_class(abstract, extends = Base)]
struct Retyped {
    #[php_prop]
    size: Prop<String>,
}

#[php_class(abstract, extends = Base)]
struct Hidden {
    #[php_prop(private)]
    size: Prop<i64>,
}

#[php_class(abstract, extends = Base)]
struct Unfixed;

#[php_impl]
impl Unfixed {
    const FIXED: i64 = 2;
}

#[php_enum]
enum Side {
    Left,
}

#[php_enum]
enum Listed {
    Only,
}

#[php_impl]
impl Listed {
    fn cases() {}
}

#[php_class]
struct Mismatched {
    #[php_prop(default = Side::Left)]
    side: Prop<Listed>,
}

#[php_class]
struct Open;

#[php_impl]
impl Open {
    const SIDE: Side = Side::Left;
}

/// With `objects` loaded, it is the engine that refuses this.
#[php_class(extends = "Animal")]
struct Mute;

#[php_impl]
impl Mute {
    fn name(&self) -> i64 {
        0
    }
}
