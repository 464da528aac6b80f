use howdah::prelude::*;

#[php_class(repeatable)]
struct NotOne;

#[php_class(abstract, attribute_for(klass))]
struct Misdeclared;

#[php_class(attributes = ["Tag"(a = 1, 2), "Tag"(a = 1, a = 2), "Tag"("a" = 1), 7])]
struct Misapplied;

#[php_function]
fn hidden(#[php(attributes = "Tag")] _php: Php<'_>) {}

fn main() {}
