//! Runs an exported function: counts and converts its arguments, and hands back its result.

use std::borrow::Cow;
use std::hint;
use std::mem::{self, ManuallyDrop, MaybeUninit, size_of};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use super::callable::Callable;
use super::coerce::{coerce, refuse};
use super::defaults::ANY_INT;
use super::signature::{Arity, ParamDef, ParamKind, Shape, TEXT, accepted_tags};
use crate::convert::{FromPhp, IntoPhp, Scope};
use crate::engine::{Php, bailout};
use crate::error::{Error, Result, boundary};
use crate::sys::{self, zend_execute_data, zval};
use crate::value::{Object, Str, Type, Value};

/// The call that an exported function is answering. Its parameters are fetched in order.
pub struct Call<'a, 'r> {
    frame: *mut zend_execute_data,
    /// The first argument. Nothing else says where arguments are, so they need not be in the frame.
    arguments: *mut zval,
    count: u32,
    /// How many arguments have been fetched.
    fetched: u32,
    /// What is known of each argument, as in [`Shape::tags`]. It is a constant, and may be empty.
    checked: &'static [u32],
    /// The parameters, in the copy that coerces. Elsewhere it is empty.
    params: &'static [ParamDef],
    /// Places for values that need no release and are not among the arguments.
    spare: &'a mut [MaybeUninit<Value<'r>>],
    scope: &'a Scope<'r>,
}

/// What the macros generate for a function: it fetches the parameters, calls, and converts the result.
///
/// It is a closure with `#[inline(always)]`, since a `fn` item is called through a shim that may not be inlined.
pub trait Body: Copy + for<'a, 'r> Fn(Call<'a, 'r>) -> Result<Value<'r>> {}

impl<F: Copy + for<'a, 'r> Fn(Call<'a, 'r>) -> Result<Value<'r>>> Body for F {}

/// The whole of every `zif_` and `zim_` handler.
///
/// `body` is compiled twice. The copy for arguments of the exact types never calls out to coerce, so a small
/// function needs no stack frame.
///
/// # Safety
/// The pointers are those that the engine passed to the handler, and `shape` describes what `body` fetches.
#[inline(always)]
pub unsafe fn invoke<const N: usize>(
    frame: *mut zend_execute_data,
    result: *mut zval,
    shape: &'static Shape<N>,
    body: impl Body,
) {
    // SAFETY: the caller's contract. Nothing is owned yet, so a bailout from here skips nothing.
    unsafe {
        let (Arity { min, max }, count) = (shape.arity, (*frame).This.u2.num_args);
        if count < min || count > max {
            return wrong_count(min, max);
        }
        if !shape.is_ready(count as usize, |index| first_argument(frame).add(index)) {
            cold();
            return run_coercing::<N, _>(frame, result, shape, body);
        }
        run::<N, EXACT>(frame, result, &shape.tags, &[], body);
    }
}

impl<const N: usize> Shape<N> {
    /// Whether the `count` arguments, which are live zvals, need no coercion.
    #[inline(always)]
    pub(super) unsafe fn is_ready(&self, count: usize, argument: impl Fn(usize) -> *mut zval) -> bool {
        for index in 0..N {
            let tags = self.tags[index];
            // SAFETY: the caller's contract.
            if tags != 0 && index < count && !unsafe { is_ready(argument(index), tags) } {
                return false;
            }
        }
        true
    }
}

/// The copies of a body, beside the frameless ones, which go by their number of arguments.
const EXACT: usize = usize::MAX;
const COERCING: usize = usize::MAX - 1;

#[cold]
fn cold() {}

#[cold]
#[inline(never)]
unsafe extern "C" fn wrong_count(min: u32, max: u32) {
    // SAFETY: the contract of `invoke`.
    unsafe { sys::zend_wrong_parameters_count_error(min, max) }
}

/// Also the way for text that has not been validated yet, so it is not compiled as cold.
#[inline(never)]
unsafe extern "C" fn run_coercing<const N: usize, B: Body>(
    frame: *mut zend_execute_data,
    result: *mut zval,
    shape: &'static Shape<N>,
    body: B,
) {
    // SAFETY: the contract of `invoke`.
    unsafe { run::<N, COERCING>(frame, result, &[], shape.params, body) }
}

