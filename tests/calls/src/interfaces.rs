use std::fmt::Debug;

use howdah::prelude::*;

#[php_interface]
pub trait Shape {
    fn area(&self) -> Result<f64>;
}

#[php_interface(extends = Shape)]
trait Solid: Shape + Debug {
    /// Has no way to return an error.
    fn display_name(&self) -> String;
    #[php_method(name = "grow")]
    fn scale(&mut self, factor: f64, total: Out<'_, f64>) -> Result<()>;
    fn pick<'r>(&self, php: Php<'r>, first: i64, rest: Variadic<&str>) -> Result<Value<'r>>;
    fn copy<'r>(&self, items: &Array<'r>) -> Result<Array<'r>>;
    fn unit() -> Self;
}

#[php_interface(proxy = DynVersioned)]
trait Versioned {
    const LATEST: i64 = 3;

    fn version(&self) -> Result<i64>;
}

/// Cannot be `dyn`, because of its parent.
#[php_interface(extends = Versioned)]
trait Release: Versioned {
    fn date(&self) -> String;
}

/// Its results cannot come from PHP, which matters only to a proxy.
#[php_interface]
trait OneWay {
    fn borrowed(&self) -> &str;
    fn nested(&self) -> Result<Option<Vec<&str>>>;
    fn copied_on_write(&self) -> Option<std::borrow::Cow<'_, str>>;
    fn literal(&self) -> Literal;
    fn parsed(&self) -> Result<i64, std::num::ParseIntError>;
    fn part<'a>(&self, text: &'a str) -> &'a str;
    fn with_this(this: This<'_, Square>) -> i64;
}

#[php_class(implements = Shape)]
pub struct Square {
    pub side: f64,
}

#[php_impl]
impl Square {
    #[php_method(ctor)]
    fn new(side: f64) -> Self {
        Self { side }
    }
}

#[php_impl]
impl Shape for Square {
    fn area(&self) -> Result<f64> {
        Ok(self.side * self.side)
    }
}

#[php_function]
fn area_of(shape: &dyn Shape, other: Option<&dyn Shape>) -> Result<f64> {
    Ok(shape.area()? + other.map_or(Ok(0.0), Shape::area)?)
}

#[php_function]
fn larger<'r>(a: Proxy<'r, dyn Shape>, b: Proxy<'r, dyn Shape>) -> Result<Proxy<'r, dyn Shape>> {
    Ok(if a.area()? >= b.area()? { a } else { b })
}

#[php_function]
fn name_of(solid: &dyn Solid) -> Result<String> {
    Ok(format!("{} of {}", solid.display_name(), solid.area()?))
}

#[php_function]
fn exercise<'r>(php: Php<'r>, solid: &mut dyn Solid, total: Out<'_, f64>) -> Result<Array<'r>> {
    solid.scale(2.0, total)?;
    let picked = solid.pick(php, 1, Variadic(vec!["a", "b"]))?;
    solid.copy(&Array::list(php, [picked])?)
}

#[php_function]
fn is_latest(versioned: &dyn DynVersioned) -> Result<bool> {
    Ok(versioned.version()? == 3)
}

#[php_class]
struct Frame(HeldProxy<dyn Shape>);

#[php_impl]
impl Frame {
    #[php_method(ctor)]
    fn new(shape: HeldProxy<dyn Shape>) -> Self {
        Self(shape)
    }

    fn area(&self, php: Php<'_>) -> Result<f64> {
        self.0.require(php)?.area()
    }
}
