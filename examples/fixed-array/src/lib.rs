//! `RustFixedList`: `SplFixedArray`, through the same native handlers.
//!
//! It differs in these ways:
//!
//! - An iterator fetches an element when it moves. Until it moves again, `valid()` and `current()` do not show a
//!   write or a `setSize`, and it keeps the element alive. At the end it stays there until it is rewound, and
//!   `current()` gives `null` instead of throwing.
//! - `==` compares the elements, and throws if an element's `__toString` writes to either list meanwhile.
//! - `get_object_vars`, `get_mangled_object_vars`, `http_build_query`, `array_walk` and `current` see no elements.
//! - `serialize` leaves out a dynamic property whose name is an integer, which would come back as an element.
//!   `unserialize` copies an element that is a reference, and refuses a private property of an unrelated class.
//! - A subclass's properties are destroyed before the elements.
//! - The type of `$index` is declared, as `mixed`.

#![forbid(unsafe_code)]

use howdah::exceptions::{InvalidArgumentException, OutOfBoundsException, RuntimeException};
use howdah::prelude::*;
use howdah::{ArrayAccess, Contents, Countable, HeldVec, IteratorAggregate, Named, Scope, Type};

#[php_module(name = "fixed_array")]
struct FixedArray;

/// A list whose size changes only when it is told to.
#[php_class(
    traits(Default, Clone, PartialEq, IteratorAggregate, ArrayAccess(index), Countable, Contents),
    implements = "JsonSerializable"
)]
#[derive(Default)]
struct RustFixedList {
    items: HeldVec,
    /// While the elements that `setSize` cut off are being destroyed: the size that was last asked for.
    resizing_to: Option<usize>,
}

#[php_impl]
impl RustFixedList {
    /// A second call leaves a list that has elements as it is.
    #[php_method(ctor)]
    fn new(php: Php<'_>, this: This<'_, Self>, #[php(default = 0)] size: i64) -> Result<Self> {
        let size = checked_size(size)?;
        let mut list = std::mem::take(&mut *this.borrow_mut()?);
        if list.is_blank() {
            list.items.resize(php, size);
        }
        Ok(list)
    }

    #[php_method(tentative)]
    fn from_array(array: &Array<'_>, #[php(default = true)] preserve_keys: bool) -> Result<Self> {
        let mut list = Self::default();
        if !preserve_keys || array.is_list() {
            list.items = array.values().map(|value| value.into_owned()).collect();
            return Ok(list);
        }
        let size = array.iter().try_fold(0, |size, (key, _)| match key.as_int() {
            Some(i64::MAX) => Err("integer overflow detected"),
            Some(index @ 0..) => Ok(size.max(index as usize + 1)),
            _ => Err("array must contain only positive integer keys"),
        });
        list.items.resize(array.php(), size.map_err(Error::new::<InvalidArgumentException>)?);
        for (key, value) in array.iter() {
            list.items.replace(key.as_int().unwrap_or(0) as usize, value.into_owned());
        }
        Ok(list)
    }

    #[php_method(tentative, name = "toArray")]
    fn array<'r>(&self, php: Php<'r>) -> Result<Array<'r>> {
        self.contents(php)
    }

    #[php_method(tentative)]
    fn get_size(&self) -> usize {
        self.items.len()
    }

    /// The destructor of an element may use the list. A size that it asks for takes effect afterwards.
    #[php_method(tentative)]
    fn set_size(php: Php<'_>, this: This<'_, Self>, size: i64) -> Result<bool> {
        let mut size = checked_size(size)?;
        let mut list = this.borrow_mut()?;
        while size != list.items.len() && list.resizing_to.replace(size).is_none() {
            let mut cut = list.items.resize(php, size);
            if size == 0 {
                cut.reverse();
            }
            drop(list);
            drop(cut);
            list = this.borrow_mut()?;
            size = list.resizing_to.take().unwrap_or(size);
        }
        Ok(true)
    }

    fn json_serialize<'r>(&self, php: Php<'r>) -> Result<Array<'r>> {
        self.contents(php)
    }

    fn __serialize<'r>(php: Php<'r>, this: This<'r, Self>) -> Result<Array<'r>> {
        let mut data = this.borrow()?.contents(php)?;
        this.save_properties(&mut data, |name| name.as_int().is_none());
        Ok(data)
    }

    fn __unserialize<'r>(this: This<'r, Self>, data: &Array<'r>) -> Result<()> {
        if !this.borrow()?.is_blank() {
            return Ok(());
        }
        let elements = data.iter().filter(|(key, _)| key.as_int().is_some());
        this.borrow_mut()?.items = elements.map(|(_, value)| value.into_owned()).collect();
        this.restore_properties(data, |key| key.as_int().is_none())
    }

    /// Makes the properties the elements, as the oldest serialized form needs.
    #[php_method(tentative)]
    fn __wakeup(this: This<'_, Self>) -> Result<()> {
        if !this.borrow()?.is_blank() {
            return Ok(());
        }
        let properties = this.saved_properties();
        this.borrow_mut()?.items = properties.values().map(|value| value.into_owned()).collect();
        properties.iter().try_for_each(|(name, _)| match (name.as_int(), name.as_bytes()) {
            (Some(index), _) => this.unset(index.to_string().as_str()),
            (_, Some([0, ..]) | None) => Ok(()),
            (_, Some(name)) => this.unset(&Str::new(this.php(), name)),
        })
    }
}

