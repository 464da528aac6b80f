/* The reference for bench/outbound. Names are interned once and each function is looked up once for each call
 * from PHP. With -DBY_NAME it uses the engine's helpers that take a C string, as most extensions do. */
#include "php.h"
#include "zend_interfaces.h"

static zend_string *s_step, *s_twice, *s_next, *s_point, *s_stepping, *s_x;

#define EXPECT_INT(value) do { \
		if (EG(exception)) RETURN_THROWS(); \
		if (Z_TYPE_P(value) != IS_LONG) { zend_type_error("expected an int"); RETURN_THROWS(); } \
	} while (0)

static zend_always_inline void send_step(zend_object *target, zend_long i, zval *result)
{
	zval arg;
	ZVAL_LONG(&arg, i);
#ifdef BY_NAME
	if (!target->ce->__call) {
		zend_call_method_with_1_params(target, target->ce, NULL, "step", result, &arg);
		return;
	}
#endif
	zend_function *step = zend_hash_find_ptr(&target->ce->function_table, s_step);
	if (!step && !(step = target->handlers->get_method(&target, s_step, NULL))) {
		zend_throw_error(NULL, "no step()");
		return;
	}
	zend_call_known_instance_method(step, target, result, 1, &arg);
}

static zend_class_entry *load_class(zend_string *name)
{
	zend_class_entry *ce = zend_lookup_class(name);
	if (!ce && !EG(exception)) zend_throw_error(NULL, "no class %s", ZSTR_VAL(name));
	return ce;
}

PHP_FUNCTION(ob_call)
{
	zend_fcall_info fci; zend_fcall_info_cache fcc; zend_long count; zend_ulong sum = 0; zval arg, result;
	ZEND_PARSE_PARAMETERS_START(2, 2) Z_PARAM_FUNC(fci, fcc) Z_PARAM_LONG(count) ZEND_PARSE_PARAMETERS_END();
	fci.retval = &result;
	fci.params = &arg;
	fci.param_count = 1;
	for (zend_long i = 0; i < count; i++) {
		ZVAL_LONG(&arg, i);
		zend_call_function(&fci, &fcc);
		EXPECT_INT(&result);
		sum += Z_LVAL(result);
	}
	RETURN_LONG(sum);
}

PHP_FUNCTION(ob_send)
{
	zend_object *target; zend_long i;
	ZEND_PARSE_PARAMETERS_START(2, 2) Z_PARAM_OBJ(target) Z_PARAM_LONG(i) ZEND_PARSE_PARAMETERS_END();
	send_step(target, i, return_value);
	EXPECT_INT(return_value);
}

PHP_FUNCTION(ob_send_each)
{
	HashTable *targets; zend_ulong sum = 0; zval *target, result;
	ZEND_PARSE_PARAMETERS_START(1, 1) Z_PARAM_ARRAY_HT(targets) ZEND_PARSE_PARAMETERS_END();
	ZEND_HASH_FOREACH_VAL(targets, target) {
		if (Z_TYPE_P(target) != IS_OBJECT) { zend_type_error("expected an object"); RETURN_THROWS(); }
		send_step(Z_OBJ_P(target), 1, &result);
		EXPECT_INT(&result);
		sum += Z_LVAL(result);
	} ZEND_HASH_FOREACH_END();
	RETURN_LONG(sum);
}

PHP_FUNCTION(ob_interface)
{
	zend_object *target; zend_long i;
	zend_class_entry *stepping = load_class(s_stepping);
	if (!stepping) RETURN_THROWS();
	ZEND_PARSE_PARAMETERS_START(2, 2) Z_PARAM_OBJ_OF_CLASS(target, stepping) Z_PARAM_LONG(i) ZEND_PARSE_PARAMETERS_END();
	send_step(target, i, return_value);
	EXPECT_INT(return_value);
}

PHP_FUNCTION(ob_function)
{
	zend_long count; zend_ulong sum = 0; zval arg, result;
	ZEND_PARSE_PARAMETERS_START(1, 1) Z_PARAM_LONG(count) ZEND_PARSE_PARAMETERS_END();
#ifndef BY_NAME
	zend_function *twice = zend_hash_find_ptr(EG(function_table), s_twice);
	if (!twice) { zend_throw_error(NULL, "no twice()"); RETURN_THROWS(); }
#endif
	for (zend_long i = 0; i < count; i++) {
		ZVAL_LONG(&arg, i);
#ifdef BY_NAME
		zend_call_method_with_1_params(NULL, NULL, NULL, "twice", &result, &arg);
#else
		zend_call_known_function(twice, NULL, NULL, &result, 1, &arg, NULL);
#endif
		EXPECT_INT(&result);
		sum += Z_LVAL(result);
	}
	RETURN_LONG(sum);
}

