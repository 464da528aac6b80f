use howdah::prelude::*;

#[php_extern]
fn str_repeat(php: Php<'_>, text: &str, times: i64) -> Result<String>;

#[php_extern(name = "max")]
fn largest<'r>(php: Php<'r>, first: i64, rest: Variadic<i64>) -> Result<Value<'r>>;

#[php_extern(namespace = "App")]
fn helper(php: Php<'_>) -> i64;

#[php_extern(name = "Psr\\Log\\LoggerInterface")]
trait Logger {
    fn info(&self, message: &str, context: &Array<'_>) -> Result<()>;

    fn hello(&self, php: Php<'_>) -> Result<()> {
        self.info("hello", &Array::new(php))
    }
}

#[php_extern(name = "App\\Counting")]
trait CountingLogger: Logger + Countable {}

#[php_extern]
trait Countable {
    fn count(&self) -> Result<i64>;
}

#[php_extern(name = "App\\Money")]
struct Money<'r>;

#[php_extern]
impl<'r> Money<'r> {
    #[php_method(ctor)]
    fn new(php: Php<'r>, cents: i64) -> Result<Self>;
    fn from_text(php: Php<'r>, text: &str) -> Result<Self>;
    #[php_method(name = "plus")]
    fn add(&self, other: &Money<'_>) -> Result<Self>;
    #[php_prop]
    fn cents(&self) -> Result<i64>;
    #[php_prop]
    fn set_cents(&self, cents: i64) -> Result<()>;
    #[php_prop]
    fn made_count(php: Php<'r>) -> Result<i64>;
    #[php_const]
    fn currency(php: Php<'r>) -> Result<String>;

    fn doubled(&self) -> Result<Self> {
        self.add(self)
    }
}

#[php_extern(name = "App\\Refused")]
struct Refused<'r>;

#[php_function]
fn bound_functions(php: Php<'_>) -> Result<String> {
    let largest = largest(php, 1, Variadic(vec![7, 3]))?.to::<i64>()?;
    Ok(format!("{} {largest} {}", str_repeat(php, "ab", 2)?, helper(php)))
}

#[php_function]
fn log_hello(php: Php<'_>, logger: &dyn Logger) -> Result<()> {
    logger.hello(php)
}

#[php_function]
fn log_and_count(php: Php<'_>, logger: &dyn CountingLogger) -> Result<i64> {
    logger.hello(php)?;
    logger.count()
}

#[php_function]
fn count_of(countable: &dyn Countable) -> Result<i64> {
    countable.count()
}

#[php_function]
fn make_money(php: Php<'_>) -> Result<Money<'_>> {
    let money = Money::new(php, 5)?.add(&Money::from_text(php, "7")?)?.doubled()?;
    money.set_cents(money.cents()? + 100)?;
    Ok(money)
}

#[php_function]
fn describe_money(php: Php<'_>, money: Held<Money<'static>>) -> Result<String> {
    let cents = money.require(php)?.cents()?;
    Ok(format!("{cents} {}, one of {}", Money::currency(php)?, Money::made_count(php)?))
}

#[php_function]
fn refuse() -> Result<()> {
    Err(Error::new::<Refused>("no"))
}

#[php_class(implements = Countable)]
struct Trio;

#[php_impl]
impl Countable for Trio {
    fn count(&self) -> Result<i64> {
        Ok(3)
    }
}
