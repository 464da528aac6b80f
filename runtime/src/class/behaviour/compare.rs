//! `==`, `<` and `<=>`.
//!
//! Two objects are compared layer by layer, the oldest ancestor first. State that cannot be compared makes them
//! unordered. Where all state is equal, what remains decides: the class, and the properties that no trait covers.

use std::cmp::Ordering;
use std::ffi::c_int;
use std::mem::ManuallyDrop;

use super::operand::{Operands, Side};
use super::pin::{Pinned, Receiver};
use super::{Behaviours, Layer, any_layer, inherited, layers, table};
use crate::class::{Parent, PhpClass, StateRef};
use crate::convert::Scope;
use crate::engine::Php;
use crate::error::{Error, Result, boundary};
use crate::sys::{self, zend_object, zend_object_handlers, zval};
use crate::value::{Array, HeldVec, Object, Value, counted};

/// `None` is for values that are neither equal nor ordered.
type Order = Option<Ordering>;

/// Compares the structs of two instances of a class.
pub(super) type CompareState = unsafe fn(&Object<'_>, &Object<'_>) -> Result<Order>;

/// Compares an instance, on the left, with a value of another type. It gives `None` if that is not its type.
pub type Comparison = for<'a, 'r> fn(Operands<'a, 'r>) -> Result<Option<Order>>;

impl Behaviours {
    /// `PartialEq`.
    pub const fn equated<T: PhpClass + PartialEq>(self) -> Self {
        // SAFETY: it is given instances of `T`.
        self.compared::<T>(|left, right| unsafe {
            Ok(equality(&*StateRef::<T>::new(left)?, &*StateRef::<T>::new(right)?))
        })
    }

    /// `PartialOrd`.
    pub const fn ordered<T: PhpClass + PartialOrd>(self) -> Self {
        // SAFETY: it is given instances of `T`.
        self.compared::<T>(|left, right| unsafe {
            Ok(T::partial_cmp(&*StateRef::<T>::new(left)?, &*StateRef::<T>::new(right)?))
        })
    }

    const fn compared<T: PhpClass>(mut self, compare: CompareState) -> Self {
        assert!(
            !any_layer!(T::Base, |layer| layer.has_state && layer.own.compare.is_none()),
            "a comparison would leave out the state of a parent: list `PartialEq` in the parent's `traits` too"
        );
        self.compare = Some(compare);
        self.with_handlers()
    }

    /// The comparisons with other types. The first one whose operands fit is used.
    pub const fn comparisons(mut self, comparisons: &'static [Comparison]) -> Self {
        self.comparisons = comparisons;
        self.with_handlers()
    }
}

/// What `PartialEq` says about the order.
#[inline(always)]
pub fn equality<L: PartialEq<R>, R>(left: &L, right: &R) -> Order {
    (left == right).then_some(Ordering::Equal)
}

/// The body of a `Comparison`. A plain value that does not convert, such as text that does not parse, is unordered.
#[inline(always)]
pub fn comparison<'a, 'r, L: Side<'a, 'r>, R: Side<'a, 'r>>(
    (left, right, scope): Operands<'a, 'r>,
    body: impl FnOnce(L::Taken, R::Taken) -> Order,
) -> Result<Option<Order>> {
    let Some(own) = L::fit(left) else { return Ok(None) };
    let Some(other) = R::fit(right) else { return Ok(None) };
    let own = L::take(own, scope)?;
    match R::take(other, scope) {
        Ok(other) => Ok(Some(body(own, other))),
        Err(error) if error.is_halt() || right.as_object().is_some() => Err(error),
        Err(_) => Ok(Some(None)),
    }
}

pub(super) fn apply<T: PhpClass>(handlers: &mut zend_object_handlers) {
    let is_listed = any_layer!(T, |layer| layer.own.compare.is_some() || !layer.own.comparisons.is_empty());
    if is_listed || any_layer!(T, |layer| layer.has_state) {
        handlers.compare = Some(compare::<T>);
    }
}

/// The engine asks the left operand if that is an object, and else the right one.
unsafe extern "C" fn compare<T: PhpClass>(left: *mut zval, right: *mut zval) -> c_int {
    // SAFETY: both are live, and the tags say what they hold.
    unsafe {
        match (Value::tag_of(left), Value::tag_of(right)) {
            (sys::IS_OBJECT, sys::IS_OBJECT) if (*(*left).value.obj).ce == (*(*right).value.obj).ce => {
                of_one_class::<T>((*left).value.obj, (*right).value.obj)
            }
            (sys::IS_OBJECT, sys::IS_LONG | sys::IS_DOUBLE) => with_number::<T>(left, right),
            _ => in_general::<T>(left, right),
        }
    }
}

