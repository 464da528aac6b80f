//! Raw bindings to the Zend engine, generated for the PHP that `PHP_CONFIG` names.
//!
//! Extensions use the `howdah` crate instead. Only what that crate needs is declared here, and it follows PHP's
//! version and build options.

#![allow(missing_docs, nonstandard_style, improper_ctypes, unnecessary_transmutes, unsafe_op_in_unsafe_fn)]
#![allow(unpredictable_function_pointer_comparisons, clippy::all, clippy::undocumented_unsafe_blocks)]

include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
