//! Borrows of an object's Rust state, checked at run time as `RefCell` does it.

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};

use super::prop::{self, Lease};
use super::state::{self, EXCLUSIVE, FREE, Slot, UNCONSTRUCTED};
use super::{Instance, PhpClass};
use crate::convert::Scope;
use crate::error::{Error, Result};
use crate::sys::zend_object;
use crate::value::Object;

/// The struct of one object: its slot or, for a class that stores none, a view of its properties.
struct Access<'a, T> {
    object: *mut zend_object,
    slot: *const Slot<T>,
    view: MaybeUninit<T>,
    alive: PhantomData<&'a Object<'a>>,
}

impl<'a, T: PhpClass> Access<'a, T> {
    /// Opens the struct if `next_flag` accepts the present borrow flag.
    #[inline(always)]
    unsafe fn open(object: &'a Object<'_>, next_flag: impl FnOnce(isize) -> Option<isize>) -> Result<Self> {
        let (mut slot, mut view) = (std::ptr::null(), MaybeUninit::uninit());
        // SAFETY: the object is an instance of `T`, and outlives the view.
        unsafe {
            if T::HAS_STATE {
                slot = claim::<T>(object, next_flag)?;
            } else {
                prop::bind(view.write(T::blank().unwrap_unchecked()), object.as_ptr());
            }
        }
        Ok(Self { object: object.as_ptr(), slot, view, alive: PhantomData })
    }

    #[inline(always)]
    fn get(&self) -> *const T {
        if T::HAS_STATE {
            // SAFETY: the object is alive and an instance of `T`.
            unsafe { &*self.slot }.state.get().cast()
        } else {
            self.view.as_ptr()
        }
    }

    #[inline(always)]
    fn get_mut(&mut self) -> *mut T {
        if T::HAS_STATE { self.get().cast_mut() } else { self.view.as_mut_ptr() }
    }

    #[inline(always)]
    fn update_flag(&self, update: impl FnOnce(isize) -> isize) {
        if T::HAS_STATE {
            // SAFETY: the object is alive and an instance of `T`.
            unsafe { &*self.slot }.flag.update(update);
        }
    }
}

/// The slot of `object`, an instance of `T`, with its flag changed if `next_flag` accepts it.
#[inline(always)]
unsafe fn claim<'a, T: PhpClass>(
    object: &'a Object<'_>,
    next_flag: impl FnOnce(isize) -> Option<isize>,
) -> Result<&'a Slot<T>> {
    // SAFETY: the caller's contract.
    let slot = unsafe { state::slot::<T>(object.as_ptr()) }
        .ok_or_else(|| refusal(T::CLASS.name(), UNCONSTRUCTED))?;
    slot.flag.set(next_flag(slot.flag.get()).ok_or_else(|| refusal(T::CLASS.name(), slot.flag.get()))?);
    Ok(slot)
}

#[inline(always)]
fn share(flag: isize) -> Option<isize> {
    (flag >= FREE).then(|| flag + 1)
}

#[inline(always)]
fn monopolise(flag: isize) -> Option<isize> {
    (flag == FREE).then_some(EXCLUSIVE)
}

// A scope may outlive the value that is converted, so beside each borrow it keeps a reference to the object.

/// Borrows the state until `scope` ends.
#[inline(always)]
pub(super) fn lend<'a, 'r, T: PhpClass>(
    instance: &'a Instance<'r, T>,
    scope: &'a Scope<'r>,
) -> Result<&'a T> {
    // SAFETY: see above. The flag keeps exclusive borrows out.
    unsafe {
        if !T::HAS_STATE || !scope.loans.has_room() {
            return Ok(&scope.keep((instance.borrow()?, instance.clone())).0);
        }
        let slot = claim::<T>(instance, share)?;
        scope.loans.push(instance, &slot.flag, -1);
        Ok((*slot.state.get()).assume_init_ref())
    }
}

