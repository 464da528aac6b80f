//! The classic class tutorial: an interface, a class that implements it, and a final child.

#![forbid(unsafe_code)]
use howdah::exceptions::TypeError;
use howdah::prelude::*;

/// What `self::$instances++` throws. A subclass can set the counter to anything.
const OVERFLOW: &str = "Cannot increment property MyExt::$instances of type int past its maximal value";

#[php_module]
struct MyExtModule;

/// Something that knows its version.
#[php_interface(name = "MyExt_Interface")]
pub trait Versioned {
    fn version(&self) -> Result<Bytes>;
}

/// Its fields are all properties, so its objects are the engine's ordinary ones.
#[php_class(implements = Versioned)]
pub struct MyExt {
    /// `Bytes` and not `String`, since a subclass may store text that is not UTF-8.
    #[php_prop(protected, default = "1.0.0")]
    version: Prop<Bytes>,
    #[php_prop(public, static, default = "howdah")]
    author: Prop<Bytes>,
    #[php_prop(protected, static, default = 0)]
    instances: Prop<i64>,
}

#[php_impl]
impl MyExt {
    const BUILD_DATE: &str = "2017-08-09 14:48";

    #[php_method(ctor)]
    fn new(php: Php<'_>) -> Result<Self> {
        let count =
            Self::instances(php).get()?.checked_add(1).ok_or_else(|| Error::new::<TypeError>(OVERFLOW))?;
        Self::instances(php).set(count)?;
        Ok(Self { version: Bytes::from("1.0.1").into() })
    }

    /// How many times the constructor has run in this request.
    fn created(php: Php<'_>) -> Result<i64> {
        Self::instances(php).get()
    }

    fn strtolower<'r>(&self, php: Php<'r>, string: &[u8]) -> Str<'r> {
        Str::new(php, string.to_ascii_lowercase())
    }

    fn strtoupper<'r>(&self, php: Php<'r>, string: &[u8]) -> Str<'r> {
        Str::new(php, string.to_ascii_uppercase())
    }
}

#[php_impl]
impl Versioned for MyExt {
    fn version(&self) -> Result<Bytes> {
        self.version.get()
    }
}

#[php_class(name = "MyExt_Child", extends = MyExt, final)]
pub struct MyExtChild;
