//! Constants that name enum cases. A case is an object of one request, so these are syntax trees, which the
//! engine evaluates on first use in each.

use std::mem::{self, offset_of, size_of};

use super::startup::{self, Failure, Startup};
use crate::sys::{self, zend_ast, zend_ast_list, zend_ast_ref, zend_ast_zval, zend_class_entry, zval};
use crate::value::{Constant, Value};

impl Startup {
    /// `constant` as an immutable tree.
    #[inline]
    pub(super) fn freeze_expression(&self, constant: &Constant) -> Result<zval, Failure> {
        // SAFETY: the root follows the header in one block, as the engine expects.
        unsafe {
            let tree = self.node(constant, size_of::<zend_ast_ref>())?.cast::<zend_ast_ref>().sub(1);
            (*tree).gc.refcount = 1;
            (*tree).gc.u.type_info = sys::GC_CONSTANT_AST | sys::GC_PERSISTENT | sys::GC_IMMUTABLE;
            let mut value: zval = mem::zeroed();
            (value.value.ast, value.u1.type_info) = (tree, sys::IS_CONSTANT_AST);
            Ok(value)
        }
    }

    /// A node with `lead` free bytes before it.
    #[inline]
    fn node(&self, constant: &Constant, lead: usize) -> Result<*mut zend_ast, Failure> {
        match constant {
            // A class constant's node would read the file name of its scope, which an internal class lacks.
            Constant::Case { class, name } => {
                let name = Constant::String(format!("{class}::{name}").into_bytes().into());
                Ok(leaf(sys::ZEND_AST_CONSTANT, self.freeze(&name)?, lead))
            }
            Constant::List(items) => {
                let elements = items.iter().map(|item| self.node(item, 0).map(element));
                Ok(array(&elements.collect::<Result<Vec<_>, _>>()?, lead))
            }
            plain => Ok(leaf(sys::ZEND_AST_ZVAL, self.freeze(plain)?, lead)),
        }
    }
}

/// A node of `bytes`, all zero but for its kind.
fn allocate(kind: u32, bytes: usize, lead: usize) -> *mut zend_ast {
    // SAFETY: the block has room, and every kind of node starts with its kind.
    unsafe {
        let node = startup::malloc(lead + bytes).byte_add(lead).cast::<zend_ast>();
        (*node).kind = kind as u16;
        node
    }
}

fn leaf(kind: u32, value: zval, lead: usize) -> *mut zend_ast {
    let node = allocate(kind, size_of::<zend_ast_zval>(), lead);
    // SAFETY: it has that size.
    unsafe { (*node.cast::<zend_ast_zval>()).val = value };
    node
}

/// An element with no key.
fn element(value: *mut zend_ast) -> *mut zend_ast {
    let node = allocate(sys::ZEND_AST_ARRAY_ELEM, size_of::<zend_ast>() + size_of::<*mut zend_ast>(), 0);
    // SAFETY: it has room for two children.
    unsafe { (*node).child[0] = value };
    node
}

fn array(elements: &[*mut zend_ast], lead: usize) -> *mut zend_ast {
    let bytes = offset_of!(zend_ast_list, child) + size_of_val(elements);
    let list = allocate(sys::ZEND_AST_ARRAY, bytes, lead).cast::<zend_ast_list>();
    // SAFETY: it has room for them all.
    unsafe {
        (*list).children = elements.len() as u32;
        elements.as_ptr().copy_to_nonoverlapping((&raw mut (*list).child).cast(), elements.len());
    }
    list.cast()
}

/// The root of the tree in `value`, if it holds one.
///
/// # Safety
/// `value` is live.
pub(super) unsafe fn root(value: *const zval) -> Option<*mut zend_ast> {
    // SAFETY: the caller's contract; the root follows the header.
    unsafe { (Value::tag_of(value) == sys::IS_CONSTANT_AST).then(|| (*value).value.ast.add(1).cast()) }
}

/// Has the engine keep what it evaluates for `class` apart for each request, as it does for an enum.
///
/// # Safety
/// `class` is being registered.
pub(super) unsafe fn isolate_requests(class: *mut zend_class_entry) {
    // SAFETY: the caller's contract.
    unsafe {
        // With either flag the engine would put objects among the defaults, which it copies without counting.
        // So `create_object` evaluates properties, and the start of each request the static ones.
        (*class).ce_flags &= !(sys::ZEND_ACC_HAS_AST_PROPERTIES | sys::ZEND_ACC_HAS_AST_STATICS);
        if (*class).ce_flags & sys::ZEND_ACC_HAS_AST_CONSTANTS == 0 {
            (*class).ce_flags |= sys::ZEND_ACC_CONSTANTS_UPDATED;
        } else {
            (*class).ce_flags &= !sys::ZEND_ACC_CONSTANTS_UPDATED;
            if (*class).mutable_data__ptr.is_null() {
                (*class).mutable_data__ptr = sys::zend_map_ptr_new().cast();
            }
        }
    }
}
