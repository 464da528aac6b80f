//! What `var_dump`, `json_encode`, `(array)` and the like see of an object, beside its stored properties.

use std::cell::Cell;
use std::ptr;

use super::pin::Receiver;
use super::table::{self, Entry};
use super::virtuals::Virtual;
use super::{Behaviours, Layer, any_layer, debug, inherited, layers};
use crate::class::{PhpClass, StateRef};
use crate::engine::Php;
use crate::error::{Result, boundary};
use crate::literal;
use crate::sys::{self, HashTable, zend_object, zend_object_handlers, zend_prop_purpose};
use crate::value::registry::Ticket;
use crate::value::{Array, Object, Str, Value};

/// The contents of a collection, as `var_dump`, `print_r`, `var_export` and `(array)` show them after
/// its properties. List it in `traits(…)`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lists `Contents`: write `impl howdah::Contents for {Self}`",
    label = "not implemented"
)]
pub trait Contents: PhpClass {
    /// The elements, under their keys.
    fn contents<'r>(&self, php: Php<'r>) -> Result<Array<'r>>;
}

impl Behaviours {
    /// `Contents`.
    pub const fn shown<T: Contents>(mut self) -> Self {
        // SAFETY: it is given instances of `T`.
        self.elements = Some(|object| unsafe { StateRef::<T>::new(object) }?.contents(object.php()));
        self.with_handlers()
    }
}

/// Who is looking.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Viewer {
    Dump,
    Export,
    Json,
    Cast,
    /// `get_object_vars`.
    Variables,
    /// `foreach`, which needs only the names.
    Loop,
    /// `serialize`, and whatever a later PHP adds.
    Other,
}

impl Viewer {
    fn of(purpose: zend_prop_purpose) -> Self {
        match purpose {
            sys::ZEND_PROP_PURPOSE_DEBUG => Self::Dump,
            sys::ZEND_PROP_PURPOSE_VAR_EXPORT => Self::Export,
            sys::ZEND_PROP_PURPOSE_JSON => Self::Json,
            sys::ZEND_PROP_PURPOSE_ARRAY_CAST => Self::Cast,
            #[cfg(php84)]
            sys::ZEND_PROP_PURPOSE_GET_OBJECT_VARS => Self::Variables,
            _ => Self::Other,
        }
    }

    /// A dump leaves out what it cannot read, such as the state of an object that is not constructed.
    fn tolerate<T>(self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(error) if self == Self::Dump && !error.is_halt() => Ok(None),
            result => result.map(Some),
        }
    }
}

pub(super) fn apply<T: PhpClass>(handlers: &mut zend_object_handlers) {
    if any_layer!(T, |layer| layer.own.debug.is_some() || layer.own.elements.is_some()) {
        install::<T>(handlers);
    }
}

/// Makes the engine ask this module for the properties of `T`.
pub(super) fn install<T: PhpClass>(handlers: &mut zend_object_handlers) {
    handlers.get_properties_for = Some(properties_for::<T>);
    #[cfg(not(php84))]
    if any_layer!(T, |layer| layer.own.elements.is_some()) || !T::cell().virtuals().is_empty() {
        handlers.get_properties = Some(properties::<T>);
    }
}

unsafe extern "C" fn properties_for<T: PhpClass>(
    object: *mut zend_object,
    purpose: zend_prop_purpose,
) -> *mut HashTable {
    // SAFETY: the object is an instance of `T`. Outside `enter`, a bailout skips no destructor.
    unsafe {
        let fallback = inherited::<T>().get_properties_for.unwrap_or(sys::zend_std_get_properties_for);
        let viewer = Viewer::of(purpose);
        let has_own_dump = (*(*object).ce).__debugInfo.as_ref().is_some_and(|method| {
            u32::from(method.type_) == sys::ZEND_USER_FUNCTION
                || layers::<T>().any(|layer| layer.is(method.common.scope))
        });
        if viewer == Viewer::Dump && has_own_dump {
            return fallback(object, purpose);
        }
        let stored = move || fallback(object, purpose);
        let table = boundary::enter(|php| {
            let this = Receiver::new(php, object);
            Ok(std::mem::ManuallyDrop::new(view::<T>(&this, viewer, stored)?.0).as_ptr())
        });
        table.unwrap_or_else(|| sys::_zend_new_array_0())
    }
}

