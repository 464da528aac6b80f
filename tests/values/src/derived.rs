//! `#[derive(FromPhp, IntoPhp)]`.

use std::collections::BTreeMap;

use howdah::prelude::*;
use indexmap::IndexMap;

#[derive(Clone, FromPhp, IntoPhp)]
struct Order {
    id: Id,
    items: Vec<Item>,
    note: Option<String>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, FromPhp, IntoPhp)]
struct Id(u32);

#[derive(Clone, FromPhp, IntoPhp)]
struct Item {
    r#type: String,
    price: f64,
    #[php(default = 1)]
    count: u16,
}

#[derive(FromPhp, IntoPhp)]
#[php(rename_all = "camelCase", deny_unknown_keys)]
struct Settings {
    #[php(default)]
    max_retries: u8,
    #[php(name = "user-agent", default = "howdah")]
    user_agent: String,
    #[php(skip)]
    _cache: std::cell::Cell<u8>,
}

#[derive(FromPhp, IntoPhp)]
struct Point(f64, f64);

#[derive(FromPhp, IntoPhp)]
struct Borrowed<'a, 'r> {
    name: &'a str,
    extra: Value<'r>,
    children: Vec<Borrowed<'a, 'r>>,
}

#[derive(FromPhp, IntoPhp)]
struct Page<T> {
    rows: Vec<T>,
    next: Option<Box<Self>>,
}

/// More keys than the smallest table has room for, some of them in one chain.
#[derive(Default, FromPhp, IntoPhp)]
#[allow(non_snake_case)]
struct Wide {
    Ez: u8,
    FY: u8,
    G8: u8,
    a: u8,
    b: u8,
    c: u8,
    d: u8,
    größe: u8,
    e: u8,
}

#[derive(FromPhp, IntoPhp)]
struct Empty {}

#[derive(FromPhp, IntoPhp)]
enum Number {
    Float(f64),
    Int(i64),
}

#[derive(FromPhp, IntoPhp)]
enum Limit {
    #[php(value = false)]
    Off,
    #[php(value = "auto")]
    Auto,
    #[php(value = "max")]
    Max,
    Seconds(f64),
}

#[derive(FromPhp, IntoPhp)]
enum Retries<T> {
    #[php(value = 0)]
    Never,
    Times(T),
}

#[php_function]
fn v_retries(value: Retries<u8>) -> Retries<u8> {
    value
}

#[derive(FromPhp, IntoPhp)]
enum Shape {
    Circle { radius: f64 },
    Rectangle { width: f64, height: f64 },
    Line(Point, Point),
}

#[derive(FromPhp, IntoPhp)]
enum Data {
    #[php(value = null)]
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    String(Bytes),
    Array(IndexMap<Bytes, Data>),
}

#[derive(FromPhp, IntoPhp)]
enum Tree {
    Leaf(i64),
    Node(Vec<Tree>),
}

/// Each variant reads all that is below before it can fail.
#[derive(FromPhp, IntoPhp)]
enum Ambiguous {
    Left { below: Vec<Ambiguous>, left: i64 },
    Right { below: Vec<Ambiguous>, right: i64 },
}

identities! {
    v_order: Order;
    v_orders_by_id: BTreeMap<Id, Order>;
    v_item_slice: &[Item];
    v_settings: Settings;
    v_page: Page<Id>;
    v_wide: Wide;
    v_empty: Empty;
    v_number: Number;
    v_limit: Limit;
    v_shape: Shape;
    v_data: Data;
    v_tree: Tree;
    v_ambiguous: Ambiguous;
}

#[php_function]
fn v_borrowed<'a, 'r>(value: Borrowed<'a, 'r>) -> Borrowed<'a, 'r> {
    value
}

#[php_function]
fn v_cheap_items(order: Order, php: Php<'_>) -> Result<Array<'_>> {
    order.items.iter().filter(|item| item.price < 2.0).collect_list(php)
}

#[php_function]
fn v_make_tree(depth: u32) -> Tree {
    (0..depth).fold(Tree::Leaf(7), |tree, _| Tree::Node(vec![tree]))
}

#[derive(FromPhp)]
struct Subscription {
    #[allow(dead_code)]
    listeners: Vec<Listener>,
}

#[derive(FromPhp)]
#[allow(dead_code)]
enum Listener {
    Object(HeldObject),
    Named { target: Option<HeldValue> },
}

#[php_class]
struct VHub {
    subscriptions: Vec<Subscription>,
}

#[php_impl]
impl VHub {
    #[php_method(ctor)]
    fn new() -> Self {
        Self { subscriptions: Vec::new() }
    }

    fn add(&mut self, subscription: Subscription) {
        self.subscriptions.push(subscription);
    }
}
