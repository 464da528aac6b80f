use howdah::prelude::*;

#[php_function]
fn count_words(words: &[&str]) -> usize {
    words.len()
}

fn main() {}
