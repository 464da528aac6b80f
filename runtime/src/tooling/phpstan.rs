//! Spells a type as PHPStan and Psalm read it: `list<int>`, `array<string, \Foo>|null`.

use crate::value::{Detail, ShapeField, Type};

/// How deep element types are followed.
const DEEPEST: usize = 12;

/// How many arrays one type may spell out. Types that contain each other have exponentially many.
const MOST_ARRAYS: usize = 200;

/// The type with all its detail.
#[inline]
pub(super) fn spell(ty: Type) -> String {
    Speller { open: Vec::new(), arrays: 0 }.spell(ty)
}

struct Speller {
    /// The outlines of the array types now being spelled, so that one inside itself is plain `array`.
    open: Vec<String>,
    arrays: usize,
}

impl Speller {
    #[inline]
    fn spell(&mut self, ty: Type) -> String {
        let mut arrays = Vec::new();
        self.arrays_in(ty, &mut arrays);
        let has_iterable = arrays.iter().any(|text| text.starts_with("iterable"));
        let declared = ty.to_string();
        let declared = declared.strip_prefix('?').map_or(declared.clone(), |name| format!("{name}|null"));
        let classes = ty.classes();

        let mut members: Vec<String> = Vec::new();
        for name in declared.split('|') {
            let spellings = match name {
                "array" | "iterable" if !arrays.is_empty() => arrays.clone(),
                "Traversable" if has_iterable => Vec::new(),
                _ if classes.iter().any(|class| class.name() == name) => vec![format!("\\{name}")],
                _ => vec![name.to_owned()],
            };
            for spelling in spellings {
                if !members.contains(&spelling) {
                    members.push(spelling);
                }
            }
        }
        members.join("|")
    }

    /// Collects the spelling of each member of `ty` that is an array or an iterable.
    #[inline]
    fn arrays_in(&mut self, ty: Type, found: &mut Vec<String>) {
        let text = match ty.detail() {
            Detail::Union(members) => {
                return members.iter().for_each(|member| self.arrays_in(*member, found));
            }
            Detail::None if ty.mask() & Type::ARRAY.mask() != 0 => "array".into(),
            Detail::None | Detail::Class(_) => return,
            Detail::List(element) => self.array(ty, "list", "<>", |this| vec![this.spell(element())]),
            Detail::Iterable(element) => self.array(ty, "iterable", "<>", |this| vec![this.spell(element())]),
            Detail::Map(pair) => self.array(ty, "array", "<>", |this| pair().map(|ty| this.spell(ty)).into()),
            Detail::Tuple(elements) => self.array(ty, "array", "{}", |this| {
                elements.iter().map(|element| this.spell(element())).collect()
            }),
            Detail::Shape(fields) => self.array(ty, "array", "{}", |this| {
                let mut field = |ShapeField { key, ty, optional }: ShapeField| {
                    format!("{}{}: {}", shape_key(key), if optional { "?" } else { "" }, this.spell(ty()))
                };
                fields.iter().map(|each| field(*each)).collect()
            }),
        };
        found.push(text);
    }

    /// `keyword` with its `parts` between `brackets`, or alone if that would not end.
    #[inline]
    fn array(
        &mut self,
        ty: Type,
        keyword: &str,
        brackets: &str,
        parts: impl FnOnce(&mut Self) -> Vec<String>,
    ) -> String {
        let outline = outline(ty, 4);
        if self.open.contains(&outline) || self.open.len() == DEEPEST || self.arrays == MOST_ARRAYS {
            return keyword.into();
        }
        self.arrays += 1;
        self.open.push(outline);
        let parts = parts(self).join(", ");
        self.open.pop();
        let (opening, closing) = brackets.split_at(1);
        format!("{keyword}{opening}{parts}{closing}")
    }
}

/// Enough of `ty` to know it again. Addresses would not do: they differ from build to build.
#[inline]
fn outline(ty: Type, depth: usize) -> String {
    let inner: Vec<Type> = match ty.detail() {
        _ if depth == 0 => Vec::new(),
        Detail::None | Detail::Class(_) => Vec::new(),
        Detail::Shape(fields) => return fields.iter().flat_map(|field| [field.key, ","]).collect(),
        Detail::Union(members) => members.into(),
        Detail::List(element) | Detail::Iterable(element) => vec![element()],
        Detail::Map(pair) => pair().into(),
        Detail::Tuple(elements) => elements.iter().map(|element| element()).collect(),
    };
    format!("{ty}({})", inner.into_iter().map(|ty| outline(ty, depth - 1)).collect::<String>())
}

/// A key as it is if it is a word, and otherwise in quotes.
#[inline]
fn shape_key(key: &str) -> String {
    let is_word = key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if is_word && key.starts_with(|first: char| !first.is_ascii_digit()) {
        return key.into();
    }
    format!("'{}'", key.replace('\\', "\\\\").replace('\'', "\\'"))
}
