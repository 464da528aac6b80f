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
}

/// The bits that are spelled as one keyword each, in the order in which the engine prints them.
const KEYWORDS: [(u32, &str); 12] = [
    (sys::MAY_BE_STATIC, "static"),
    (sys::MAY_BE_CALLABLE, "callable"),
    (sys::MAY_BE_OBJECT, "object"),
    (sys::MAY_BE_ARRAY, "array"),
    (sys::MAY_BE_STRING, "string"),
    (sys::MAY_BE_LONG, "int"),
    (sys::MAY_BE_DOUBLE, "float"),
    (sys::MAY_BE_BOOL, "bool"),
    (sys::MAY_BE_FALSE, "false"),
    (sys::MAY_BE_TRUE, "true"),
    (sys::MAY_BE_VOID, "void"),
    (sys::MAY_BE_NEVER, "never"),
];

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
        Self { mask, has_classes: false, detail: Detail::None }
    }

    /// An instance of `class`.
    pub const fn class(class: &'static ClassRef) -> Self {
        Self { mask: 0, has_classes: true, detail: Detail::Class(class) }
    }

    /// `array`, which stubs show as a list of `element`.
    pub const fn list(element: fn() -> Type) -> Self {
        Self { detail: Detail::List(element), ..Self::ARRAY }
    }

    /// `array`, which stubs show with the types of its keys and elements.
    pub const fn map(key_and_element: fn() -> [Type; 2]) -> Self {
        Self { detail: Detail::Map(key_and_element), ..Self::ARRAY }
    }

    /// Any of `members`.
    pub const fn union(members: &'static [Type]) -> Self {
        let mut union = Self { mask: 0, has_classes: false, detail: Detail::Union(members) };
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
        self.plain_tags() & 1 << value.tag() != 0
            || self.mask & sys::MAY_BE_STATIC != 0
                && value
                    .as_object()
                    .zip(Class::called(value.php()))
                    .is_some_and(|(object, called)| object.class().is_a(called))
            || self.has_classes
                && value.as_object().is_some_and(|object| match self.detail {
                    Detail::Class(class) => class.has_instance(object),
                    _ => self.classes().iter().any(|class| class.has_instance(object)),
                })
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
        let mut names: Vec<&str> = self.classes().iter().map(|class| class.name()).collect();
        let mut unnamed = self.mask;
        for (bits, keyword) in KEYWORDS {
            if unnamed & bits == bits {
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
