//! Attempts to keep something for longer than it is good, or to take it to another thread.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Mutex;
use std::{mem, thread};

use howdah::prelude::*;

use crate::ledger::Guard;

thread_local! {
    static STASH: RefCell<Vec<HeldValue>> = const { RefCell::new(Vec::new()) };
    static CALLBACK: RefCell<Option<HeldCallable>> = const { RefCell::new(None) };
    static LEAKED: RefCell<Option<&'static HeldValue>> = const { RefCell::new(None) };
    static FIELD: RefCell<Prop<String>> = RefCell::default();
}
static ERROR: Mutex<Option<Error>> = Mutex::new(None);

/// Its `Drop` moves what it holds to a thread-local.
#[php_class]
pub struct SnKeeper {
    #[php_prop(default = "kept")]
    name: Prop<String>,
    owned: Option<HeldValue>,
    shared: Option<Rc<HeldValue>>,
    _guard: Guard,
}

#[php_impl]
impl SnKeeper {
    #[php_method(ctor)]
    fn new(owned: HeldValue) -> Self {
        Self { name: Prop::default(), owned: Some(owned), shared: None, _guard: Guard::default() }
    }

    /// Both objects then reach the value through one `Rc`.
    fn share_with(&mut self, other: &mut Self, value: HeldValue) {
        other.shared = Some(self.shared.insert(Rc::new(value)).clone());
    }

    fn shared(&self) -> Option<&HeldValue> {
        self.shared.as_deref()
    }

    fn swap_with(&mut self, other: &mut Self) {
        mem::swap(self, other);
    }

    fn owned(&self) -> Option<&HeldValue> {
        self.owned.as_ref()
    }

    fn smuggle_field(&mut self) {
        FIELD.set(mem::take(&mut self.name));
    }
}

impl Drop for SnKeeper {
    fn drop(&mut self) {
        let copy = self.owned.clone();
        STASH.with_borrow_mut(|stash| stash.extend(self.owned.take().into_iter().chain(copy)));
        FIELD.set(mem::take(&mut self.name));
    }
}

/// Takes what `Drop` has stashed. A value that is gone is `"stale"`.
#[php_function]
fn sn_unstash(php: Php<'_>) -> impl Iterator<Item = Result<Value<'_>>> {
    STASH.take().into_iter().map(move |held| held.get(php).map_or_else(|| "stale".into_php(php), Ok))
}

#[php_function]
fn sn_smuggled_field() -> Result<String> {
    FIELD.with_borrow(Prop::get)
}

#[php_class]
struct SnCell {
    items: Vec<i64>,
}

#[php_impl]
impl SnCell {
    #[php_method(ctor)]
    fn new() -> Self {
        Self { items: vec![1, 2, 3] }
    }

    fn forget_borrow(this: This<'_, Self>) -> Result<()> {
        this.borrow_mut().map(mem::forget)
    }

    fn len(&self) -> usize {
        self.items.len()
    }
}

/// Keeps a value, a callback and an exception for good.
#[php_function]
fn sn_keep_for_good(value: HeldValue, throws: Callable<'_>) {
    mem::forget(value.clone());
    LEAKED.set(Some(Box::leak(Box::new(value))));
    *ERROR.lock().unwrap() = throws.call::<()>(()).err();
    CALLBACK.set(Some(Held::new(throws)));
}

#[php_function]
fn sn_use_kept<'r>(php: Php<'r>, what: &str) -> Result<Value<'r>> {
    match what {
        "value" => LEAKED.with_borrow(|held| held.into_php(php)),
        "callback" => CALLBACK.with_borrow(|held| held.clone()).unwrap().call(php, ()),
        _ => Err(ERROR.lock().unwrap().take().unwrap()),
    }
}

/// Shows the exception of `throws` to another thread, and throws what comes back.
#[php_function]
fn sn_error_on_a_thread(php: Php<'_>, throws: Callable<'_>, drop_there: bool) -> Result<()> {
    let error = throws.call::<()>(()).unwrap_err();
    let (has_token, text, error) = thread::spawn(move || {
        let text = format!("{error:?} {:?} {} {:?}", error.class_name(), error.code(), error.previous());
        (Php::with(|_| ()).is_some(), text, (!drop_there).then_some(error))
    })
    .join()
    .unwrap();
    php.echo(format!("token: {has_token}, sees the message: {}\n", text.contains("secret")))?;
    error.map_or(Ok(()), Err)
}
