//! The module's section of `phpinfo()`.

use std::ffi::CString;
use std::fmt::Display;

use super::entry;
use super::shield::c_text;
use crate::error::boundary;
use crate::sys::{self, zend_module_entry};

/// The table that opens the module's section of `phpinfo()` and of `php --ri`.
///
/// It starts with the module's name and version, and the INI settings follow it.
#[derive(Debug)]
pub struct Info(Vec<[CString; 2]>);

impl Info {
    /// Adds a row. Both cells are plain text, and are escaped for HTML where need be.
    pub fn row(&mut self, name: impl Display, value: impl Display) -> &mut Self {
        self.0.push([c_text(&name.to_string()), c_text(&value.to_string())]);
        self
    }
}

pub(super) unsafe extern "C" fn print(module: *mut zend_module_entry) {
    // SAFETY: the engine calls this during a request. Each row has as many strings as it says.
    unsafe {
        boundary::enter(|php| {
            let mut info = Info(Vec::new());
            info.row(format_args!("{} support", entry::name().to_string_lossy()), "enabled");
            info.row("Version", std::ffi::CStr::from_ptr((*module).version).to_string_lossy());
            entry::hooks().filter_map(|hooks| hooks.info).try_for_each(|hook| hook(php, &mut info))?;
            let rows = &info.0[..];
            php.attempt(move || {
                sys::php_info_print_table_start();
                for [name, value] in rows {
                    sys::php_info_print_table_row(2, name.as_ptr(), value.as_ptr());
                }
                sys::php_info_print_table_end();
                sys::display_ini_entries(module);
            })
        });
    }
}
