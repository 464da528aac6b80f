use howdah::prelude::*;

#[php_enum]
enum WithData {
    Circle(f64),
}

#[php_enum]
enum Generic<const N: usize> {
    One,
}

#[php_enum(int, string)]
enum Torn {
    #[php(value = "a")]
    One,
    Class,
}

#[php_enum(string)]
enum Twice {
    One,
    #[php(value = "One")]
    Two,
    #[php(name = "Two", value = "3")]
    Three,
}

#[php_enum]
enum Switch {
    On,
}

#[php_impl]
impl Switch {
    fn flip(&mut self) {}
}

fn main() {}
