//! Ways to hold a value that the cycle collector is not shown.

use std::rc::Rc;

use howdah::HeldVec;
use howdah::prelude::*;

use crate::ledger::Guard;

#[php_class]
struct SnHider {
    _hidden: (Rc<HeldValue>, Rc<HeldVec>),
    _guard: Guard,
}

/// An object that holds `value` out of sight, twice.
#[php_function]
fn sn_hide(value: Value<'_>) -> SnHider {
    let hidden = (Rc::new(Held::new(value.clone())), Rc::new(HeldVec::from_iter([value])));
    SnHider { _hidden: hidden, _guard: Guard::default() }
}

#[php_function]
fn sn_capture(value: HeldValue) -> impl Fn() -> HeldValue {
    move || value.clone()
}

#[php_class(traits(Default))]
#[derive(Default)]
struct SnVirtual {
    #[php_prop(virtual)]
    count: i64,
}
