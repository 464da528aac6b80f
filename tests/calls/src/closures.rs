use std::cell::RefCell;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use howdah::Closure;
use howdah::prelude::*;

use crate::interfaces::{Shape, Square};

static LIVE: AtomicI64 = AtomicI64::new(0);

struct Counted;

impl Counted {
    fn new() -> Self {
        LIVE.fetch_add(1, Relaxed);
        Self
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        LIVE.fetch_sub(1, Relaxed);
    }
}

#[php_function]
fn live_closures() -> i64 {
    LIVE.load(Relaxed)
}

#[php_function]
fn adder(amount: i64) -> impl Fn(i64) -> i64 {
    let counted = Counted::new();
    move |number| {
        let _keep = &counted;
        number + amount
    }
}

#[php_function]
fn counter(start: i64) -> Result<Option<impl FnMut() -> i64>> {
    let mut next = start;
    Ok((start >= 0).then_some(move || {
        next += 1;
        next - 1
    }))
}

#[php_function]
fn measurer() -> impl Fn(&str, &[u8], Option<String>) -> usize {
    |text, bytes, more| text.len() + bytes.len() + more.unwrap_or_default().len()
}

#[php_function]
fn reentrant() -> impl Fn(Callable<'_>) -> Result<i64> {
    |f| f.call(())
}

#[php_function]
fn exclusive(php: Php<'_>) -> Result<Closure<'_>> {
    let (mut calls, counted) = (0, Counted::new());
    Closure::new_mut(php, &["inner"], move |inner: Callable<'_>| -> Result<i64> {
        let _keep = &counted;
        calls += 1;
        inner.call::<()>(())?;
        Ok(calls)
    })
}

#[php_function]
fn many_kinds(php: Php<'_>) -> Result<Closure<'_>> {
    let body = |_: Php<'_>, shape: Proxy<'_, dyn Shape>, total: Ref<'_, f64>, rest: Variadic<i64>| {
        total.set(total.get()? + shape.area()?)?;
        Result::<_>::Ok(Square { side: rest.len() as f64 })
    };
    Closure::new(php, &["shape", "total", "rest"], body)
}

#[php_function]
fn wrapping(php: Php<'_>, inner: HeldCallable) -> Result<Closure<'_>> {
    Closure::new(php, &["value"], move |php: Php<'_>, value: &Value<'_>| {
        inner.call::<HeldValue>(php, (value,))
    })
}

/// Remembers its arguments where the collector sees them, and gives how many it has.
#[php_function]
fn hoarder(php: Php<'_>) -> Result<Closure<'_>> {
    let counted = Counted::new();
    let body = move |kept: &RefCell<Vec<HeldValue>>, value: HeldValue| {
        let _keep = &counted;
        kept.borrow_mut().push(value);
        kept.borrow().len()
    };
    Closure::capturing(php, RefCell::default(), &["value"], body)
}

#[php_function]
fn traced_wrapping(php: Php<'_>, inner: HeldCallable) -> Result<Closure<'_>> {
    Closure::capturing(php, inner, &[], |inner: &HeldCallable, php: Php<'_>| inner.call::<HeldValue>(php, ()))
}

#[php_function]
fn panicking() -> impl Fn() {
    || panic!("in a closure")
}

#[php_function]
fn misnamed(php: Php<'_>) -> Result<Closure<'_>> {
    Closure::new(php, &["$a"], |a: i64| a)
}

/// Passes a Rust closure to a built-in.
#[php_function]
fn sort_descending<'r>(php: Php<'r>, numbers: Array<'r>) -> Result<Array<'r>> {
    let numbers = howdah::Variable::new(php, numbers)?;
    let compare = Closure::new(php, &["a", "b"], |a: i64, b: i64| b.cmp(&a) as i64)?;
    php.call::<()>(selector!("usort"), (&numbers, compare))?;
    numbers.get()
}