/// [`compare`] for two instances of `T` that have the same class.
#[inline(never)]
unsafe extern "C" fn of_one_class<T: PhpClass>(left: *mut zend_object, right: *mut zend_object) -> c_int {
    if left == right {
        return 0;
    }
    // SAFETY: the caller's contract.
    let order = unsafe {
        boundary::enter_from_script(|php| objects::<T>(&Receiver::new(php, left), &Receiver::new(php, right)))
    };
    answer(order.flatten())
}

/// [`compare`] for an instance of `T` and an `int` or a `float`.
#[inline(never)]
unsafe extern "C" fn with_number<T: PhpClass>(left: *mut zval, right: *mut zval) -> c_int {
    // SAFETY: the caller's contract. The copies own nothing: the object is pinned, and a number has no count.
    unsafe {
        std::hint::assert_unchecked(
            Value::tag_of(left) == sys::IS_OBJECT && Value::tag_of(right) < sys::IS_STRING,
        );
        let [own, number] = [left, right].map(|slot| ManuallyDrop::new(slot.cast::<Value<'_>>().read()));
        let decided = boundary::enter_from_script(|php| {
            let _this = Receiver::new(php, own.pointer());
            mixed::<T>(&own, &number)
        });
        settle::<T>(decided, left, right)
    }
}

#[inline(never)]
unsafe extern "C" fn in_general<T: PhpClass>(left: *mut zval, right: *mut zval) -> c_int {
    // SAFETY: both are live. Outside `enter`, a bailout skips no destructor.
    unsafe {
        let decided = boundary::enter(|php| {
            let (left, right) = (Pinned::value(php, left), Pinned::value(php, right));
            match (left.as_object(), right.as_object()) {
                (Some(left), Some(right)) if left == right => Ok(Some(Some(Ordering::Equal))),
                (Some(first), Some(second)) if first.class() == second.class() => {
                    objects::<T>(first, second).map(Some)
                }
                (Some(first), second) => match (mixed::<T>(&left, &right)?, second) {
                    (None, Some(second)) => objects::<T>(first, second).map(Some),
                    (order, _) => Ok(order),
                },
                _ => Ok(mixed::<T>(&right, &left)?.map(|order| order.map(Ordering::reverse))),
            }
        });
        settle::<T>(decided, left, right)
    }
}

/// Leaves to the inherited handler what no comparison of `T` took.
#[inline(always)]
unsafe fn settle<T: PhpClass>(decided: Option<Option<Order>>, left: *mut zval, right: *mut zval) -> c_int {
    match decided {
        // SAFETY: both are live, and a bailout from here skips no destructor.
        Some(None) => unsafe { inherited::<T>().compare.unwrap_unchecked()(left, right) },
        order => answer(order.flatten().flatten()),
    }
}

#[inline(always)]
fn answer(order: Order) -> c_int {
    order.map_or(sys::ZEND_UNCOMPARABLE as c_int, |order| order as c_int)
}

#[inline(always)]
fn mixed<'r, T: PhpClass>(own: &Value<'r>, other: &Value<'r>) -> Result<Option<Order>> {
    // Relatives are compared layer by layer, which also looks at their classes.
    if other.as_object().is_some_and(|other| {
        layers::<T>().any(|layer| layer.own.compare.is_some() && layer.class.has_instance(other))
    }) {
        return Ok(None);
    }
    let scope = Scope::new(own.php());
    let operands = (own, other, &scope);
    for compare in T::BEHAVIOURS.comparisons {
        if let Some(order) = compare(operands)? {
            return Ok(Some(order));
        }
    }
    let mut inherited = layers::<T::Base>().flat_map(|layer| layer.own.comparisons);
    let order = inherited.find_map(|compare| compare(operands).transpose()).transpose()?;
    // The engine would compare a number with the object's cast, which may round.
    let refuses = any_layer!(T, |layer| !layer.own.comparisons.is_empty())
        && matches!(other.tag(), sys::IS_LONG | sys::IS_DOUBLE);
    Ok(order.or(refuses.then_some(None)))
}

/// `left` is an instance of `T`.
#[inline(always)]
unsafe fn objects<'r, T: PhpClass>(left: &Object<'r>, right: &Object<'r>) -> Result<Order> {
    // SAFETY: the caller's contract.
    unsafe {
        match states::<T>(left, right)? {
            Some(Ordering::Equal) => remainder::<T>(left, right),
            order => Ok(order),
        }
    }
}

/// Compares the Rust structs alone. `left` is an instance of `T`.
#[inline(always)]
pub(super) unsafe fn states<'r, T: PhpClass>(left: &Object<'r>, right: &Object<'r>) -> Result<Order> {
    let _guard = (T::NEEDS_DROP && T::HOLDS_VALUES || any_layer!(T, |layer| layer.has_props))
        .then(|| Descent::into(left))
        .transpose()?;
    // SAFETY: the caller's contract.
    unsafe {
        let before = if const { T::Base::LAYER.is_some() } {
            ancestors(T::Base::LAYER, left, right)?
        } else {
            Some(Ordering::Equal)
        };
        match before {
            Some(Ordering::Equal) => state(const { T::LAYER.unwrap() }, left, right),
            order => Ok(order),
        }
    }
}

