use std::collections::HashMap;
use std::rc::Rc;
use std::time::Instant;

use howdah::prelude::*;

use crate::inheritance::Alive;

#[derive(Trace)]
struct Entry<'a, T> {
    value: T,
    _borrowed: Option<(&'a str, u8)>,
    _bytes: &'a [u8],
    _untraced: std::ops::Range<u8>,
    #[cfg(any())]
    absent: Missing,
}

#[derive(Trace)]
enum Tree {
    Empty,
    Leaf(HeldValue),
    Branch { children: Vec<Tree> },
}

#[php_class(traits(Default))]
#[derive(Default)]
pub struct Keeper {
    entries: HashMap<String, Entry<'static, HeldValue>>,
    tree: Option<Box<Tree>>,
    timed: Vec<(Instant, HeldValue)>,
    shared: Option<Rc<HeldValue>>,
    _alive: Alive,
}

#[php_impl]
impl Keeper {
    fn in_struct(&mut self, value: HeldValue) {
        self.entries.insert("key".into(), Entry { value, _borrowed: None, _bytes: &[], _untraced: 0..1 });
    }

    fn in_enum(&mut self, value: HeldValue) {
        self.tree = Some(Box::new(Tree::Branch { children: vec![Tree::Empty, Tree::Leaf(value)] }));
    }

    fn in_tuple(&mut self, value: HeldValue) {
        self.timed.push((Instant::now(), value));
    }

    fn in_rc(&mut self, value: HeldValue) {
        self.shared = Some(Rc::new(value));
    }

    fn entry(&self) -> Option<&HeldValue> {
        self.entries.get("key").map(|entry| &entry.value)
    }

    fn meanwhile(&mut self, run: Callable<'_>) -> Result<i64> {
        run.call(())
    }
}

#[php_class(extends = Keeper, traits(Default))]
#[derive(Default)]
pub struct SubKeeper {
    own: Option<HeldValue>,
    #[php_prop(default = None)]
    property: Prop<Option<HeldObject>>,
}

#[php_impl]
impl SubKeeper {
    fn in_child(&mut self, value: HeldValue) {
        self.own = Some(value);
    }
}
