/* setjmp cannot be called from Rust. */
#include "howdah.h"

bool howdah_try(void (*body)(void *), void *data, zend_executor_globals *executor)
{
	HOWDAH_TRY(executor, body(data));
}