/// `COPY` gives each copy its own instance of `catch_unwind`, which is inlined only if it has one caller.
#[inline(always)]
pub(super) unsafe fn run<const N: usize, const COPY: usize>(
    frame: *mut zend_execute_data,
    result: *mut zval,
    checked: &'static [u32],
    params: &'static [ParamDef],
    body: impl Body,
) {
    // SAFETY: the contract of `invoke`. No function is called while a bailout is pending.
    unsafe {
        bailout::assume_none_pending();
        let (arguments, count) = (first_argument(frame), (*frame).This.u2.num_args);
        boundary::enter_as(
            COPY != EXACT && COPY != COERCING,
            #[inline(always)]
            move |php| {
                let (spare, scope) =
                    (&mut [const { MaybeUninit::uninit() }; N], &*ManuallyDrop::new(Scope::new(php)));
                let answer = || {
                    let value =
                        body(Call { frame, arguments, count, fetched: 0, checked, params, spare, scope })?;
                    // The engine has put `null` there.
                    if value.is_null() {
                        mem::forget(value)
                    } else {
                        value.write_to(result)
                    }
                    Ok(())
                };
                // A drop during unwinding is never inlined, and would put even an unused scope on the stack.
                let outcome = catch_unwind(AssertUnwindSafe(answer));
                // Each way out closes the scope for itself, so that the usual one tests nothing twice.
                if let Ok(Ok(())) = outcome {
                    scope.close();
                    return Ok(());
                }
                cold();
                scope.close();
                outcome.unwrap_or_else(|payload| resume_unwind(payload))
            },
        );
    }
}

