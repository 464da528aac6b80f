//! Describes an exported function. The macros build these as constants.

use super::attribute::AttributeDef;
use super::defaults::IntRange;
use crate::error::Result;
use crate::sys;
use crate::value::constant::FloatWriter;
use crate::value::{Constant, Type, Value};

/// What the engine calls: a `zif_` or `zim_` function.
pub type Handler = unsafe extern "C" fn(*mut sys::zend_execute_data, *mut sys::zval);

/// Computes a constant or a default, at startup.
pub type ConstantFn = fn() -> Result<Constant, String>;

/// A function's frameless handlers.
#[cfg(php84)]
pub type Frameless = super::frameless::Table;
/// A function's frameless handlers, which PHP has from 8.4 on.
#[cfg(not(php84))]
pub type Frameless = std::convert::Infallible;

/// Makes the frameless handlers of a function, for its [`FunctionDef`].
#[cfg(php84)]
#[doc(hidden)]
#[macro_export]
macro_rules! __frameless {
    ($name:expr, $count:expr, $params:expr, $handler:expr, $body:path) => {{
        enum __HowdahFunction {}
        unsafe impl $crate::__private::Exported<$count> for __HowdahFunction {
            const NAME: &'static ::core::ffi::CStr = $name;
            const PARAMS: &'static [$crate::__private::ParamDef] = $params;
            const HANDLER: $crate::__private::Handler = $handler;

            #[inline(always)]
            fn body<'r>(__howdah_call: $crate::__private::Call<'_, 'r>) -> $crate::Result<$crate::Value<'r>> {
                $body(__howdah_call)
            }
        }
        ::core::option::Option::Some(
            &const { $crate::__private::Frameless::of::<$count, __HowdahFunction>() },
        )
    }};
}

/// Makes the frameless handlers of a function, for its [`FunctionDef`].
#[cfg(not(php84))]
#[doc(hidden)]
#[macro_export]
macro_rules! __frameless {
    ($($unused:tt)*) => {
        ::core::option::Option::None
    };
}

/// The name in PHP of the constant with this path and value, as seen from this function.
pub(crate) type FindConstant = fn(&FunctionDef, &[&str], &Constant) -> Option<String>;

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
    /// Whether an overriding method may leave that type out, with only a deprecation.
    pub is_tentative: bool,
    /// What `#[deprecated]` says.
    pub deprecation: Option<Deprecation>,
    /// Its PHP attributes.
    pub attributes: &'static [AttributeDef],
    /// None for an abstract method.
    pub handler: Option<Handler>,
    /// The handlers that need no frame from the VM.
    pub frameless: Option<&'static Frameless>,
}

/// Why a function is deprecated. Either text may be empty.
#[derive(Clone, Copy)]
pub struct Deprecation {
    /// The version that deprecated it.
    pub since: &'static str,
    /// What to use instead.
    pub message: &'static str,
}

/// What a Rust parameter takes from the call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ParamKind {
    /// Something other than an argument, such as the token.
    Context,
    /// `$this`.
    This,
    /// One argument, or all the rest if it is variadic.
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
    /// The path of the Rust constant that the default names, if it does.
    pub default_path: &'static [&'static str],
    /// Finds that constant among those that are exported.
    pub(crate) exported_name: Option<FindConstant>,
    /// The `int`s that the Rust type holds, if there is a default.
    pub ints: IntRange,
    /// How to write the floats in the default, if the type can hold any.
    pub(crate) floats: Option<FloatWriter>,
    /// `&$name`.
    pub is_reference: bool,
    /// `...$name`.
    pub is_variadic: bool,
    /// Whether the declaration shows the type. Arguments are checked against it either way.
    pub is_typed: bool,
    /// `#[\SensitiveParameter]`.
    pub is_sensitive: bool,
    /// Its PHP attributes.
    pub attributes: &'static [AttributeDef],
    /// Whether the Rust type borrows a string as UTF-8.
    pub is_text: bool,
    /// Checks an argument whose type is `callable`. Only extensions that have one link it.
    pub(crate) check_callable: Option<fn(&Value<'_>) -> Result<()>>,
}

