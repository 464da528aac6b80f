/* The parts of Whole and Gauge that the cases use, as an expert would write them. */
#include "php.h"

typedef struct {
	zend_long value;
	zend_object std;
} number;

static zend_class_entry *whole_ce, *gauge_ce;
static zend_object_handlers whole_handlers, gauge_handlers;

#define VALUE(object) (((number *)((char *)(object) - XtOffsetOf(number, std)))->value)

static zend_always_inline zend_object *create(zend_class_entry *ce, const zend_object_handlers *handlers, zend_long value)
{
	number *made = zend_object_alloc(sizeof(number), ce);

	zend_object_std_init(&made->std, ce);
	object_properties_init(&made->std, ce);
	made->std.handlers = handlers;
	made->value = value;
	return &made->std;
}

static zend_object *whole_create(zend_class_entry *ce)
{
	return create(ce, &whole_handlers, 0);
}

static zend_object *gauge_create(zend_class_entry *ce)
{
	return create(ce, &gauge_handlers, 1);
}

static zend_object *whole_clone(zend_object *original)
{
	zend_object *copy = create(original->ce, &whole_handlers, VALUE(original));

	zend_objects_clone_members(copy, original);
	return copy;
}

static zend_always_inline bool operand(const zval *from, zend_long *to)
{
	if (Z_TYPE_P(from) == IS_OBJECT && instanceof_function(Z_OBJCE_P(from), whole_ce)) {
		*to = VALUE(Z_OBJ_P(from));
		return true;
	}
	*to = Z_LVAL_P(from);
	return Z_TYPE_P(from) == IS_LONG;
}

static zend_result whole_operate(zend_uchar opcode, zval *result, zval *left, zval *right)
{
	zend_long a, b;
	zval old;

	if (opcode != ZEND_ADD || !operand(left, &a) || !operand(right, &b)) {
		return FAILURE;
	}
	ZVAL_COPY_VALUE(&old, left);
	ZVAL_OBJ(result, create(whole_ce, &whole_handlers, a + b));
	if (result == left) {
		zval_ptr_dtor(&old);
	}
	return SUCCESS;
}

static int whole_compare(zval *left, zval *right)
{
	zend_long a, b;

	if (!operand(left, &a) || !operand(right, &b)) {
		return zend_std_compare_objects(left, right);
	}
	return (a > b) - (a < b);
}

static zend_result whole_cast(zend_object *object, zval *result, int type)
{
	if (type != IS_LONG) {
		return zend_std_cast_object_tostring(object, result, type);
	}
	ZVAL_LONG(result, VALUE(object));
	return SUCCESS;
}

/* What the level is multiplied by under this name, or 0 for any other property. */
static zend_always_inline zend_long factor(zend_string *name)
{
	return zend_string_equals_literal(name, "level") ? 1 : zend_string_equals_literal(name, "doubleLevel") ? 2 : 0;
}

static zval *gauge_read(zend_object *object, zend_string *name, int type, void **cache, zval *result)
{
	zend_long by = factor(name);

	if (!by) {
		return zend_std_read_property(object, name, type, cache, result);
	}
	ZVAL_LONG(result, VALUE(object) * by);
	return result;
}

static zval *gauge_write(zend_object *object, zend_string *name, zval *value, void **cache)
{
	zend_long by = factor(name);

	if (!by) {
		return zend_std_write_property(object, name, value, cache);
	}
	if (Z_TYPE_P(value) != IS_LONG) {
		zend_type_error("Gauge::$%s must be an int", ZSTR_VAL(name));
		return &EG(error_zval);
	}
	VALUE(object) = Z_LVAL_P(value) / by;
	return value;
}

static zval *gauge_address(zend_object *object, zend_string *name, int type, void **cache)
{
	return factor(name) ? NULL : zend_std_get_property_ptr_ptr(object, name, type, cache);
}

static int gauge_has(zend_object *object, zend_string *name, int question, void **cache)
{
	if (!factor(name)) {
		return zend_std_has_property(object, name, question, cache);
	}
	return question != ZEND_PROPERTY_NOT_EMPTY || VALUE(object) != 0;
}

ZEND_BEGIN_ARG_INFO_EX(arginfo_construct, 0, 0, 1)
	ZEND_ARG_TYPE_INFO(0, value, IS_LONG, 0)
ZEND_END_ARG_INFO()

static PHP_METHOD(Whole, __construct)
{
	zend_long value;

	ZEND_PARSE_PARAMETERS_START(1, 1)
		Z_PARAM_LONG(value)
	ZEND_PARSE_PARAMETERS_END();
	VALUE(Z_OBJ_P(ZEND_THIS)) = value;
}

static const zend_function_entry whole_methods[] = {
	PHP_ME(Whole, __construct, arginfo_construct, ZEND_ACC_PUBLIC)
	PHP_FE_END
};

static PHP_MINIT_FUNCTION(behaviours)
{
	zend_class_entry ce;

	whole_handlers = std_object_handlers;
	whole_handlers.offset = XtOffsetOf(number, std);
	gauge_handlers = whole_handlers;

	INIT_CLASS_ENTRY(ce, "Whole", whole_methods);
	whole_ce = zend_register_internal_class(&ce);
	whole_ce->create_object = whole_create;
	whole_handlers.clone_obj = whole_clone;
	whole_handlers.do_operation = whole_operate;
	whole_handlers.compare = whole_compare;
	whole_handlers.cast_object = whole_cast;

	INIT_CLASS_ENTRY(ce, "Gauge", NULL);
	gauge_ce = zend_register_internal_class(&ce);
	gauge_ce->create_object = gauge_create;
	gauge_handlers.clone_obj = NULL;
	gauge_handlers.read_property = gauge_read;
	gauge_handlers.write_property = gauge_write;
	gauge_handlers.get_property_ptr_ptr = gauge_address;
	gauge_handlers.has_property = gauge_has;
	return SUCCESS;
}

zend_module_entry behaviours_module_entry = {
	STANDARD_MODULE_HEADER, "behaviours", NULL, PHP_MINIT(behaviours), NULL, NULL, NULL, NULL, "1.0", STANDARD_MODULE_PROPERTIES
};

ZEND_GET_MODULE(behaviours)
