/* The API of this suite as an expert would write it in C. */
#include "php.h"
#include "zend_enum.h"

static zend_class_entry *day_ce, *sum_ce, *pair_ce;
static zend_object_handlers sum_handlers;
static zend_string *s_wed;

typedef struct { zend_long total; zend_object std; } sum;
#define SUM(object) ((sum *) ((char *) (object) - XtOffsetOf(sum, std)))

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(ai_day_number, 0, 1, IS_LONG, 0)
	ZEND_ARG_OBJ_INFO(0, day, BenchDay, 0)
ZEND_END_ARG_INFO()
ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(ai_midweek, 0, 0, BenchDay, 0)
ZEND_END_ARG_INFO()
ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(ai_total, 0, 2, IS_LONG, 0)
	ZEND_ARG_OBJ_INFO(0, a, BenchSum, 0) ZEND_ARG_OBJ_INFO(0, b, BenchSum, 0)
ZEND_END_ARG_INFO()
ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(ai_pair, 0, 2, BenchPair, 0)
	ZEND_ARG_TYPE_INFO(0, left, IS_LONG, 0) ZEND_ARG_TYPE_INFO(0, right, IS_LONG, 0)
ZEND_END_ARG_INFO()
ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(ai_of, 0, 1, BenchSum, 0)
	ZEND_ARG_TYPE_INFO(0, total, IS_LONG, 0)
ZEND_END_ARG_INFO()
ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(ai_add, 0, 1, IS_STATIC, 0)
	ZEND_ARG_TYPE_INFO(0, amount, IS_LONG, 0)
ZEND_END_ARG_INFO()

/* php-src tells the cases of an enum apart by the letters of their names. */
PHP_FUNCTION(bench_day_number)
{
	zend_object *day;
	ZEND_PARSE_PARAMETERS_START(1, 1) Z_PARAM_OBJ_OF_CLASS(day, day_ce) ZEND_PARSE_PARAMETERS_END();
	const char *name = Z_STRVAL_P(zend_enum_fetch_case_name(day));
	switch (name[0]) {
		case 'M': RETURN_LONG(0);
		case 'T': RETURN_LONG(name[1] == 'u' ? 1 : 3);
		case 'W': RETURN_LONG(2);
		default: RETURN_LONG(4);
	}
}

PHP_FUNCTION(bench_midweek) { ZEND_PARSE_PARAMETERS_NONE(); RETURN_OBJ_COPY(zend_enum_get_case(day_ce, s_wed)); }

PHP_FUNCTION(bench_total)
{
	zend_object *a, *b;
	ZEND_PARSE_PARAMETERS_START(2, 2)
		Z_PARAM_OBJ_OF_CLASS(a, sum_ce) Z_PARAM_OBJ_OF_CLASS(b, sum_ce)
	ZEND_PARSE_PARAMETERS_END();
	RETURN_LONG((zend_ulong) SUM(a)->total + SUM(b)->total);
}

PHP_FUNCTION(bench_pair)
{
	zend_long left, right;
	ZEND_PARSE_PARAMETERS_START(2, 2) Z_PARAM_LONG(left) Z_PARAM_LONG(right) ZEND_PARSE_PARAMETERS_END();
	object_init_ex(return_value, pair_ce);
	ZVAL_LONG(OBJ_PROP_NUM(Z_OBJ_P(return_value), 0), left);
	ZVAL_LONG(OBJ_PROP_NUM(Z_OBJ_P(return_value), 1), right);
}

PHP_METHOD(BenchSum, of)
{
	zend_long total;
	ZEND_PARSE_PARAMETERS_START(1, 1) Z_PARAM_LONG(total) ZEND_PARSE_PARAMETERS_END();
	object_init_ex(return_value, sum_ce);
	SUM(Z_OBJ_P(return_value))->total = total;
}

PHP_METHOD(BenchSum, add)
{
	zend_long amount;
	ZEND_PARSE_PARAMETERS_START(1, 1) Z_PARAM_LONG(amount) ZEND_PARSE_PARAMETERS_END();
	SUM(Z_OBJ_P(ZEND_THIS))->total += (zend_ulong) amount;
	RETURN_OBJ_COPY(Z_OBJ_P(ZEND_THIS));
}

static zend_object *sum_create(zend_class_entry *ce)
{
	sum *self = zend_object_alloc(sizeof(sum), ce);
	zend_object_std_init(&self->std, ce);
	object_properties_init(&self->std, ce);
	self->std.handlers = &sum_handlers;
	return &self->std;
}

static const zend_function_entry functions[] = {
	PHP_FE(bench_day_number, ai_day_number) PHP_FE(bench_midweek, ai_midweek) PHP_FE(bench_total, ai_total)
	PHP_FE(bench_pair, ai_pair) PHP_FE_END
};
static const zend_function_entry sum_methods[] = {
	PHP_ME(BenchSum, of, ai_of, ZEND_ACC_PUBLIC | ZEND_ACC_STATIC) PHP_ME(BenchSum, add, ai_add, ZEND_ACC_PUBLIC) PHP_FE_END
};

static void declare_readonly_int(zend_class_entry *ce, const char *name)
{
	zval none;
	ZVAL_UNDEF(&none);
	zend_declare_typed_property(ce, zend_string_init_interned(name, strlen(name), 1), &none,
		ZEND_ACC_PUBLIC | ZEND_ACC_READONLY, NULL, (zend_type) ZEND_TYPE_INIT_MASK(MAY_BE_LONG));
}

static PHP_MINIT_FUNCTION(classes)
{
	static const char *const days[] = {"Mon", "Tue", "Wed", "Thu", "Fri"};
	zend_class_entry ce;

	day_ce = zend_register_internal_enum("BenchDay", IS_UNDEF, NULL);
	for (size_t i = 0; i < sizeof days / sizeof *days; i++) zend_enum_add_case_cstr(day_ce, days[i], NULL);
	s_wed = zend_string_init_interned(ZEND_STRL("Wed"), 1);

	INIT_CLASS_ENTRY(ce, "BenchSum", sum_methods);
	sum_ce = zend_register_internal_class(&ce);
	sum_ce->create_object = sum_create;
	sum_handlers = std_object_handlers;
	sum_handlers.offset = XtOffsetOf(sum, std);
	sum_handlers.clone_obj = NULL;

	INIT_CLASS_ENTRY(ce, "BenchPair", NULL);
	pair_ce = zend_register_internal_class(&ce);
	declare_readonly_int(pair_ce, "left");
	declare_readonly_int(pair_ce, "right");
	return SUCCESS;
}

zend_module_entry classes_module_entry = {
	STANDARD_MODULE_HEADER, "classes", functions, PHP_MINIT(classes), NULL, NULL, NULL, NULL, "1", STANDARD_MODULE_PROPERTIES
};
ZEND_GET_MODULE(classes)