#[inline]
unsafe fn ancestors(layer: Option<&Layer>, left: &Object<'_>, right: &Object<'_>) -> Result<Order> {
    let Some(layer) = layer else { return Ok(Some(Ordering::Equal)) };
    // SAFETY: `left` is an instance of each layer.
    match unsafe { ancestors(layer.parent, left, right)? } {
        // SAFETY: as above.
        Some(Ordering::Equal) => unsafe { state(layer, left, right) },
        order => Ok(order),
    }
}

/// `left` is an instance of `layer`.
#[inline(always)]
unsafe fn state(layer: &Layer, left: &Object<'_>, right: &Object<'_>) -> Result<Order> {
    match layer.own.compare {
        // SAFETY: both are instances of the layer.
        Some(compare) if layer.class.has_instance(right) => unsafe { compare(left, right) },
        None if !layer.has_state => Ok(Some(Ordering::Equal)),
        _ => Ok(None),
    }
}

/// Compares all but the Rust structs. A struct's trait has the last word on its own properties.
#[inline(always)]
unsafe fn remainder<'r, T: PhpClass>(left: &Object<'r>, right: &Object<'r>) -> Result<Order> {
    let (php, handler) = (left.php(), inherited::<T>().compare);
    // SAFETY: the objects and their classes are live.
    unsafe {
        let (first, second) = (left.as_ptr(), right.as_ptr());
        let is_standard = handler.map(|handler| handler as usize)
            == sys::std_object_handlers.compare.map(|handler| handler as usize);
        let has_none = (*(*first).ce).default_properties_count == 0
            && (*first).properties.is_null()
            && (*second).properties.is_null();
        if left.class() != right.class() || is_standard && has_none {
            return Ok((left.class() == right.class()).then_some(Ordering::Equal));
        }
        if is_standard && any_layer!(T, |layer| layer.has_props && layer.own.compare.is_some()) {
            let (first, second) = (uncovered::<T>(left), uncovered::<T>(right));
            let _guard = Descent::into(left)?;
            return loosely(&first.into(), &second.into());
        }
        let (left, right) = (Value::from(left.clone()), Value::from(right.clone()));
        let (left, right, handler) = (left.as_ptr(), right.as_ptr(), handler.unwrap_unchecked());
        php.attempt(move || handler(left, right)).map(|order| Some(order.cmp(&0)))
    }
}

/// The properties of `object` that no comparing layer declares.
fn uncovered<'r, T: PhpClass>(object: &Object<'r>) -> Array<'r> {
    let php = object.php();
    let covering = || {
        layers::<T>().filter(|layer| layer.own.compare.is_some()).filter_map(|layer| layer.class.find(php))
    };
    table::stored(object, |slot| {
        slot.is_none_or(|slot| !covering().any(|class| table::slots_added_by(class).contains(&slot)))
    })
}

/// PHP's `<=>`.
#[inline]
fn loosely(left: &Value<'_>, right: &Value<'_>) -> Result<Order> {
    let (php, left, right) = (left.php(), left.as_ptr(), right.as_ptr());
    // SAFETY: both are live, and the engine only reads them.
    unsafe { php.attempt(move || sys::zend_compare(left, right)) }.map(|order| Some(order.cmp(&0)))
}

/// Marks an object whose contents are being compared, with the flag that the engine uses for that.
struct Descent<'a, 'r>(&'a Object<'r>);

impl<'a, 'r> Descent<'a, 'r> {
    fn into(object: &'a Object<'r>) -> Result<Self> {
        // SAFETY: the object is live.
        unsafe {
            if counted::type_info(object.as_ptr()) & sys::GC_PROTECTED != 0 {
                return Err(Error::misuse("Nesting level too deep - recursive dependency?"));
            }
            (*object.as_ptr()).gc.u.type_info |= sys::GC_PROTECTED;
        }
        Ok(Self(object))
    }
}

impl Drop for Descent<'_, '_> {
    fn drop(&mut self) {
        // SAFETY: the object is live.
        unsafe { (*self.0.as_ptr()).gc.u.type_info &= !sys::GC_PROTECTED };
    }
}

/// PHP's `==` on each pair of elements. What that throws is thrown when Rust returns to PHP.
impl PartialEq for HeldVec {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let same_elements = |php: Php<'_>| {
            self.iter(php).zip(other.iter(php)).all(|(left, right)| {
                loosely(&left, &right).map_err(|error| error.throw(php)) == Ok(Some(Ordering::Equal))
            })
        };
        self.len() == other.len() && Php::with(same_elements).unwrap_or(self.is_empty())
    }
}
