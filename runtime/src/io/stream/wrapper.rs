//! Stream wrappers: `scheme://` URLs that Rust serves.

use std::ffi::{CStr, c_char, c_int, c_uint};
use std::io::{self, ErrorKind};
use std::ptr;

use super::attached::{is_in_request, serve};
use super::open::cause_of;
use super::{Location, Metadata, NativeStream, device, directory};
use crate::engine::globals::pg;
use crate::error::Error;
use crate::module::hooks::HooksDef;
use crate::module::startup::{Failure, Startup};
use crate::sys::{self, php_stream, php_stream_context, php_stream_wrapper};

/// Serves the URLs of one scheme to `fopen`, `include` and PHP's other file functions.
///
/// An `io::Error` makes the PHP function warn and fail. One that was made from an [`Error`] is thrown.
///
/// ```no_run
/// use std::io::{self, Cursor};
/// use howdah::prelude::*;
/// use howdah::stream::{Location, NativeStream, Wrapper};
///
/// #[php_wrapper(name = "shout")]
/// struct Shout;
///
/// impl Wrapper for Shout {
///     const IS_REMOTE: bool = false;
///
///     fn open(location: &Location<'_>, _mode: &str) -> io::Result<NativeStream> {
///         Ok(NativeStream::reader(Cursor::new(location.path().to_ascii_uppercase())))
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a stream wrapper: add `impl howdah::stream::Wrapper for {Self}`",
    label = "does not implement `Wrapper`"
)]
#[allow(unused_variables)]
pub trait Wrapper: 'static {
    /// Whether `allow_url_fopen` and `allow_url_include` guard the scheme. Say `false` only if the content comes
    /// from this machine, or through [`Location::open`], which applies them.
    const IS_REMOTE: bool = true;

    /// Opens a URL. `mode` is what `fopen` was given.
    fn open(location: &Location<'_>, mode: &str) -> io::Result<NativeStream>;

    /// Answers `stat`, `file_exists`, `is_dir` and their like. A plain error means that there is no such URL.
    fn stat(location: &Location<'_>) -> io::Result<Metadata> {
        Err(unsupported("stat"))
    }

    /// The names in a directory, for `opendir` and `scandir`.
    fn list(location: &Location<'_>) -> io::Result<Vec<Vec<u8>>> {
        Err(unsupported("listing directories"))
    }

    /// Answers `unlink`.
    fn unlink(location: &Location<'_>) -> io::Result<()> {
        Err(unsupported("unlinking"))
    }

    /// Answers `rename`.
    fn rename(from: &Location<'_>, to: &Location<'_>) -> io::Result<()> {
        Err(unsupported("renaming"))
    }

    /// Answers `mkdir`.
    fn mkdir(location: &Location<'_>, permissions: u32, is_recursive: bool) -> io::Result<()> {
        Err(unsupported("making directories"))
    }

    /// Answers `rmdir`.
    fn rmdir(location: &Location<'_>) -> io::Result<()> {
        Err(unsupported("removing directories"))
    }
}

fn unsupported(what: &str) -> io::Error {
    io::Error::new(ErrorKind::Unsupported, format!("The wrapper does not support {what}"))
}

/// The name that an attribute gives to a wrapper or a filter.
pub trait Registered {
    /// The scheme, or the filter's name.
    const NAME: &'static CStr;
}

/// The hooks that keep `W` registered while the module is loaded.
pub const fn wrapper_hooks<W: Wrapper + Registered>() -> HooksDef {
    HooksDef { startup: Some(register::<W>), shutdown: Some(unregister::<W>), ..HooksDef::none() }
}

fn register<W: Wrapper + Registered>(startup: &Startup) -> Result<(), Failure> {
    let operations = const {
        &sys::php_stream_wrapper_ops {
            label: W::NAME.as_ptr(),
            stream_opener: Some(open::<W, false>),
            dir_opener: Some(open::<W, true>),
            url_stat: Some(stat::<W>),
            unlink: Some(unlink::<W>),
            rename: Some(rename::<W>),
            stream_mkdir: Some(mkdir::<W>),
            stream_rmdir: Some(rmdir::<W>),
            stream_closer: None,
            stream_stat: None,
            stream_metadata: None,
        }
    };
    let wrapper =
        php_stream_wrapper { wops: operations, abstract_: ptr::null_mut(), is_url: W::IS_REMOTE.into() };
    let wrapper = Box::into_raw(Box::new(wrapper));
    // SAFETY: the wrapper is freed only after it is unregistered.
    match unsafe { startup.guard(|| sys::php_register_url_stream_wrapper(W::NAME.as_ptr(), wrapper))? } {
        sys::SUCCESS => Ok(()),
        _ => Err(format!("the stream wrapper {}:// is already registered", W::NAME.to_string_lossy())),
    }
}

fn unregister<W: Registered>() {
    // SAFETY: the table outlives the modules, and holds the box that `register` made under this name.
    unsafe {
        let table = sys::php_stream_get_url_stream_wrappers_hash_global();
        if let Some(found) = sys::zend_hash_str_find(table, W::NAME.as_ptr(), W::NAME.count_bytes()).as_ref()
        {
            let _wrapper = Box::from_raw(found.value.ptr.cast::<php_stream_wrapper>());
            sys::php_unregister_url_stream_wrapper(W::NAME.as_ptr());
        }
    }
}

