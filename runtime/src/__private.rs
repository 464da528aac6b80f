//! The only path that generated code names. Nothing here is stable, or meant to be used by hand.

pub use linkme;

pub use crate::__require_serde as require_serde;
pub use crate::call::arguments::followed_by;
pub use crate::call::attribute::AttributeDef;
pub use crate::call::binding::{OneWay, Outgoing, Reply, cannot_send, rebranded};
pub use crate::call::cache::{Cache, Site};
pub use crate::call::defaults::{Bounds, Unbounded, check_default};
pub use crate::call::globals::find_class;
pub use crate::call::incoming::{Call, Param, invoke, result_type};
pub use crate::call::proxy::{exclusive_proxy, instance_of, type_of};
pub use crate::call::selector::{lowercase, utf8};
pub use crate::call::signature::{Arity, Deprecation, FunctionDef, ParamDef, Shape, takes_this};
pub use crate::class::behaviour::compare::{comparison, equality};
pub use crate::class::behaviour::dimensions::{offset_exists, offset_get, offset_set, offset_unset};
pub use crate::class::behaviour::iterate::NativeIterator;
pub use crate::class::behaviour::operand::{Operands, Other, Own};
pub use crate::class::behaviour::operators::{Opcode, Operator, binary, unary};
#[cfg(feature = "serde")]
pub use crate::class::behaviour::serde::{json_serialize, serialize, unserialize};
pub use crate::class::behaviour::virtuals::accessor::{
    Access, AccessorDef, ClonedField, PlainField, SetterResult, run_getter, run_setter,
};
pub use crate::class::behaviour::{Behaviours, display};
pub use crate::class::def::{ClassCell, ClassDef, ConstDef, MembersDef, PropDef, PropOffset};
pub use crate::class::enums::{CaseDef, PhpEnum, ThisCase, case_from_php, case_into_constant, case_into_php};
pub use crate::class::exception::{Raised, Unraised};
pub use crate::class::install::install;
pub use crate::class::instance::Receiver;
pub use crate::class::late::{Blueprint, this_into_php};
pub use crate::class::prop::{PropField, PropVisitor};
pub use crate::class::trace::{Lacking, Probe};
pub use crate::convert::Opaque;
pub use crate::convert::record::{Record, convert_element, make_record, make_tuple};
pub use crate::convert::union::{Unit, choose};
pub use crate::convert::{Depth, Scope};
pub use crate::engine::local::Local;
pub use crate::error::foreign::{
    AsStdError, MAPPERS, Mapper, Returned, Settled, Throws, exception_code, from_link,
};
pub use crate::exceptions::Exception;
pub use crate::module::closure::{Exclusive, Shared};
pub use crate::module::dependencies::Dependencies;
pub use crate::module::entry::{ModuleDef, module_entry};
pub use crate::module::enums::EnumsDef;
pub use crate::module::hooks::{Declared, HooksDef};
pub use crate::module::items::{Export, ITEMS, Item};
pub use crate::module::virtuals::AccessorsDef;
pub use crate::sys::zend_object;
pub use crate::sys::{zend_execute_data, zend_module_entry, zval};
pub use crate::value::LiteralStorage;
pub use crate::value::array::Field;
pub use crate::value::{Key, ShapeField};
pub use crate::{
    __convert_class as convert_class, __convert_enum as convert_enum, __interface_self as interface_self,
    __quoted_parent as quoted_parent, Literal,
};
pub use crate::{
    __name_symbol as name_symbol, ClassRef, Error, FromPhp, Instance, IntoConstant, IntoPhp, Named, Parent,
    Php, PhpClass, Result, StaticProp, Trace, Tracer, Type, Value, literal,
};
pub use crate::{
    __typed_object as typed_object, __with_proxy as with_proxy, __without_proxy as without_proxy, Proxy,
    class_ref, selector,
};
pub use crate::{Array, Countable, Pow, Str, This, php_impl};
pub use crate::{Handle, List, Object};

#[cfg(feature = "streams")]
pub use crate::io::stream::{
    Stream,
    filter::filter_hooks,
    wrapper::{Registered, wrapper_hooks},
};
#[cfg(feature = "tokio")]
pub use crate::io::task::{
    object::{Task, TaskClass},
    wait::{block_on, output_of},
};
#[cfg(feature = "tokio")]
pub use crate::{exceptions::RuntimeException, php_class};

