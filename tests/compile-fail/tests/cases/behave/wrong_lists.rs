use howdah::prelude::*;

#[php_class(traits(Clon, Eq, AddAssign, Iterator, Hash))]
struct Unknown;

#[php_class(traits = Clone)]
struct NoParentheses;

#[php_class(traits("Clone"))]
struct Quoted;

#[php_class(traits(Default, Default, Debug<i64>, Into<u8>, IntoIterator<Item = i64>, Deserialize))]
#[derive(Default)]
struct Misspelt;

#[php_class(traits(i64: Add<i64>, i64: PartialEq<Self>, Neg<i64>, From))]
struct Sides;

#[php_class(traits(From<i64>))]
struct Unused;

fn main() {}
