//! Hooks around the compiling of each file and each `eval`.

use std::ffi::{CStr, c_char, c_int};
use std::ptr;
use std::sync::RwLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};

use super::compile::{File, read};
use super::isolation::{destroy_main, isolate};
use super::script::Mark;
use super::{Script, table};
use crate::engine::{Php, bailout};
use crate::error::Result;
use crate::module::hooks::{Declared, HooksDef};
use crate::module::patch::Patch;
use crate::module::shield;
use crate::module::startup::Startup;
use crate::sys::{self, zend_file_handle, zend_op_array, zend_string};

/// What is about to be compiled.
#[derive(Clone, Copy, Debug)]
pub enum Source<'a> {
    /// The script itself, or a file for `include` or `require`.
    File {
        /// The path, which may not be resolved yet.
        path: &'a [u8],
    },
    /// Code for `eval` or `php -r`.
    Eval {
        /// The code.
        code: &'a [u8],
        /// What `__FILE__` will be.
        name: &'a [u8],
    },
}

/// Whether a script runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It does.
    Run,
    /// It is compiled as [`compile_file`](super::compile_file) does it, and an empty script runs instead.
    Skip,
}

/// Sees every script that a request compiles, or takes from opcache. Write the hooks that you need, under
/// `#[php_hooks]`.
///
/// An error is thrown from the `include` or the `eval`. For the main script it is a fatal one.
///
/// ```no_run
/// use howdah::compiler::{CompileHook, Source, Verdict};
/// use howdah::prelude::*;
///
/// struct NoEval;
///
/// #[php_hooks]
/// impl CompileHook for NoEval {
///     fn before(_: Php<'_>, source: Source<'_>) -> Result<Verdict> {
///         match source {
///             Source::Eval { .. } => Err(Error::msg("eval() is switched off")),
///             Source::File { .. } => Ok(Verdict::Run),
///         }
///     }
/// }
/// ```
#[allow(unused_variables)]
pub trait CompileHook: Sized {
    /// Whether to install the hooks at all. It is asked once, when the module starts.
    fn is_enabled(startup: &Startup) -> bool {
        true
    }

    /// Runs before the compiler.
    fn before(php: Php<'_>, source: Source<'_>) -> Result<Verdict> {
        Ok(Verdict::Run)
    }

    /// Runs when the script has compiled, before it runs. With opcache it has been optimised.
    fn after(php: Php<'_>, script: Script<'_>) -> Result<()> {
        Ok(())
    }

    #[doc(hidden)]
    const ADD_PHP_HOOKS_ATTRIBUTE: Declared;

    #[doc(hidden)]
    #[allow(clippy::declare_interior_mutable_const)]
    const HOOKS: HooksDef = HooksDef {
        startup: Some(|startup| {
            if Self::is_enabled(startup) {
                ENABLED.write().expect(UNPOISONED).push(Hook { before: Self::before, after: Self::after });
                UNINSTALL.arm();
            }
            Ok(())
        }),
        before_script: Some(install),
        ..HooksDef::none()
    };
}

#[derive(Clone, Copy)]
struct Hook {
    before: fn(Php<'_>, Source<'_>) -> Result<Verdict>,
    after: fn(Php<'_>, Script<'_>) -> Result<()>,
}

#[cfg(php82)]
type CompileString =
    unsafe extern "C" fn(*mut zend_string, *const c_char, sys::zend_compile_position) -> *mut zend_op_array;
#[cfg(not(php82))]
type CompileString = unsafe extern "C" fn(*mut zend_string, *const c_char) -> *mut zend_op_array;

const UNPOISONED: &str = "nothing panics under this lock";
static ENABLED: RwLock<Vec<Hook>> = RwLock::new(Vec::new());
static IS_INSTALLED: AtomicBool = AtomicBool::new(false);
static FILE: Patch<unsafe extern "C" fn(*mut zend_file_handle, c_int) -> *mut zend_op_array> = Patch::new();
static STRING: Patch<CompileString> = Patch::new();
static UNINSTALL: HooksDef = HooksDef { shutdown: Some(uninstall), ..HooksDef::none() };

/// Opcache wraps the compiler after every module has started. Only outside it are its hits seen, and can PHP code
/// run, so this waits for the first request.
#[inline]
fn install() {
    if !IS_INSTALLED.load(Acquire) {
        let enabled = ENABLED.write().expect(UNPOISONED);
        if !enabled.is_empty() {
            // SAFETY: every other thread comes through here before it compiles anything.
            unsafe {
                FILE.apply(&raw mut sys::zend_compile_file, compile_file);
                STRING.apply(&raw mut sys::zend_compile_string, compile_string);
            }
        }
        IS_INSTALLED.store(true, Release);
    }
}