/// What `#[php_test]` and the builds of `cargo howdah` use.
pub mod tooling {
    pub use crate::__tooling as items;
    pub use crate::sys::stand_ins;
    pub use crate::tooling::{TESTS, Test, TestResult, describe, engine_is_absent, list_tests, run_test};
}

/// What `#[php_ini]` and `#[derive(IniValue)]` use.
pub mod ini {
    pub use crate::__php_local as php_local;
    pub use crate::module::ini::{
        Current, IniAccess, IniValue, SettingDef, Settings, assign, choose, hooks, in_range, read, validated,
    };
    pub use crate::sys::{ZEND_INI_ALL as ALL, ZEND_INI_SYSTEM as SYSTEM};

    /// As `PHP_INI_PERDIR | PHP_INI_SYSTEM`.
    pub const PERDIR: u32 = crate::sys::ZEND_INI_PERDIR | SYSTEM;
}

/// What `#[php_zend_extension]` uses.
pub mod zend {
    pub use crate::compiler::zend_extension::{About, Entry, VersionInfo};
}

pub use crate::__frameless as frameless;
#[cfg(php84)]
pub use crate::call::frameless::Exported;
pub use crate::call::pure::run_pure;
pub use crate::call::signature::{Frameless, Handler};

/// `ZEND_ACC_` flags.
pub mod flags {
    pub use crate::call::pure::PURE;
    pub use crate::class::def::flags::*;
    pub use crate::sys::{
        ZEND_ACC_ABSTRACT as ABSTRACT, ZEND_ACC_FINAL as FINAL, ZEND_ACC_INTERFACE as INTERFACE,
        ZEND_ACC_PRIVATE as PRIVATE, ZEND_ACC_PROTECTED as PROTECTED, ZEND_ACC_PUBLIC as PUBLIC,
        ZEND_ACC_STATIC as STATIC,
    };
}

/// A string with a final NUL, as a `CStr`.
pub const fn c_str(text: &'static str) -> &'static std::ffi::CStr {
    match std::ffi::CStr::from_bytes_with_nul(text.as_bytes()) {
        Ok(text) => text,
        Err(_) => panic!("a name or version cannot hold a NUL"),
    }
}

/// Whether any of `facts` holds.
pub const fn any(mut facts: &[bool]) -> bool {
    while let [false, rest @ ..] = facts {
        facts = rest;
    }
    !facts.is_empty()
}

/// Stands for an argument in a call that is only type-checked.
pub fn never<T>() -> T {
    unreachable!("this call is never made")
}

/// The flags of a function, which are none. Fails the build if it asks for `$this`.
pub const fn forbid_this(params: &[ParamDef]) -> u32 {
    assert!(!takes_this(params), "only a method has a `This`: take `Instance<'_, T>` or `&T` instead");
    0
}

/// The `static` flag for a method that has no `self`.
pub const fn static_unless_this(params: &[ParamDef]) -> u32 {
    if takes_this(params) { 0 } else { flags::STATIC }
}

/// Fails the build if a property of type `declared` cannot have a default of type `default`.
pub const fn check_prop_default(declared: Type, default: Type) {
    assert!(declared.can_default_to(&default), "this default does not have the property's type");
}

/// The flag of an abstract method of `T`. Fails the build if the class is not abstract.
pub const fn abstract_in<T: PhpClass>() -> u32 {
    assert!(
        T::IS_ABSTRACT,
        "only an abstract class has abstract methods: add `abstract` to its `#[php_class]`"
    );
    flags::ABSTRACT
}

/// Fails the build if `P` is known to be final.
pub const fn check_parent<P: Parent>() {
    assert!(!P::FINAL, "this class is final: remove `final` from it, or do not extend it");
}

/// Gives a handler the plain symbol that a C extension's would have, for debuggers and profilers.
///
/// As in C the symbol is local, so that two modules or two extensions can use one name.
#[doc(hidden)]
#[macro_export]
macro_rules! __name_symbol {
    ($symbol:literal, $handler:path) => {
        #[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
        ::core::arch::asm!(
            ::core::concat!(".ifndef ", $symbol, "\n.set ", $symbol, ", {}\n.endif"),
            sym $handler,
            options(nomem, nostack, preserves_flags),
        );
    };
}
