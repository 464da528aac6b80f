//! Stream filters, and their registration.

use std::ffi::{CStr, c_char};
use std::{io, ptr};

use super::attached::{self, is_in_request, serve};
use super::chain::{self, Running, State};
use super::traced;
use super::wrapper::Registered;
use crate::module::hooks::HooksDef;
use crate::module::startup::{Failure, Startup};
use crate::sys::{self, php_stream_filter, zval};
use crate::value::Value;

/// Transforms the bytes of a stream, for `stream_filter_append` and `php://filter`.
///
/// An `io::Error` makes the PHP function warn and fail. One that was made from an [`Error`](crate::Error)
/// is thrown. Either way its output so far is passed on, it is dropped, and the stream takes no more data.
///
/// ```no_run
/// use std::io;
/// use howdah::prelude::*;
/// use howdah::stream::Filter;
///
/// #[php_filter(name = "shout")]
/// struct Shout;
///
/// impl Filter for Shout {
///     fn create(_name: &str, _params: &Value<'_>) -> io::Result<Self> {
///         Ok(Self)
///     }
///
///     fn filter(&mut self, input: &[u8], output: &mut Vec<u8>) -> io::Result<usize> {
///         output.extend(input.iter().map(u8::to_ascii_uppercase));
///         Ok(input.len())
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a stream filter: add `impl howdah::stream::Filter for {Self}`",
    label = "does not implement `Filter`"
)]
#[allow(unused_variables)]
pub trait Filter: 'static {
    /// Makes the filter for one direction of one stream. `name` is the one that was asked for, which matters
    /// when the registered one ends in `.*`. `params` is `null` if none were given.
    fn create(name: &str, params: &Value<'_>) -> io::Result<Self>
    where
        Self: Sized;

    /// Takes bytes from the start of `input`, appends to `output`, and returns how many it took.
    ///
    /// The rest is offered again: at once if this call took or gave anything, and else with more behind it.
    /// A filter that expands its input should therefore stop early, to keep `output` small.
    fn filter(&mut self, input: &[u8], output: &mut Vec<u8>) -> io::Result<usize>;

    /// Gives out what can be given without ending the data, as on `fflush`.
    fn flush(&mut self, output: &mut Vec<u8>) -> io::Result<()> {
        Ok(())
    }

    /// Ends the data: the stream has ended or is closing, or the filter is being removed. `rest` is the
    /// input that was never taken, which by default is an error. More data may follow, as after `rewind`.
    fn finish(&mut self, rest: &[u8], output: &mut Vec<u8>) -> io::Result<()> {
        if rest.is_empty() {
            Ok(())
        } else {
            Err(io::Error::new(io::ErrorKind::UnexpectedEof, "The filter's input ended too early"))
        }
    }
}

/// The hooks that keep `F` registered while the module is loaded.
pub const fn filter_hooks<F: Filter + Registered>() -> HooksDef {
    HooksDef { startup: Some(register::<F>), shutdown: Some(unregister::<F>), ..HooksDef::none() }
}

fn register<F: Filter + Registered>(startup: &Startup) -> Result<(), Failure> {
    let factory = const { &sys::php_stream_filter_factory { create_filter: Some(create::<F>) } };
    // SAFETY: the factory is static.
    match unsafe { startup.guard(|| sys::php_stream_filter_register_factory(F::NAME.as_ptr(), factory))? } {
        sys::SUCCESS => Ok(()),
        _ => Err(format!("the stream filter {} is already registered", F::NAME.to_string_lossy())),
    }
}

fn unregister<F: Registered>() {
    // SAFETY: the table outlives the modules.
    unsafe { sys::php_stream_filter_unregister_factory(F::NAME.as_ptr()) };
}

unsafe extern "C" fn create<F: Filter + Registered>(
    name: *const c_char,
    params: *mut zval,
    is_persistent: u8,
) -> *mut php_stream_filter {
    let operations = const {
        &sys::php_stream_filter_ops { filter: Some(chain::run), dtor: Some(destroy), label: F::NAME.as_ptr() }
    };
    if !is_in_request() {
        return ptr::null_mut();
    }
    // SAFETY: the engine calls this, with a name and maybe a value. Making its filter only allocates.
    let filter = unsafe {
        serve(ptr::null_mut(), |php| {
            if is_persistent != 0 {
                return Err(io::Error::other("Cannot use this filter with a persistent stream"));
            }
            let params = if params.is_null() { Value::null(php) } else { Value::read(params).into_owned() };
            let filter = F::create(&CStr::from_ptr(name).to_string_lossy(), &params)?;
            let key = attached::attach(php, State::Running(Running::new(Box::new(filter))));
            Ok(php.allocating(usize::MAX, || traced!(_php_stream_filter_alloc(operations, key, 0))))
        })
    };
    filter.unwrap_or_default()
}

unsafe extern "C" fn destroy(filter: *mut php_stream_filter) {
    // SAFETY: the engine calls this, with a filter that `create` made.
    unsafe {
        serve(ptr::null_mut(), |_| {
            drop(attached::detach::<State>((*filter).abstract_.value.ptr));
            Ok(())
        });
    }
}
