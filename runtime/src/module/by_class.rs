//! Finds the exported items of a class by its name.
//!
//! A sorted vector does, and `BTreeMap` would add 30 kB to every library.

use super::items::Export;

/// The declarations, members and accessors, sorted by the hash of their class's name in lower case and then as written.
pub(super) struct ByClass(Vec<(u64, &'static str, Export)>);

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
            let hash = hash(class.name());
            index.0.insert(index.range(hash).end, (hash, class.name(), export));
        }
        index
    }

    /// How many items there are.
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// The items of the class whose name in lower case is `key`, each with a number below [`len`](Self::len).
    pub(super) fn of(&self, key: &str) -> impl Iterator<Item = (usize, Export)> {
        let named = move |&place: &usize| self.0[place].1.eq_ignore_ascii_case(key);
        self.range(hash(key)).filter(named).map(|place| (place, self.0[place].2))
    }

    #[inline(never)]
    fn range(&self, hash: u64) -> std::ops::Range<usize> {
        let start = self.0.partition_point(|item| item.0 < hash);
        start..start + self.0[start..].iter().take_while(|item| item.0 == hash).count()
    }
}

/// The same for every capitalisation.
fn hash(name: &str) -> u64 {
    name.bytes().fold(0, |hash, byte| hash.wrapping_mul(33).wrapping_add((byte | 0x20).into()))
}