/// Before PHP 8.4, `get_object_vars` asks for the stored table, which it does not release. `ArrayObject` refuses
/// an object that has this handler, as it should: it would go around the others.
#[cfg(not(php84))]
unsafe extern "C" fn properties<T: PhpClass>(object: *mut zend_object) -> *mut HashTable {
    // SAFETY: the object is an instance of `T`, and the current frame is live or null.
    unsafe {
        let fallback = inherited::<T>().get_properties.unwrap_unchecked();
        let frame = (*crate::engine::globals::eg()).current_execute_data;
        let function = frame.as_ref().and_then(|frame| frame.func.as_ref()).map(|function| &function.common);
        let argument = frame
            .cast::<sys::zval>()
            .wrapping_add(size_of::<sys::zend_execute_data>().div_ceil(size_of::<sys::zval>()));
        let is_asked = function.is_some_and(|function| {
            u32::from(function.type_) == sys::ZEND_INTERNAL_FUNCTION
                && function.scope.is_null()
                && !function.function_name.is_null()
                && Str::borrow_raw(&function.function_name).as_bytes() == b"get_object_vars"
        });
        // Getters and the collector ask too during that function. This flag means nothing once a call has begun.
        const IS_ANSWERED: u32 = sys::ZEND_CALL_SEND_ARG_BY_REF;
        if !is_asked
            || (*frame).This.u1.type_info & IS_ANSWERED != 0
            || (*frame).This.u2.num_args != 1
            || Value::tag_of(argument) != sys::IS_OBJECT
            || (*argument).value.obj != object
        {
            return fallback(object);
        }
        (*frame).This.u1.type_info |= IS_ANSWERED;
        let table = boundary::enter(|php| {
            let this = Object::borrow_raw(&object);
            let stored = move || sys::zend_std_get_properties_for(object, sys::ZEND_PROP_PURPOSE_ARRAY_CAST);
            let table = view::<T>(this, Viewer::Variables, stored)?.0;
            // The argument, which the engine has read and will release, becomes the owner of the table. Neither a
            // stack trace nor the collector may see that, so nothing from here on runs PHP code or makes a root.
            let (raw, mut owner) = (table.as_ptr(), Array::new(php));
            let _ = owner.push_value(table.into());
            let _ = owner.push_value(this.clone().into());
            Value::from(owner).write_to(argument);
            (*object).gc.refcount -= 1;
            Ok(raw)
        });
        table.unwrap_or_default()
    }
}

/// A table of properties under construction. It may hold what an `Array` may not, and only lends that its drop.
pub(super) struct Table<'r>(Array<'r>);

impl<'r> Table<'r> {
    #[inline]
    fn new(php: Php<'r>) -> Self {
        // SAFETY: these only allocate. The engine does not expect a table of properties to be packed.
        unsafe {
            let table = Array::from_raw(php.allocating(usize::MAX, || sys::_zend_new_array_0()));
            let raw = table.as_ptr();
            php.allocating(usize::MAX, move || sys::zend_hash_real_init_mixed(raw));
            (*raw).u.flags |= sys::HASH_FLAG_HAS_EMPTY_IND;
            Self(table)
        }
    }

    /// Copies `entry`, unless its key is taken.
    #[inline]
    unsafe fn add(&mut self, Entry { name, index, value }: Entry) {
        let table = self.0.as_ptr();
        // SAFETY: the entry is good, and the table is ours.
        unsafe {
            self.0.php().allocating(usize::MAX, move || {
                let added = if name.is_null() {
                    sys::zend_hash_index_add(table, index, value)
                } else {
                    sys::zend_hash_add(table, name, value)
                };
                if !added.is_null() {
                    sys::zval_add_ref(added);
                }
            });
        }
    }

    #[inline]
    fn add_named(&mut self, name: *mut sys::zend_string, value: &Value<'r>) {
        // SAFETY: both are live.
        unsafe { self.add(Entry { name, index: 0, value: value.as_ptr() }) }
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Entry> {
        // SAFETY: the table is borrowed.
        unsafe { table::entries(self.0.as_ptr()) }
    }
}

/// What `viewer` sees of `object`, an instance of `T`. `stored` gives the inherited table, or null, to release.
pub(super) unsafe fn view<'r, T: PhpClass>(
    object: &Object<'r>,
    viewer: Viewer,
    stored: impl FnOnce() -> *mut HashTable,
) -> Result<Table<'r>> {
    let php = object.php();
    let mut table = Table::new(php);
    // SAFETY: the caller's contract. All PHP code runs before the stored entries are read.
    unsafe {
        if viewer == Viewer::Json && mark_for_json(object, &mut table) {
            return Ok(table);
        }
        let mut virtuals = Vec::new();
        for property in T::cell().virtuals() {
            virtuals.push((property, viewer.tolerate(virtual_value(object, property, viewer))?.flatten()));
        }
        let mut extras = Vec::new();
        for layer in layers::<T>().collect::<Vec<_>>().into_iter().rev() {
            extras.extend(extra_entries(object, layer, viewer)?);
        }
        let stored =
            ptr::NonNull::new(php.guarded(stored)?).map(|stored| Table(Array::from_raw(stored.as_ptr())));
        php.check()?;

        // A class's virtual properties follow its stored ones. Their slots, if they have any, are unused.
        let names: Vec<_> = virtuals.iter().map(|(property, _)| property.key_in(object)).collect();
        let is_virtual = |entry: &Entry| {
            !entry.name.is_null()
                && names
                    .iter()
                    .any(|name| Str::borrow_raw(name).as_bytes() == Str::borrow_raw(&entry.name).as_bytes())
        };
        let mut stored_entries =
            stored.iter().flat_map(Table::entries).filter(|entry| !is_virtual(entry)).peekable();
        for ((property, value), &name) in virtuals.iter().zip(&names) {
            let end = table::slots_added_by(property.class(php)).end;
            while let Some(entry) =
                stored_entries.next_if(|entry| entry.slot(object).is_some_and(|slot| slot < end))
            {
                table.add(entry);
            }
            value.iter().for_each(|value| table.add_named(name, value));
        }
        stored_entries.for_each(|entry| table.add(entry));
        extras.iter().flat_map(|extra| table::entries(extra.as_ptr())).for_each(|entry| table.add(entry));
        if viewer == Viewer::Variables {
            let shown = virtuals.iter().zip(&names).filter(|((_, value), _)| value.is_some());
            point_at_hidden(
                &mut table,
                shown.map(|((property, _), &key)| (property.name.as_ptr(), key)).collect(),
            );
        }
    }
    Ok(table)
}

