use howdah::prelude::*;

#[php_class(abstract, final)]
struct Both;

#[php_class]
struct Properties {
    #[php_prop(readonly, default = 1)]
    defaulted: Prop<i64>,
    #[php_prop(readonly, static)]
    shared: Prop<i64>,
    #[php_prop(private, final)]
    sealed: Prop<i64>,
    #[php_prop(private, protected(set))]
    wider: Prop<i64>,
    #[php_prop(static, private(set))]
    counter: Prop<i64>,
    #[php_prop(private(set), protected(set))]
    twice: Prop<i64>,
}

#[php_class(abstract)]
struct Abstract;

#[php_impl]
impl Abstract {
    const CLASS: i64 = 1;

    #[php_method(abstract)]
    fn with_body(&self) {}

    fn without_body(&self);

    #[php_method(abstract, private, final)]
    fn out_of_reach(&self);
}

#[php_class]
struct Concrete;

#[php_impl]
impl Concrete {
    #[php_method(abstract)]
    fn missing(&self);
}

#[php_interface]
trait Contract {
    #[php_method(abstract)]
    fn run(&self);
}

#[derive(Trace)]
union Either {
    number: i64,
}

fn main() {}