PHP_FUNCTION(ob_static)
{
	zend_long i; zval arg;
	ZEND_PARSE_PARAMETERS_START(1, 1) Z_PARAM_LONG(i) ZEND_PARSE_PARAMETERS_END();
	zend_class_entry *point = load_class(s_point);
	if (!point) RETURN_THROWS();
	ZVAL_LONG(&arg, i);
#ifdef BY_NAME
	zend_call_method_with_1_params(NULL, point, NULL, "next", return_value, &arg);
#else
	zend_function *next = zend_hash_find_ptr(&point->function_table, s_next);
	if (!next) { zend_throw_error(NULL, "no next()"); RETURN_THROWS(); }
	zend_call_known_function(next, NULL, point, return_value, 1, &arg, NULL);
#endif
	EXPECT_INT(return_value);
}

PHP_FUNCTION(ob_new)
{
	zend_long i; zval arg;
	ZEND_PARSE_PARAMETERS_START(1, 1) Z_PARAM_LONG(i) ZEND_PARSE_PARAMETERS_END();
	zend_class_entry *point = load_class(s_point);
	if (!point || object_init_ex(return_value, point) != SUCCESS) RETURN_THROWS();
	ZVAL_LONG(&arg, i);
	zend_call_known_instance_method(point->constructor, Z_OBJ_P(return_value), NULL, 1, &arg);
}

PHP_FUNCTION(ob_get)
{
	zend_object *target; zval made;
	ZEND_PARSE_PARAMETERS_START(1, 1) Z_PARAM_OBJ(target) ZEND_PARSE_PARAMETERS_END();
#ifdef BY_NAME
	zval *x = zend_read_property(NULL, target, ZEND_STRL("x"), false, &made);
#else
	zval *x = target->handlers->read_property(target, s_x, BP_VAR_R, NULL, &made);
#endif
	EXPECT_INT(x);
	RETURN_LONG(Z_LVAL_P(x));
}

PHP_FUNCTION(ob_set)
{
	zend_object *target; zend_long x; zval value;
	ZEND_PARSE_PARAMETERS_START(2, 2) Z_PARAM_OBJ(target) Z_PARAM_LONG(x) ZEND_PARSE_PARAMETERS_END();
	ZVAL_LONG(&value, x);
#ifdef BY_NAME
	zend_update_property(NULL, target, ZEND_STRL("x"), &value);
#else
	target->handlers->write_property(target, s_x, &value, NULL);
#endif
}

ZEND_BEGIN_ARG_INFO_EX(ai_one, 0, 0, 1) ZEND_ARG_INFO(0, a) ZEND_END_ARG_INFO()
ZEND_BEGIN_ARG_INFO_EX(ai_two, 0, 0, 2) ZEND_ARG_INFO(0, a) ZEND_ARG_INFO(0, b) ZEND_END_ARG_INFO()

static const zend_function_entry functions[] = {
	PHP_FE(ob_call, ai_two) PHP_FE(ob_send, ai_two) PHP_FE(ob_send_each, ai_one) PHP_FE(ob_interface, ai_two)
	PHP_FE(ob_function, ai_one) PHP_FE(ob_static, ai_one) PHP_FE(ob_new, ai_one) PHP_FE(ob_get, ai_one)
	PHP_FE(ob_set, ai_two) PHP_FE_END
};

#ifdef ZTS
ZEND_TSRMLS_CACHE_DEFINE()
#endif

#define INTERN(text) zend_string_init_interned(ZEND_STRL(text), 1)

static PHP_MINIT_FUNCTION(outbench)
{
	ZEND_TSRMLS_CACHE_UPDATE();
	s_step = INTERN("step"); s_twice = INTERN("twice"); s_next = INTERN("next");
	s_point = INTERN("Point"); s_stepping = INTERN("Stepping"); s_x = INTERN("x");
	return SUCCESS;
}

zend_module_entry outbench_module_entry = {
	STANDARD_MODULE_HEADER, "outbench", functions, PHP_MINIT(outbench), NULL, NULL, NULL, NULL, "0.1.0",
	STANDARD_MODULE_PROPERTIES
};

ZEND_GET_MODULE(outbench)
