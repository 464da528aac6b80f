/* The parts of a call into PHP that need setjmp, or the engine's macros and inline functions. */
#include "howdah.h"

bool howdah_execute(zend_execute_data *frame, zend_executor_globals *executor)
{
	HOWDAH_TRY(executor, zend_execute_ex(frame));
}

static bool take_interrupt(bool *timed_out)
{
#if PHP_VERSION_ID >= 80200
	const bool was_set = zend_atomic_bool_exchange_ex(&EG(vm_interrupt), false);
	*timed_out = zend_atomic_bool_load_ex(&EG(timed_out));
#else
	const bool was_set = EG(vm_interrupt);
	EG(vm_interrupt) = false;
	*timed_out = EG(timed_out);
#endif
	return was_set;
}

void howdah_finish_call(void)
{
	zend_execute_data *const caller = EG(current_execute_data);
	bool timed_out;

	if (take_interrupt(&timed_out)) {
		if (timed_out) {
			zend_timeout();
#ifdef ZEND_HAS_OOM
		} else if (ZEND_HAS_OOM()) {
			zend_handle_delayed_oom();
#endif
		} else if (zend_interrupt_function) {
			zend_interrupt_function(caller);
		}
	}
	if (EG(exception) && caller->func && ZEND_USER_CODE(caller->func->type)
		&& caller->opline->opcode != ZEND_HANDLE_EXCEPTION) {
		zend_rethrow_exception(caller);
	}
}

void howdah_call(zend_fcall_info *info, zend_fcall_info_cache *target)
{
	/* With no frame to return to, the engine would report an exception as uncaught. Backtraces skip this one. */
	static const zend_function nameless = { ZEND_INTERNAL_FUNCTION };

	if (EG(current_execute_data)) {
		zend_call_function(info, target);
		return;
	}
	zend_execute_data bottom = { .func = (zend_function *) &nameless };
	EG(current_execute_data) = &bottom;
	zend_call_function(info, target);
	EG(current_execute_data) = NULL;
	if (EG(exception) && zend_is_unwind_exit(EG(exception))) {
		zend_throw_exception_internal(NULL);
	}
}

void howdah_assign_static(zval *slot, zend_property_info *info, zval *value)
{
	zval copy;

#if PHP_VERSION_ID >= 80400
	if ((info->flags & ZEND_ACC_PPP_SET_MASK) && !zend_asymmetric_property_has_set_access(info)) {
		zend_asymmetric_visibility_property_modification_error(info, "modify");
		return;
	}
#endif
	ZVAL_COPY(&copy, value);
	if (ZEND_TYPE_IS_SET(info->type) && !zend_verify_property_type(info, &copy, false)) {
		zval_ptr_dtor(&copy);
		return;
	}
	zend_assign_to_variable(slot, &copy, IS_TMP_VAR, false);
}
