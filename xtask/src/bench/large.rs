//! The source of one large extension, in Rust and in C.
//!
//! Each function takes an int and a string. Each class has state, a constant, a property and two methods.

use std::path::Path;

/// The crate's `Cargo.toml`, with Howdah at `runtime`.
pub fn manifest(runtime: &Path) -> String {
    let runtime = serde_json::Value::from(runtime.to_string_lossy());
    format!(
        r#"
        package = {{ name = "large", version = "1.0.0", edition = "2024" }}
        lib.crate-type = ["cdylib"]
        dependencies.howdah.path = {runtime}
        profile.release = {{ lto = "fat", codegen-units = 1 }}
        [workspace]"#
    )
}

/// `count` copies of `template`, with each `@` replaced by the copy's number.
fn numbered(count: usize, template: &str) -> String {
    (0..count).map(|number| template.replace('@', &number.to_string())).collect()
}

/// The Rust source, with `functions` functions.
pub fn rust(functions: usize) -> String {
    let classes = numbered(
        functions / 10,
        "#[php_class] struct Large@ { #[php_prop(default = 0)] size: Prop<i64>, state: i64 }
        #[php_impl] impl Large@ {
            const NUMBER: i64 = @;
            #[php_method(ctor)] fn new(state: i64) -> Self { Self { size: Prop::default(), state } }
            fn get(&self) -> i64 { self.state ^ @ }
        }\n",
    );
    let functions = numbered(
        functions,
        "#[php_function] fn large_@(number: i64, text: &str) -> i64 { number ^ text.len() as i64 ^ @ }\n",
    );
    format!("use howdah::prelude::*;\n#[php_module] struct Large;\n{functions}{classes}")
}

/// The C source, with an arginfo for each function, as different signatures would need.
pub fn c(functions: usize) -> String {
    let classes = functions / 10;
    let definitions = numbered(functions, C_FUNCTION) + &numbered(classes, C_CLASS);
    let entries = numbered(functions, "PHP_FE(large_@, info_@)\n");
    let registrations = numbered(classes, "declare(\"Large@\", methods_@, @);\n");
    format!(
        r#"{C_COMMON}{definitions}
        static const zend_function_entry functions[] = {{ {entries} PHP_FE_END }};
        static PHP_MINIT_FUNCTION(large) {{
            handlers = std_object_handlers;
            handlers.offset = XtOffsetOf(instance, std);
            {registrations}
            return SUCCESS;
        }}
        zend_module_entry large_module_entry = {{
            STANDARD_MODULE_HEADER, "large", functions, PHP_MINIT(large), NULL, NULL, NULL, NULL, "1", STANDARD_MODULE_PROPERTIES
        }};
        ZEND_GET_MODULE(large)"#
    )
}

const C_COMMON: &str = r#"
#include "php.h"
typedef struct { zend_long state; zend_object std; } instance;
#define STATE ((instance *) ((char *) Z_OBJ_P(ZEND_THIS) - XtOffsetOf(instance, std)))->state
static zend_object_handlers handlers;

static zend_object *create(zend_class_entry *ce) {
    instance *self = zend_object_alloc(sizeof(instance), ce);
    zend_object_std_init(&self->std, ce);
    object_properties_init(&self->std, ce);
    self->std.handlers = &handlers;
    return &self->std;
}

static void declare(const char *name, const zend_function_entry *methods, zend_long number) {
    zend_class_entry template, *ce;
    zval zero;
    INIT_CLASS_ENTRY_EX(template, name, strlen(name), methods);
    ce = zend_register_internal_class(&template);
    ce->create_object = create;
    zend_declare_class_constant_long(ce, ZEND_STRL("NUMBER"), number);
    ZVAL_LONG(&zero, 0);
    zend_declare_typed_property(ce, zend_string_init_interned(ZEND_STRL("size"), 1), &zero, ZEND_ACC_PUBLIC, NULL,
        (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
}
"#;

const C_FUNCTION: &str = "
ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(info_@, 0, 2, IS_LONG, 0)
    ZEND_ARG_TYPE_INFO(0, number, IS_LONG, 0) ZEND_ARG_TYPE_INFO(0, text, IS_STRING, 0)
ZEND_END_ARG_INFO()
PHP_FUNCTION(large_@) {
    zend_long number; zend_string *text;
    ZEND_PARSE_PARAMETERS_START(2, 2) Z_PARAM_LONG(number) Z_PARAM_STR(text) ZEND_PARSE_PARAMETERS_END();
    RETURN_LONG(number ^ ZSTR_LEN(text) ^ @);
}
";

const C_CLASS: &str = "
ZEND_BEGIN_ARG_INFO_EX(new_@, 0, 0, 1) ZEND_ARG_TYPE_INFO(0, state, IS_LONG, 0) ZEND_END_ARG_INFO()
ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(get_@, 0, 0, IS_LONG, 0) ZEND_END_ARG_INFO()
PHP_METHOD(Large@, __construct) { ZEND_PARSE_PARAMETERS_START(1, 1) Z_PARAM_LONG(STATE) ZEND_PARSE_PARAMETERS_END(); }
PHP_METHOD(Large@, get) { ZEND_PARSE_PARAMETERS_NONE(); RETURN_LONG(STATE ^ @); }
static const zend_function_entry methods_@[] = {
    PHP_ME(Large@, __construct, new_@, ZEND_ACC_PUBLIC) PHP_ME(Large@, get, get_@, ZEND_ACC_PUBLIC) PHP_FE_END
};
";
