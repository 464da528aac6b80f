use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use howdah::ParentArgs;
use howdah::prelude::*;

static ALIVE: AtomicI64 = AtomicI64::new(0);

/// Counts the states that have not been dropped.
pub struct Alive(());

impl Default for Alive {
    fn default() -> Self {
        ALIVE.fetch_add(1, Relaxed);
        Self(())
    }
}

impl Clone for Alive {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Drop for Alive {
    fn drop(&mut self) {
        ALIVE.fetch_sub(1, Relaxed);
    }
}

#[php_function]
fn states_alive() -> i64 {
    ALIVE.load(Relaxed)
}

#[php_interface]
pub trait HasName {
    fn name(&self) -> String;
}

#[php_interface(extends = HasName)]
pub trait Pet: HasName {
    #[allow(dead_code)]
    const LIVES: i64 = 1;

    fn rename(&mut self, name: String) -> &mut Self;
}

#[php_class(implements = Pet)]
pub struct Animal {
    name: String,
    #[php_prop(protected, default = 4)]
    legs: Prop<i64>,
    #[php_prop(private, default = "animal")]
    secret: Prop<String>,
    _alive: Alive,
}

#[php_impl]
impl Animal {
    const SOUND: &str = "...";
    #[php_const(final)]
    const KINGDOM: &str = "Animalia";

    #[php_method(ctor)]
    fn new(name: String) -> Self {
        Self { name, legs: Prop::default(), secret: Prop::default(), _alive: Alive::default() }
    }

    fn named(name: String) -> Static<Self> {
        Static(Self::new(name))
    }

    fn describe(&self) -> Result<String> {
        Ok(format!("{} on {} legs, {}", self.name, self.legs.get()?, self.secret.get()?))
    }

    fn same(this: This<'_, Self>) -> This<'_, Self> {
        this
    }

    fn longer<'a>(&'a self, other: &'a Self) -> &'a Self {
        if other.name.len() > self.name.len() { other } else { self }
    }

    fn offspring(&self) -> Self {
        Self::new(format!("{} junior", self.name))
    }

    fn toy(&self) -> Toy {
        Toy
    }
}

#[php_impl]
impl HasName for Animal {
    fn name(&self) -> String {
        self.name.clone()
    }
}

#[php_impl]
impl Pet for Animal {
    fn rename(&mut self, name: String) -> &mut Self {
        self.name = name;
        self
    }
}

#[repr(align(64))]
struct Aligned(Vec<String>);

#[php_class(extends = Animal)]
pub struct Dog {
    tricks: Aligned,
    #[php_prop(default = 3)]
    legs: Prop<i64>,
    #[php_prop(private, default = "dog")]
    secret: Prop<String>,
    _alive: Alive,
}

impl Dog {
    fn untrained() -> Self {
        Self {
            tricks: Aligned(Vec::new()),
            legs: Prop::default(),
            secret: Prop::default(),
            _alive: Alive::default(),
        }
    }
}

#[php_impl]
impl Dog {
    const SOUND: &str = "woof";

    #[php_method(ctor)]
    fn new(name: String) -> (Self, Animal) {
        (Self::untrained(), Animal::new(name))
    }

    fn named(name: String) -> Static<(Self, Animal)> {
        Static(Self::new(name))
    }

    fn learn(&mut self, trick: String) -> &mut Self {
        self.tricks.0.push(trick);
        self
    }

    fn knight(this: This<'_, Self>) -> Result<()> {
        this.parent().borrow_mut()?.name.insert_str(0, "Sir ");
        Ok(())
    }

    fn describe(&self, this: This<'_, Self>) -> Result<String> {
        let inherited: String = this.send_parent("describe", ())?;
        Ok(format!("{inherited}, {}: {}", self.secret.get()?, self.tricks.0.join(" ")))
    }

    fn offspring<'r>(&self, php: Php<'r>) -> Result<Instance<'r, Self>> {
        Instance::new(php, Self::new("puppy".into()))
    }

    /// Its result is declared further down.
    fn toy(&self) -> Bone {
        Bone
    }

    fn orphan() -> Self {
        Self::untrained()
    }
}

#[php_class]
pub struct Toy;

#[php_class(extends = Toy)]
pub struct Bone;

#[php_class(extends = Dog)]
pub struct Poodle;

#[php_class(extends = Poodle, final)]
pub struct ShowPoodle {
    prizes: i64,
}

#[php_impl]
impl ShowPoodle {
    #[php_method(ctor)]
    fn new(prizes: i64) -> (Self, ParentArgs<(&'static str,)>) {
        (Self { prizes }, ParentArgs(("Champion",)))
    }

    fn prizes(&self) -> i64 {
        self.prizes
    }
}

#[php_function]
fn introduce(a: &Animal, b: Option<&Animal>, c: Option<&Animal>, d: Option<&Animal>) -> String {
    [Some(a), b, c, d].into_iter().flatten().map(|animal| animal.name.as_str()).collect::<Vec<_>>().join(", ")
}

#[php_function]
fn swap_prizes(a: &mut ShowPoodle, b: &mut ShowPoodle) {
    std::mem::swap(&mut a.prizes, &mut b.prizes);
}

/// It has state and no constructor.
#[php_class]
pub struct Ticket {
    number: i64,
}

#[php_impl]
impl Ticket {
    fn issue(number: i64) -> Static<Self> {
        Static(Self { number })
    }

    fn number(&self) -> i64 {
        self.number
    }
}

/// The constructor that it inherits cannot make its state.
#[php_class(extends = Animal)]
pub struct Unicorn {
    _alive: Alive,
}
