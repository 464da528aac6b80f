//! `count($object)`.

use super::Behaviours;
use super::pin::Receiver;
use crate::class::PhpClass;
use crate::error::{Error, boundary};
use crate::literal;
use crate::sys::{self, zend_class_entry, zend_object, zend_result};
use crate::value::Literal;

/// `count($object)`. List it in `traits(…)`, and the class implements PHP's `Countable`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lists `Countable`: write `impl howdah::Countable for {Self}`",
    label = "not implemented"
)]
pub trait Countable: PhpClass {
    /// The number of elements.
    fn count(&self) -> usize;
}

impl Behaviours {
    /// `Countable`.
    pub const fn counted<T: Countable>(mut self) -> Self {
        self.count = Some(|handlers| handlers.count_elements = Some(count::<T>));
        self.with_handlers()
    }
}

/// After a `FAILURE` with nothing thrown, the engine calls the method.
unsafe extern "C" fn count<T: Countable>(object: *mut zend_object, result: *mut i64) -> zend_result {
    // SAFETY: the object is an instance of `T`, and `result` is there to be written.
    unsafe {
        if (*object).ce != T::cell().entry() && scope_of((*object).ce, literal!("count")) != T::cell().entry()
        {
            return sys::FAILURE;
        }
        let done = boundary::enter_from_script(|php| {
            let count = Receiver::new(php, object).instance::<T>().borrow()?.count();
            *result = count.try_into().map_err(|_| too_many())?;
            Ok(sys::SUCCESS)
        });
        done.unwrap_or(sys::FAILURE)
    }
}

#[cold]
fn too_many() -> Error {
    Error::wrong_value("does not fit in an int").about("The count")
}

/// The class that declares the method which `class` has under `name`, in lower case, or null.
pub(super) unsafe fn scope_of(class: *mut zend_class_entry, name: Literal) -> *mut zend_class_entry {
    // SAFETY: the class is linked, and its table of functions holds pointers.
    unsafe {
        let method =
            sys::zend_hash_find_known_hash(&raw const (*class).function_table, name.as_ptr()).as_ref();
        method.map(|method| (*method.value.func).common.scope).unwrap_or_default()
    }
}
