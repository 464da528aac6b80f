/* The engine headers that bindgen reads, and the shim's own declarations. */
#include "php.h"

#include "SAPI.h"
#include "ext/spl/spl_exceptions.h"
#include "ext/standard/file.h"
#include "ext/standard/info.h"
#include "php_ini.h"
#include "php_network.h"
#include "zend_attributes.h"
#include "zend_builtin_functions.h"
#include "zend_closures.h"
#include "zend_enum.h"
#include "zend_exceptions.h"
#include "zend_extensions.h"
#include "zend_fibers.h"
#include "zend_interfaces.h"
#include "zend_observer.h"

#include "php_main.h"
#include "zend_generators.h"
#include "zend_language_parser.h"
#include "zend_language_scanner.h"
#include "zend_language_scanner_defs.h"
#include "zend_system_id.h"

/* Macros that bindgen cannot evaluate. */
static const char *const HOWDAH_MODULE_BUILD_ID = ZEND_MODULE_BUILD_ID;
static const char *const HOWDAH_EXTENSION_BUILD_ID = ZEND_EXTENSION_BUILD_ID;
static const uint32_t HOWDAH_SEND_MODE_SHIFT = _ZEND_SEND_MODE_SHIFT;
static const uint32_t HOWDAH_IS_VARIADIC_BIT = _ZEND_IS_VARIADIC_BIT;
static const uint32_t HOWDAH_IS_TENTATIVE_BIT = _ZEND_IS_TENTATIVE_BIT;

#ifdef ZEND_HAS_OOM
/* Some builds queue the error for an exhausted memory_limit. The field is zero while there is none. */
static const size_t HOWDAH_QUEUED_OOM_OFFSET = offsetof(zend_executor_globals, delayed_oom.state);
_Static_assert(ZEND_OOM_STATE_NONE == 0 && sizeof(EG(delayed_oom).state) == 4, "read as a u32");
#else
static const size_t HOWDAH_QUEUED_OOM_OFFSET = 0;
#endif

/* Runs a frame of PHP code under a bailout handler. Returns false if the engine bailed out of it. */
bool howdah_execute(zend_execute_data *frame, zend_executor_globals *executor);

/* The same for the frame of a built-in. Afterwards the frame owns nothing. */
bool howdah_execute_built_in(zend_execute_data *frame, zval *result, zend_executor_globals *executor);

/* Serves an interrupt and routes an exception, as the engine does after each call that it makes. */
void howdah_finish_call(void);

/* zend_call_function, except that an exception stays pending even when no PHP code is running. */
void howdah_call(zend_fcall_info *info, zend_fcall_info_cache *target);

/* Runs a file (ZEND_REQUIRE) or code (ZEND_EVAL) with variables of its own. Returns whether it compiled. */
bool howdah_run_script(int kind, zend_string *source, zval *result);

/* Assigns a copy of the value to a static property that the calling scope can see, or throws. */
void howdah_assign_static(zval *slot, zend_property_info *info, zval *value);

/* Calls body(data) under a bailout handler. Returns false if the engine bailed out of it. */
bool howdah_try(void (*body)(void *), void *data, zend_executor_globals *executor);

/* The body of a function that returns whether the engine got through the statement without bailing out. */
#define HOWDAH_TRY(executor, statement) \
	JMP_BUF here; \
	JMP_BUF *const outer = (executor)->bailout; \
	(executor)->bailout = &here; \
	if (UNEXPECTED(SETJMP(here) != 0)) { \
		(executor)->bailout = outer; \
		return false; \
	} \
	statement; \
	(executor)->bailout = outer; \
	return true
