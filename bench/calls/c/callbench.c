/* The floor: callbench.stub.php as an engine expert writes it in C.
 * With -DBY_NAME, properties and methods are looked up by name on each use,
 * as most C extensions and tutorials do. */
#define ZEND_ENABLE_STATIC_TSRMLS_CACHE 1
#include "php.h"
#include "zend_exceptions.h"
#include "zend_interfaces.h"

static zend_class_entry *counter_ce, *point_ce;
static zend_object_handlers counter_handlers;
static zend_string *s_id, *s_name, *s_score, *s_active, *s_item, *s_x, *s_y, *s_z, *s_step;
static zend_property_info *moves_info;

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(ai_void, 0, 0, IS_VOID, 0)
ZEND_END_ARG_INFO()
ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(ai_int, 0, 0, IS_LONG, 0)
ZEND_END_ARG_INFO()
#define SIGNATURE(name, required, type) ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(name, 0, required, type, 0)
#define ARG(name, type) ZEND_ARG_TYPE_INFO(0, name, type, 0)
SIGNATURE(ai_add, 2, IS_LONG) ARG(a, IS_LONG) ARG(b, IS_LONG) ZEND_END_ARG_INFO()
SIGNATURE(ai_five, 4, IS_DOUBLE) ARG(a, IS_LONG) ARG(b, IS_DOUBLE) ARG(c, _IS_BOOL) ARG(d, IS_STRING)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, e, IS_LONG, 1, "null") ZEND_END_ARG_INFO()
SIGNATURE(ai_len, 1, IS_LONG) ARG(text, IS_STRING) ZEND_END_ARG_INFO()
SIGNATURE(ai_greet, 1, IS_STRING) ARG(name, IS_STRING) ZEND_END_ARG_INFO()
SIGNATURE(ai_sum, 1, IS_LONG) ARG(numbers, IS_ARRAY) ZEND_END_ARG_INFO()
SIGNATURE(ai_range, 1, IS_ARRAY) ARG(count, IS_LONG) ZEND_END_ARG_INFO()
SIGNATURE(ai_record, 1, IS_ARRAY) ARG(id, IS_LONG) ZEND_END_ARG_INFO()
SIGNATURE(ai_pick, 1, IS_LONG) ARG(row, IS_ARRAY) ZEND_END_ARG_INFO()
SIGNATURE(ai_words, 1, IS_ARRAY) ARG(text, IS_STRING) ZEND_END_ARG_INFO()
SIGNATURE(ai_map, 2, IS_ARRAY) ARG(f, IS_CALLABLE) ARG(items, IS_ARRAY) ZEND_END_ARG_INFO()
SIGNATURE(ai_send, 2, IS_LONG) ARG(target, IS_OBJECT) ARG(count, IS_LONG) ZEND_END_ARG_INFO()
ZEND_BEGIN_ARG_INFO_EX(ai_construct, 0, 0, 1) ARG(start, IS_LONG) ZEND_END_ARG_INFO()

#define EXPECT_INT(zv) \
	if (UNEXPECTED(!(zv) || Z_TYPE_P(zv) != IS_LONG)) { zend_type_error("expected int"); RETURN_THROWS(); }

PHP_FUNCTION(cb_noop) { ZEND_PARSE_PARAMETERS_NONE(); }

PHP_FUNCTION(cb_add)
{
	zend_long a, b;
	ZEND_PARSE_PARAMETERS_START(2, 2) Z_PARAM_LONG(a) Z_PARAM_LONG(b) ZEND_PARSE_PARAMETERS_END();
	RETURN_LONG((zend_ulong) a + b);
}

PHP_FUNCTION(cb_five)
{
	zend_long a, e = 0; double b; bool c, e_null = true; zend_string *d;
	ZEND_PARSE_PARAMETERS_START(4, 5)
		Z_PARAM_LONG(a) Z_PARAM_DOUBLE(b) Z_PARAM_BOOL(c) Z_PARAM_STR(d)
		Z_PARAM_OPTIONAL Z_PARAM_LONG_OR_NULL(e, e_null)
	ZEND_PARSE_PARAMETERS_END();
	RETURN_DOUBLE(a + b + c + ZSTR_LEN(d) + e);
}

