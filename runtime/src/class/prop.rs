//! The field that stands for an instance property.
//!
//! A field points straight at its object only while it cannot be moved: while the struct is stored, or
//! borrowed shared. For an exclusive borrow, where `mem::replace` could take it away, it holds a ticket
//! instead, which goes stale when the borrow ends.

use std::cell::RefCell;
use std::mem;

use super::PhpClass;
use super::def::PropDef;
use super::place::Place;
use crate::convert::{FromPhp, IntoPhp};
use crate::engine::Php;
use crate::error::{Error, Result};
use crate::sys::zend_object;
use crate::value::registry::Ticket;
use crate::value::{Object, Value};

/// A Rust type that a property can have: one that converts both ways and borrows nothing.
#[diagnostic::on_unimplemented(
    message = "a property cannot have the type `{Self}`: use an owned type such as `String`, `i64` or `HeldValue`",
    label = "does not convert to and from PHP without borrowing"
)]
pub trait PropType: for<'a, 'r> FromPhp<'a, 'r> + for<'r> IntoPhp<'r> + 'static {}

#[diagnostic::do_not_recommend]
impl<T: for<'a, 'r> FromPhp<'a, 'r> + for<'r> IntoPhp<'r> + 'static> PropType for T {}

/// A field with `#[php_prop]`: the way from Rust to a property that the engine stores.
///
/// Like a `Cell`, it is read and written whole, through `&self`. Until its struct becomes an object it carries
/// the first value, made with `into()`. `Prop::default()` carries none, and leaves the property's default.
///
/// ```no_run
/// use howdah::prelude::*;
///
/// #[php_class]
/// struct Page {
///     #[php_prop(default = 0)]
///     views: Prop<i64>,
/// }
///
/// #[php_impl]
/// impl Page {
///     fn visit(&self) -> Result<()> {
///         self.views.update(|views| views + 1)
///     }
/// }
/// ```
pub struct Prop<T>(Link<T>);

