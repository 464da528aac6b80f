/* The engine headers that bindgen reads, and the shim's own declarations. */
#include "php.h"

#include "SAPI.h"
#include "ext/spl/spl_exceptions.h"
#include "ext/standard/info.h"
#include "php_ini.h"
#include "zend_attributes.h"
#include "zend_closures.h"
#include "zend_enum.h"
#include "zend_exceptions.h"
#include "zend_extensions.h"
#include "zend_fibers.h"
#include "zend_interfaces.h"
#include "zend_observer.h"

/* Macros that bindgen cannot evaluate. */
static const char *const HOWDAH_MODULE_BUILD_ID = ZEND_MODULE_BUILD_ID;
static const uint32_t HOWDAH_SEND_MODE_SHIFT = _ZEND_SEND_MODE_SHIFT;
static const uint32_t HOWDAH_IS_VARIADIC_BIT = _ZEND_IS_VARIADIC_BIT;
static const uint32_t HOWDAH_IS_TENTATIVE_BIT = _ZEND_IS_TENTATIVE_BIT;

/* Calls body(data) under a bailout handler. Returns false if the engine bailed out of it. */
bool howdah_try(void (*body)(void *), void *data, zend_executor_globals *executor);
