use howdah::prelude::*;

#[php_function]
async fn fetch() {}

#[php_task]
struct Task;

#[php_wrapper(name = "mem")]
struct Memory;

#[php_filter(name = "upper")]
struct Upper;

fn main() {}
