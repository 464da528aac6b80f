//! Arrays whose keys are known at compile time.

use std::mem::size_of;

use super::key::canonical_integer;
use super::write::write_bucket;
use super::{Array, Slot};
use crate::engine::{Php, alloc};
use crate::sys::{self, Bucket, zend_array};
use crate::value::{Literal, Value, hash};

/// A string key, hashed at compile time.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Field {
    /// The text.
    pub name: &'static str,
    key: Literal,
    /// Zero if it is not known yet.
    hash: u64,
}

impl Field {
    /// # Safety
    /// `key` has the text `name`.
    #[inline]
    pub const unsafe fn new(name: &'static str, key: Literal) -> Self {
        assert!(canonical_integer(name.as_bytes()).is_none(), "PHP reads this key as an int: use a tuple");
        Self { name, key, hash: hash::foreseen(name.as_bytes()) }
    }

    #[inline(always)]
    fn hash(&self) -> u64 {
        // SAFETY: the string is static, and has its hash once it is handed out.
        if hash::DEPENDS_ON_BUILD && self.hash == 0 { unsafe { (*self.key.as_ptr()).h } } else { self.hash }
    }
}

impl<'r> Array<'r> {
    #[inline(always)]
    pub(crate) fn find_field(&self, field: &Field) -> Option<Slot<'_, 'r>> {
        self.find_text(field.name.as_bytes(), field.hash(), std::ptr::null_mut())
    }

    /// Lays out a hash table. With constant keys, its chains are worked out at compile time.
    ///
    /// # Safety
    /// The keys are distinct.
    #[inline(always)]
    pub(crate) unsafe fn record<const N: usize>(
        php: Php<'r>,
        fields: &[Field; N],
        values: [Value<'r>; N],
    ) -> Self {
        let size = const { if N <= 8 { 8 } else { N.next_power_of_two() } };
        let mask = (2 * size as u32).wrapping_neg();
        // SAFETY: a hash table has two chains for each bucket. The keys are interned, so it need not count them.
        unsafe {
            let table = lay_out(php, 0, 2 * size, size, size_of::<Bucket>());
            let data = *Self::data_field(table);
            let values = std::mem::ManuallyDrop::new(values);
            for (index, field) in fields.iter().enumerate() {
                write_bucket(
                    data,
                    mask,
                    index as u32,
                    field.key.as_ptr(),
                    field.hash(),
                    values.as_ptr().add(index).read(),
                );
            }
            (*table).nNumUsed = N as u32;
            (*table).nNumOfElements = N as u32;
            Self::from_raw(table)
        }
    }
}

/// An empty table as `zend_hash_real_init` leaves it: the heads of the chains, then room for `size` elements.
///
/// # Safety
/// The numbers are constants, and are what the engine would choose for a table with these `flags`.
#[inline(always)]
pub(super) unsafe fn lay_out(
    php: Php<'_>,
    flags: u32,
    chains: usize,
    size: usize,
    stride: usize,
) -> *mut zend_array {
    let bytes = chains * size_of::<u32>() + size * stride;
    // SAFETY: the caller's contract, and each allocation has the size of what is written to it.
    unsafe {
        let (table, heads) = php.allocating(bytes, move || {
            let table = alloc::emalloc_constant(size_of::<zend_array>()).cast::<zend_array>();
            (table, alloc::emalloc_constant(bytes).cast::<u32>())
        });
        heads.write_bytes(0xff, chains);
        (*table).gc.refcount = 1;
        (*table).gc.u.type_info = sys::GC_ARRAY;
        (*table).u.flags = flags | sys::HASH_FLAG_STATIC_KEYS;
        (*table).nTableMask = (chains as u32).wrapping_neg();
        *Array::data_field(table) = heads.add(chains).cast();
        (*table).nNumUsed = 0;
        (*table).nNumOfElements = 0;
        (*table).nTableSize = size as u32;
        (*table).nInternalPointer = 0;
        (*table).nNextFreeElement = i64::MIN;
        (*table).pDestructor = Some(sys::zval_ptr_dtor);
        table
    }
}
