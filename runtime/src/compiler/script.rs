//! All that one file or string compiles to.

use std::marker::PhantomData;

use super::{OpArray, table};
use crate::engine::globals::cg;
use crate::sys::{self, zend_class_entry, zend_op_array};

/// The op arrays of one file or string.
#[derive(Clone, Copy)]
pub struct Script<'a>(&'a Parts);

/// A class, interface, trait or enum that a [`Script`] declares, at its top level or not.
#[derive(Clone, Copy)]
pub struct CompiledClass<'a>(&'a ClassParts, PhantomData<Script<'a>>);

/// Pointers to op arrays that outlive this. Linking a class changes its tables, so they are read only once.
pub(super) struct Parts {
    pub(super) main: *mut zend_op_array,
    functions: Vec<*mut zend_op_array>,
    classes: Vec<ClassParts>,
}

struct ClassParts {
    entry: *mut zend_class_entry,
    methods: Vec<*mut zend_op_array>,
}

/// How many functions and classes the compiler's tables had before a script was compiled.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub(super) functions: u32,
    pub(super) classes: u32,
}

impl Mark {
    /// # Safety
    /// A request is running.
    pub(super) unsafe fn now() -> Self {
        // SAFETY: the caller's contract.
        unsafe {
            Self {
                functions: (*(*cg()).function_table).nNumOfElements,
                classes: (*(*cg()).class_table).nNumOfElements,
            }
        }
    }

    /// The script that was compiled since. An error handler may have included other files meanwhile.
    ///
    /// # Safety
    /// `main` is that script's, and it and what it declared outlive the result.
    #[inline]
    pub(super) unsafe fn parts(self, main: *mut zend_op_array) -> Parts {
        // SAFETY: the caller's contract. Only what is not internal has a file.
        unsafe {
            let is_ours = |filename| table::bytes(filename) == table::bytes((*main).filename);
            let mut functions = table::added::<zend_op_array>((*cg()).function_table, self.functions);
            functions.retain(|&function| is_user_code(function) && is_ours((*function).filename));
            let classes = table::added::<zend_class_entry>((*cg()).class_table, self.classes)
                .into_iter()
                .filter(|&class| {
                    (*class).type_ as u32 == sys::ZEND_USER_CLASS && is_ours((*class).info.user.filename)
                })
                .map(|entry| ClassParts { entry, methods: own_methods(entry) });
            Parts { main, functions, classes: classes.collect() }
        }
    }
}

/// Whether a live function is an op array.
pub(super) unsafe fn is_user_code<T>(function: *const T) -> bool {
    // SAFETY: every kind of function starts with its type.
    u32::from(unsafe { *function.cast::<u8>() }) != sys::ZEND_INTERNAL_FUNCTION
}

#[inline]
unsafe fn own_methods(class: *mut zend_class_entry) -> Vec<*mut zend_op_array> {
    // SAFETY: the class is live, and its tables hold pointers.
    unsafe {
        let methods =
            table::entries(&raw mut (*class).function_table).map(|(_, method)| (*method).value.func);
        #[cfg(php84)]
        let methods =
            methods.chain(table::entries(&raw mut (*class).properties_info).flat_map(|(_, property)| {
                let hooks = (*(*property).value.ptr.cast::<sys::zend_property_info>()).hooks;
                table::items(hooks, sys::ZEND_PROPERTY_HOOK_COUNT)
                    .iter()
                    .copied()
                    .filter(|hook| !hook.is_null())
            }));
        methods
            .filter(|&method| is_user_code(method) && (*method).common.scope == class)
            .map(<*mut _>::cast)
            .collect()
    }
}

fn view<'a>(op_array: &'a *mut zend_op_array) -> OpArray<'a> {
    // SAFETY: the contract of `Mark::parts`.
    unsafe { OpArray::from_raw(*op_array) }
}

impl Parts {
    pub(super) fn script(&self) -> Script<'_> {
        Script(self)
    }
}

impl<'a> Script<'a> {
    /// The top-level code.
    pub fn main(self) -> OpArray<'a> {
        view(&self.0.main)
    }

    /// The functions at the top level. Closures and conditional ones are [nested](OpArray::nested).
    pub fn functions(self) -> impl ExactSizeIterator<Item = OpArray<'a>> {
        self.0.functions.iter().map(view)
    }

    /// The classes, anonymous and conditional ones included.
    pub fn classes(self) -> impl ExactSizeIterator<Item = CompiledClass<'a>> {
        self.0.classes.iter().map(|class| CompiledClass(class, PhantomData))
    }

    /// Every op array: the top level, the functions and the methods, each followed by those nested in it.
    #[inline]
    pub fn op_arrays(self) -> impl Iterator<Item = OpArray<'a>> {
        let methods = self.classes().flat_map(CompiledClass::methods);
        let mut outermost = [self.main()].into_iter().chain(self.functions()).chain(methods);
        let mut waiting = Vec::new();
        std::iter::from_fn(move || {
            let (next, count) = (waiting.pop().or_else(|| outermost.next())?, waiting.len());
            waiting.extend(next.nested());
            waiting[count..].reverse();
            Some(next)
        })
    }
}

impl<'a> CompiledClass<'a> {
    /// The name, with its namespace.
    #[inline]
    pub fn name(self) -> &'a [u8] {
        // SAFETY: the contract of `Mark::parts`.
        unsafe { table::class_name(self.0.entry) }.unwrap_or_default()
    }

    /// The methods that it declares itself, then the hooks of its properties.
    pub fn methods(self) -> impl ExactSizeIterator<Item = OpArray<'a>> {
        self.0.methods.iter().map(view)
    }
}
