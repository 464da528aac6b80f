//! The request's superglobals, and the response's status and headers.

use std::{ptr, slice};

use crate::engine::Php;
use crate::engine::globals::{eg, sg};
use crate::error::{Error, Result, exceptions::ValueError};
use crate::sys::{self, sapi_header_line, sapi_header_op_enum, sapi_header_struct};
use crate::value::{Array, Str, Value};

/// One of PHP's superglobal arrays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Superglobal {
    /// `$_SERVER`.
    Server,
    /// `$_GET`.
    Get,
    /// `$_POST`.
    Post,
    /// `$_COOKIE`.
    Cookie,
    /// `$_FILES`.
    Files,
    /// `$_REQUEST`.
    Request,
    /// `$_ENV`.
    Env,
    /// `$_SESSION`.
    Session,
}

impl<'r> Php<'r> {
    /// A superglobal as the script would see it now, or `None` if it is unset or no array.
    ///
    /// PHP fills some of them only for scripts that name them. This fills them too.
    #[inline]
    pub fn superglobal(self, which: Superglobal) -> Result<Option<Array<'r>>> {
        let name = match which {
            Superglobal::Server => "_SERVER",
            Superglobal::Get => "_GET",
            Superglobal::Post => "_POST",
            Superglobal::Cookie => "_COOKIE",
            Superglobal::Files => "_FILES",
            Superglobal::Request => "_REQUEST",
            Superglobal::Env => "_ENV",
            Superglobal::Session => "_SESSION",
        };
        let (name, length) = (name.as_ptr().cast(), name.len());
        // SAFETY: the token proves that the table of globals exists, and the slot is read at once.
        unsafe {
            self.attempt(|| sys::zend_is_auto_global_str(name, length))?;
            let slot = sys::zend_hash_str_find(&raw const (*eg()).symbol_table, name, length);
            Ok(slot.as_ref().and_then(|slot| Value::read(slot).as_array().cloned()))
        }
    }

    /// `$_SERVER[name]`, if it is a string.
    #[inline]
    pub fn server_variable(self, name: &str) -> Result<Option<Str<'r>>> {
        Ok(self.superglobal(Superglobal::Server)?.and_then(|server| server.get(name)?.as_string().cloned()))
    }

    /// Sets a header of the response, in place of any others with that name.
    ///
    /// It fails if the headers have been sent, if the name is not a valid one, or if the value has a line break
    /// or a NUL.
    pub fn set_header(self, name: &str, value: impl AsRef<[u8]>) -> Result<()> {
        self.change_header(sys::SAPI_HEADER_REPLACE, name, Some(value.as_ref()))
    }

    /// [`set_header`](Self::set_header) that keeps the others with that name.
    pub fn add_header(self, name: &str, value: impl AsRef<[u8]>) -> Result<()> {
        // A macro hides the name of `SAPI_HEADER_ADD`, which is next in the enum.
        self.change_header(sys::SAPI_HEADER_REPLACE + 1, name, Some(value.as_ref()))
    }

    /// Removes the headers with this name from the response.
    #[inline]
    pub fn remove_header(self, name: &str) -> Result<()> {
        self.change_header(sys::SAPI_HEADER_DELETE, name, None)
    }

    /// The response's headers so far, each as `Name: value`.
    #[inline]
    pub fn headers(self) -> Vec<Vec<u8>> {
        let mut headers = Vec::new();
        // SAFETY: the list holds these structs, and nothing changes it meanwhile.
        unsafe {
            let mut element = (*sg()).sapi_headers.headers.head;
            while !element.is_null() {
                let header = (&raw const (*element).data).cast::<sapi_header_struct>().read_unaligned();
                headers.push(slice::from_raw_parts(header.header.cast(), header.header_len).to_vec());
                element = (*element).next;
            }
        }
        headers
    }

    /// Whether it is too late to change the status and the headers.
    pub fn headers_sent(self) -> bool {
        // SAFETY: the token proves that the globals exist. The flag is a `char` in older versions.
        unsafe { i32::from((*sg()).headers_sent) != 0 }
    }

    /// The response's status code. On the command line there is none unless it was set.
    #[inline]
    pub fn status(self) -> Option<u16> {
        // SAFETY: the token proves that the globals exist.
        u16::try_from(unsafe { (*sg()).sapi_headers.http_response_code }).ok().filter(|&code| code != 0)
    }

    /// Sets the response's status code, from 100 to 999. It fails if the headers have been sent.
    #[inline]
    pub fn set_status(self, code: u16) -> Result<()> {
        if !(100..=999).contains(&code) {
            return Err(Error::new::<ValueError>(format!("{code} is not an HTTP status code")));
        }
        self.header_op(sys::SAPI_HEADER_SET_STATUS, ptr::without_provenance_mut(code.into()))
    }

    #[inline]
    fn change_header(self, operation: sapi_header_op_enum, name: &str, value: Option<&[u8]>) -> Result<()> {
        let is_token = |byte: u8| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte);
        if name.is_empty() || !name.bytes().all(is_token) {
            return Err(Error::new::<ValueError>(format!("{name:?} is not a valid header name")));
        }
        if value.is_some_and(|value| value.iter().any(|byte| b"\r\n\0".contains(byte))) {
            let message = format!("The value of the header {name} must not contain line breaks or NUL bytes");
            return Err(Error::new::<ValueError>(message));
        }
        let text = value.map_or_else(|| name.into(), |value| [name.as_bytes(), b": ", value].concat());
        // SAFETY: all zeros is a line with no status code.
        let mut line: sapi_header_line = unsafe { std::mem::zeroed() };
        (line.line, line.line_len) = (text.as_ptr().cast(), text.len());
        self.header_op(operation, (&raw mut line).cast())
    }

    #[inline]
    fn header_op(self, operation: sapi_header_op_enum, argument: *mut std::ffi::c_void) -> Result<()> {
        // SAFETY: the token proves that the globals exist, and the argument is what the operation takes.
        unsafe {
            if self.headers_sent() && !(*sg()).request_info.no_headers {
                return Err(Error::misuse("Cannot modify header information - headers already sent"));
            }
            match self.attempt(move || sys::sapi_header_op(operation, argument))? {
                sys::SUCCESS => Ok(()),
                _ => Err(Error::misuse("The server refused the header")),
            }
        }
    }
}
