//! An object's stored properties, on their way through `__serialize` and `__unserialize`.

use std::{iter, ptr};

use super::table::{self, Entry};
use super::virtuals::Virtual;
use crate::class::{Instance, PhpClass};
use crate::error::{Error, Result};
use crate::sys::{self, zend_property_info, zval};
use crate::value::{Array, Class, Key, Object, Str, Value};

impl<'r, T: PhpClass> Instance<'r, T> {
    /// The properties that the engine stores, a subclass's and dynamic ones included, for `__serialize`.
    /// The keys are those of `get_mangled_object_vars`, and references stay references.
    pub fn saved_properties(&self) -> Array<'r> {
        table::stored(self, |_| true)
    }

    /// Adds to `data` those of [`saved_properties`](Self::saved_properties) whose keys are `wanted`.
    pub fn save_properties(&self, data: &mut Array<'r>, wanted: impl Fn(Key<'_>) -> bool) {
        let properties = self.saved_properties();
        // SAFETY: the array is ours alone, so it does not change.
        unsafe {
            for entry in table::entries(properties.as_ptr()).filter(|entry| wanted(entry.key())) {
                data.insert_value(entry.key(), entry.share(self.php()));
            }
        }
    }

    /// Writes back the elements of `data` whose keys are `wanted`, for `__unserialize`.
    ///
    /// As in `unserialize`, types are checked strictly, references are kept, and neither `__set` nor a hook runs.
    /// A readonly property that has a value already is refused.
    pub fn restore_properties(&self, data: &Array<'r>, wanted: impl Fn(Key<'_>) -> bool) -> Result<()> {
        // SAFETY: the array is borrowed, so it does not change.
        unsafe {
            table::entries(data.as_ptr())
                .filter(|entry| wanted(entry.key()))
                .try_for_each(|entry| restore(self, T::cell().virtuals(), entry))
        }
    }
}

/// `entry` stays good while PHP code runs.
#[inline]
unsafe fn restore(object: &Object<'_>, virtuals: &[Virtual], entry: Entry) -> Result<()> {
    // SAFETY: the caller's contract, and the declaration is one of the object's.
    unsafe {
        let key = entry.key();
        let digits = key.as_int().map(|index| index.to_string()).unwrap_or_default();
        let (owner, name) = table::unmangle(key.as_bytes().unwrap_or(digits.as_bytes()));
        let name = Str::new(object.php(), name);
        match declaration(object.class(), owner, &name)? {
            Some(info) => restore_declared(object, virtuals, info, &name, entry),
            None => restore_dynamic(object, &name, entry),
        }
    }
}

/// The instance property that a key names. `owner` is the first part of the key.
#[inline]
fn declaration(
    class: Class<'_>,
    owner: Option<&[u8]>,
    name: &Str<'_>,
) -> Result<Option<*mut zend_property_info>> {
    // SAFETY: the classes are linked, and their tables of properties hold pointers.
    unsafe {
        let find = |class: &sys::zend_class_entry| {
            let found = sys::zend_hash_find(&class.properties_info, name.as_ptr()).as_ref()?;
            Some(found.value.ptr.cast::<zend_property_info>())
                .filter(|&info| (*info).flags & sys::ZEND_ACC_STATIC == 0)
        };
        let own = &*class.as_ptr();
        let Some(owner) = owner.filter(|&owner| owner != b"*") else { return Ok(find(own)) };
        let ancestor = iter::successors(Some(own), |class| class.__bindgen_anon_1.parent.as_ref())
            .find(|class| Str::borrow_raw(&class.name).as_bytes().eq_ignore_ascii_case(owner))
            .ok_or_else(|| {
                let (owner, name) =
                    (String::from_utf8_lossy(owner), String::from_utf8_lossy(name.as_bytes()));
                Error::msg(format!("Cannot restore {owner}::${name} in an object of class {class:?}"))
            })?;
        // What is no longer private may have been redeclared.
        Ok(find(ancestor).filter(|&info| (*info).flags & sys::ZEND_ACC_PRIVATE != 0).or_else(|| find(own)))
    }
}

