//! Finds the exported items of a class by its name.
//!
//! A sorted vector does, and `BTreeMap` would add 30 kB to every library.

use super::items::Export;

/// The declarations, members and accessors, sorted by their class's name in lower case and then as written.
pub(super) struct ByClass(Vec<(String, Export)>);

impl ByClass {
    pub(super) fn new(exports: &[Export]) -> Self {
        let mut index = Self(Vec::new());
        for &export in exports {
            let class = match export {
                Export::Class(def) => def.class,
                Export::Members(def) => def.class,
                Export::Accessors(def) => def.class,
                _ => continue,
            };
            let key = class.name().to_ascii_lowercase();
            index.0.insert(index.range(&key).end, (key, export));
        }
        index
    }

    /// How many items there are.
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// The items of the class whose name in lower case is `key`, each with a number below [`len`](Self::len).
    pub(super) fn of(&self, key: &str) -> impl Iterator<Item = (usize, Export)> {
        self.range(key).map(|place| (place, self.0[place].1))
    }

    #[inline(never)]
    fn range(&self, key: &str) -> std::ops::Range<usize> {
        let start = self.0.partition_point(|(other, _)| other.as_str() < key);
        start..start + self.0[start..].iter().take_while(|(other, _)| other == key).count()
    }
}