PHP_FUNCTION(cb_len)
{
	zend_string *text;
	ZEND_PARSE_PARAMETERS_START(1, 1) Z_PARAM_STR(text) ZEND_PARSE_PARAMETERS_END();
	RETURN_LONG(ZSTR_LEN(text));
}

PHP_FUNCTION(cb_greet)
{
	zend_string *name;
	ZEND_PARSE_PARAMETERS_START(1, 1) Z_PARAM_STR(name) ZEND_PARSE_PARAMETERS_END();
	RETURN_NEW_STR(zend_string_concat3("Hello, ", 7, ZSTR_VAL(name), ZSTR_LEN(name), "!", 1));
}

PHP_FUNCTION(cb_sum)
{
	HashTable *numbers; zval *item; zend_ulong sum = 0;
	ZEND_PARSE_PARAMETERS_START(1, 1) Z_PARAM_ARRAY_HT(numbers) ZEND_PARSE_PARAMETERS_END();
	ZEND_HASH_FOREACH_VAL(numbers, item) { EXPECT_INT(item); sum += Z_LVAL_P(item); } ZEND_HASH_FOREACH_END();
	RETURN_LONG(sum);
}

PHP_FUNCTION(cb_range)
{
	zend_long count;
	ZEND_PARSE_PARAMETERS_START(1, 1) Z_PARAM_LONG(count) ZEND_PARSE_PARAMETERS_END();
	if (count <= 0 || count > HT_MAX_SIZE) RETURN_EMPTY_ARRAY();
	array_init_size(return_value, count);
	zend_hash_real_init_packed(Z_ARRVAL_P(return_value));
	ZEND_HASH_FILL_PACKED(Z_ARRVAL_P(return_value)) {
		for (zend_long i = 0; i < count; i++) { ZEND_HASH_FILL_SET_LONG(i); ZEND_HASH_FILL_NEXT(); }
	} ZEND_HASH_FILL_END();
}

PHP_FUNCTION(cb_record)
{
	zend_long id; zval value;
	ZEND_PARSE_PARAMETERS_START(1, 1) Z_PARAM_LONG(id) ZEND_PARSE_PARAMETERS_END();
	HashTable *row = zend_new_array(4);
	ZVAL_LONG(&value, id); zend_hash_add_new(row, s_id, &value);
	ZVAL_INTERNED_STR(&value, s_item); zend_hash_add_new(row, s_name, &value);
	ZVAL_DOUBLE(&value, id / 2.0); zend_hash_add_new(row, s_score, &value);
	ZVAL_TRUE(&value); zend_hash_add_new(row, s_active, &value);
	RETURN_ARR(row);
}

PHP_FUNCTION(cb_pick)
{
	HashTable *row;
	ZEND_PARSE_PARAMETERS_START(1, 1) Z_PARAM_ARRAY_HT(row) ZEND_PARSE_PARAMETERS_END();
	zval *x = zend_hash_find_known_hash(row, s_x), *y = zend_hash_find_known_hash(row, s_y),
		*z = zend_hash_find_known_hash(row, s_z);
	EXPECT_INT(x); EXPECT_INT(y); EXPECT_INT(z);
	RETURN_LONG(Z_LVAL_P(x) + Z_LVAL_P(y) + Z_LVAL_P(z));
}

PHP_FUNCTION(cb_words)
{
	zend_string *text; zval word;
	ZEND_PARSE_PARAMETERS_START(1, 1) Z_PARAM_STR(text) ZEND_PARSE_PARAMETERS_END();
	const char *at = ZSTR_VAL(text), *end = at + ZSTR_LEN(text);
	array_init(return_value);
	for (;;) {
		const char *space = memchr(at, ' ', end - at);
		ZVAL_STRINGL_FAST(&word, at, (space ? space : end) - at);
		zend_hash_next_index_insert_new(Z_ARRVAL_P(return_value), &word);
		if (!space) break;
		at = space + 1;
	}
}