#[inline]
unsafe fn restore_declared(
    object: &Object<'_>,
    virtuals: &[Virtual],
    info: *mut zend_property_info,
    name: &Str<'_>,
    entry: Entry,
) -> Result<()> {
    let php = object.php();
    // SAFETY: the contract of `restore`. A strict check runs no PHP code unless it fails, and a reference lists
    // the typed properties that hold it.
    unsafe {
        let refusal = |what: &str| {
            let (class, name) = (Class::from_raw((*info).ce), String::from_utf8_lossy(name.as_bytes()));
            Error::misuse(format!("Cannot {what} property {class:?}::${name}"))
        };
        let is_virtual = virtuals.iter().any(|property| (*property.info).offset == (*info).offset);
        #[cfg(php84)]
        let is_virtual = is_virtual || (*info).flags & sys::ZEND_ACC_VIRTUAL != 0;
        if is_virtual {
            return Err(refusal("unserialize value for virtual"));
        }
        let slot = object.as_ptr().byte_add((*info).offset as usize).cast::<zval>();
        let is_readonly = (*info).flags & sys::ZEND_ACC_READONLY != 0;
        if is_readonly && Value::tag_of(slot) != sys::IS_UNDEF {
            return Err(refusal("modify readonly"));
        }
        let mut value = if is_readonly { Value::read(entry.value).into_owned() } else { entry.share(php) };
        if (*info).type_.type_mask & sys::_ZEND_TYPE_MASK != 0 {
            let new = (&raw mut value).cast::<zval>();
            php.attempt(move || {
                let sources = |slot: *mut zval| {
                    (Value::tag_of(slot) == sys::IS_REFERENCE).then(|| &raw mut (*(*slot).value.ref_).sources)
                };
                if sys::zend_verify_prop_assignable_by_ref(info, new, true) {
                    sources(new).inspect(|&sources| sys::zend_ref_add_type_source(sources, info));
                    sources(slot).inspect(|&sources| sys::zend_ref_del_type_source(sources, info));
                }
            })?;
        }
        (*slot).u2.extra = 0;
        replace(slot, value)
    }
}

#[inline]
unsafe fn restore_dynamic(object: &Object<'_>, name: &Str<'_>, entry: Entry) -> Result<()> {
    let (php, raw, class, key) = (object.php(), object.as_ptr(), object.class(), name.as_ptr());
    if name.as_bytes().first() == Some(&0) {
        return Err(Error::misuse("Cannot access property starting with \"\\0\""));
    }
    // SAFETY: the contract of `restore`. No property is declared under the name, so its entry holds a value.
    unsafe {
        let flags = (*class.as_ptr()).ce_flags;
        if flags & sys::ZEND_ACC_NO_DYNAMIC_PROPERTIES != 0 {
            let name = String::from_utf8_lossy(name.as_bytes());
            return Err(Error::misuse(format!("Cannot create dynamic property {class:?}::${name}")));
        }
        #[cfg(php82)]
        if flags & sys::ZEND_ACC_ALLOW_DYNAMIC_PROPERTIES == 0
            && sys::zend_hash_find(table::of(object), key).is_null()
        {
            let (message, owner) =
                (c"Creation of dynamic property %s::$%s is deprecated", (*class.as_ptr()).name);
            php.attempt(move || {
                sys::zend_error(
                    sys::E_DEPRECATED as i32,
                    message.as_ptr(),
                    &raw const (*owner).val,
                    &raw const (*key).val,
                );
            })?;
        }
        let slot = php.allocating(usize::MAX, move || {
            let shared = sys::zend_std_get_properties(raw);
            if (*shared).gc.refcount > 1 {
                (*raw).properties = sys::zend_array_dup(shared);
                (*shared).gc.refcount -= u32::from((*shared).gc.u.type_info & sys::GC_IMMUTABLE == 0);
            }
            sys::zend_hash_lookup((*raw).properties, key)
        });
        replace(slot, entry.share(php))
    }
}

/// Stores `value`, and only then releases what `slot` held, without following a reference.
#[inline]
unsafe fn replace(slot: *mut zval, value: Value<'_>) -> Result<()> {
    let php = value.php();
    // SAFETY: the slot is live, and its old value moves to the copy.
    unsafe {
        let mut old = ptr::read(slot);
        value.write_to(slot);
        php.attempt(move || sys::zval_ptr_dtor(&mut old))
    }
}