/// Runs an operation on a URL. The pointers are those that the engine passed.
unsafe fn at<R: Copy>(
    url: *const c_char,
    context: *mut php_stream_context,
    operation: impl FnOnce(&Location<'_>) -> io::Result<R>,
) -> Option<R> {
    // SAFETY: the caller's contract, and a request is running.
    let run = || unsafe {
        serve(ptr::null_mut(), |php| operation(&Location::new(php, CStr::from_ptr(url), context)))
    };
    is_in_request().then(run).flatten()
}

/// While it lives, remote URLs are refused as they are for `include`, so that a layer cannot smuggle one in.
struct Including(bool);

impl Including {
    fn begin(options: c_int) -> Self {
        // SAFETY: a request is running.
        unsafe {
            let before = (*pg()).in_user_include;
            (*pg()).in_user_include |= options & sys::STREAM_OPEN_FOR_INCLUDE as c_int != 0;
            Self(before)
        }
    }
}

impl Drop for Including {
    fn drop(&mut self) {
        // SAFETY: a request is running.
        unsafe { (*pg()).in_user_include = self.0 }
    }
}

unsafe extern "C" fn open<W: Wrapper, const IS_DIRECTORY: bool>(
    wrapper: *mut php_stream_wrapper,
    url: *const c_char,
    mode: *const c_char,
    options: c_int,
    _opened_path: *mut *mut sys::zend_string,
    context: *mut php_stream_context,
    #[cfg(php_debug)] _: c_int,
    #[cfg(php_debug)] _: *const c_char,
    #[cfg(php_debug)] _: c_uint,
    #[cfg(php_debug)] _: *const c_char,
    #[cfg(php_debug)] _: c_uint,
) -> *mut php_stream {
    // SAFETY: the engine calls this. It shows the logged message in its own warning.
    let stream = unsafe {
        at(url, context, |location| {
            let (php, mode, including) = (location.php(), CStr::from_ptr(mode), Including::begin(options));
            let native = if IS_DIRECTORY {
                W::list(location).map(directory::listing)
            } else {
                W::open(location, &mode.to_string_lossy())
            };
            drop(including);
            match native.and_then(|native| device::allocate(php, native.0, mode)) {
                Err(error) if !Error::is_carried_by(&error) => {
                    let message = error.to_string();
                    let cause = cause_of(&message);
                    let (length, cause) = (cause.len().min(4096) as c_int, cause.as_ptr());
                    let log = || {
                        sys::php_stream_wrapper_log_error(wrapper, options, c"%.*s".as_ptr(), length, cause)
                    };
                    Ok(php.attempt(log).map(|()| ptr::null_mut())?)
                }
                result => result,
            }
        })
    };
    stream.unwrap_or_default()
}

unsafe extern "C" fn stat<W: Wrapper>(
    _: *mut php_stream_wrapper,
    url: *const c_char,
    _flags: c_int,
    result: *mut sys::php_stream_statbuf,
    context: *mut php_stream_context,
) -> c_int {
    // SAFETY: the engine calls this, with a place for the result. It warns of a failure itself.
    unsafe {
        let metadata = at(url, context, |location| match W::stat(location) {
            Err(error) if !Error::is_carried_by(&error) => Ok(None),
            result => result.map(Some),
        });
        metadata.flatten().map(|metadata| result.write(metadata.to_stat())).map_or(-1, |()| 0)
    }
}

unsafe extern "C" fn unlink<W: Wrapper>(
    _: *mut php_stream_wrapper,
    url: *const c_char,
    _options: c_int,
    context: *mut php_stream_context,
) -> c_int {
    // SAFETY: the engine calls this.
    unsafe { at(url, context, W::unlink) }.is_some().into()
}

unsafe extern "C" fn rename<W: Wrapper>(
    _: *mut php_stream_wrapper,
    from: *const c_char,
    to: *const c_char,
    _options: c_int,
    context: *mut php_stream_context,
) -> c_int {
    // SAFETY: the engine calls this.
    unsafe {
        at(from, context, |from| W::rename(from, &Location::new(from.php(), CStr::from_ptr(to), context)))
    }
    .is_some()
    .into()
}

unsafe extern "C" fn mkdir<W: Wrapper>(
    _: *mut php_stream_wrapper,
    url: *const c_char,
    permissions: c_int,
    options: c_int,
    context: *mut php_stream_context,
) -> c_int {
    let is_recursive = options as c_uint & sys::PHP_STREAM_MKDIR_RECURSIVE != 0;
    // SAFETY: the engine calls this.
    unsafe { at(url, context, |location| W::mkdir(location, permissions as u32, is_recursive)) }
        .is_some()
        .into()
}

unsafe extern "C" fn rmdir<W: Wrapper>(
    _: *mut php_stream_wrapper,
    url: *const c_char,
    _options: c_int,
    context: *mut php_stream_context,
) -> c_int {
    // SAFETY: the engine calls this.
    unsafe { at(url, context, W::rmdir) }.is_some().into()
}
