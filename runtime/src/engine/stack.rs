//! How much of the native stack is left, for conversions that recurse.

use super::Php;
use super::globals::eg;

/// Room for one more level of an unoptimised conversion, and for the error that refuses the next.
const RESERVE: usize = 64 << 10;

impl Php<'_> {
    /// Whether the stack is nearly used up. Before 8.3 the engine knows the bounds of a fiber's stack only.
    pub(crate) fn is_stack_low(self) -> bool {
        let marker = 0u8;
        let here = (&raw const marker).addr();
        let is_near = |end: usize| here.wrapping_sub(end) < RESERVE;
        // SAFETY: the token proves that the globals exist. A fiber's stack starts with its lowest address.
        unsafe {
            #[cfg(php83)]
            if is_near((*eg()).stack_limit.addr()) {
                return true;
            }
            let context = (*eg()).current_fiber_context;
            !context.is_null()
                && context != (*eg()).main_fiber_context
                && (*context).stack.cast::<usize>().as_ref().is_some_and(|&end| is_near(end))
        }
    }
}