impl RustFixedList {
    fn is_blank(&self) -> bool {
        self.items.is_empty() && self.resizing_to.is_none()
    }
}

fn checked_size(size: i64) -> Result<usize> {
    size.try_into().map_err(|_| Error::wrong_value("must be greater than or equal to 0").in_argument(1))
}

#[cold]
fn out_of_range(php: Php<'_>) -> Error {
    const MESSAGE: &str = "Index invalid or out of range";
    match php.constant::<i64>("PHP_VERSION_ID") {
        Ok(80400..) => Error::new::<OutOfBoundsException>(MESSAGE),
        _ => Error::new::<RuntimeException>(MESSAGE),
    }
}

/// An offset. A negative one wraps around, to a size that no list has.
#[derive(Clone, Copy)]
struct Index(usize);

impl<'a, 'r> FromPhp<'a, 'r> for Index {
    const TYPE: Type = Type::MIXED;

    #[inline]
    fn from_php(value: &'a Value<'r>, _: &'a Scope<'r>) -> Result<Self> {
        value.to_offset(RustFixedList::CLASS).map(|offset| Self(offset as usize))
    }
}

impl ArrayAccess for RustFixedList {
    type Key<'a> = Index;
    type Value<'a> = Value<'a>;

    const EMPTY_CALLS_OVERRIDE: bool = false;

    #[inline]
    fn offset_exists(&self, php: Php<'_>, Index(index): Index) -> Result<bool> {
        Ok(self.items.get(php, index).is_some_and(|item| !item.is_null()))
    }

    #[inline]
    fn offset_get<'a>(&self, php: Php<'a>, Index(index): Index) -> Result<Value<'a>> {
        self.items.get(php, index).ok_or_else(|| out_of_range(php))
    }

    #[inline]
    fn offset_set<'a>(
        &mut self,
        php: Php<'a>,
        Index(index): Index,
        value: Value<'a>,
    ) -> Result<Option<Value<'a>>> {
        self.items.replace(index, value).ok_or_else(|| out_of_range(php)).map(Some)
    }

    #[inline]
    fn offset_unset<'a>(&mut self, php: Php<'a>, index: Index) -> Result<Option<Value<'a>>> {
        self.offset_set(php, index, Value::null(php))
    }
}

impl Countable for RustFixedList {
    fn count(&self) -> usize {
        self.items.len()
    }
}

impl IteratorAggregate for RustFixedList {
    type Cursor = usize;
    type Key<'a> = i64;
    type Value<'a> = Value<'a>;

    fn start(&self) -> usize {
        0
    }

    #[inline]
    fn step<'a>(&self, php: Php<'a>, next: &mut usize) -> Result<Option<(i64, Value<'a>)>> {
        let index = std::mem::replace(next, *next + 1);
        Ok(self.items.get(php, index).map(|item| (index as i64, item)))
    }
}

impl Contents for RustFixedList {
    fn contents<'r>(&self, php: Php<'r>) -> Result<Array<'r>> {
        Array::list(php, self.items.iter(php))
    }
}

impl Clone for RustFixedList {
    fn clone(&self) -> Self {
        Self { items: self.items.clone(), resizing_to: None }
    }
}

impl PartialEq for RustFixedList {
    fn eq(&self, other: &Self) -> bool {
        self.items == other.items
    }
}

/// The last element is destroyed first.
impl Drop for RustFixedList {
    fn drop(&mut self) {
        self.items.reverse();
    }
}
