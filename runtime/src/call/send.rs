//! Calls a method by name.

use std::mem;

use super::callable::{Arguments, call};
use crate::convert::FromPhpOwned;
use crate::error::{Error, Result};
use crate::sys::zend_fcall_info_cache;
use crate::value::{Literal, Object, Value};

impl<'r> Object<'r> {
    /// `$object->name(...$arguments)`, with the result converted.
    pub fn send<R: FromPhpOwned<'r>>(&self, name: Literal, arguments: impl Arguments<'r>) -> Result<R> {
        let (php, mut object) = (self.php(), self.as_ptr());
        // SAFETY: every object has this handler, and this handle keeps the receiver alive.
        unsafe {
            let find = (*(*object).handlers).get_method.unwrap_unchecked();
            let function_handler = php.attempt(|| find(&mut object, name.as_ptr(), std::ptr::null()))?;
            if function_handler.is_null() {
                return Err(Error::misuse(format!(
                    "Call to undefined method {:?}::{}()",
                    self.class(),
                    name.as_str()
                )));
            }
            let target = zend_fcall_info_cache {
                function_handler,
                object,
                called_scope: (*object).ce,
                ..mem::zeroed()
            };
            call(php, &Value::null(php), target, arguments)
        }
    }
}
