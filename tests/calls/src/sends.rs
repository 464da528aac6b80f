use howdah::prelude::*;
use howdah::{Selector, Spread, class_ref};

/// One call site for every way of using the name.
const PING: Selector = selector!("Ping");

#[php_function]
fn ping<'r>(target: &Object<'r>) -> Result<Value<'r>> {
    target.send(PING, (1,))
}

#[php_function]
fn ping_int(target: &Object<'_>) -> Result<i64> {
    target.send(PING, (1,))
}

#[php_function]
fn pings(target: &Object<'_>) -> Result<bool> {
    target.responds_to(PING)
}

#[php_function]
fn ping_property<'r>(target: &Object<'r>) -> Result<Value<'r>> {
    target.get(PING)
}

#[php_function]
fn ping_static<'r>(php: Php<'r>, class: &str) -> Result<Value<'r>> {
    php.class(class)?.send(PING, (1,))
}

#[php_function]
fn ping_as<'r>(php: Php<'r>, target: &Value<'r>, ancestor: &str) -> Result<Value<'r>> {
    let ancestor = php.class(ancestor)?;
    match target.as_object() {
        Some(object) => object.send_as(ancestor, PING, (1,)),
        None => php.class(&target.to::<String>()?)?.send_as(ancestor, PING, (1,)),
    }
}

#[php_function]
fn ping_parent(php: Php<'_>) -> Result<Value<'_>> {
    php.send_parent(PING, (1,))
}

#[php_function]
fn ping_function(php: Php<'_>) -> Result<Value<'_>> {
    php.call(selector!("\\App\\Ping"), (1,))
}

#[php_function]
fn send_named<'r>(target: &Object<'r>, name: &Str<'r>, arguments: Variadic<Value<'r>>) -> Result<Value<'r>> {
    target.send(name, Spread(howdah::List(arguments)))
}

#[php_function]
fn responds(target: &Object<'_>, name: &str) -> Result<bool> {
    target.responds_to(name)
}

#[php_function]
fn call_named<'r>(php: Php<'r>, name: &str, argument: Value<'r>) -> Result<Value<'r>> {
    php.call(name, (argument,))
}

#[php_function]
fn find_function<'r>(php: Php<'r>, name: &str) -> Option<Callable<'r>> {
    php.function(name)
}

#[php_function]
fn create<'r>(php: Php<'r>, class: &str, arguments: Option<&Array<'r>>) -> Result<Object<'r>> {
    let class = php.class(class)?;
    match arguments {
        Some(arguments) => class.create(Spread(arguments)),
        None => class.create((1,)),
    }
}

#[php_function]
fn create_lazy(php: Php<'_>) -> Result<Object<'_>> {
    class_ref!("\\App\\Lazy").load(php)?.create(())
}

#[php_class]
struct Elder;

#[php_impl]
impl Elder {
    fn describe(&self) -> &'static str {
        "elder"
    }

    fn origin(php: Php<'_>) -> String {
        format!("{:?} as {:?}", php.calling_class(), php.called_class())
    }

    /// A template method, for subclasses in PHP.
    fn poke<'r>(php: Php<'r>, this: This<'_, Self>) -> Result<Value<'r>> {
        this.send::<Value>(PING, (1,))?.into_php(php)
    }
}

#[php_class(extends = Elder)]
struct Younger;

#[php_impl]
impl Younger {
    fn describe(&self, php: Php<'_>) -> Result<String> {
        Ok(php.send_parent::<String>(selector!("describe"), ())? + " and younger")
    }

    fn origin(php: Php<'_>) -> Result<String> {
        php.send_parent(selector!("origin"), ())
    }
}
