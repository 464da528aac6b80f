//! The extension of `API.md`, written as a newcomer would write it: with no defensive code.

#![forbid(unsafe_code)]
use std::cell::RefCell;
use std::sync::atomic::{AtomicI64, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

use howdah::prelude::*;

#[php_module]
struct Hz;

static GUARDS: AtomicI64 = AtomicI64::new(0);
static LOCK: Mutex<()> = Mutex::new(());

struct Guard;

impl Guard {
    fn new() -> Self {
        GUARDS.fetch_add(1, SeqCst);
        Self
    }
}

impl Clone for Guard {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        GUARDS.fetch_sub(1, SeqCst);
    }
}

fn lock() -> MutexGuard<'static, ()> {
    LOCK.lock().unwrap_or_else(PoisonError::into_inner)
}

#[php_function]
fn hz_live_guards() -> i64 {
    GUARDS.load(SeqCst)
}

#[php_function]
fn hz_lock_is_free() -> bool {
    !matches!(LOCK.try_lock(), Err(TryLockError::WouldBlock))
}

#[php_function]
fn hz_guarded_call(f: Callable<'_>) -> Result<Value<'_>> {
    let _held = (Guard::new(), lock());
    f.call(())
}

#[php_function]
fn hz_guarded_alloc(php: Php<'_>, bytes: usize) -> Str<'_> {
    let _held = (Guard::new(), lock());
    Str::new(php, "x".repeat(bytes))
}

#[php_function]
fn hz_panic(message: &str) {
    let _guard = Guard::new();
    panic!("{message}");
}

#[php_function]
fn hz_walk<'r>(items: &Array<'r>, f: Callable<'r>) -> Result<usize> {
    let _guard = Guard::new();
    let mut total = 0;
    for item in items.values() {
        let text = item.as_string().and_then(Str::to_str).ok_or_else(|| Error::msg("expected text"))?;
        f.call::<()>(())?;
        total += text.bytes().filter(|&byte| byte == b'x').count();
    }
    Ok(total)
}

#[php_function]
fn hz_walk_ref<'r>(items: Ref<'r, Array<'r>>, f: Callable<'r>) -> Result<usize> {
    hz_walk(&items.get()?, f)
}

#[php_function]
fn hz_push(items: Ref<'_, Array<'_>>, value: i64) -> Result<()> {
    items.push(value)
}

#[php_function]
fn hz_assign<'r>(target: Ref<'r>, value: Value<'r>) -> Result<()> {
    target.set(value)
}

#[php_function]
fn hz_u8(n: u8) -> u8 {
    n
}

#[php_function]
fn hz_i32(n: i32) -> i32 {
    n
}

#[php_function]
fn hz_usize(n: usize) -> usize {
    n
}

#[php_function]
fn hz_char_count(text: &str) -> usize {
    text.chars().count()
}

thread_local!(static STASH: RefCell<Option<HeldValue>> = const { RefCell::new(None) });

#[php_function]
fn hz_stash(value: HeldValue) {
    STASH.replace(Some(value));
}

#[php_function]
fn hz_stashed(php: Php<'_>) -> Option<Value<'_>> {
    STASH.with_borrow(|stash| stash.as_ref()?.get(php))
}

#[php_class(traits(Clone))]
#[derive(Clone)]
struct HzList {
    items: Vec<i64>,
    _guard: Guard,
}

#[php_impl]
impl HzList {
    #[php_method(ctor)]
    fn new(n: i64) -> Self {
        Self { items: (1..=n).collect(), _guard: Guard::new() }
    }

    fn push(&mut self, value: i64) {
        self.items.push(value);
    }

    fn sum(&self) -> i64 {
        self.items.iter().fold(0, |sum, item| sum.wrapping_add(*item))
    }

    fn map(&mut self, f: Callable<'_>) -> Result<()> {
        for item in &mut self.items {
            *item = f.call((*item,))?;
        }
        Ok(())
    }
}

#[php_class]
struct HzBox {
    value: HeldValue,
    _guard: Guard,
}

#[php_impl]
impl HzBox {
    #[php_method(ctor)]
    fn new(value: HeldValue) -> Self {
        Self { value, _guard: Guard::new() }
    }

    fn get(&self) -> &HeldValue {
        &self.value
    }
}

#[php_class]
struct HzBomb {
    _guard: Guard,
}

#[php_impl]
impl HzBomb {
    #[php_method(ctor)]
    fn new(now: bool) -> Self {
        let guard = Guard::new();
        assert!(!now, "bomb in constructor");
        Self { _guard: guard }
    }
}

impl Drop for HzBomb {
    fn drop(&mut self) {
        panic!("bomb in drop");
    }
}

#[derive(FromPhp)]
enum Tree {
    Leaf(i64),
    Node(Vec<Tree>),
}

impl Tree {
    fn sum(&self) -> i64 {
        match self {
            Self::Leaf(number) => *number,
            Self::Node(children) => children.iter().map(Self::sum).fold(0, i64::wrapping_add),
        }
    }
}

#[php_function]
fn hz_tree_sum(tree: &Value<'_>) -> Result<i64> {
    Ok(tree.to::<Tree>().map_err(|error| error.in_argument(1))?.sum())
}
