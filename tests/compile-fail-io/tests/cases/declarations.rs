use howdah::prelude::*;

#[php_task]
struct WithState(u32);

#[php_task(final)]
struct WithOption;

#[php_wrapper]
struct Nameless;

#[php_wrapper(name = "mem://")]
struct WithSlashes;

#[php_filter(name = "")]
struct Empty;

#[php_filter(name = "generic")]
struct Generic<T>(T);

#[php_wrapper(name = "mem")]
struct NoWrapper;

#[php_filter(name = "upper")]
struct NoFilter;

fn main() {}
