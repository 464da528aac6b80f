//! The library as a Zend extension.
//!
//! It is always a module too, since that is where its state and settings live. Whichever of the two PHP loads
//! registers the other, and both start and shut down with the module.

use std::cell::UnsafeCell;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{mem, ptr};

use super::frame::{self, Frame};
use super::{OpArray, OpArrayId, table};
use crate::engine::Request;
use crate::engine::globals::{self, cg};
use crate::error::Result;
use crate::module::dependencies::Dependencies;
use crate::module::entry::{ModuleDef, module_entry};
use crate::module::hooks::{Declared, HooksDef};
use crate::module::items::{Export, ITEMS};
use crate::module::lifecycle::{failure, logged};
use crate::module::shield::{self, enter_sealed};
use crate::module::startup::{Failure, Startup};
use crate::sys::{self, zend_execute_data, zend_extension, zend_op_array};

/// What the engine or another extension tells every Zend extension.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Message<'a> {
    /// A Zend extension is being loaded after this one.
    NewExtension {
        /// Its name.
        name: &'a CStr,
    },
    /// A message of another extension's own, by its number.
    Other(i32),
}

/// The hooks of a Zend extension. Write the ones that you need, under `#[php_zend_extension]`: the compiler emits
/// the ops that those need, and the others cost nothing.
///
/// `zend_extension=` loads the library. With a `#[php_module]`, `extension=` does the same, and both lines may be
/// there. `dl()` cannot load it. A panic in a hook goes to the error log.
///
/// ```no_run
/// use std::cell::Cell;
/// use howdah::PerRequest;
/// use howdah::compiler::{Frame, ZendExtension};
/// use howdah::prelude::*;
///
/// static STATEMENTS: PerRequest<Cell<u64>> = PerRequest::new(Cell::default);
///
/// struct Counter;
///
/// #[php_zend_extension]
/// impl ZendExtension for Counter {
///     fn statement(frame: Frame<'_>) {
///         STATEMENTS.get(frame).update(|count| count + 1);
///     }
/// }
/// ```
#[allow(unused_variables)]
pub trait ZendExtension: Sized {
    /// Runs once, as [`Lifecycle::startup`](crate::Lifecycle::startup) does. An error stops PHP from starting.
    fn startup(startup: &Startup) -> Result<()> {
        Ok(())
    }

    /// Whether the compiler emits the ops for `statement`, `call_begin` and `call_end`, which slow every script.
    /// It is asked once, after `startup`.
    fn instruments(startup: &Startup) -> bool {
        true
    }

    /// Runs once in each process that ends in good order. An error goes to the server's log.
    fn shutdown() -> Result<()> {
        Ok(())
    }

