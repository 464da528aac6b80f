//! Calls in both directions: from PHP into an exported function, and from Rust into PHP.

/// Whether a live object has the engine's standard handler of this name.
macro_rules! same_handler {
    ($object:expr, $handler:ident) => {
        (*(*$object).handlers).$handler.map(|handler| handler as usize)
            == sys::std_object_handlers.$handler.map(|handler| handler as usize)
    };
}

pub(crate) mod arguments;
pub(crate) mod attribute;
pub(crate) mod binding;
pub(crate) mod cache;
mod callable;
mod coerce;
#[cfg(any(feature = "jiff", feature = "chrono"))]
mod datetime;
pub(crate) mod defaults;
mod forward;
mod frame;
#[cfg(php84)]
pub(crate) mod frameless;
pub(crate) mod globals;
pub(crate) mod incoming;
mod property;
pub(crate) mod proxy;
pub(crate) mod pure;
pub(crate) mod reference;
mod script;
pub(crate) mod selector;
mod send;
pub(crate) mod signature;
mod statics;
pub(crate) mod target;
pub(crate) mod variadic;

pub use arguments::{Argument, Arguments, FollowedBy, NamedArgument, Spread, Variable};
pub use callable::{Callable, HeldCallable};
pub use proxy::{HeldProxy, Proxy};
pub use selector::{Name, Selector};
