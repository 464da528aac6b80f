//! Checks that strings are UTF-8, and remembers those that passed.
//!
//! A counted string keeps a pass in its flags. An interned one, such as a script's literal, is shared with other
//! processes and cannot be written to. It lasts as long as the request, so its address is noted instead.

use std::cell::Cell;
use std::ptr;

use super::{Str, counted};
use crate::sys::{self, zend_string};

const PLACES: usize = 64;

/// The validator uses vector instructions on whole blocks of this size.
const BLOCK: usize = 64;

crate::__php_local!(static PASSED: [Cell<*mut zend_string>; PLACES] = [const { Cell::new(ptr::null_mut()) }; PLACES]);

/// Forgets the interned strings that passed. The engine frees them between requests.
///
/// # Safety
/// This is one of PHP's threads.
pub(crate) unsafe fn forget_all() {
    // SAFETY: the caller's contract.
    unsafe { PASSED.get() }.iter().for_each(|place| place.set(ptr::null_mut()));
}

/// The text, if `bytes` are UTF-8.
#[inline]
pub(super) fn check(bytes: &[u8]) -> Option<&str> {
    // SAFETY: either test is enough.
    (bytes.len() < BLOCK && is_ascii(bytes) || is_utf8(bytes))
        .then(|| unsafe { str::from_utf8_unchecked(bytes) })
}

/// For text shorter than a block. Unlike `<[u8]>::is_ascii` it has no loop, but reads two ends that may overlap.
#[inline(always)]
fn is_ascii(bytes: &[u8]) -> bool {
    #[inline(always)]
    fn by_ends<const N: usize>(bytes: &[u8]) -> Option<bool> {
        let (first, last) = (bytes.first_chunk::<N>()?, bytes.last_chunk::<N>()?);
        let words = first.as_chunks().0.iter().chain(last.as_chunks().0);
        Some(words.fold(0, |bits, word| bits | u64::from_ne_bytes(*word)) & 0x8080_8080_8080_8080 == 0)
    }
    let by_size = match bytes.len() {
        32.. => by_ends::<32>(bytes),
        16.. => by_ends::<16>(bytes),
        _ => by_ends::<8>(bytes),
    };
    by_size.unwrap_or_else(|| bytes.iter().all(u8::is_ascii))
}

#[inline(never)]
fn is_utf8(bytes: &[u8]) -> bool {
    // NULs complete no sequence, so padding changes nothing but the speed.
    let mut padded;
    let mut bytes = bytes;
    if (8..BLOCK).contains(&bytes.len()) {
        padded = [0; BLOCK];
        padded[..bytes.len()].copy_from_slice(bytes);
        bytes = &padded;
    }
    simdutf8::basic::from_utf8(bytes).is_ok()
}

impl Str<'_> {
    /// The text, if it is UTF-8. A pass is remembered, so asking again costs next to nothing.
    #[inline]
    pub fn to_str(&self) -> Option<&str> {
        // SAFETY: the string is live, and it has been found to be UTF-8.
        unsafe {
            (self.is_flagged() || validate(self.as_ptr())).then(|| str::from_utf8_unchecked(self.as_bytes()))
        }
    }

    /// Whether it is known to be UTF-8 without a call: it has passed before, or is short ASCII.
    #[inline(always)]
    pub(crate) fn is_plainly_text(&self) -> bool {
        // Under ZTS, finding a thread's variable is a call.
        self.is_flagged() || self.is_short_ascii() || !cfg!(php_zts) && self.is_noted()
    }

    /// The engine clears the flag whenever it changes the bytes.
    #[inline(always)]
    fn is_flagged(&self) -> bool {
        // SAFETY: the string is live.
        unsafe { counted::type_info(self.as_ptr()) & sys::IS_STR_VALID_UTF8 != 0 }
    }

    #[inline(always)]
    fn is_noted(&self) -> bool {
        self.place().get() == self.as_ptr()
    }

    #[inline(always)]
    fn place(&self) -> &Cell<*mut zend_string> {
        // SAFETY: the string is live, and handles stay on PHP's threads.
        unsafe { &PASSED.get()[(*self.as_ptr()).h as usize % PLACES] }
    }

    #[inline(always)]
    fn is_short_ascii(&self) -> bool {
        /// For each length, the high bit of that many bytes.
        const HIGH_BITS: [u64; 8] =
            [0, 0x80, 0x8080, 0x80_8080, 0x8080_8080, 0x80_8080_8080, 0x8080_8080_8080, 0x80_8080_8080_8080];
        // SAFETY: strings are allocated in whole words, so the first is there. The bytes past the NUL are masked.
        let first_word = || u64::from_le(unsafe { self.data().cast::<u64>().read_volatile() });
        self.len() < 8 && first_word() & HIGH_BITS[self.len()] == 0
    }
}

/// Checks that a live string is UTF-8, and records a pass.
unsafe extern "C" fn validate(raw: *mut zend_string) -> bool {
    // SAFETY: the caller's contract. Interned and persistent strings are shared with other threads: no writes.
    unsafe {
        let (string, flags) = (Str::borrow_raw(&raw), counted::type_info(raw));
        let is_interned = flags & sys::IS_STR_INTERNED != 0;
        if is_interned && string.is_noted() {
            return true;
        }
        let is_valid = check(string.as_bytes()).is_some();
        if is_valid && is_interned {
            string.place().set(raw);
        } else if is_valid && flags & sys::GC_PERSISTENT == 0 {
            (*raw).gc.u.type_info |= sys::IS_STR_VALID_UTF8;
        }
        is_valid
    }
}
