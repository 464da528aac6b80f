//! Errors about a value, which learn where that value stood as they travel outwards.

use std::borrow::Cow;
use std::ffi::CStr;
use std::{fmt, ptr};

use super::exceptions::{TypeError, ValueError};
use super::{Error, Repr};
use crate::engine::Php;
use crate::engine::globals::eg;
use crate::sys;
use crate::value::{ClassRef, Key, Named, Type, Value};

/// Most messages fit in this many bytes.
const USUAL_LENGTH: usize = 160;

#[derive(Clone)]
pub(super) struct Complaint {
    fault: Fault,
    /// The keys that lead to the value, innermost first.
    path: Vec<String>,
    pub(super) subject: Subject,
}

#[derive(Clone)]
enum Fault {
    Type { expected: Type, given: Vec<u8> },
    Callback { is_nullable: bool, reason: Vec<u8> },
    Other { class: ClassRef, requirement: Cow<'static, [u8]> },
    // A limit on the value as a whole, which has no place inside it.
    Excess(Cow<'static, str>),
}

#[derive(Clone)]
pub(super) enum Subject {
    Unknown,
    /// An argument of the running function, counted from 1.
    Argument(u32),
    /// The same, unless the value is given another name.
    Presumed(u32),
    Named(String),
}

impl Error {
    /// A `TypeError` about a value: `… must be of type int, string given`.
    #[cold]
    pub fn wrong_type(expected: &Type, given: &Value<'_>) -> Self {
        Self::complaint(Fault::Type { expected: *expected, given: name_in_errors(given) })
    }

    /// A `ValueError` about a value. `requirement` goes on from the value's name, as in `must not be empty`.
    #[cold]
    pub fn wrong_value(requirement: impl Into<Cow<'static, str>>) -> Self {
        Self::unmet(ValueError::CLASS, requirement)
    }

    /// Says that the value in question is inside an array, under `key`. Other errors pass unchanged.
    #[cold]
    pub fn at<'k>(mut self, key: impl Into<Key<'k>>) -> Self {
        if let Some(complaint) = self.mismatch() {
            complaint.path.push(format!("[{:?}]", key.into()));
        }
        self
    }

    /// Says that the value in question is an argument of the running function, counted from 1, which
    /// gives `f(): Argument #1 ($name) must not be empty`. Other errors pass unchanged.
    #[cold]
    pub fn in_argument(self, number: u32) -> Self {
        self.attributed(|| Subject::Argument(number))
    }

    /// Names the value in question, as in `Return value of f()`. Other errors pass unchanged.
    #[cold]
    pub fn about(self, subject: impl fmt::Display) -> Self {
        self.attributed(|| Subject::Named(subject.to_string()))
    }

    /// [`at`](Self::at) for a key of a `Traversable`. One that no array could have is shown as its type.
    #[cold]
    #[inline]
    pub(crate) fn at_any(mut self, key: &Value<'_>) -> Self {
        if let Some(key) = Key::from_value(key) {
            return self.at(key);
        }
        if let Some(complaint) = self.mismatch() {
            complaint.path.push(format!("[{}]", key.type_name()));
        }
        self
    }

    /// Says that the value in question was read at `address`, which names it if an argument of the running
    /// function lies there. So what is converted late need not be told the number of its argument.
    #[cold]
    #[inline]
    pub(crate) fn read_at(self, _: Php<'_>, address: usize) -> Self {
        // SAFETY: the token proves that the globals exist. A frame is live, and so is its function if it has one.
        let number = unsafe { (*eg()).current_execute_data.as_ref() }.and_then(|frame| unsafe {
            let is_native = u32::from(frame.func.as_ref()?.type_) == sys::ZEND_INTERNAL_FUNCTION;
            let offset = address.checked_sub(ptr::from_ref(frame).addr() + size_of_val(frame))?;
            let index = u32::try_from(offset / size_of::<sys::zval>()).ok()?;
            (is_native && index < frame.This.u2.num_args).then(|| index + 1)
        });
        number.into_iter().fold(self, |error, number| error.attributed(|| Subject::Presumed(number)))
    }

    /// [`wrong_value`](Self::wrong_value) with any class.
    #[cold]
    pub(crate) fn unmet(class: ClassRef, requirement: impl Into<Cow<'static, str>>) -> Self {
        Self::complaint(Fault::Other { class, requirement: super::into_bytes(requirement.into()) })
    }

    /// A `TypeError` for a value that cannot be called. `reason` is the engine's.
    #[cold]
    pub(crate) fn not_callable(reason: Vec<u8>) -> Self {
        Self::complaint(Fault::Callback { is_nullable: false, reason })
    }

    /// Widens the type that a value was expected to have, when it is one member of a union that refused it.
    #[cold]
    pub(crate) fn expecting(mut self, union: &Type) -> Self {
        match self
            .unattributed()
            .filter(|complaint| complaint.path.is_empty())
            .map(|complaint| &mut complaint.fault)
        {
            Some(Fault::Type { expected, .. }) => *expected = *union,
            Some(Fault::Callback { is_nullable, .. }) => *is_nullable = union.mask() & sys::MAY_BE_NULL != 0,
            _ => {}
        }
        self
    }

    /// A `ValueError` about a value that is too large or too deep to convert, whatever the type.
    #[cold]
    pub(crate) fn excessive(requirement: impl Into<Cow<'static, str>>) -> Self {
        Self::complaint(Fault::Excess(requirement.into()))
    }

    /// Says that the value in question is `key`, a key of an array. Other errors pass unchanged.
    #[cold]
    #[inline]
    pub(crate) fn in_key(mut self, key: Key<'_>) -> Self {
        if let Some(complaint) = self.mismatch() {
            let requirement =
                [format!("has the key {key:?}, which ").into_bytes(), complaint.predicate()].concat().into();
            complaint.fault = Fault::Other { class: complaint.class(), requirement };
            complaint.path.clear();
        }
        self
    }

    /// How many arrays deep the value in question is, if this only says that it does not suit a Rust type.
    pub(crate) fn mismatch_depth(&mut self) -> Option<usize> {
        self.mismatch().map(|complaint| complaint.path.len())
    }

    /// Whether this is about the range or the contents of a value whose own type is right.
    #[cold]
    pub(crate) fn follows_type_checks(&mut self) -> bool {
        self.unattributed().is_some_and(|complaint| {
            !complaint.path.is_empty() || matches!(complaint.fault, Fault::Other { .. } | Fault::Excess(_))
        })
    }

    fn mismatch(&mut self) -> Option<&mut Complaint> {
        self.unattributed().filter(|complaint| !matches!(complaint.fault, Fault::Excess(_)))
    }

    fn complaint(fault: Fault) -> Self {
        Self::of(Repr::Complaint(Complaint { fault, path: Vec::new(), subject: Subject::Unknown }))
    }

    fn attributed(mut self, subject: impl FnOnce() -> Subject) -> Self {
        if let Some(complaint) = self.unattributed() {
            complaint.subject = subject();
        }
        self
    }

    fn unattributed(&mut self) -> Option<&mut Complaint> {
        match &mut self.0.parts.repr {
            Repr::Complaint(complaint)
                if matches!(complaint.subject, Subject::Unknown | Subject::Presumed(_)) =>
            {
                Some(complaint)
            }
            _ => None,
        }
    }
}

impl Complaint {
    pub(super) fn class(&self) -> ClassRef {
        match self.fault {
            Fault::Type { .. } | Fault::Callback { .. } => TypeError::CLASS,
            Fault::Other { class, .. } => class,
            Fault::Excess(_) => ValueError::CLASS,
        }
    }

