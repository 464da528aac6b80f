/* An empty observer and two INI settings, as a C extension has them. */
#define ZEND_ENABLE_STATIC_TSRMLS_CACHE 1
#include "php.h"
#include "zend_observer.h"

ZEND_BEGIN_MODULE_GLOBALS(hookbench)
	zend_long limit;
	zend_string *label;
ZEND_END_MODULE_GLOBALS(hookbench)
ZEND_DECLARE_MODULE_GLOBALS(hookbench)
#define G(name) ZEND_MODULE_GLOBALS_ACCESSOR(hookbench, name)

#ifdef ZTS
ZEND_TSRMLS_CACHE_DEFINE()
#endif

PHP_INI_BEGIN()
	STD_PHP_INI_ENTRY("hookbench.limit", "100", PHP_INI_ALL, OnUpdateLong, limit, zend_hookbench_globals, hookbench_globals)
	STD_PHP_INI_ENTRY("hookbench.label", "plain", PHP_INI_ALL, OnUpdateStr, label, zend_hookbench_globals, hookbench_globals)
PHP_INI_END()

PHP_FUNCTION(hb_limit)
{
	ZEND_PARSE_PARAMETERS_NONE();
	RETURN_LONG(G(limit));
}

PHP_FUNCTION(hb_label_length)
{
	ZEND_PARSE_PARAMETERS_NONE();
	RETURN_LONG(ZSTR_LEN(G(label)));
}

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_int, 0, 0, IS_LONG, 0)
ZEND_END_ARG_INFO()

static const zend_function_entry functions[] = {
	PHP_FE(hb_limit, arginfo_int)
	PHP_FE(hb_label_length, arginfo_int)
	PHP_FE_END
};

static void begin(zend_execute_data *frame) {}
static void end(zend_execute_data *frame, zval *result) {}

static zend_observer_fcall_handlers choose(zend_execute_data *frame)
{
	const zend_string *name = frame->func->common.function_name;
	const bool is_seen = name && strncmp(ZSTR_VAL(name), "seen", 4) == 0;
	return (zend_observer_fcall_handlers) { is_seen ? begin : NULL, is_seen ? end : NULL };
}

static PHP_GINIT_FUNCTION(hookbench)
{
#ifdef ZTS
	ZEND_TSRMLS_CACHE_UPDATE();
#endif
}

static PHP_MINIT_FUNCTION(hookbench)
{
	REGISTER_INI_ENTRIES();
	zend_observer_fcall_register(choose);
	return SUCCESS;
}

zend_module_entry hookbench_module_entry = {
	STANDARD_MODULE_HEADER, "hookbench", functions, PHP_MINIT(hookbench), NULL, NULL, NULL, NULL, "1",
	PHP_MODULE_GLOBALS(hookbench), PHP_GINIT(hookbench), NULL, NULL, STANDARD_MODULE_PROPERTIES_EX
};
ZEND_GET_MODULE(hookbench)
