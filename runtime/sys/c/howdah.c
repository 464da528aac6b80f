/* setjmp cannot be called from Rust. */
#include "howdah.h"

bool howdah_try(void (*body)(void *), void *data, zend_executor_globals *executor)
{
	JMP_BUF here;
	JMP_BUF *const outer = executor->bailout;

	executor->bailout = &here;
	if (UNEXPECTED(SETJMP(here) != 0)) {
		executor->bailout = outer;
		return false;
	}
	body(data);
	executor->bailout = outer;
	return true;
}
