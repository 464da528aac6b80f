//! Keeps a fallback from slowing the fast path beside it.

use std::mem::MaybeUninit;

use super::Result;

/// Runs `fallback` out of line.
///
/// The value comes back apart from the result, so that the compiler does not merge that result with the fast
/// path's and test them both again.
#[inline(always)]
pub(crate) fn rarely<T>(fallback: impl FnOnce() -> Result<T>) -> Result<T> {
    #[cold]
    #[inline(never)]
    fn run<T>(fallback: impl FnOnce() -> Result<T>, value: &mut MaybeUninit<T>) -> Result<()> {
        value.write(fallback()?);
        Ok(())
    }
    let mut value = MaybeUninit::uninit();
    run(fallback, &mut value)?;
    // SAFETY: that wrote it.
    Ok(unsafe { value.assume_init() })
}