/// The value of a virtual property, if `viewer` would be shown it by PHP 8.4, or is a dump.
#[inline]
unsafe fn virtual_value<'r>(
    object: &Object<'r>,
    property: &Virtual,
    viewer: Viewer,
) -> Result<Option<Value<'r>>> {
    // SAFETY: the object has the property.
    unsafe {
        let is_shown = match viewer {
            Viewer::Dump | Viewer::Export => true,
            Viewer::Json => Str::borrow_raw(&property.key_in(object)).as_bytes().first() != Some(&0),
            Viewer::Variables | Viewer::Loop => property.info_in_scope(object.as_ptr()).is_some(),
            Viewer::Cast | Viewer::Other => false,
        };
        match (is_shown && property.is_readable(), viewer) {
            (false, _) => Ok(None),
            (true, Viewer::Loop) => Ok(Some(Value::null(object.php()))),
            (true, _) => property.read_as_owner(object).map(Some),
        }
    }
}

/// What `Debug` and `Contents` of one layer add.
#[inline]
unsafe fn extra_entries<'r>(object: &Object<'r>, layer: &Layer, viewer: Viewer) -> Result<Vec<Array<'r>>> {
    let mut extras = Vec::new();
    // SAFETY: the object is an instance of the layer.
    unsafe {
        if let (Some((describe, except)), Viewer::Dump) = (layer.own.debug, viewer) {
            extras.extend(
                viewer.tolerate(describe(object))?.map(|text| debug::fields(object.php(), &text, except)),
            );
        }
        if let (Some(elements), Viewer::Dump | Viewer::Export | Viewer::Json | Viewer::Cast) =
            (layer.own.elements, viewer)
        {
            extras.extend(viewer.tolerate(elements(object))?);
        }
    }
    Ok(extras)
}

/// `get_object_vars` checks and unmangles a key only if its entry points elsewhere. So each value that is not
/// public moves under its plain name, which that function skips, and its mangled key points there.
#[inline]
unsafe fn point_at_hidden(
    table: &mut Table<'_>,
    mut names_and_keys: Vec<(*mut sys::zend_string, *mut sys::zend_string)>,
) {
    let raw = table.0.as_ptr();
    // SAFETY: each key is in the table, which does not grow once it has pointers into itself.
    unsafe {
        names_and_keys.retain(|&(name, _)| sys::zend_hash_find(raw, name).is_null());
        names_and_keys.iter().for_each(|&(name, _)| table.add_named(name, &Value::null(table.0.php())));
        for (name, key) in names_and_keys {
            let (hidden, shown) = (sys::zend_hash_find(raw, name), sys::zend_hash_find(raw, key));
            Value::take(shown).write_to(hidden);
            (*shown).value.zv = hidden;
            (*shown).u1.type_info = sys::IS_INDIRECT;
        }
    }
}

/// `json_encode` finds a cycle by a flag on the table, and each of these tables is new. So a table carries a
/// string that stands for its object, under a key that is skipped, and the string's count says whether
/// such a table is in use. If one is, this sets the flag and returns `true`.
#[inline]
fn mark_for_json<'r>(object: &Object<'r>, table: &mut Table<'r>) -> bool {
    thread_local! {
        /// An array of those strings, by the ids of their objects.
        static MARKS: Cell<Option<Ticket>> = const { Cell::new(None) };
    }
    let php = object.php();
    let marks = MARKS.take().and_then(|marks| marks.redeem(php)).and_then(|marks| marks.into_rust().ok());
    let mut marks: Array<'_> = marks.unwrap_or_else(|| Array::new(php));
    if !marks.contains_key(object.id()) {
        marks.insert_value(object.id().into(), Str::new(php, "mark").into());
    }
    let mark = marks.get(object.id()).expect("it was just inserted");
    // SAFETY: the mark is a counted string, and the table is ours.
    let is_cycle = unsafe {
        let is_cycle = (*mark.pointer::<sys::zend_refcounted_h>()).refcount > 1;
        if is_cycle {
            (*table.0.as_ptr()).gc.u.type_info |= sys::GC_PROTECTED;
        }
        is_cycle
    };
    table.add_named(literal!("\0").as_ptr(), &mark);
    drop(mark);
    MARKS.set(Some(Ticket::issue(marks.into())));
    is_cycle
}
