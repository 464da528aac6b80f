//! The compiler and the executor from the outside: tokens, op arrays, and hooks into both.
//!
//! Everything here only reads. A view such as [`OpArray`] borrows from a [`Compiled`] script or from the hook
//! that it is given to, so it cannot outlive what the engine frees. Names and source text are bytes, since PHP
//! does not require UTF-8 of them.

mod compile;
mod constant;
mod frame;
mod hook;
mod isolation;
mod observer;
mod op;
mod op_array;
mod script;
mod table;
pub mod token_ids;
mod tokens;
pub(crate) mod zend_extension;

pub use compile::{Compiled, compile_file, compile_string};
pub use constant::{ConstArray, ConstKey, ConstValue};
pub use frame::{Frame, Function, FunctionId};
pub use hook::{CompileHook, Source, Verdict};
pub use observer::{CallEnd, Diagnostic, FiberId, Observer};
pub use op::{Op, Operand};
pub use op_array::{OpArray, OpArrayId, TryBlock};
pub use script::{CompiledClass, Script};
pub use tokens::{Token, Tokens, tokenize};
pub use zend_extension::{Message, ZendExtension};