/// Whether a live zval is all that `tags`, an entry of a [`Shape`], asks for.
#[inline(always)]
unsafe fn is_ready(slot: *const zval, tags: u32) -> bool {
    // SAFETY: the caller's contract; with one of those tags it is a value.
    unsafe {
        has_tag(slot, tags & !TEXT)
            && (tags & TEXT == 0 || (*slot.cast::<Value<'_>>()).as_string().is_none_or(Str::is_plainly_text))
    }
}

/// The arguments follow the frame, which is live.
#[inline(always)]
pub(super) unsafe fn first_argument(frame: *mut zend_execute_data) -> *mut zval {
    // SAFETY: the caller's contract.
    unsafe { frame.cast::<zval>().add(size_of::<zend_execute_data>().div_ceil(size_of::<zval>())) }
}

/// Whether `tags`, a constant, has the bit for the tag of a live zval.
#[inline(always)]
unsafe fn has_tag(slot: *const zval, tags: u32) -> bool {
    // SAFETY: the caller's contract.
    let tag = unsafe { Value::tag_of(slot) };
    let (lowest, highest) = (tags.trailing_zeros(), 31 - (tags | 1).leading_zeros());
    match tags.count_ones() {
        1 | 2 => tag == highest || tag == lowest,
        _ => tags & 1 << tag != 0,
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
        let accepted = const { accepted_tags(&T::TYPE) };
        let checked = self.checked.get(self.fetched as usize).copied().unwrap_or(0);
        let (tags, is_text) = (checked & !TEXT, checked & TEXT != 0);
        let is_accepted = tags != 0 && tags & !accepted == 0;
        let (slot, number) = self.next_slot();
        let value: &'a Value<'r> = match slot {
            // SAFETY: the slot is live, and only this call writes to it. What was checked of it still holds.
            Some(slot) => unsafe {
                hint::assert_unchecked(!slot.is_null());
                if is_text
                    && let Some(from_text) = T::FROM_TEXT
                    && let Some(text) = (*slot.cast::<Value<'r>>()).as_string()
                {
                    return Ok(from_text(str::from_utf8_unchecked(text.as_bytes())));
                }
                // Spelling out the cases lets the optimiser remove the conversion's own checks.
                if is_accepted && T::OPTIONAL && Value::tag_of(slot) == sys::IS_NULL {
                    return T::from_php(&*slot.cast(), self.scope).map_err(|error| error.in_argument(number));
                }
                let remaining = if T::OPTIONAL { tags & !sys::MAY_BE_NULL } else { tags };
                hint::assert_unchecked(!is_accepted || has_tag(slot, remaining));
                if is_accepted || has_tag(slot, accepted) {
                    &*slot.cast()
                } else {
                    coerce(self.php(), slot, self.spare(), &T::TYPE, number)?
                }
            },
            None => match default().into_php(self.php())? {
                value if value.is_counted() => self.scope.hold(Cow::Owned(value)),
                value => self.spare().write(value),
            },
        };
        match T::from_php(value, self.scope) {
            Ok(converted) => Ok(converted),
            Err(error) if self.params.is_empty() => Err(error.in_argument(number)),
            Err(error) => {
                // SAFETY: those are the arguments of the running function, and the later ones are not yet borrowed.
                Err(unsafe { refuse(self.php(), error, self.params, self.arguments, number..self.count) })
            }
        }
    }

    /// The next argument, if it was passed, and its number.
    #[inline(always)]
    pub(super) fn next_slot(&mut self) -> (Option<*mut zval>, u32) {
        let index = self.fetched;
        self.fetched += 1;
        ((index < self.count).then(|| self.arguments.wrapping_add(index as usize)), index + 1)
    }

    /// Takes all the arguments that are left, each as a `T`.
    #[inline]
    pub(super) fn rest<T: Param<'a, 'r>>(&mut self) -> Result<Vec<T>> {
        let mut rest = Vec::with_capacity(self.count.saturating_sub(self.fetched) as usize);
        while self.fetched < self.count {
            rest.push(T::fetch(self)?);
        }
        Ok(rest)
    }

    /// Converts an argument that follows all the positional ones.
    ///
    /// # Safety
    /// The slot is live for `'a`, and nothing else uses it.
    pub(super) unsafe fn extra<T: Param<'a, 'r>>(&self, slot: *mut zval) -> Result<T> {
        let Self { frame, fetched, scope, .. } = *self;
        let (arguments, count) = (slot.wrapping_sub(fetched as usize), fetched + 1);
        T::fetch(&mut Call {
            frame,
            arguments,
            count,
            fetched,
            checked: &[],
            params: &[],
            spare: &mut [],
            scope,
        })
    }

    #[inline(always)]
    fn spare(&mut self) -> &'a mut MaybeUninit<Value<'r>> {
        // SAFETY: there is nothing to drop.
        self.spare.split_off_first_mut().unwrap_or_else(|| unsafe { self.scope.keep(MaybeUninit::uninit()) })
    }

    #[inline(always)]
    pub(super) fn frame(&self) -> *mut zend_execute_data {
        self.frame
    }

    #[inline(always)]
    pub(super) fn scope(&self) -> &'a Scope<'r> {
        self.scope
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

#[cold]
fn wrong_result(declared: &Type, value: Value<'_>) -> Error {
    Error::wrong_type(declared, &value).about("Return value")
}

/// A type that an exported function can have as a parameter: any [`FromPhp`] type, and a few that take
/// something else from the call.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot come from PHP: add `#[derive(FromPhp)]` to it, take a `#[php_class]` by reference, or use a type from the guide's table",
    label = "PHP cannot pass this type",
    note = "an object of a `#[php_class]` is taken as `&T`, `&mut T` or `Instance<'_, T>`, and a variable by reference as `Ref<'_, T>`",
    note = "the elements of a slice cannot borrow: write `Vec<&str>`, not `&[&str]`"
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
        let is_reserved = matches!(name.to_bytes(), b"this" | b"GLOBALS") && T::DEF.is_visible();
        assert!(
            !is_reserved,
            "PHP reserves this parameter's name: rename it, or take the object as `This<'_, Self>`"
        );
        Self { name, ..T::DEF }
    }

    #[inline]
    pub(crate) const fn unnamed(kind: ParamKind, ty: Type) -> Self {
        Self {
            name: c"",
            kind,
            ty,
            optional: false,
            default: None,
            default_path: &[],
            ints: ANY_INT,
            floats: None,
            exported_name: None,
            is_reference: false,
            is_variadic: false,
            is_typed: true,
            is_sensitive: false,
            attributes: &[],
            is_text: false,
            check_callable: if ty.mask() & !sys::MAY_BE_NULL == sys::MAY_BE_CALLABLE && !ty.has_classes() {
                Some(|value| value.to::<Callable<'_>>().map(drop))
            } else {
                None
            },
        }
    }
}

#[diagnostic::do_not_recommend]
impl<'a, 'r, T: FromPhp<'a, 'r>> Param<'a, 'r> for T {
    const DEF: ParamDef = ParamDef {
        optional: T::OPTIONAL,
        is_text: T::FROM_TEXT.is_some(),
        ..ParamDef::unnamed(ParamKind::Value, T::TYPE)
    };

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
