//! Describes an exported function. The macros build these as constants.

use crate::sys;
use crate::value::{Constant, Type};

/// What the engine calls: a `zif_` or `zim_` function.
pub type Handler = unsafe extern "C" fn(*mut sys::zend_execute_data, *mut sys::zval);

/// Computes a constant or a default, at startup.
pub type ConstantFn = fn() -> Result<Constant, String>;

/// A function or method.
pub struct FunctionDef {
    /// The name that PHP sees, with its namespace and a final NUL.
    pub name: &'static std::ffi::CStr,
    /// The doc comment.
    pub doc: &'static str,
    /// `ZEND_ACC_` flags.
    pub flags: u32,
    /// Every Rust parameter but `self`.
    pub params: &'static [ParamDef],
    /// The declared return type.
    pub returns: Option<Type>,
    /// None for an abstract method.
    pub handler: Option<Handler>,
}

/// What a Rust parameter takes from the call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ParamKind {
    /// Something other than an argument, such as the token.
    Context,
    /// `$this`.
    This,
    /// One argument, by value.
    Value,
}

/// A Rust parameter.
#[derive(Clone, Copy)]
pub struct ParamDef {
    /// The name that PHP sees, without the `$`.
    pub name: &'static std::ffi::CStr,
    /// What it takes.
    pub kind: ParamKind,
    /// The declared type.
    pub ty: Type,
    /// Whether it may be left out if all after it are. With no default it is then `null`.
    pub optional: bool,
    /// The default.
    pub default: Option<ConstantFn>,
}

impl ParamDef {
    /// Gives the parameter a default.
    pub const fn with_default(self, default: ConstantFn) -> Self {
        Self { optional: true, default: Some(default), ..self }
    }

    /// Makes the parameter one that must be passed.
    pub const fn required(self) -> Self {
        Self { optional: false, ..self }
    }

    /// Whether PHP sees this parameter.
    pub const fn is_visible(&self) -> bool {
        !matches!(self.kind, ParamKind::Context | ParamKind::This)
    }
}

/// How many arguments a function takes.
#[derive(Clone, Copy)]
pub struct Arity {
    /// The fewest.
    pub min: u32,
    /// The most.
    pub max: u32,
}

impl Arity {
    /// Counts the parameters that PHP sees.
    pub const fn of(mut params: &[ParamDef]) -> Self {
        let mut arity = Self { min: 0, max: 0 };
        while let [param, rest @ ..] = params {
            if param.is_visible() {
                arity.max += 1;
                if !param.optional {
                    arity.min = arity.max;
                }
            }
            params = rest;
        }
        arity
    }
}

/// Whether one of the parameters is `$this`, which makes a method an instance method.
pub const fn takes_this(params: &[ParamDef]) -> bool {
    matches!(params, [first, rest @ ..] if matches!(first.kind, ParamKind::This) || takes_this(rest))
}

/// Fails the build if the default of parameter `index`, of type `default`, could never be used.
pub const fn check_default(params: &[ParamDef], index: usize, default: Type) {
    assert!(params[index].is_visible(), "PHP does not see this parameter: remove its default");
    assert!(params[index].ty.can_default_to(&default), "this default does not have the parameter's type");
    assert!(
        Arity::of(params.split_at(index).1).min == 0,
        "a required parameter follows this default: move it earlier, or give it a default too"
    );
}