/// Borrows the state mutably until `scope` ends.
#[inline(always)]
#[allow(clippy::mut_from_ref)]
pub(super) fn lend_mut<'a, 'r, T: PhpClass>(
    instance: &'a Instance<'r, T>,
    scope: &'a Scope<'r>,
) -> Result<&'a mut T> {
    // SAFETY: see above. The flag keeps other borrows out.
    unsafe {
        if !T::HAS_STATE || T::HAS_PROPS || !scope.loans.has_room() {
            return Ok(&mut scope.keep((instance.borrow_mut()?, instance.clone())).0);
        }
        let slot = claim::<T>(instance, monopolise)?;
        scope.loans.push(instance, &slot.flag, FREE - EXCLUSIVE);
        Ok((*slot.state.get()).assume_init_mut())
    }
}

/// Why the state of an object, whose borrow flag is `flag`, cannot be used.
#[cold]
pub(super) fn refusal(class: &str, flag: isize) -> Error {
    Error::misuse(match flag {
        UNCONSTRUCTED => format!("The {class} object has not been initialized by its constructor"),
        EXCLUSIVE => format!("Cannot use the {class} object while it is being modified"),
        _ => format!("Cannot modify the {class} object while it is in use"),
    })
}

/// A shared borrow of an object's Rust state.
pub struct StateRef<'a, T: PhpClass>(Access<'a, T>);

impl<'a, T: PhpClass> StateRef<'a, T> {
    /// # Safety
    /// `object` is an instance of `T`.
    #[inline(always)]
    pub(super) unsafe fn new(object: &'a Object<'_>) -> Result<Self> {
        // SAFETY: the caller's contract. The count cannot reach `isize::MAX` in the life of a process.
        unsafe { Access::open(object, share).map(Self) }
    }
}

impl<T: PhpClass> Deref for StateRef<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: the flag keeps exclusive borrows out.
        unsafe { &*self.0.get() }
    }
}

impl<T: PhpClass> Drop for StateRef<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.update_flag(|flag| flag - 1);
    }
}

/// An exclusive borrow of an object's Rust state. A [`Prop`](super::Prop) field that is assigned to
/// through it is written to its property when the borrow ends.
pub struct StateMut<'a, T: PhpClass> {
    access: Access<'a, T>,
    lease: Option<Lease>,
}

impl<'a, T: PhpClass> StateMut<'a, T> {
    /// # Safety
    /// `object` is an instance of `T`.
    #[inline(always)]
    pub(super) unsafe fn new(object: &'a Object<'_>) -> Result<Self> {
        // SAFETY: the caller's contract; the flag keeps other borrows out.
        unsafe {
            let mut access = Access::<T>::open(object, monopolise)?;
            let lease = T::HAS_PROPS.then(|| Lease::open(&mut *access.get_mut(), object));
            Ok(Self { access, lease })
        }
    }
}

impl<T: PhpClass> Deref for StateMut<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: the flag keeps other borrows out.
        unsafe { &*self.access.get() }
    }
}

impl<T: PhpClass> DerefMut for StateMut<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: the flag keeps other borrows out.
        unsafe { &mut *self.access.get_mut() }
    }
}

impl<T: PhpClass> Drop for StateMut<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        /// Ends the borrow even if converting an assigned field unwinds.
        struct Unlock<'b, 'a, T: PhpClass>(&'b Access<'a, T>);
        impl<T: PhpClass> Drop for Unlock<'_, '_, T> {
            #[inline(always)]
            fn drop(&mut self) {
                self.0.update_flag(|_| FREE);
            }
        }
        let raw = self.access.object;
        // SAFETY: the object is alive, and the flag still keeps other borrows out.
        let (object, state) = unsafe { (Object::borrow_raw(&raw), &mut *self.access.get_mut()) };
        let unlock = Unlock(&self.access);
        // SAFETY: the struct is this object's, or a view that ends here.
        let assigned = self.lease.take().map(|lease| unsafe { lease.close(state, object) });
        drop(unlock);
        if let Some(Err(error)) = assigned.map(|assigned| assigned.write_to(object)) {
            error.throw(object.php());
        }
    }
}
