//! One file for each kind of item.

mod behaviour;
pub mod binding;
pub mod class;
pub mod constant;
pub mod convert;
pub mod declaration;
pub mod enums;
pub mod exception;
pub mod function;
pub mod hooks;
pub mod ini;
pub mod interface;
pub mod members;
pub mod method;
pub mod modifiers;
pub mod module;
pub mod prop;
pub mod proxy;
pub mod stream;
pub mod task;
pub mod test;
pub mod throws;
pub mod trace;
