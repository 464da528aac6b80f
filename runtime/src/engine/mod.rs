//! The engine as a whole: the request token, its globals, its allocator and its bailouts.

pub(crate) mod alloc;
pub(crate) mod bailout;
pub(crate) mod globals;
pub(crate) mod local;
pub(crate) mod locale;
pub(crate) mod request;
pub(crate) mod seal;
mod stack;
#[cfg(php_zts)]
mod tsrm;

pub use request::Php;
pub use seal::Request;
