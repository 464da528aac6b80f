//! Spells a type as PHPStan and Psalm read it: `list<int>`, `array<string, \Foo>|null`.

use crate::value::{Detail, Type};

/// How deep element types are followed. A type that contains itself ends here at the latest.
const DEEPEST: usize = 8;

/// The type with all its detail.
#[inline]
pub(super) fn spell(ty: Type) -> String {
    Speller { open: Vec::new() }.spell(ty)
}

struct Speller {
    /// The addresses of the functions that gave the element types now being spelled.
    open: Vec<usize>,
}

impl Speller {
    #[inline]
    fn spell(&mut self, ty: Type) -> String {
        let mut details = Vec::new();
        self.details(ty, &mut details);
        let declared = ty.to_string();
        let declared = declared.strip_prefix('?').map_or(declared.clone(), |name| format!("{name}|null"));
        let classes = ty.classes();

        let mut members: Vec<String> = Vec::new();
        for name in declared.split('|') {
            let mut detailed = details.iter().filter(|(plain, _)| *plain == name).peekable();
            let spellings = match detailed.peek() {
                Some(_) => detailed.map(|(_, text)| text.clone()).collect(),
                None if classes.iter().any(|class| class.name() == name) => vec![format!("\\{name}")],
                None => vec![name.to_owned()],
            };
            for spelling in spellings {
                if !members.contains(&spelling) {
                    members.push(spelling);
                }
            }
        }
        members.join("|")
    }

    /// Collects each keyword of the declaration that has a longer spelling, with that spelling.
    #[inline]
    fn details(&mut self, ty: Type, found: &mut Vec<(&'static str, String)>) {
        let array = match ty.detail() {
            Detail::Union(members) => return members.iter().for_each(|member| self.details(*member, found)),
            Detail::List(element) => {
                self.inside(element as usize, |this| format!("list<{}>", this.spell(element())))
            }
            Detail::Map(pair) => self.inside(pair as usize, |this| {
                let [key, element] = pair().map(|ty| this.spell(ty));
                format!("array<{key}, {element}>")
            }),
            _ if ty.mask() & Type::ARRAY.mask() != 0 => None,
            _ => return,
        };
        found.push(("array", array.unwrap_or_else(|| "array".into())));
    }

    /// Runs `body`, unless the function at `address` is being spelled already.
    #[inline]
    fn inside(&mut self, address: usize, body: impl FnOnce(&mut Self) -> String) -> Option<String> {
        if self.open.contains(&address) || self.open.len() == DEEPEST {
            return None;
        }
        self.open.push(address);
        let text = body(self);
        self.open.pop();
        Some(text)
    }
}
