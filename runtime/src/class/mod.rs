//! Classes written in Rust: their state, their properties and their object handlers.

mod attached;
pub(crate) mod behaviour;
mod borrow;
mod case_defaults;
pub(crate) mod construct;
pub(crate) mod def;
pub(crate) mod enums;
pub(crate) mod exception;
pub(crate) mod handlers;
pub(crate) mod install;
pub(crate) mod instance;
pub(crate) mod late;
mod parent;
mod place;
pub(crate) mod prop;
mod set_visibility;
mod state;
mod static_prop;
pub(crate) mod trace;

pub use borrow::{StateMut, StateRef};
pub use def::PhpClass;
pub use enums::PhpEnum;
pub use instance::{Instance, This};
pub use late::Static;
pub use parent::{Parent, ParentArgs};
pub use prop::{Prop, PropType};
pub use static_prop::StaticProp;
pub use trace::{Trace, Tracer};