#[inline]
fn uninstall() {
    ENABLED.write().expect(UNPOISONED).clear();
    IS_INSTALLED.store(false, Release);
    // SAFETY: no request is left.
    unsafe {
        FILE.remove(&raw mut sys::zend_compile_file);
        STRING.remove(&raw mut sys::zend_compile_string);
    }
}

#[inline]
unsafe extern "C" fn compile_file(file: *mut zend_file_handle, kind: c_int) -> *mut zend_op_array {
    // SAFETY: the engine calls this with a handle that it keeps meanwhile.
    unsafe {
        let (previous, path) = (FILE.previous().unwrap_or(sys::compile_file), table::bytes((*file).filename));
        let source = Source::File { path: path.unwrap_or_default() };
        around(source, file, move || previous(file, kind), move || sys::compile_file(file, kind))
    }
}

#[inline]
unsafe extern "C" fn compile_string(
    code: *mut zend_string,
    name: *const c_char,
    #[cfg(php82)] position: sys::zend_compile_position,
) -> *mut zend_op_array {
    // SAFETY: the engine calls this with strings that it keeps meanwhile. The reference keeps a script from
    // changing the code, which may be a variable's, and is left to the end of the request after a bailout.
    unsafe {
        let call = move |compile: CompileString| {
            compile(
                code,
                name,
                #[cfg(php82)]
                position,
            )
        };
        let previous = STRING.previous().unwrap_or(sys::compile_string);
        let source = Source::Eval {
            code: table::bytes(code).unwrap_or_default(),
            name: CStr::from_ptr(name).to_bytes(),
        };
        let kept = std::mem::ManuallyDrop::new(crate::value::Str::borrow_raw(&code).clone());
        let main = around(source, ptr::null_mut(), move || call(previous), move || call(sys::compile_string));
        drop(std::mem::ManuallyDrop::into_inner(kept));
        main
    }
}

/// Runs the hooks around `usual`, or around `plain` if one says to skip the script. `file` is null for a string.
unsafe fn around(
    source: Source<'_>,
    file: *mut zend_file_handle,
    usual: impl FnOnce() -> *mut zend_op_array,
    plain: impl FnOnce() -> *mut zend_op_array,
) -> *mut zend_op_array {
    // SAFETY: the engine is asking for a script, so a request is running.
    unsafe {
        if Php::with(|php| php.has_exception()) != Some(false) {
            return usual();
        }
        let main = shield::enter_or_fail("compiling", |php| {
            let hooks = ENABLED.read().expect(UNPOISONED).clone();
            let after = |script: Script<'_>| hooks.iter().try_for_each(|hook| (hook.after)(php, script));
            let verdicts = hooks.iter().map(|hook| (hook.before)(php, source)).collect::<Result<Vec<_>>>()?;
            if verdicts.contains(&Verdict::Skip) {
                return skip(php, source, file, plain, after);
            }
            let mark = Mark::now();
            // A syntax error stays with the engine, which reports it as such.
            let main = Main(php.guarded(usual)?);
            if !main.0.is_null() && !php.has_exception() {
                after(mark.parts(main.0).script())?;
            }
            Ok(std::mem::ManuallyDrop::new(main).0)
        });
        main.unwrap_or_default()
    }
}

/// Compiles the script in isolation for `after`, and gives an empty one.
unsafe fn skip(
    php: Php<'_>,
    source: Source<'_>,
    file: *mut zend_file_handle,
    plain: impl FnOnce() -> *mut zend_op_array,
    after: impl FnOnce(Script<'_>) -> Result<()>,
) -> Result<*mut zend_op_array> {
    // SAFETY: the contract of `around`.
    unsafe {
        if !file.is_null() && !read(php, file)? {
            return Ok(ptr::null_mut());
        }
        let script = isolate(php, plain)?;
        let Some(parts) = script.parts.as_ref() else {
            return Ok(ptr::null_mut());
        };
        after(parts.script())?;
        let (Source::File { path: name } | Source::Eval { name, .. }) = source;
        let empty = File::holding(php, b"", name)?;
        let handle = empty.0;
        php.attempt(move || sys::compile_file(handle, sys::ZEND_INCLUDE as c_int))
    }
}

/// Top-level code that the engine has not been given yet.
struct Main(*mut zend_op_array);

impl Drop for Main {
    #[inline]
    fn drop(&mut self) {
        let main = self.0;
        // SAFETY: it is owned, and never ran.
        let _ = unsafe { bailout::guard(move || (!main.is_null()).then(|| destroy_main(main))) };
    }
}
