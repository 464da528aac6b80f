//! The arguments of a call into PHP.

use std::fmt;
use std::marker::PhantomData;
use std::mem;

use crate::convert::{FromPhpOwned, IntoPhp};
use crate::engine::{Php, bailout};
use crate::error::{Error, Result};
use crate::sys::{self, zend_reference, zval};
use crate::value::{Array, Value, counted};

/// The arguments of a call into PHP: a tuple of up to twelve, or a [`Spread`].
///
/// ```no_run
/// use howdah::prelude::*;
///
/// #[php_function]
/// fn thousands(php: Php<'_>, number: f64) -> Result<String> {
///     php.call(selector!("number_format"), (number,).named("thousands_separator", " "))
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "pass the arguments as a tuple of PHP values: `()`, `(a,)`, `(a, b)`",
    label = "not a tuple of arguments",
    note = "to pass the elements of an array as arguments, write `Spread(array)`"
)]
pub trait Arguments<'r>: Sized {
    /// Converts them, with no heap allocation for the list.
    #[doc(hidden)]
    fn prepare(self, php: Php<'r>) -> Result<Prepared<'r, impl AsRef<[Value<'r>]>>>;

    /// Adds `...$array`, as [`Spread`] passes it.
    fn spread<T: IntoPhp<'r>>(self, array: T) -> FollowedBy<Self, T> {
        followed_by(self, array)
    }

    /// Adds a named argument: `name: $value`.
    fn named<A: Argument<'r>>(self, name: &str, value: A) -> NamedArgument<'_, Self, A> {
        NamedArgument { before: self, name, value }
    }
}

/// Converted arguments. Unlike other values, these may be PHP references.
#[doc(hidden)]
pub struct Prepared<'r, List> {
    pub(super) positional: List,
    /// Those that follow: by position under an integer key, else by name.
    pub(super) rest: Option<Array<'r>>,
    pub(super) has_references: bool,
}

impl<List> Prepared<'_, List> {
    /// The same, to pass out of line. Passing the original would keep it in memory on every path.
    #[inline(always)]
    pub(super) fn repacked(self) -> Self {
        let Self { positional, rest, has_references } = self;
        Self { positional, rest, has_references }
    }
}

/// One argument: any [`IntoPhp`] type, or by reference a `&`[`Variable`], a [`Ref`](crate::Ref) or an [`Out`](crate::Out).
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot go to PHP: add `#[derive(IntoPhp)]` or `#[php_class]` to it, or use a type from the guide's table",
    label = "PHP cannot receive this type"
)]
pub trait Argument<'r> {
    #[doc(hidden)]
    fn pass(self, php: Php<'r>) -> Result<Passed<'r>>;
}

/// One converted argument.
#[doc(hidden)]
pub struct Passed<'r> {
    value: Value<'r>,
    is_reference: bool,
}

impl<'r> Passed<'r> {
    #[inline(always)]
    pub(super) fn value(value: Value<'r>) -> Self {
        Self { value, is_reference: false }
    }

    /// `reference` is live, and `'r` is a token's.
    pub(super) unsafe fn reference(reference: *mut zend_reference) -> Self {
        // SAFETY: the caller's contract; the argument gets a count of its own.
        unsafe {
            counted::retain(reference);
            Self { value: Value::from_pointer(reference, sys::IS_REFERENCE_EX), is_reference: true }
        }
    }
}

#[diagnostic::do_not_recommend]
impl<'r, T: IntoPhp<'r>> Argument<'r> for T {
    #[inline(always)]
    fn pass(self, php: Php<'r>) -> Result<Passed<'r>> {
        self.into_php(php).map(Passed::value)
    }
}

macro_rules! tuples {
    () => { tuples!(@one); };
    ($first:ident $($item:ident)*) => { tuples!(@one $first $($item)*); tuples!($($item)*); };
    (@one $($item:ident)*) => {
        #[diagnostic::do_not_recommend]
        #[allow(non_snake_case)]
        impl<'r, $($item: Argument<'r>),*> Arguments<'r> for ($($item,)*) {
            #[inline(always)]
            fn prepare(self, _php: Php<'r>) -> Result<Prepared<'r, impl AsRef<[Value<'r>]>>> {
                let ($($item,)*) = self;
                $(let $item = $item.pass(_php)?;)*
                let has_references = false $(|| $item.is_reference)*;
                Ok(Prepared { positional: [$($item.value),*], rest: None, has_references })
            }
        }
    };
}

tuples!(A B C D E F G H I J K L);