PHP_FUNCTION(cb_map)
{
	zend_fcall_info fci; zend_fcall_info_cache fcc; HashTable *items; zval *item, result;
	ZEND_PARSE_PARAMETERS_START(2, 2) Z_PARAM_FUNC(fci, fcc) Z_PARAM_ARRAY_HT(items) ZEND_PARSE_PARAMETERS_END();
	array_init_size(return_value, zend_hash_num_elements(items));
	fci.retval = &result;
	fci.param_count = 1;
	ZEND_HASH_FOREACH_VAL(items, item) {
		fci.params = item;
		if (zend_call_function(&fci, &fcc) != SUCCESS || Z_ISUNDEF(result)) RETURN_THROWS();
		zend_hash_next_index_insert_new(Z_ARRVAL_P(return_value), &result);
	} ZEND_HASH_FOREACH_END();
}

PHP_FUNCTION(cb_send)
{
	zend_object *target; zend_long count; zend_ulong sum = 0; zval arg, result;
	ZEND_PARSE_PARAMETERS_START(2, 2) Z_PARAM_OBJ(target) Z_PARAM_LONG(count) ZEND_PARSE_PARAMETERS_END();
#ifndef BY_NAME
	zend_function *step = zend_hash_find_ptr(&target->ce->function_table, s_step);
	if (!step) { zend_throw_error(NULL, "no step()"); RETURN_THROWS(); }
#endif
	for (zend_long i = 0; i < count; i++) {
		ZVAL_LONG(&arg, i);
#ifdef BY_NAME
		zend_call_method_with_1_params(target, target->ce, NULL, "step", &result, &arg);
#else
		zend_call_known_instance_method(step, target, &result, 1, &arg);
#endif
		if (EG(exception)) RETURN_THROWS();
		EXPECT_INT(&result);
		sum += Z_LVAL(result);
	}
	RETURN_LONG(sum);
}

PHP_FUNCTION(cb_fail) { ZEND_PARSE_PARAMETERS_NONE(); zend_throw_exception(NULL, "failed", 0); }

typedef struct { zend_long count; zend_object std; } counter;
#define THIS_COUNTER ((counter *) ((char *) Z_OBJ_P(ZEND_THIS) - XtOffsetOf(counter, std)))

static zend_object *counter_create(zend_class_entry *ce)
{
	counter *self = zend_object_alloc(sizeof(counter), ce);
	zend_object_std_init(&self->std, ce);
	object_properties_init(&self->std, ce);
	self->std.handlers = &counter_handlers;
	return &self->std;
}

PHP_METHOD(CbCounter, __construct)
{
	ZEND_PARSE_PARAMETERS_START(1, 1) Z_PARAM_LONG(THIS_COUNTER->count) ZEND_PARSE_PARAMETERS_END();
}

PHP_METHOD(CbCounter, next) { ZEND_PARSE_PARAMETERS_NONE(); RETURN_LONG(++THIS_COUNTER->count); }

PHP_METHOD(CbPoint, bump)
{
	ZEND_PARSE_PARAMETERS_NONE();
#ifdef BY_NAME
	zval scratch, *x = zend_read_property(point_ce, Z_OBJ_P(ZEND_THIS), ZEND_STRL("x"), 0, &scratch);
	EXPECT_INT(x);
	RETVAL_LONG(Z_LVAL_P(x) + 1);
	zend_update_property(point_ce, Z_OBJ_P(ZEND_THIS), ZEND_STRL("x"), return_value);
#else
	zval *x = OBJ_PROP_NUM(Z_OBJ_P(ZEND_THIS), 0);
	EXPECT_INT(x);
	RETURN_LONG(++Z_LVAL_P(x));
#endif
}

