//! Finds the PHP values inside Rust state, for the cycle collector.

use std::cell::{OnceCell, RefCell};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::marker::PhantomData;

use crate::value::registry::Ticket;
use crate::value::{Handle, Held, HeldVec};

/// Receives the [`Held`] values that a [`Trace`] finds.
pub struct Tracer<'a>(pub(super) &'a mut dyn FnMut(Found<'_>));

/// What holds PHP values.
pub(super) enum Found<'a> {
    Ticket(Ticket),
    Vec(&'a HeldVec),
}

/// A type that can report the [`Held`] values it owns. `#[php_class]` traces each field whose type can, and
/// so does `#[derive(Trace)]`, for the structs and enums inside.
///
/// What is not reported is kept alive until the request ends, if it is part of a cycle.
///
/// # Safety
/// `trace` reports each value at most once, and only values that nothing else can reach: never through an `Rc`.
/// It gives the same answer until the value is changed, runs no PHP code and does not panic.
pub unsafe trait Trace {
    /// Whether there can be anything to report.
    const MAY_HOLD_VALUES: bool = true;

    /// Reports the values.
    fn trace(&self, tracer: &mut Tracer<'_>);
}

// SAFETY: it owns its ticket.
unsafe impl<T: Handle> Trace for Held<T> {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.0(Found::Ticket(self.ticket()));
    }
}

// SAFETY: it owns its elements.
unsafe impl Trace for HeldVec {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.0(Found::Vec(self));
    }
}

macro_rules! containers {
    ($([$($generics:tt)*] $container:ty => |$this:ident| $items:expr;)*) => {$(
        // SAFETY: the container owns its items, and iterating over them runs no code of the author's.
        unsafe impl<T: Trace, $($generics)*> Trace for $container {
            const MAY_HOLD_VALUES: bool = T::MAY_HOLD_VALUES;

            fn trace(&self, tracer: &mut Tracer<'_>) {
                let $this = self;
                if T::MAY_HOLD_VALUES {
                    $items.into_iter().for_each(|item| T::trace(&item, tracer));
                }
            }
        }
    )*};
}

containers! {
    [] Option<T> => |this| this;
    [] Box<T> => |this| [&**this];
    [] Box<[T]> => |this| this.iter();
    [] Vec<T> => |this| this;
    [] VecDeque<T> => |this| this;
    [const N: usize] [T; N] => |this| this;
    [K, S] HashMap<K, T, S> => |this| this.values();
    [K] BTreeMap<K, T> => |this| this.values();
    [] RefCell<T> => |this| this.try_borrow().ok();
    [] OnceCell<T> => |this| this.get();
    [] LinkedList<T> => |this| this;
    [] BinaryHeap<T> => |this| this;
    [] BTreeSet<T> => |this| this;
    [S] HashSet<T, S> => |this| this;
    [] Reverse<T> => |this| [&this.0];
    [E] Result<T, E> => |this| this.iter();
}

macro_rules! leaves {
    ($($ty:ty),*) => {$(
        // SAFETY: it reports nothing.
        unsafe impl Trace for $ty {
            const MAY_HOLD_VALUES: bool = false;

            fn trace(&self, _: &mut Tracer<'_>) {}
        }
    )*};
}

leaves!((), bool, char, f32, f64, String, &str, Box<str>);
leaves!(std::time::Duration, std::time::Instant, std::time::SystemTime, std::path::PathBuf, crate::Literal);
leaves!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

macro_rules! tuples {
    ($(($($item:ident $index:tt),*))*) => {$(
        // SAFETY: a tuple owns its items.
        unsafe impl<$($item: Trace),*> Trace for ($($item,)*) {
            const MAY_HOLD_VALUES: bool = $($item::MAY_HOLD_VALUES)||*;

            fn trace(&self, tracer: &mut Tracer<'_>) {
                $(self.$index.trace(tracer);)*
            }
        }
    )*};
}

tuples!((A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4) (A 0, B 1, C 2, D 3, E 4, F 5));

/// Lets generated code ask whether a concrete type has a trait. An inherent item wins over one of
/// [`Lacking`], but only where its bounds hold.
#[doc(hidden)]
pub struct Probe<T>(PhantomData<T>);

impl<T: Trace> Probe<T> {
    /// Whether `T` can be traced at all. Asking `T` itself would go in circles for a recursive type.
    pub const IS_TRACED: bool = true;

    /// Traces `field`.
    #[inline]
    pub fn trace(field: &T, tracer: &mut Tracer<'_>) {
        field.trace(tracer);
    }
}

#[allow(drop_bounds)]
impl<T: Drop> Probe<T> {
    /// Whether `T` has a `Drop` impl of its own.
    pub const HAS_DROP: bool = true;
}

/// The answers of a [`Probe`] for a type that lacks the trait.
#[doc(hidden)]
pub trait Lacking<T> {
    /// It cannot be traced.
    const IS_TRACED: bool = false;
    /// It has no `Drop` impl.
    const HAS_DROP: bool = false;

    /// Does nothing.
    #[inline]
    fn trace(_field: &T, _tracer: &mut Tracer<'_>) {}
}

impl<T> Lacking<T> for Probe<T> {}
