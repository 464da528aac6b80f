use howdah::prelude::*;

#[php_class(abstract, implements = "Countable")]
pub struct Shape {
    unit: String,
}

#[php_impl]
impl Shape {
    #[php_method(ctor)]
    fn new(unit: String) -> Self {
        Self { unit }
    }

    #[php_method(abstract, protected)]
    fn area(&self) -> f64;

    #[php_method(abstract)]
    fn kind() -> String;

    #[php_method(final)]
    fn label(this: This<'_, Self>) -> Result<String> {
        let area: f64 = this.send("area", ())?;
        Ok(format!("{area} {}", this.borrow()?.unit))
    }

    fn in_metres() -> Static<Self> {
        Static(Self::new("m".into()))
    }
}

#[php_class(extends = Shape, final)]
pub struct Square {
    side: f64,
}

#[php_impl]
impl Square {
    #[php_method(ctor, private)]
    fn new(side: f64) -> (Self, Shape) {
        (Self { side }, Shape::new("cm".into()))
    }

    fn of(php: Php<'_>, side: f64) -> Result<Instance<'_, Self>> {
        Instance::new(php, Self::new(side))
    }

    fn area(&self) -> f64 {
        self.side * self.side
    }

    fn kind() -> String {
        "square".into()
    }

    fn count(&self) -> i64 {
        4
    }
}

#[php_class]
pub struct Account {
    #[php_prop(readonly)]
    id: Prop<i64>,
    #[php_prop(private, default = "1234")]
    pin: Prop<String>,
    #[php_prop(default = "")]
    owner: Prop<String>,
}

#[php_impl]
impl Account {
    #[php_method(ctor)]
    fn new(id: i64, owner: String) -> Self {
        Self { id: id.into(), pin: Prop::default(), owner: owner.into() }
    }

    fn renumber(&self, id: i64) -> Result<()> {
        self.id.set(id)
    }

    fn append(&self, text: &str) -> Result<&Self> {
        self.owner.update(|owner| owner + text).map(|()| self)
    }

    fn replace(&mut self, owner: String) -> &mut Self {
        self.owner = owner.into();
        self
    }

    fn owner(&self) -> Result<String> {
        self.owner.get()
    }

    fn other<'a>(&self, other: &'a Self) -> &'a Self {
        other
    }
}

#[php_class(readonly)]
pub struct Point {
    #[php_prop]
    x: Prop<i64>,
}

#[php_impl]
impl Point {
    #[php_method(ctor)]
    fn new(x: i64) -> Self {
        Self { x: x.into() }
    }
}

#[php_class(readonly, extends = Point)]
pub struct Origin;

#[php_class]
pub struct Gauge {
    #[php_prop(private(set), default = 0)]
    level: Prop<i64>,
    #[php_prop(protected(set), default = [])]
    notes: Prop<Vec<String>>,
    #[php_prop(private(set))]
    probe: Prop<HeldObject>,
    #[php_prop(final, default = "bar")]
    unit: Prop<String>,
}

#[php_impl]
impl Gauge {
    #[php_const(typed)]
    const LIMIT: i64 = 10;
    const LOOSE: i64 = 0;
    #[php_const(final)]
    const LABELS: [&str; 1] = ["low"];

    fn fit(&self, probe: HeldObject) -> Result<()> {
        self.probe.set(probe)
    }

    fn raise(&self) -> Result<()> {
        self.level.update(|level| level + 1)
    }
}