PHP_METHOD(CbPoint, tally)
{
	ZEND_PARSE_PARAMETERS_NONE();
#ifdef BY_NAME
	zval *moves = zend_read_static_property(point_ce, ZEND_STRL("moves"), 0);
	EXPECT_INT(moves);
	RETVAL_LONG(Z_LVAL_P(moves) + 1);
	zend_update_static_property(point_ce, ZEND_STRL("moves"), return_value);
#else
	if (UNEXPECTED(!CE_STATIC_MEMBERS(point_ce))) zend_class_init_statics(point_ce);
	zval *moves = CE_STATIC_MEMBERS(point_ce) + moves_info->offset;
	EXPECT_INT(moves);
	RETURN_LONG(++Z_LVAL_P(moves));
#endif
}

static const zend_function_entry functions[] = {
	PHP_FE(cb_noop, ai_void) PHP_FE(cb_add, ai_add) PHP_FE(cb_five, ai_five) PHP_FE(cb_len, ai_len)
	PHP_FE(cb_greet, ai_greet) PHP_FE(cb_sum, ai_sum) PHP_FE(cb_range, ai_range) PHP_FE(cb_record, ai_record)
	PHP_FE(cb_pick, ai_pick) PHP_FE(cb_words, ai_words) PHP_FE(cb_map, ai_map) PHP_FE(cb_send, ai_send)
	PHP_FE(cb_fail, ai_void) PHP_FE_END
};
static const zend_function_entry counter_methods[] = {
	PHP_ME(CbCounter, __construct, ai_construct, ZEND_ACC_PUBLIC) PHP_ME(CbCounter, next, ai_int, ZEND_ACC_PUBLIC) PHP_FE_END
};
static const zend_function_entry point_methods[] = {
	PHP_ME(CbPoint, bump, ai_int, ZEND_ACC_PUBLIC) PHP_ME(CbPoint, tally, ai_int, ZEND_ACC_PUBLIC | ZEND_ACC_STATIC) PHP_FE_END
};

#ifdef ZTS
/* Each thread keeps its own pointer to the engine's globals, so EG() calls no function. */
ZEND_TSRMLS_CACHE_DEFINE()
static PHP_RINIT_FUNCTION(callbench) { ZEND_TSRMLS_CACHE_UPDATE(); return SUCCESS; }
# define CALLBENCH_RINIT PHP_RINIT(callbench)
#else
# define CALLBENCH_RINIT NULL
#endif

#define INTERN(text) zend_string_init_interned(ZEND_STRL(text), 1)

static PHP_MINIT_FUNCTION(callbench)
{
	zend_class_entry ce; zval zero;
	zend_type int_type = ZEND_TYPE_INIT_MASK(MAY_BE_LONG);
	ZEND_TSRMLS_CACHE_UPDATE();
	s_id = INTERN("id"); s_name = INTERN("name"); s_score = INTERN("score"); s_active = INTERN("active");
	s_item = INTERN("item"); s_x = INTERN("x"); s_y = INTERN("y"); s_z = INTERN("z"); s_step = INTERN("step");

	INIT_CLASS_ENTRY(ce, "CbCounter", counter_methods);
	counter_ce = zend_register_internal_class(&ce);
	counter_ce->create_object = counter_create;
	counter_handlers = std_object_handlers;
	counter_handlers.offset = XtOffsetOf(counter, std);
	counter_handlers.clone_obj = NULL;

	INIT_CLASS_ENTRY(ce, "CbPoint", point_methods);
	point_ce = zend_register_internal_class(&ce);
	ZVAL_LONG(&zero, 0);
	zend_declare_typed_property(point_ce, s_x, &zero, ZEND_ACC_PUBLIC, NULL, int_type);
	moves_info = zend_declare_typed_property(point_ce, INTERN("moves"), &zero, ZEND_ACC_PUBLIC | ZEND_ACC_STATIC, NULL, int_type);
	return SUCCESS;
}

zend_module_entry callbench_module_entry = {
	STANDARD_MODULE_HEADER, "callbench", functions, PHP_MINIT(callbench), NULL, CALLBENCH_RINIT, NULL, NULL, "1", STANDARD_MODULE_PROPERTIES
};
ZEND_GET_MODULE(callbench)