/// `...$array`: passes the elements as arguments, those with string keys by name.
///
/// It takes whatever converts to an array. An element that is a PHP reference is passed as one.
pub struct Spread<T>(pub T);

impl<'r, T: IntoPhp<'r>> Arguments<'r> for Spread<T> {
    fn prepare(self, php: Php<'r>) -> Result<Prepared<'r, impl AsRef<[Value<'r>]>>> {
        followed_by((), self.0).prepare(php)
    }
}

/// Arguments and the elements of an array, made by [`Arguments::spread`].
pub struct FollowedBy<Before, T>(Before, T);

/// [`Arguments::spread`] for types that are not known to convert.
#[inline(always)]
pub fn followed_by<Before, T>(before: Before, array: T) -> FollowedBy<Before, T> {
    FollowedBy(before, array)
}

impl<'r, Before: Arguments<'r>, T: IntoPhp<'r>> Arguments<'r> for FollowedBy<Before, T> {
    fn prepare(self, php: Php<'r>) -> Result<Prepared<'r, impl AsRef<[Value<'r>]>>> {
        let prepared = self.0.prepare(php)?;
        if prepared.rest.is_some() {
            return Err(Error::misuse("Cannot use argument unpacking after named or unpacked arguments"));
        }
        let rest = self.1.into_php(php)?.into_rust().map_err(|error| error.about("The spread arguments"))?;
        Ok(Prepared { rest: Some(rest), ..prepared })
    }
}

/// Arguments and one more, made by [`Arguments::named`].
pub struct NamedArgument<'n, Before, A> {
    before: Before,
    name: &'n str,
    value: A,
}

impl<'r, Before: Arguments<'r>, A: Argument<'r>> Arguments<'r> for NamedArgument<'_, Before, A> {
    fn prepare(self, php: Php<'r>) -> Result<Prepared<'r, impl AsRef<[Value<'r>]>>> {
        let mut prepared = self.before.prepare(php)?;
        add_named(prepared.rest.get_or_insert_with(|| Array::new(php)), self.name, self.value.pass(php)?)?;
        Ok(prepared)
    }
}

#[inline]
fn add_named<'r>(rest: &mut Array<'r>, name: &str, argument: Passed<'r>) -> Result<()> {
    // As an array key it would become an integer, and the argument a positional one.
    if name.parse::<i64>().is_ok() {
        return Err(Error::misuse(format!("Unknown named parameter ${name}")));
    }
    match rest.insert_value(name.into(), argument.value) {
        Some(_) => Err(Error::misuse(format!("Named parameter ${name} overwrites previous argument"))),
        None => Ok(()),
    }
}

/// A PHP variable, to pass by reference.
///
/// ```no_run
/// use howdah::Variable;
/// use howdah::prelude::*;
///
/// #[php_function]
/// fn first_number(php: Php<'_>, text: &str) -> Result<Option<String>> {
///     let matches = Variable::new(php, ())?;
///     let count: i64 = php.call(selector!("preg_match"), (r"/\d+/", text, &matches))?;
///     if count == 0 { Ok(None) } else { matches.get::<Array>()?.require(0) }
/// }
/// ```
pub struct Variable<'r>(*mut zend_reference, PhantomData<Php<'r>>);

impl<'r> Variable<'r> {
    /// A variable that holds `value`.
    pub fn new(php: Php<'r>, value: impl IntoPhp<'r>) -> Result<Self> {
        Ok(Self(value.into_php(php)?.into_reference(), PhantomData))
    }

    /// What it holds now, converted.
    pub fn get<T: FromPhpOwned<'r>>(&self) -> Result<T> {
        self.value().into_rust()
    }

    fn value(&self) -> Value<'r> {
        // SAFETY: the reference is live, and the value is copied before any code can write to it.
        unsafe { Value::read(&raw const (*self.0).val).into_owned() }
    }
}

impl<'r> Argument<'r> for &Variable<'_> {
    fn pass(self, _: Php<'r>) -> Result<Passed<'r>> {
        // SAFETY: the reference is live.
        Ok(unsafe { Passed::reference(self.0) })
    }
}

impl Drop for Variable<'_> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: this owns one reference. The engine's release offers what it holds to the collector.
        unsafe {
            let mut slot: zval = mem::zeroed();
            (slot.value.ref_, slot.u1.type_info) = (self.0, sys::IS_REFERENCE_EX);
            let _ = bailout::guard(|| sys::zval_ptr_dtor(&mut slot));
        }
    }
}

impl fmt::Debug for Variable<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Variable").field(&self.value()).finish()
    }
}