impl ParamDef {
    /// Makes the parameter one that must be passed.
    pub const fn required(self) -> Self {
        assert!(!self.is_variadic, "a variadic cannot be required: put a plain parameter before it");
        Self { optional: false, ..self }
    }

    /// Leaves the type out of the declaration.
    pub const fn untyped(self) -> Self {
        Self { is_typed: false, ..self }
    }

    /// Hides the argument in stack traces.
    pub const fn sensitive(self) -> Self {
        assert!(self.is_visible(), "PHP does not see this parameter: remove `sensitive`");
        Self { is_sensitive: true, ..self }
    }

    /// Gives the parameter PHP attributes.
    pub const fn attributed(self, attributes: &'static [AttributeDef]) -> Self {
        assert!(self.is_visible(), "PHP does not see this parameter: remove `attributes`");
        Self { attributes, ..self }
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
    /// The most, which is `u32::MAX` with a variadic.
    pub max: u32,
}

impl Arity {
    /// Counts the parameters that PHP sees.
    pub const fn of(mut params: &[ParamDef]) -> Self {
        let mut arity = Self { min: 0, max: 0 };
        while let [param, rest @ ..] = params {
            if param.is_visible() {
                assert!(
                    arity.max != u32::MAX,
                    "a variadic takes all the remaining arguments: move it to the end"
                );
                arity.max = if param.is_variadic { u32::MAX } else { arity.max + 1 };
                if !param.optional {
                    arity.min = arity.max;
                }
            }
            params = rest;
        }
        arity
    }
}

/// What a handler checks before it runs. `N` is the number of Rust parameters.
#[derive(Clone, Copy)]
pub struct Shape<const N: usize> {
    pub(super) arity: Arity,
    /// For each argument, a bit for each tag that needs no coercion; zero if its parameter sees to that itself.
    pub(super) tags: [u32; N],
    pub(super) params: &'static [ParamDef],
}

/// In [`Shape::tags`]: a string must also be known to be UTF-8.
pub(super) const TEXT: u32 = 1 << 31;

impl<const N: usize> Shape<N> {
    /// Works it out from the parameters.
    pub const fn of(mut params: &'static [ParamDef]) -> Self {
        let (mut shape, mut position) = (Self { arity: Arity::of(params), tags: [0; N], params }, 0);
        while let [param, rest @ ..] = params {
            if param.is_visible() {
                if !param.is_reference && !param.is_variadic {
                    // Leaving an `int` for a `float` to the other copy makes this one's conversion a plain read.
                    let is_float =
                        param.ty.mask() & (sys::MAY_BE_LONG | sys::MAY_BE_DOUBLE) == sys::MAY_BE_DOUBLE;
                    let widened = if is_float { sys::MAY_BE_LONG } else { 0 };
                    shape.tags[position] =
                        accepted_tags(&param.ty) & !widened | if param.is_text { TEXT } else { 0 };
                }
                position += 1;
            }
            params = rest;
        }
        shape
    }
}

/// A bit for each tag that goes to `FromPhp` as it is. That conversion then checks classes and callables.
pub(super) const fn accepted_tags(ty: &Type) -> u32 {
    let is_scalar_too =
        ty.mask() & (sys::MAY_BE_BOOL | sys::MAY_BE_LONG | sys::MAY_BE_DOUBLE | sys::MAY_BE_STRING) != 0;
    if ty.mask() & sys::MAY_BE_CALLABLE != 0 && !is_scalar_too {
        return sys::MAY_BE_ANY;
    }
    let ints = if ty.mask() & sys::MAY_BE_DOUBLE != 0 { sys::MAY_BE_LONG } else { 0 };
    // An object of another class may still become a string.
    let objects =
        if ty.has_classes() && ty.mask() & sys::MAY_BE_STRING == 0 { sys::MAY_BE_OBJECT } else { 0 };
    ty.plain_tags() | ints | objects
}

/// Whether one of the parameters is `$this`, which makes a method an instance method.
pub const fn takes_this(params: &[ParamDef]) -> bool {
    matches!(params, [first, rest @ ..] if matches!(first.kind, ParamKind::This) || takes_this(rest))
}
