use howdah::prelude::*;

use crate::enums::Level;

#[php_class(final, attribute_for(class, method, function), repeatable)]
pub struct Route {
    path: String,
    level: Level,
}

#[php_impl]
impl Route {
    #[php_method(ctor)]
    fn new(path: String, #[php(default = Level::Low)] level: Level) -> Self {
        Self { path, level }
    }

    fn summary(&self) -> (&str, &Level) {
        (&self.path, &self.level)
    }
}

#[php_class(attribute_for(all))]
pub struct Marker;

#[php_class(attributes = [Route("/a"), Route("/b", level = Level::High), "App\\Tags"(["x", "y"], limit = -2)])]
pub struct Controller {
    #[php_prop(default = 0, attributes = Marker)]
    hits: Prop<i64>,
}

#[php_impl]
impl Controller {
    #[php_const(attributes = Marker)]
    const VERSION: i64 = 1;

    #[php_method(attributes = Route("/show"))]
    fn show(&self, _php: Php<'_>, page: i64, #[php(attributes = Marker)] id: i64) -> i64 {
        page.wrapping_add(id)
    }
}

#[php_function(attributes = Route("/ping"))]
fn ping(#[php(attributes = "App\\Tags"(name = "host"))] host: &str) -> &str {
    host
}

#[php_interface(attributes = Marker)]
#[allow(dead_code)]
pub trait Marked {}

#[php_enum(attributes = Marker)]
pub enum Mark {
    #[php(attributes = "App\\Tags"([Level::Low]))]
    Tick,
}

#[php_class(attributes = "AllowDynamicProperties")]
pub struct Bag;