    /// A request starts, before any module is told.
    fn activate(request: Request<'_>) {}

    /// A request ends, after every module's `request_shutdown` and before its `post_deactivate`.
    fn deactivate(request: Request<'_>) {}

    /// A message arrives, perhaps before `startup`.
    fn message(message: Message<'_>) {}

    /// The compiler has emitted an op array, and has yet to make its second pass. Opcache's hits skip this.
    fn op_array(request: Request<'_>, op_array: OpArray<'_>) {}

    /// The compiler starts an op array in this file.
    fn op_array_created(request: Request<'_>, id: OpArrayId, filename: &[u8]) {}

    /// An op array is being freed. PHP does not say so of those that go with the request's whole heap.
    fn op_array_destroyed(request: Request<'_>, id: OpArrayId) {}

    /// A statement is about to run.
    fn statement(frame: Frame<'_>) {}

    /// The code in `frame` is about to call a function.
    fn call_begin(frame: Frame<'_>) {}

    /// A function has returned to the code in `frame`.
    fn call_end(frame: Frame<'_>) {}

    #[doc(hidden)]
    const ADD_PHP_ZEND_EXTENSION_ATTRIBUTE: Declared;

    #[doc(hidden)]
    const ABOUT: About = About { name: c"", version: c"", author: c"", url: c"", copyright: c"" };

    #[doc(hidden)]
    #[allow(clippy::declare_interior_mutable_const)]
    const HOOKS: HooksDef = HooksDef {
        startup: Some(start_with_module::<Self>),
        shutdown: Some(|| {
            IS_STARTED.store(false, Relaxed);
            logged("shutdown", Self::shutdown());
        }),
        ..HooksDef::none()
    };
}

/// What `php -v` says.
#[allow(missing_docs)]
pub struct About {
    pub name: &'static CStr,
    pub version: &'static CStr,
    pub author: &'static CStr,
    pub url: &'static CStr,
    pub copyright: &'static CStr,
}

/// The symbol `extension_version_info`.
#[repr(C)]
pub struct VersionInfo(c_int, *const c_char);

// SAFETY: it is constant.
unsafe impl Sync for VersionInfo {}

impl VersionInfo {
    /// That of the PHP which this is built for.
    pub const CURRENT: Self =
        Self(sys::ZEND_EXTENSION_API_NO as c_int, sys::HOWDAH_EXTENSION_BUILD_ID.as_ptr());
}

/// The symbol `zend_extension_entry`.
#[repr(transparent)]
pub struct Entry(UnsafeCell<zend_extension>);

// SAFETY: the engine only copies it.
unsafe impl Sync for Entry {}

impl Entry {
    /// The entry for `T`.
    pub const fn of<T: ZendExtension>() -> Self {
        const fn or_unknown(text: &'static CStr) -> *const c_char {
            if text.is_empty() { c"unknown" } else { text }.as_ptr()
        }
        let declared = T::ADD_PHP_ZEND_EXTENSION_ATTRIBUTE;
        let needs_options = options(declared) != 0;
        Self(UnsafeCell::new(zend_extension {
            name: T::ABOUT.name.as_ptr(),
            version: T::ABOUT.version.as_ptr(),
            author: or_unknown(T::ABOUT.author),
            URL: T::ABOUT.url.as_ptr(),
            copyright: or_unknown(T::ABOUT.copyright),
            startup: Some(start_module::<T>),
            activate: if needs_options {
                Some(activate::<T>)
            } else {
                declared.keep("activate", activate::<T>)
            },
            deactivate: declared.keep("deactivate", deactivate::<T>),
            message_handler: declared.keep("message", message::<T>),
            op_array_handler: declared.keep("op_array", op_array::<T>),
            statement_handler: declared.keep("statement", statement::<T>),
            fcall_begin_handler: declared.keep("call_begin", call_begin::<T>),
            fcall_end_handler: declared.keep("call_end", call_end::<T>),
            op_array_ctor: declared.keep("op_array_created", op_array_created::<T>),
            op_array_dtor: declared.keep("op_array_destroyed", op_array_destroyed::<T>),
            resource_number: -1,
            // SAFETY: the other fields are optional.
            ..unsafe { mem::zeroed() }
        }))
    }
}

static IS_STARTED: AtomicBool = AtomicBool::new(false);
static INSTRUMENTS: AtomicBool = AtomicBool::new(false);

/// The compiler options for the ops that call these hooks.
const fn options(declared: Declared) -> u32 {
    let statements = if declared.has("statement") { sys::ZEND_COMPILE_EXTENDED_STMT } else { 0 };
    let has_calls = declared.has("call_begin") || declared.has("call_end");
    statements | if has_calls { sys::ZEND_COMPILE_EXTENDED_FCALL } else { 0 }
}

fn start_with_module<T: ZendExtension>(startup: &Startup) -> Result<(), Failure> {
    startup.require_early("a Zend extension")?;
    failure(T::startup(startup))?;
    let options = const { options(T::ADD_PHP_ZEND_EXTENSION_ATTRIBUTE) };
    INSTRUMENTS.store(T::instruments(startup), Relaxed);
    IS_STARTED.store(true, Relaxed);
    let name = T::ABOUT.name.as_ptr();
    // SAFETY: PHP is starting. It copies the entry, and leaves unloading the library to the module.
    unsafe {
        if options != 0 && INSTRUMENTS.load(Relaxed) {
            // Keeps opcache from using files that it cached without the ops.
            sys::zend_add_system_entropy(name, c"compiler_options".as_ptr(), (&raw const options).cast(), 4);
        }
        if sys::zend_get_extension(name).is_null() {
            sys::zend_register_extension(Entry::of::<T>().0.get(), ptr::null_mut());
        }
    }
    Ok(())
}

/// The engine starts modules first, so this finds ours started unless only `zend_extension=` names the library.
unsafe extern "C" fn start_module<T: ZendExtension>(_: *mut zend_extension) -> c_int {
    static BARE: OnceLock<ModuleDef> = OnceLock::new();
    if IS_STARTED.load(Relaxed) {
        return sys::SUCCESS;
    }
    let declared =
        ITEMS.iter().find_map(|item| if let Export::Module(def) = item.export { Some(def) } else { None });
    let About { name, version, .. } = T::ABOUT;
    let def = declared.unwrap_or_else(|| {
        BARE.get_or_init(|| ModuleDef { name, version, dependencies: Dependencies::NONE })
    });
    let key = def.name.to_bytes().to_ascii_lowercase();
    // SAFETY: PHP is starting. On failure it unloads the library, so a module that did not start must go too.
    unsafe {
        let (registry, name, length) = (&raw mut sys::module_registry, key.as_ptr().cast(), key.len());
        let is_taken = !sys::zend_hash_str_find(registry, name, length).is_null();
        let outcome = sys::zend_startup_module(module_entry(def));
        if outcome != sys::SUCCESS && !is_taken {
            sys::zend_hash_str_del(registry, name, length);
        }
        outcome
    }
}

/// Runs a hook that belongs to a request.
unsafe fn in_request(hook: impl for<'r> FnOnce(Request<'r>)) {
    // SAFETY: the engine calls these hooks between `activate` and `post_deactivate`.
    unsafe { shield::enter_sealed(|| hook(Request::assume())) };
}

unsafe extern "C" fn activate<T: ZendExtension>() {
    globals::locate();
    // SAFETY: the engine calls this on the request's thread, whose options are its own.
    unsafe {
        if INSTRUMENTS.load(Relaxed) {
            (*cg()).compiler_options |= const { options(T::ADD_PHP_ZEND_EXTENSION_ATTRIBUTE) };
        }
        in_request(T::activate);
    }
}

unsafe extern "C" fn deactivate<T: ZendExtension>() {
    // SAFETY: the engine calls this.
    unsafe { in_request(T::deactivate) }
}

unsafe extern "C" fn message<T: ZendExtension>(number: c_int, argument: *mut c_void) {
    globals::locate();
    // SAFETY: the engine calls this, and sends the one message of its own with the new extension's entry.
    unsafe {
        let message = match number as u32 {
            sys::ZEND_EXTMSG_NEW_EXTENSION => {
                Message::NewExtension { name: CStr::from_ptr((*argument.cast::<zend_extension>()).name) }
            }
            _ => Message::Other(number),
        };
        enter_sealed(|| T::message(message));
    }
}

unsafe extern "C" fn op_array<T: ZendExtension>(op_array: *mut zend_op_array) {
    // SAFETY: the compiler calls this at the start of pass two.
    unsafe { in_request(|request| T::op_array(request, OpArray::from_raw(op_array))) }
}

unsafe extern "C" fn op_array_created<T: ZendExtension>(op_array: *mut zend_op_array) {
    // SAFETY: the compiler calls this when it has set these two fields.
    unsafe {
        if let (Some(id), Some(filename)) = (OpArrayId::of(op_array), table::bytes((*op_array).filename)) {
            in_request(|request| T::op_array_created(request, id, filename));
        }
    }
}

unsafe extern "C" fn op_array_destroyed<T: ZendExtension>(op_array: *mut zend_op_array) {
    // SAFETY: the engine calls this when it has freed nearly all that the struct points to.
    unsafe {
        OpArrayId::of(op_array).inspect(|&id| in_request(|request| T::op_array_destroyed(request, id)))
    };
}

macro_rules! frame_hooks {
    ($($name:ident)*) => {$(
        unsafe extern "C" fn $name<T: ZendExtension>(frame: *mut zend_execute_data) {
            // SAFETY: the engine calls this.
            unsafe { frame::enter(frame, T::$name) }
        }
    )*};
}

frame_hooks!(statement call_begin call_end);
