//! Hand-written impls of safe traits that do not keep their word.

use howdah::prelude::*;
use howdah::{ClassRef, List, Named, Scope, Type};

use crate::ledger::Guard;

/// Yields `0..count`, and claims to have `claim` items.
struct Miscounted {
    items: std::ops::Range<i64>,
    claim: usize,
}

impl Iterator for Miscounted {
    type Item = i64;

    fn next(&mut self) -> Option<i64> {
        self.items.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.claim, Some(self.claim))
    }
}

#[php_function]
fn sn_miscounted(count: i64, claim: usize) -> List<Miscounted> {
    List(Miscounted { items: 0..count, claim })
}

#[php_function]
fn sn_panic_at(index: usize) -> impl Iterator<Item = String> {
    (0..100).map(move |at| if at == index { panic!("midway") } else { format!("item {at}") })
}

/// Declared as an int, and is a string.
struct FalseInt;

impl<'r> IntoPhp<'r> for FalseInt {
    const TYPE: Type = Type::INT;

    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        "not a number".into_php(php)
    }
}

impl<'a, 'r> FromPhp<'a, 'r> for FalseInt {
    const TYPE: Type = Type::INT;

    fn from_php(_: &'a Value<'r>, _: &'a Scope<'r>) -> Result<Self> {
        Ok(Self)
    }
}

#[php_function]
fn sn_false_int() -> FalseInt {
    FalseInt
}

#[php_class]
struct SnFalseProp {
    #[php_prop(default = 0)]
    number: Prop<FalseInt>,
}

#[php_impl]
impl SnFalseProp {
    fn corrupt(&self) -> Result<()> {
        self.number.set(FalseInt)
    }
}

/// Declared as one class, and is whatever it was given.
struct FalseClass<'r>(Object<'r>);

impl<'r> IntoPhp<'r> for FalseClass<'r> {
    const TYPE: Type = <SnFalseProp as IntoPhp>::TYPE;

    fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
        self.0.into_php(php)
    }
}

#[php_function]
fn sn_false_class(object: Object<'_>) -> FalseClass<'_> {
    FalseClass(object)
}

struct NotThrowable;

impl Named for NotThrowable {
    const CLASS: ClassRef = SnFalseProp::CLASS;
}

#[php_function]
fn sn_throw_unthrowable(as_object: Option<Object<'_>>) -> Result<()> {
    Err(as_object.map_or_else(|| Error::new::<NotThrowable>("no"), Error::from_object))
}

/// Gives other bytes each time it is asked.
struct Shifty(std::cell::Cell<usize>);

impl AsRef<[u8]> for Shifty {
    fn as_ref(&self) -> &[u8] {
        &[b'x'; 4096][..self.0.replace(self.0.get() * 16)]
    }
}

#[php_function]
fn sn_shifty(php: Php<'_>) -> (Str<'_>, Str<'_>) {
    let mut buffer = howdah::StrBuf::new(php);
    buffer.push(Shifty(2.into()));
    (Str::new(php, Shifty(2.into())), buffer.finish())
}

/// A panic whose payload panics when it is dropped.
#[php_function]
fn sn_explosive_payload() {
    struct Explosive;
    impl Drop for Explosive {
        fn drop(&mut self) {
            panic!("again");
        }
    }
    let _guard = Guard::default();
    std::panic::panic_any(Explosive);
}

/// An error whose message panics, and which is its own source.
#[derive(Debug)]
struct Endless(bool);

impl std::fmt::Display for Endless {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        assert!(!self.0, "no message");
        f.write_str("endless")
    }
}

impl std::error::Error for Endless {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self)
    }
}

#[php_function]
fn sn_endless_error(panics: bool) -> Result<(), Endless> {
    Err(Endless(panics))
}

/// Borrows an object's state from a value that it then drops, while the scope lives on.
struct ShortBorrow;

impl<'a, 'r> FromPhp<'a, 'r> for ShortBorrow {
    const TYPE: Type = Type::CALLABLE;

    fn from_php(value: &'a Value<'r>, scope: &'a Scope<'r>) -> Result<Self> {
        let temporary: Value = value.to::<Callable>()?.call(())?;
        <&mut crate::smuggling::SnKeeper>::from_php(&temporary, scope).map(|_| Self)
    }
}

#[php_function]
fn sn_short_borrow(_make: ShortBorrow, then: Callable<'_>) -> Result<()> {
    then.call(())
}

#[php_function]
fn sn_miscounted_list(php: Php<'_>, count: i64, claim: usize) -> usize {
    struct Values<'r>(Php<'r>, Miscounted);
    impl<'r> Iterator for Values<'r> {
        type Item = Value<'r>;

        fn next(&mut self) -> Option<Value<'r>> {
            self.1.next().map(|item| Value::int(self.0, item))
        }

        fn size_hint(&self) -> (usize, Option<usize>) {
            self.1.size_hint()
        }
    }
    howdah::HeldVec::from_iter(Values(php, Miscounted { items: 0..count, claim })).len()
}

/// Its conversion to PHP panics, or fails with an exception that cannot be made.
#[derive(Clone)]
struct Unconvertible {
    panics: bool,
}

impl<'r> IntoPhp<'r> for Unconvertible {
    const TYPE: Type = Type::INT;

    fn into_php(self, _: Php<'r>) -> Result<Value<'r>> {
        assert!(!self.panics, "no value");
        Err(Error::of_class(ClassRef::named("Missing"), "no value"))
    }
}

impl<'a, 'r> FromPhp<'a, 'r> for Unconvertible {
    const TYPE: Type = Type::INT;

    fn from_php(_: &'a Value<'r>, _: &'a Scope<'r>) -> Result<Self> {
        Ok(Self { panics: true })
    }
}

#[php_function]
fn sn_unmakeable_error(panics: bool) -> Result<i64> {
    Err(Error::msg("first").with_property(literal!("code"), Unconvertible { panics }))
}

#[php_class(traits(Default))]
#[derive(Default)]
struct SnUnassignable {
    #[php_prop(default = 0)]
    number: Prop<Unconvertible>,
    _guard: Guard,
}

#[php_impl]
impl SnUnassignable {
    fn assign(&mut self) {
        self.number = Unconvertible { panics: true }.into();
    }

    fn is_readable(&self) -> bool {
        self.number.get().is_ok()
    }
}

/// A name that runs PHP code whenever it is spelled.
#[derive(Clone, Copy)]
struct Meddling<'a, 'r>(&'a Callable<'r>);

impl howdah::Name for Meddling<'_, '_> {
    fn selector(self) -> Option<howdah::Selector> {
        Some(selector!("count"))
    }

    fn text(self, php: Php<'_>) -> Str<'_> {
        self.0.call::<()>(()).unwrap();
        Str::new(php, "count")
    }
}

#[php_function]
fn sn_meddling_name(object: &Object<'_>, meddle: Callable<'_>) -> Result<i64> {
    object.get(Meddling(&meddle))
}
