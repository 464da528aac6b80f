//! PHP's built-in exception classes, for [`Error::new`](crate::Error::new) and for `extends`.

use crate::sys;
use crate::value::{ClassRef, Named};

/// Passes the list of classes, each with the engine's variable for it, to another macro.
macro_rules! with_exceptions {
    ($consumer:ident) => {
        $consumer! {
            Exception zend_ce_exception,
            ErrorException zend_ce_error_exception,
            Error zend_ce_error,
            CompileError zend_ce_compile_error,
            ParseError zend_ce_parse_error,
            TypeError zend_ce_type_error,
            ArgumentCountError zend_ce_argument_count_error,
            ValueError zend_ce_value_error,
            ArithmeticError zend_ce_arithmetic_error,
            DivisionByZeroError zend_ce_division_by_zero_error,
            UnhandledMatchError zend_ce_unhandled_match_error,
            LogicException spl_ce_LogicException,
            BadFunctionCallException spl_ce_BadFunctionCallException,
            BadMethodCallException spl_ce_BadMethodCallException,
            DomainException spl_ce_DomainException,
            InvalidArgumentException spl_ce_InvalidArgumentException,
            LengthException spl_ce_LengthException,
            OutOfRangeException spl_ce_OutOfRangeException,
            RuntimeException spl_ce_RuntimeException,
            OutOfBoundsException spl_ce_OutOfBoundsException,
            OverflowException spl_ce_OverflowException,
            RangeException spl_ce_RangeException,
            UnderflowException spl_ce_UnderflowException,
            UnexpectedValueException spl_ce_UnexpectedValueException,
        }
    };
}
pub(crate) use with_exceptions;

macro_rules! declare {
    ($($name:ident $variable:ident,)*) => {$(
        #[doc = concat!("PHP's `", stringify!($name), "`.")]
        pub enum $name {}

        impl Named for $name {
            // SAFETY: the engine sets the variable at startup, before any request.
            const CLASS: ClassRef = unsafe { ClassRef::internal(stringify!($name), || sys::$variable) };
        }
    )*};
}

with_exceptions!(declare);
declare!(Throwable zend_ce_throwable,);
