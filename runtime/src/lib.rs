//! PHP extensions in safe Rust.
//!
//! ```no_run
//! use howdah::prelude::*;
//!
//! #[php_module]
//! struct Hello;
//!
//! #[php_function]
//! fn greet(name: &str, #[php(default = "Hello")] greeting: &str) -> String {
//!     format!("{greeting}, {name}!")
//! }
//! ```
//!
//! Build it as a `cdylib`, and load it with `php -d extension=target/release/libhello.so`.

#[cfg(panic = "abort")]
compile_error!(
    "Howdah needs unwinding, to run destructors after a panic or a fatal error: remove `panic = \"abort\"` from the profile"
);

// The layers, lowest first. Each imports only those before it.
use howdah_sys as sys;

mod engine;

mod value;

mod error;

mod convert;

mod call;

mod class;

mod module;

pub mod compiler;

mod io;

mod tooling;

#[doc(hidden)]
pub mod __private;

pub use call::reference::{Out, Ref};
pub use call::variadic::{NamedVariadic, Variadic};
pub use call::{
    Argument, Arguments, Callable, FollowedBy, HeldCallable, HeldProxy, Name, NamedArgument, Proxy, Selector,
    Spread, Variable,
};
pub use class::behaviour::{ArrayAccess, Contents, Countable, IteratorAggregate, Pow};
pub use class::construct::Constructs;
pub use class::{
    Instance, Parent, PhpClass, Prop, PropType, StateMut, StateRef, StaticProp, This, Trace, Tracer,
};
pub use class::{ParentArgs, PhpEnum, Static};
#[cfg(feature = "serde")]
pub use convert::serde::{Serde, from_value, to_value};
pub use convert::{Bytes, CollectPhp, Elements, Iterable, MAX_DEPTH, Map, OrFalse};
pub use convert::{FromPhp, FromPhpOwned, IntoPhp, List, Scope};
pub use engine::locale::ByteClass;
pub use engine::{Php, Request};
pub use error::{Error, Level, Result, exceptions};
pub use howdah_macros::*;
#[cfg(feature = "streams")]
pub use io::stream;
#[cfg(feature = "tokio")]
pub use io::task;
pub use module::closure::{Closure, ClosureFn};
pub use module::http::Superglobal;
pub use module::info::Info;
pub use module::ini::{IniAccess, IniValue, Size};
pub use module::lifecycle::Lifecycle;
pub use module::startup::Startup;
pub use module::state::{PerProcess, PerRequest, PerThread};
pub use value::HeldVec;
pub use value::{
    Array, Class, ClassRef, Constant, Detail, Handle, Held, HeldArray, HeldObject, HeldStr, HeldValue,
    IntoConstant, Iter, Key, Kind, Literal, Named, Object, Str, Type, Value, Values,
};
pub use value::{IntoIter, Resource, ShapeField, StrBuf};

/// What nearly every extension uses.
pub mod prelude {
    pub use howdah_macros::*;

    pub use crate::{Arguments, Callable, HeldCallable, HeldProxy, Proxy, selector};
    pub use crate::{Array, Kind, Literal, Object, Php, Str, Value, literal};
    pub use crate::{Bytes, CollectPhp, Iterable, Resource};
    pub use crate::{Error, Result};
    pub use crate::{FromPhp, IntoPhp};
    pub use crate::{Held, HeldArray, HeldObject, HeldStr, HeldValue};
    pub use crate::{Instance, Prop, Static, This};
    pub use crate::{Out, Ref, Variadic};
}

#[cfg(test)]
without_php!();
