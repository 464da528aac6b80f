use howdah::prelude::*;

#[php_function]
fn bump(count: &mut i64) {
    *count += 1;
}

#[php_function]
fn push(list: &mut Vec<i64>) {
    list.push(1);
}

#[php_function]
fn shout(text: &String) -> String {
    text.to_uppercase()
}

fn main() {}