enum Link<T> {
    Unbound(RefCell<Option<T>>),
    /// A copy of a property that could not be read. Until it is given a value, using it is an error.
    Spoiled(RefCell<Option<T>>),
    Bound(*mut zend_object, &'static PropDef),
    Leased(Ticket, &'static PropDef),
}

impl<T: PropType> Prop<T> {
    /// Reads the property.
    #[inline(always)]
    pub fn get(&self) -> Result<T> {
        match self.0 {
            // SAFETY: a bound field is reachable only while its object is alive.
            Link::Bound(object, def) => unsafe { Place::new(Php::assume(), def, object) }.get(),
            _ => self.get_indirectly(),
        }
    }

    /// Writes the property.
    #[inline(always)]
    pub fn set(&self, value: T) -> Result<()> {
        match &self.0 {
            // SAFETY: as in `get`.
            &Link::Bound(object, def) => unsafe { Place::new(Php::assume(), def, object) }.set(value),
            &Link::Leased(ticket, def) => with_leased(ticket, def, |place| place.set(value)),
            Link::Unbound(first) | Link::Spoiled(first) => {
                first.replace(Some(value));
                Ok(())
            }
        }
    }

    /// Reads the property, and writes what `change` makes of it.
    #[inline(always)]
    pub fn update(&self, change: impl FnOnce(T) -> T) -> Result<()> {
        self.set(change(self.get()?))
    }

    #[inline(never)]
    fn get_indirectly(&self) -> Result<T> {
        match &self.0 {
            &Link::Leased(ticket, def) => with_leased(ticket, def, |place| place.get()),
            Link::Spoiled(first) if first.borrow().is_none() => {
                Err(Error::misuse("Cannot use the copy of a Prop whose value could not be read"))
            }
            // `T` need not be `Clone`, so the copy is made by way of PHP.
            Link::Unbound(first) | Link::Spoiled(first) => Php::with(|php| {
                let value = first.take().ok_or_else(detached)?.into_php(php)?;
                first.replace(Some(value.to()?));
                value.into_rust()
            })
            .unwrap_or_else(|| Err(detached())),
            Link::Bound(..) => self.get(),
        }
    }

    /// The copy of a property that could not be read.
    pub(super) fn spoiled() -> Self {
        Self(Link::Spoiled(RefCell::new(None)))
    }

    /// What assigning this field should write, if anything.
    #[inline(always)]
    fn into_value(self, php: Php<'_>) -> Result<Option<Value<'_>>> {
        match self.0 {
            Link::Unbound(first) => first.into_inner().map(|value| value.into_php(php)).transpose(),
            _ => self.get()?.into_php(php).map(Some),
        }
    }
}

fn with_leased<R>(
    ticket: Ticket,
    def: &'static PropDef,
    access: impl FnOnce(Place<'_>) -> Result<R>,
) -> Result<R> {
    let result = Php::with(|php| {
        let object = ticket.get(php)?;
        // SAFETY: the ticket was issued for an object that has this property.
        Some(access(unsafe { Place::new(php, def, object.pointer()) }))
    });
    result.flatten().unwrap_or_else(|| Err(detached()))
}

pub(super) const DETACHED: &str = "Cannot use a Prop that belongs to no object and has no value";

#[cold]
fn detached() -> Error {
    Error::misuse(DETACHED)
}

impl<T> From<T> for Prop<T> {
    #[inline]
    fn from(first: T) -> Self {
        Self(Link::Unbound(RefCell::new(Some(first))))
    }
}

impl From<&str> for Prop<String> {
    #[inline]
    fn from(first: &str) -> Self {
        first.to_owned().into()
    }
}

impl<T> Default for Prop<T> {
    #[inline]
    fn default() -> Self {
        Self(Link::Unbound(RefCell::new(None)))
    }
}

/// Lets the macro learn `T` from a field's type, however that is spelled.
#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "a `#[php_prop]` field is stored by the engine: write its type as `Prop<{Self}>`",
    label = "not a `Prop`"
)]
pub trait PropField {
    /// The property's type.
    type Value: PropType;

    /// Whether it stands for a property of `object`, or has just been assigned a value.
    fn belongs_to(&self, object: *mut zend_object) -> bool;
}

impl<T: PropType> PropField for Prop<T> {
    type Value = T;

    #[inline(always)]
    fn belongs_to(&self, object: *mut zend_object) -> bool {
        match self.0 {
            Link::Bound(owner, _) => owner == object,
            Link::Leased(ticket, _) => ticket.peek(|owner| owner.pointer()) == Some(object),
            Link::Unbound(_) | Link::Spoiled(_) => true,
        }
    }
}

/// Is shown each property field of a struct.
#[doc(hidden)]
pub trait PropVisitor {
    /// Visits one.
    fn visit<T: PropType>(&mut self, field: &mut Prop<T>, def: &'static PropDef);
}

/// Gives each field a new link, where the function returns one.
struct Relink<F>(F);

enum NewLink {
    Unbound,
    Bound(*mut zend_object),
    Leased(Ticket),
}

impl<F: Fn() -> NewLink> PropVisitor for Relink<F> {
    #[inline(always)]
    fn visit<T: PropType>(&mut self, field: &mut Prop<T>, def: &'static PropDef) {
        // A first value would have been written by now. Not dropping keeps authors' code out of here.
        mem::forget(mem::replace(
            field,
            match self.0() {
                NewLink::Unbound => Prop::default(),
                NewLink::Bound(object) => Prop(Link::Bound(object, def)),
                NewLink::Leased(ticket) => Prop(Link::Leased(ticket, def)),
            },
        ));
    }
}

/// Points the fields at `object`.
///
/// # Safety
/// It is an instance of `T`. Authors can reach `state` only while it lives, and only by shared reference.
#[inline(always)]
pub(super) unsafe fn bind<T: PhpClass>(state: &mut T, object: *mut zend_object) {
    state.visit_props(&mut Relink(|| NewLink::Bound(object)));
}

/// Cuts the fields off from their object.
#[inline(always)]
pub(super) fn unbind<T: PhpClass>(state: &mut T) {
    state.visit_props(&mut Relink(|| NewLink::Unbound));
}

/// The values that fields were given, to be written to their properties.
pub(super) struct Assigned<'r> {
    php: Php<'r>,
    /// Fields that still hold this ticket for their own property were not assigned to.
    lease: Option<Ticket>,
    values: Vec<(&'static PropDef, Result<Value<'r>>)>,
}

impl PropVisitor for Assigned<'_> {
    #[inline(always)]
    fn visit<T: PropType>(&mut self, field: &mut Prop<T>, def: &'static PropDef) {
        if !matches!(field.0, Link::Leased(ticket, own) if Some(ticket) == self.lease && std::ptr::eq(own, def))
            && let Some(value) = mem::take(field).into_value(self.php).transpose()
        {
            self.values.push((def, value));
        }
    }
}

impl<'r> Assigned<'r> {
    /// `object` is an instance of the class that the fields came from.
    #[inline(always)]
    pub(super) fn write_to(self, object: &Object<'r>) -> Result<()> {
        self.values.into_iter().try_for_each(|(def, value)| {
            // SAFETY: see above.
            let place = unsafe { Place::new(self.php, def, object.as_ptr()) };
            place.write(value.map_err(|error| place.blame(error))?)
        })
    }
}

/// Writes the first values of `state` to `object`, an instance of `T`, and leaves the fields with none.
#[inline(always)]
pub(super) unsafe fn initialise<T: PhpClass>(state: &mut T, object: &Object<'_>) -> Result<()> {
    struct Initialise<'a, 'r>(&'a Object<'r>, Result<()>);

    impl PropVisitor for Initialise<'_, '_> {
        #[inline(always)]
        fn visit<T: PropType>(&mut self, field: &mut Prop<T>, def: &'static PropDef) {
            if self.1.is_ok() {
                let php = self.0.php();
                // SAFETY: the contract of `initialise`.
                let place = unsafe { Place::new(php, def, self.0.as_ptr()) };
                let value = mem::take(field).into_value(php).map_err(|error| place.blame(error));
                self.1 = value.and_then(|value| value.map_or(Ok(()), |value| place.initialise::<T>(value)));
            }
        }
    }

    let mut visitor = Initialise(object, Ok(()));
    state.visit_props(&mut visitor);
    visitor.1
}

/// The ticket that fields hold during an exclusive borrow.
pub(super) struct Lease(Ticket);

impl Lease {
    /// `state` is the struct of `object`.
    #[inline]
    pub(super) unsafe fn open<T: PhpClass>(state: &mut T, object: &Object<'_>) -> Self {
        let ticket = Ticket::issue(object.clone().into());
        state.visit_props(&mut Relink(|| NewLink::Leased(ticket)));
        Self(ticket)
    }

    /// Binds the fields again, and returns what was assigned to them. The contract is that of [`bind`].
    #[inline]
    pub(super) unsafe fn close<'r, T: PhpClass>(self, state: &mut T, object: &Object<'r>) -> Assigned<'r> {
        struct Rebind<'s, T: PhpClass>(&'s mut T, *mut zend_object);
        impl<T: PhpClass> Drop for Rebind<'_, T> {
            #[inline(always)]
            fn drop(&mut self) {
                // SAFETY: the contract of `close`.
                unsafe { bind(self.0, self.1) };
            }
        }
        let mut assigned = Assigned { php: object.php(), lease: Some(self.0), values: Vec::new() };
        let even_after_a_panic = Rebind(state, object.as_ptr());
        even_after_a_panic.0.visit_props(&mut assigned);
        assigned
    }
}

impl Drop for Lease {
    #[inline]
    fn drop(&mut self) {
        self.0.cancel();
    }
}
