use howdah::prelude::*;

#[derive(FromPhp)]
struct Nothing;

#[derive(FromPhp)]
#[php(rename_all = "Title Case", deny_unknown_fields)]
struct Row {
    #[php(defualt)]
    id: i64,
    #[php(name = "id")]
    other: i64,
    #[php(name = "7")]
    seventh: i64,
}

#[derive(IntoPhp)]
struct Pair(#[php(name = "left")] i64, i64);

#[derive(IntoPhp)]
enum Mode {
    Fast,
    #[php(value = 1.5)]
    Slow,
    #[php(value = "off")]
    Off,
    #[php(value = "off")]
    Disabled,
}

fn main() {}
