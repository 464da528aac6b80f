//! Declared types. One constant per Rust type feeds argument parsing, arginfo, error text and stubs.

use std::fmt;

use super::{Class, ClassRef, Value};
use crate::sys;

/// A PHP type as it is declared: `int`, `?string`, `array|Traversable`.
#[derive(Clone, Copy, Debug)]
pub struct Type {
    /// `MAY_BE_` bits.
    mask: u32,
    has_classes: bool,
    detail: Detail,
    origin: Option<fn() -> &'static str>,
}

/// What a [`Type`] says beyond the engine's bits.
///
/// Element types stand behind functions, so that a type can contain itself.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Detail {
    /// Nothing.
    None,
    /// An instance of this class.
    Class(&'static ClassRef),
    /// Any of these.
    Union(&'static [Type]),
    /// An array with the keys 0, 1, 2 and so on, and elements of this type.
    List(fn() -> Type),
    /// An array with keys of the first type and elements of the second.
    Map(fn() -> [Type; 2]),
    /// A list with one element of each of these types.
    Tuple(&'static [fn() -> Type]),
    /// An array with these string keys.
    Shape(&'static [ShapeField]),
    /// An array or a `Traversable`, with elements of this type.
    Iterable(fn() -> Type),
}

/// A key of a [`Detail::Shape`].
#[derive(Clone, Copy, Debug)]
pub struct ShapeField {
    /// The key.
    pub key: &'static str,
    /// The type of its element.
    pub ty: fn() -> Type,
    /// Whether the key may be missing.
    pub optional: bool,
}

// SAFETY: the engine sets the variable at startup, before any request.
const TRAVERSABLE: ClassRef = unsafe { ClassRef::internal("Traversable", || sys::zend_ce_traversable) };

/// The bit for `iterable`. From 8.2 there is none: the keyword stands for `Traversable|array`.
#[cfg(not(php82))]
const ITERABLE: u32 = sys::MAY_BE_ITERABLE;
#[cfg(php82)]
const ITERABLE: u32 = 0;

/// The bits that are spelled as one keyword each, in the order in which the engine prints them.
const KEYWORDS: [(u32, &str); 14] = [
    (sys::MAY_BE_STATIC, "static"),
    (sys::MAY_BE_CALLABLE, "callable"),
    (ITERABLE, "iterable"),
    (sys::MAY_BE_OBJECT, "object"),
    (sys::MAY_BE_ARRAY, "array"),
    (sys::MAY_BE_RESOURCE, "resource"),
    (sys::MAY_BE_STRING, "string"),
    (sys::MAY_BE_LONG, "int"),
    (sys::MAY_BE_DOUBLE, "float"),
    (sys::MAY_BE_BOOL, "bool"),
    (sys::MAY_BE_FALSE, "false"),
    (sys::MAY_BE_TRUE, "true"),
    (sys::MAY_BE_VOID, "void"),
    (sys::MAY_BE_NEVER, "never"),
];

#[allow(clippy::bad_bit_mask)]
impl Type {
    /// `null`.
    pub const NULL: Self = Self::of(sys::MAY_BE_NULL);
    /// `bool`.
    pub const BOOL: Self = Self::of(sys::MAY_BE_BOOL);
    /// `false`.
    pub const FALSE: Self = Self::of(sys::MAY_BE_FALSE);
    /// `int`.
    pub const INT: Self = Self::of(sys::MAY_BE_LONG);
    /// `float`.
    pub const FLOAT: Self = Self::of(sys::MAY_BE_DOUBLE);
    /// `string`.
    pub const STRING: Self = Self::of(sys::MAY_BE_STRING);
    /// `array`.
    pub const ARRAY: Self = Self::of(sys::MAY_BE_ARRAY);
    /// `object`.
    pub const OBJECT: Self = Self::of(sys::MAY_BE_OBJECT);
    /// A resource, which PHP cannot declare.
    pub const RESOURCE: Self = Self::of(sys::MAY_BE_RESOURCE);
    /// `callable`.
    pub const CALLABLE: Self = Self::of(sys::MAY_BE_CALLABLE);
    /// `mixed`.
    pub const MIXED: Self = Self::of(sys::MAY_BE_ANY);
    /// `void`.
    pub const VOID: Self = Self::of(sys::MAY_BE_VOID);
    /// `static`, for the result of a method.
    pub const STATIC: Self = Self::of(sys::MAY_BE_STATIC);
    /// `never`.
    pub const NEVER: Self = Self::of(sys::MAY_BE_NEVER);

    pub(crate) const fn of(mask: u32) -> Self {
        Self { mask, has_classes: false, detail: Detail::None, origin: None }
    }

    /// An instance of `class`.
    pub const fn class(class: &'static ClassRef) -> Self {
        Self { has_classes: true, detail: Detail::Class(class), ..Self::of(0) }
    }

    /// `array`, which stubs show as a list of `element`.
    pub const fn list(element: fn() -> Type) -> Self {
        Self { detail: Detail::List(element), ..Self::ARRAY }
    }

    /// `array`, which stubs show with the types of its keys and elements.
    pub const fn map(key_and_element: fn() -> [Type; 2]) -> Self {
        Self { detail: Detail::Map(key_and_element), ..Self::ARRAY }
    }

    /// `array`, which stubs show as a list with one element of each type.
    pub const fn tuple(items: &'static [fn() -> Type]) -> Self {
        Self { detail: Detail::Tuple(items), ..Self::ARRAY }
    }

    /// `array`, which stubs show with its keys.
    pub const fn shape(fields: &'static [ShapeField]) -> Self {
        Self { detail: Detail::Shape(fields), ..Self::ARRAY }
    }

    /// `iterable`, which stubs show with the type of its elements.
    pub const fn iterable(element: fn() -> Type) -> Self {
        let mask = if cfg!(php82) { sys::MAY_BE_ARRAY } else { ITERABLE };
        Self { has_classes: cfg!(php82), detail: Detail::Iterable(element), ..Self::of(mask) }
    }

    /// Records the Rust type that this stands for. A type that contains itself needs it, so that stubs can stop.
    pub const fn with_origin(self, origin: fn() -> &'static str) -> Self {
        Self { origin: Some(origin), ..self }
    }

    /// The name of the derived type that this stands for. Every type that contains itself has one.
    pub fn origin(&self) -> Option<&'static str> {
        self.origin.map(|origin| origin())
    }

    /// Whether PHP has a declaration for it. One that allows resources but is not `mixed` is left undeclared.
    pub const fn is_declarable(&self) -> bool {
        self.mask & sys::MAY_BE_RESOURCE == 0 || self.mask == sys::MAY_BE_ANY
    }

    /// Whether its values are all numbers, booleans or `null`.
    pub(crate) const fn is_scalar(&self) -> bool {
        let scalars = sys::MAY_BE_LONG | sys::MAY_BE_DOUBLE | sys::MAY_BE_BOOL | sys::MAY_BE_NULL;
        self.mask & !scalars == 0 && !self.has_classes
    }

    /// Whether its values can be array keys. Those of `mixed` are checked one by one.
    pub(crate) const fn can_be_key(&self) -> bool {
        self.mask == sys::MAY_BE_ANY
            || self.mask & !(sys::MAY_BE_LONG | sys::MAY_BE_STRING) == 0 && !self.has_classes
    }

    /// Any of `members`.
    pub const fn union(members: &'static [Type]) -> Self {
        let mut union = Self { detail: Detail::Union(members), ..Self::of(0) };
        let mut rest = members;
        while let [member, others @ ..] = rest {
            union.mask |= member.mask;
            union.has_classes |= member.has_classes;
            rest = others;
        }
        union.simplified()
    }

    /// This type or `null`.
    pub const fn nullable(self) -> Self {
        Self { mask: self.mask | sys::MAY_BE_NULL, ..self }.simplified()
    }

    /// Leaves out what PHP allows only on its own.
    const fn simplified(mut self) -> Self {
        if self.mask & sys::MAY_BE_ANY == sys::MAY_BE_ANY {
            return Self::MIXED;
        }
        if self.mask != sys::MAY_BE_NEVER || self.has_classes {
            self.mask &= !sys::MAY_BE_NEVER;
        }
        if self.mask & sys::MAY_BE_VOID != 0 && (self.mask != sys::MAY_BE_VOID || self.has_classes) {
            self.mask = self.mask & !sys::MAY_BE_VOID | sys::MAY_BE_NULL;
        }
        self.has_classes &= self.mask & sys::MAY_BE_OBJECT == 0;
        self
    }

    /// What the type says beyond the engine's bits.
    pub const fn detail(&self) -> Detail {
        self.detail
    }

    /// Whether `value` has this type as it is, with no coercion. Callables are not resolved.
    #[inline(always)]
    pub fn admits(&self, value: &Value<'_>) -> bool {
        if self.plain_tags() & 1 << value.tag() != 0 {
            return true;
        }
        let Some(object) = value.as_object() else { return false };
        self.mask & sys::MAY_BE_STATIC != 0
            && matches!(Class::called(value.php()), Some(called) if object.class().is_a(called))
            || self.mask & ITERABLE != 0 && TRAVERSABLE.has_instance(object)
            || self.has_classes
                && match self.detail {
                    Detail::Class(class) => class.has_instance(object),
                    Detail::Iterable(_) => TRAVERSABLE.has_instance(object),
                    _ => self.classes().iter().any(|class| class.has_instance(object)),
                }
    }

    pub(crate) const fn mask(&self) -> u32 {
        self.mask
    }

    pub(crate) const fn has_classes(&self) -> bool {
        self.has_classes
    }

    /// A bit for each tag whose values all have this type.
    #[inline(always)]
    pub(crate) const fn plain_tags(&self) -> u32 {
        let mut tags = self.mask & sys::MAY_BE_ANY;
        if self.mask & sys::MAY_BE_VOID != 0 {
            tags |= sys::MAY_BE_NULL;
        }
        if self.mask & ITERABLE != 0 {
            tags |= sys::MAY_BE_ARRAY;
        }
        if self.mask & sys::MAY_BE_CALLABLE != 0 {
            tags |= sys::MAY_BE_STRING | sys::MAY_BE_ARRAY | sys::MAY_BE_OBJECT;
        }
        tags
    }

    /// Whether a constant of type `other` is fit to be the default for this type.
    pub const fn can_default_to(&self, other: &Type) -> bool {
        let ints = if self.mask & sys::MAY_BE_DOUBLE != 0 { sys::MAY_BE_LONG } else { 0 };
        let bools = if self.mask & sys::MAY_BE_BOOL != 0 { sys::MAY_BE_BOOL } else { 0 };
        other.plain_tags() & !(self.plain_tags() | ints | bools) == 0
            && (!other.has_classes || self.has_classes || self.mask & sys::MAY_BE_OBJECT != 0)
    }

    /// The classes that the declaration names, each once.
    pub(crate) fn classes(&self) -> Vec<ClassRef> {
        let mut classes: Vec<ClassRef> = Vec::new();
        match self.detail {
            Detail::Class(class) => classes.push(*class),
            Detail::Iterable(_) if self.has_classes => classes.push(TRAVERSABLE),
            Detail::Union(members) if self.has_classes => {
                for class in members.iter().flat_map(Self::classes) {
                    if !classes.iter().any(|seen| seen.name().eq_ignore_ascii_case(class.name())) {
                        classes.push(class);
                    }
                }
            }
            _ => {}
        }
        classes
    }
}

/// As the engine prints it.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.mask == sys::MAY_BE_ANY {
            return f.write_str("mixed");
        }
        if !self.has_classes
            && let Some((_, keyword)) = KEYWORDS.iter().find(|(bits, _)| *bits != 0 && *bits == self.mask)
        {
            return f.write_str(keyword);
        }
        let mut names: Vec<&str> = self.classes().iter().map(|class| class.name()).collect();
        let mut unnamed = self.mask;
        for (bits, keyword) in KEYWORDS {
            if bits != 0 && unnamed & bits == bits {
                unnamed &= !bits;
                names.push(keyword);
            }
        }
        if self.mask & sys::MAY_BE_NULL != 0 {
            if let [name] = names[..] {
                return write!(f, "?{name}");
            }
            names.push("null");
        }
        f.write_str(&names.join("|"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn types_print_as_the_engine_prints_them() {
        const FOO: Type = Type::class(&ClassRef::named("Foo"));
        const CASES: [(Type, &str); 7] = [
            (Type::INT.nullable(), "?int"),
            (Type::union(&[Type::INT, Type::STRING]).nullable(), "string|int|null"),
            (Type::union(&[Type::FALSE, Type::ARRAY, FOO, FOO]), "Foo|array|false"),
            (Type::union(&[FOO, Type::OBJECT]), "object"),
            (Type::union(&[Type::VOID, Type::BOOL]), "?bool"),
            (Type::union(&[Type::NEVER, FOO]), "Foo"),
            (Type::MIXED.nullable(), "mixed"),
        ];
        for (ty, text) in CASES {
            assert_eq!(ty.to_string(), text);
        }
    }
}
