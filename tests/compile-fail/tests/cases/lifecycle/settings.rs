use howdah::prelude::*;

#[php_ini(prefix = "my ext")]
struct Options {
    #[php(system, perdir)]
    both: bool,
    #[php(name = "a=b")]
    misnamed: bool,
    #[php(rang = 1..=2)]
    misspelt: i64,
    #[php(default = 1.5)]
    mistyped: i64,
}

#[php_ini]
struct Unnamed(bool);

#[derive(Clone, IniValue)]
enum Mode {
    WithData(u8),
    Fast,
    #[php(name = "FAST")]
    Quick,
}

#[derive(Clone, IniValue)]
struct NotAnEnum;

fn main() {}
