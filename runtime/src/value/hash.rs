//! The engine's hash of a string, in Rust so that the compiler can work it out for a constant.

use std::ffi::c_char;

use crate::sys;

/// Whether only the running PHP knows the hash of a string that is not ASCII.
///
/// The engine adds up C's `char`. Where that is unsigned by default, as on Linux for Arm, Debian builds PHP with
/// `-fsigned-char` and others do not. One library must suit both.
pub(super) const DEPENDS_ON_BUILD: bool = c_char::MIN == 0;

/// The hash, which is never zero.
#[inline]
pub(crate) fn hash(bytes: &[u8]) -> u64 {
    match foreseen(bytes) {
        // SAFETY: the function only reads the bytes.
        0 => unsafe { sys::zend_hash_func(bytes.as_ptr().cast(), bytes.len()) },
        hash => hash,
    }
}

/// The hash, or zero if that [depends on the build](DEPENDS_ON_BUILD).
#[inline]
pub(super) const fn foreseen(mut bytes: &[u8]) -> u64 {
    let (mut hash, tail) = (5381u64, bytes.len() % 8);
    while let [byte, rest @ ..] = bytes {
        if DEPENDS_ON_BUILD && !byte.is_ascii() {
            return 0;
        }
        // On AArch64 the engine reads whole words unsigned.
        let is_unsigned = cfg!(all(target_arch = "aarch64", target_endian = "little")) && rest.len() >= tail;
        let addend = if is_unsigned { *byte as u64 } else { *byte as i8 as u64 };
        hash = hash.wrapping_mul(33).wrapping_add(addend);
        bytes = rest;
    }
    hash | 1 << 63
}
