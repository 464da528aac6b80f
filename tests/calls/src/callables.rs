use std::cell::RefCell;

use howdah::exceptions::LogicException;
use howdah::prelude::*;
use howdah::{Spread, Variable};

/// Calls with a tuple, for which the frame is pushed directly if it can be.
#[php_function]
fn by_tuple<'r>(f: Callable<'r>, arguments: Variadic<Value<'r>>) -> Result<Value<'r>> {
    match &arguments[..] {
        [] => f.call(()),
        [a] => f.call((a,)),
        [a, b] => f.call((a, b)),
        [a, b, c] => f.call((a, b, c)),
        [a, ..] => f.call((a, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12)),
    }
}

/// Calls with an array, which the engine always does itself.
#[php_function]
fn by_spread<'r>(f: Callable<'r>, arguments: &Array<'r>) -> Result<Value<'r>> {
    f.call(Spread(arguments))
}

#[php_function]
fn by_name<'r>(f: Callable<'r>, first: &str, second: &str) -> Result<Value<'r>> {
    f.call((1,).named(first, "first").named(second, "second"))
}

#[php_function]
fn by_reference<'r>(php: Php<'r>, f: Callable<'r>, start: Value<'r>) -> Result<[Value<'r>; 2]> {
    let (first, second) = (Variable::new(php, &start)?, Variable::new(php, &start)?);
    f.call::<()>((&first,).named("second", &second))?;
    Ok([first.get()?, second.get()?])
}

#[php_function]
fn hand_on(f: Callable<'_>, variable: Ref<'_, i64>) -> Result<i64> {
    f.call::<()>((&variable,))?;
    variable.get()
}

#[php_function]
fn expect_int(f: Callable<'_>) -> Result<i64> {
    f.call(())
}

/// The argument is the only reference to what `make` returns.
#[php_function]
fn with_temporary(make: Callable<'_>, f: Callable<'_>) -> Result<()> {
    f.call((make.call::<Value>(())?,))
}

#[php_function]
fn repeat_call(f: Callable<'_>, times: i64) -> Result<()> {
    (0..times).try_for_each(|index| f.call((index,)))
}

#[php_function]
fn same_callable(a: Callable<'_>, b: Callable<'_>) -> bool {
    a == b
}

/// Ignores every failure.
#[php_function]
fn swallow(first: Callable<'_>, second: Callable<'_>) -> &'static str {
    let _ = first.call::<()>(());
    let _ = second.call::<()>(());
    "returned"
}

#[php_function]
fn retry_forever(f: Callable<'_>) {
    while f.call::<()>(()).is_err() {}
}

/// Handles a `LogicException`, and passes the rest on after another call.
#[php_function]
fn recover(f: Callable<'_>, meanwhile: Callable<'_>) -> Result<String> {
    match f.call::<()>(()) {
        Ok(()) => Ok("fine".into()),
        Err(error) if error.is::<LogicException>() => Ok(format!("handled {error:?} ({})", error.code())),
        Err(error) => meanwhile.call::<()>(()).and(Err(error)),
    }
}

#[php_function]
fn caught<'r>(php: Php<'r>, f: Callable<'r>) -> Result<Option<Object<'r>>> {
    f.call::<()>(()).err().map(|error| error.into_object(php)).transpose()
}

#[php_class]
struct Keeper(HeldCallable);

#[php_impl]
impl Keeper {
    #[php_method(ctor)]
    fn new(f: HeldCallable) -> Self {
        Self(f)
    }

    fn run<'r>(&self, php: Php<'r>) -> Result<Value<'r>> {
        self.0.call(php, (1,))
    }

    fn get(&self) -> &HeldCallable {
        &self.0
    }
}

thread_local!(static KEPT: RefCell<Option<HeldCallable>> = const { RefCell::new(None) });

#[php_function]
fn keep(f: Option<HeldCallable>) {
    drop(KEPT.replace(f));
}

#[php_function]
fn call_kept(php: Php<'_>) -> Result<Value<'_>> {
    let kept = KEPT.with_borrow(|kept| kept.as_ref().and_then(|kept| kept.get(php)));
    kept.ok_or_else(|| Error::msg("nothing is kept"))?.call(())
}

/// Calls back when it is freed, which may be with no PHP code running.
#[php_class]
struct CallsOnDrop(HeldCallable);

#[php_impl]
impl CallsOnDrop {
    #[php_method(ctor)]
    fn new(f: HeldCallable) -> Self {
        Self(f)
    }
}

impl Drop for CallsOnDrop {
    fn drop(&mut self) {
        Php::with(|php| writeln!(php, "dropped: {:?}", self.0.call::<i64>(php, ())));
    }
}
