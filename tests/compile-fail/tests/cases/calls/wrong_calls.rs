#![allow(unused)]
use howdah::Closure;
use howdah::prelude::*;

#[php_extern]
fn socket(php: Php<'_>) -> Result<std::net::TcpStream>;

fn not_a_tuple(f: Callable<'_>) -> Result<()> {
    f.call(1)
}

fn not_a_name(object: Object<'_>) -> Result<()> {
    object.send(1, ())
}

fn not_a_closure(php: Php<'_>) -> Result<Closure<'_>> {
    Closure::new(php, &[], 1)
}

fn main() {}
