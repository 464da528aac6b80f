//! The API of `bench/outbound`, written with Howdah's public safe API.

#![forbid(unsafe_code)]
use howdah::class_ref;
use howdah::prelude::*;

#[php_module]
struct Outbench;

#[php_extern]
trait Stepping {
    fn step(&self, i: i64) -> Result<i64>;
}

#[inline(always)]
fn sum(count: i64, term: impl Fn(i64) -> Result<i64>) -> Result<i64> {
    (0..count).try_fold(0i64, |sum, i| Ok(sum.wrapping_add(term(i)?)))
}

#[php_function]
fn ob_call(f: Callable<'_>, count: i64) -> Result<i64> {
    sum(count, |i| f.call((i,)))
}

#[php_function]
fn ob_send(target: &Object<'_>, i: i64) -> Result<i64> {
    target.send(selector!("step"), (i,))
}

#[php_function]
fn ob_send_each(targets: &Array<'_>) -> Result<i64> {
    targets.values().try_fold(0i64, |sum, target| {
        let target = target.as_object().ok_or_else(|| Error::msg("expected an object"))?;
        Ok(sum.wrapping_add(target.send(selector!("step"), (1,))?))
    })
}

#[php_function]
fn ob_interface(target: &dyn Stepping, i: i64) -> Result<i64> {
    target.step(i)
}

#[php_function]
fn ob_function(php: Php<'_>, count: i64) -> Result<i64> {
    sum(count, |i| php.call(selector!("twice"), (i,)))
}

#[php_function]
fn ob_static(php: Php<'_>, i: i64) -> Result<i64> {
    class_ref!("Point").load(php)?.send(selector!("next"), (i,))
}

#[php_function]
fn ob_new(php: Php<'_>, i: i64) -> Result<Object<'_>> {
    class_ref!("Point").load(php)?.create((i,))
}

#[php_function]
fn ob_get(target: &Object<'_>) -> Result<i64> {
    target.get(selector!("x"))
}

#[php_function]
fn ob_set(target: &Object<'_>, x: i64) -> Result<()> {
    target.set(selector!("x"), x)
}
