//! Runs an exported function: counts and converts its arguments, and hands back its result.

use std::borrow::Cow;
use std::mem::{MaybeUninit, size_of};

use super::coerce::coerce;
use super::signature::{Arity, ParamDef, ParamKind};
use crate::convert::{FromPhp, IntoPhp, Scope};
use crate::engine::Php;
use crate::error::{Error, Result, boundary};
use crate::sys::{self, zend_execute_data, zval};
use crate::value::{Object, Type, Value};

/// The call that an exported function is answering. Its parameters are fetched in order.
pub struct Call<'a, 'r> {
    frame: *mut zend_execute_data,
    count: u32,
    /// How many arguments have been fetched.
    fetched: u32,
    /// One place per parameter, for a value that needs no release and is not in the frame.
    spare: &'a mut [MaybeUninit<Value<'r>>],
    scope: &'a Scope<'r>,
}

/// The body of every `zif_` and `zim_` handler. `N` is the number of Rust parameters.
///
/// # Safety
/// The pointers are those that the engine passed to the handler.
#[inline(always)]
pub unsafe fn invoke<const N: usize>(
    frame: *mut zend_execute_data,
    result: *mut zval,
    arity: Arity,
    body: impl for<'a, 'r> FnOnce(Call<'a, 'r>) -> Result<Value<'r>>,
) {
    // SAFETY: the caller's contract. The result's slot holds `null`.
    unsafe {
        let count = (*frame).This.u2.num_args;
        if count < arity.min || count > arity.max {
            // Nothing is owned yet, so a bailout from here skips nothing.
            return sys::zend_wrong_parameters_count_error(arity.min, arity.max);
        }
        boundary::enter(|php| {
            let mut spare = [const { MaybeUninit::uninit() }; N];
            let scope = Scope::new(php);
            body(Call { frame, count, fetched: 0, spare: &mut spare, scope: &scope })?.write_to(result);
            Ok(())
        });
    }
}

impl<'a, 'r> Call<'a, 'r> {
    /// The next parameter.
    #[inline(always)]
    pub fn param<T: Param<'a, 'r>>(&mut self) -> Result<T> {
        T::fetch(self)
    }

    /// The next parameter, or `default` if its argument was left out.
    #[inline(always)]
    pub fn param_or<T: FromPhp<'a, 'r>, D: IntoPhp<'r>>(&mut self, default: impl FnOnce() -> D) -> Result<T> {
        let spare = self.spare.split_off_first_mut().expect("there is a place for each parameter");
        let index = self.fetched;
        self.fetched += 1;
        let value: &'a Value<'r> = if index < self.count {
            // SAFETY: the frame has that argument, and only this call writes to it.
            unsafe {
                let slot = self.frame.cast::<zval>().add(FRAME_SLOTS + index as usize);
                if const { accepted_tags(&T::TYPE) } & 1 << Value::tag_of(slot) != 0 {
                    &*slot.cast()
                } else {
                    coerce(self.php(), slot, spare, &T::TYPE, index + 1)?
                }
            }
        } else {
            match default().into_php(self.php())? {
                value if value.is_counted() => self.scope.hold(Cow::Owned(value)),
                value => spare.write(value),
            }
        };
        T::from_php(value, self.scope).map_err(|error| error.in_argument(index + 1))
    }

    /// Converts the function's result.
    #[inline(always)]
    pub fn finish<T: IntoPhp<'r>>(&self, result: T) -> Result<Value<'r>> {
        let value = result.into_php(self.php())?;
        // The optimiser and the JIT trust the declared type, and `IntoPhp` is a safe trait.
        if T::TYPE.admits(&value) { Ok(value) } else { Err(wrong_result(&T::TYPE, value)) }
    }

    /// The request's token.
    #[inline(always)]
    pub fn php(&self) -> Php<'r> {
        self.scope.php()
    }

    /// `$this`.
    ///
    /// # Safety
    /// The function is an instance method.
    #[inline(always)]
    pub(crate) unsafe fn this(&self) -> &'a Object<'r> {
        // SAFETY: the caller's contract; whoever made the frame keeps the object alive.
        unsafe { Object::borrow_raw(&(*self.frame).This.value.obj) }
    }

    /// `$this`, if the function is an instance method.
    #[inline(always)]
    pub(crate) fn try_this(&self) -> Option<&'a Object<'r>> {
        // SAFETY: the tag says whether there is one.
        unsafe { (Value::tag_of(&raw const (*self.frame).This) == sys::IS_OBJECT).then(|| self.this()) }
    }
}

/// The arguments follow the frame, which takes this many zvals.
const FRAME_SLOTS: usize = size_of::<zend_execute_data>().div_ceil(size_of::<zval>());

/// A bit for each tag that goes to `FromPhp` as it is. That conversion then checks classes and callables.
const fn accepted_tags(ty: &Type) -> u32 {
    if ty.mask() & sys::MAY_BE_CALLABLE != 0 {
        return sys::MAY_BE_ANY;
    }
    let ints = if ty.mask() & sys::MAY_BE_DOUBLE != 0 { sys::MAY_BE_LONG } else { 0 };
    // An object of another class may still become a string.
    let objects =
        if ty.has_classes() && ty.mask() & sys::MAY_BE_STRING == 0 { sys::MAY_BE_OBJECT } else { 0 };
    ty.plain_tags() | ints | objects
}

#[cold]
fn wrong_result(declared: &Type, value: Value<'_>) -> Error {
    Error::wrong_type(declared, &value).about("Return value")
}

/// A type that an exported function can have as a parameter: any [`FromPhp`] type, and a few that take
/// something else from the call.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot come from PHP: use a type from the guide's table, or implement `FromPhp` for it",
    label = "PHP cannot pass this type",
    note = "an object of a `#[php_class]` is taken as `&T`, `&mut T` or `Instance<'_, T>`"
)]
pub trait Param<'a, 'r>: Sized {
    /// The description, without a name.
    const DEF: ParamDef;

    /// Takes the parameter from the call.
    fn fetch(call: &mut Call<'a, 'r>) -> Result<Self>;
}

impl ParamDef {
    /// Describes a parameter of type `T`.
    pub const fn of<'a, 'r, T: Param<'a, 'r>>(name: &'static std::ffi::CStr) -> Self {
        Self { name, ..T::DEF }
    }

    pub(crate) const fn unnamed(kind: ParamKind, ty: Type) -> Self {
        Self { name: c"", kind, ty, optional: false, default: None }
    }
}

#[diagnostic::do_not_recommend]
impl<'a, 'r, T: FromPhp<'a, 'r>> Param<'a, 'r> for T {
    const DEF: ParamDef = ParamDef { optional: T::OPTIONAL, ..ParamDef::unnamed(ParamKind::Value, T::TYPE) };

    #[inline(always)]
    fn fetch(call: &mut Call<'a, 'r>) -> Result<Self> {
        call.param_or(|| ())
    }
}

impl<'a, 'r> Param<'a, 'r> for Php<'r> {
    const DEF: ParamDef = ParamDef::unnamed(ParamKind::Context, Type::MIXED);

    #[inline(always)]
    fn fetch(call: &mut Call<'a, 'r>) -> Result<Self> {
        Ok(call.php())
    }
}

/// The PHP type of what `function` returns. It is never called.
pub const fn result_type<'r, T: IntoPhp<'r>>(_function: &impl FnOnce() -> T) -> Type {
    T::TYPE
}