    /// All that follows the subject.
    fn predicate(&self) -> Vec<u8> {
        self.after(&[])
    }

    /// The pieces of `subject`, and all that follows them.
    pub(super) fn after(&self, subject: &[&[u8]]) -> Vec<u8> {
        let mut text = Vec::with_capacity(USUAL_LENGTH);
        let mut add = |pieces: &[&[u8]]| pieces.iter().for_each(|piece| text.extend_from_slice(piece));
        add(subject);
        if !self.path.is_empty() && !matches!(self.fault, Fault::Excess(_)) {
            add(&[b"at "]);
            self.path.iter().rev().for_each(|key| add(&[key.as_bytes()]));
            add(&[b" "]);
        }
        match &self.fault {
            Fault::Type { expected, given } => {
                add(&[b"must be of type ", expected.to_string().as_bytes(), b", ", given, b" given"]);
            }
            Fault::Callback { is_nullable, reason } => {
                add(&[b"must be a valid callback", if *is_nullable { b" or null, " } else { b", " }, reason]);
            }
            Fault::Other { requirement, .. } => add(&[requirement]),
            Fault::Excess(requirement) => add(&[requirement.as_bytes()]),
        }
        text
    }

    /// The message, without the names of the function and the parameter.
    pub(super) fn message(&self) -> Vec<u8> {
        let subject = match &self.subject {
            Subject::Unknown => "Value",
            Subject::Argument(number) | Subject::Presumed(number) => &format!("Argument #{number}"),
            Subject::Named(name) => name,
        };
        self.after(&[subject.as_bytes(), b" "])
    }
}

/// [`Value::type_name`], except that the name of a class keeps its bytes.
fn name_in_errors(value: &Value<'_>) -> Vec<u8> {
    let Some(object) = value.as_object() else { return value.type_name().into_bytes() };
    // SAFETY: the class is live, and its name ends with a NUL.
    unsafe { CStr::from_ptr((&raw const (*(*object.class().as_ptr()).name).val).cast()).to_bytes().to_vec() }
}
