use howdah::prelude::*;

#[php_class]
struct Gauge {
    #[php_prop(default = "kPa")]
    unit: Prop<String>,
    #[php_prop(virtual)]
    level: i64,
    #[php_prop(virtual)]
    name: String,
    #[php_prop(virtual)]
    tags: Vec<String>,
    #[php_prop(virtual)]
    peer: Option<HeldObject>,
    #[php_prop(virtual, readonly)]
    serial: u8,
    #[php_prop(virtual, protected)]
    guarded: f64,
    #[php_prop(virtual, private)]
    hidden: bool,
    limit: i64,
}

#[php_impl]
impl Gauge {
    #[php_method(ctor)]
    fn new() -> Self {
        let (unit, name, tags) = (Prop::default(), "a".into(), Vec::new());
        Self { unit, level: 1, name, tags, peer: None, serial: 7, guarded: 0.5, hidden: true, limit: 9 }
    }

    #[php_method(getter)]
    fn double_level(&self) -> i64 {
        self.level * 2
    }

    #[php_method(setter)]
    fn set_double_level(&mut self, double: i64) -> Result<()> {
        if double % 2 != 0 {
            return Err(Error::wrong_value("must be even"));
        }
        self.level = double / 2;
        Ok(())
    }

    #[php_method(setter)]
    fn set_reset(&mut self, _php: Php<'_>, name: &str) {
        self.name = name.to_owned();
    }

    #[php_method(getter)]
    fn get_limit(&self) -> i64 {
        self.limit
    }

    #[php_method(setter, protected)]
    fn set_limit(&mut self, limit: i64) {
        self.limit = limit;
    }
}

/// Overrides a getter and adds one.
#[php_class(extends = Gauge)]
struct Dial;

#[php_impl]
impl Dial {
    #[php_method(getter)]
    fn name(&self) -> &'static str {
        "dial"
    }

    #[php_method(getter)]
    fn marks(&self, _php: Php<'_>) -> impl Iterator<Item = i64> {
        1..3
    }
}

/// No state.
#[php_class]
struct Square {
    #[php_prop(default = 3)]
    side: Prop<i64>,
}

#[php_impl]
impl Square {
    #[php_method(getter)]
    fn area(&self) -> Result<i64> {
        let side = self.side.get()?;
        assert!(side >= 0, "a negative side");
        Ok(side * side)
    }

    #[php_method(setter)]
    fn set_area(&self, area: i64) -> Result<()> {
        self.side.set(area.isqrt())
    }
}

/// Its getter calls PHP.
#[php_class]
struct Relay;

#[php_impl]
impl Relay {
    #[php_method(getter)]
    fn answer<'r>(&self, php: Php<'r>) -> Result<Value<'r>> {
        php.call("answer", ())
    }
}
