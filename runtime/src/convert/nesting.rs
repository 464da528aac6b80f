//! The limits that keep a conversion of nested arrays within the stack and within reasonable time.

use std::cell::Cell;

use crate::engine::Php;
use crate::error::{Error, Result};
use crate::sys;
use crate::value::Array;

/// How many arrays deep a conversion goes, in either direction. A deeper value is a `ValueError`.
pub const MAX_DEPTH: u32 = 512;

/// The stack is not measured for the first few levels, which is all that most values have.
const SHALLOW: u32 = 4;

/// How many arrays stand around the value that is being converted.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Depth(u32);

impl Depth {
    /// None.
    pub const TOP: Self = Self(0);

    /// The depth of the elements of an array that stands here.
    #[inline(always)]
    pub fn inside(self, php: Php<'_>) -> Result<Self> {
        #[cold]
        fn check(php: Php<'_>, depth: u32) -> Result<()> {
            if depth >= MAX_DEPTH {
                Err(Error::excessive(format!("must not be recursive or more than {MAX_DEPTH} levels deep")))
            } else if php.is_stack_low() {
                Err(Error::excessive("must not be recursive or too deep for the remaining stack"))
            } else {
                Ok(())
            }
        }
        if self.0 >= SHALLOW {
            check(php, self.0)?;
        }
        Ok(Self(self.0 + 1))
    }

    #[inline(always)]
    pub(crate) fn get(self) -> u32 {
        self.0
    }
}

/// PHP shares an array between all the places that hold it, and Rust copies it for each. A hundred arrays
/// can so stand for 2^100 elements. Reading a nested array therefore costs this much, plus one per element.
const ARRAY_COST: usize = 64;

/// What any value may cost.
const ALLOWANCE: usize = 1 << 26;

/// What it may cost beyond that for each byte of PHP's heap, which is more than unshared arrays can.
const ALLOWANCE_PER_BYTE: usize = 8;

/// How far a conversion from PHP has gone.
pub(super) struct Nesting {
    depth: Cell<Depth>,
    cost: Cell<usize>,
}

/// Leaves an array when it is dropped.
pub(crate) struct Level<'a>(&'a Cell<Depth>, Depth);

impl Nesting {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { depth: Cell::new(Depth::TOP), cost: Cell::new(0) }
    }

    #[inline(always)]
    pub(super) fn enter(&self, array: &Array<'_>) -> Result<Level<'_>> {
        let outer = self.depth.get();
        if outer.get() > 0 {
            self.cost.set(self.cost.get() + ARRAY_COST + array.len());
            if self.cost.get() > ALLOWANCE {
                check_cost(array.php(), self.cost.get())?;
            }
        }
        self.depth.set(outer.inside(array.php())?);
        Ok(Level(&self.depth, outer))
    }
}

#[cold]
fn check_cost(_: Php<'_>, cost: usize) -> Result<()> {
    // SAFETY: the token proves that the heap exists.
    if cost - ALLOWANCE > ALLOWANCE_PER_BYTE * unsafe { sys::zend_memory_usage(true) } {
        return Err(Error::excessive("must not repeat the same arrays so many times"));
    }
    Ok(())
}

impl Drop for Level<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.set(self.1);
    }
}
