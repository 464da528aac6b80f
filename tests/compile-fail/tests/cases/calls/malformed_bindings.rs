#![allow(unused)]
use howdah::prelude::*;

#[php_extern]
fn no_token(text: &str) -> Result<i64>;

#[php_extern]
fn has_body(php: Php<'_>) {}

#[php_extern]
async fn waits(php: Php<'_>);

#[php_extern]
fn has_default(php: Php<'_>, #[php(default = 1)] count: i64);

#[php_extern]
enum Misplaced {}

#[php_extern]
struct NoLifetime;

#[php_extern]
trait Generic<T> {}

#[php_extern]
trait Bounded: 'static {}

#[php_extern]
trait HasStatic {
    fn make(php: Php<'_>) -> Result<i64>;
}

#[php_extern]
struct Money<'r>;

#[php_extern]
impl<'r> Money<'r> {
    #[php_const]
    fn currency(&self) -> Result<String>;
    #[php_prop]
    fn set_cents(&self, cents: i64, extra: i64) -> Result<()>;
    fn consume(self) -> Result<()>;
}

#[php_interface(proxy = "Quoted")]
trait Shape {}

fn main() {}
