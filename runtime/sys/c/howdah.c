/* The parts of a call into PHP that Rust cannot write: setjmp, and the engine's macros and inline functions. */
#include "howdah.h"

bool howdah_try(void (*body)(void *), void *data, zend_executor_globals *executor)
{
	HOWDAH_TRY(executor, body(data));
}

bool howdah_execute(zend_execute_data *frame, zend_executor_globals *executor)
{
	HOWDAH_TRY(executor, zend_execute_ex(frame));
}

static zend_always_inline void run_built_in(zend_execute_data *frame, zval *result, zend_executor_globals *executor)
{
	ZVAL_NULL(result);
	frame->prev_execute_data = executor->current_execute_data;
	executor->current_execute_data = frame;
	frame->func->internal_function.handler(frame, result);
	executor->current_execute_data = frame->prev_execute_data;

	/* An argument may have been the last reference from outside to a cycle, so the collector is told. */
	zval *argument = ZEND_CALL_ARG(frame, 1);
	for (zval *const end = argument + ZEND_CALL_NUM_ARGS(frame); argument < end; argument++) {
		i_zval_ptr_dtor(argument);
	}
	/* The handler of a closure leaves that closure here. */
	if (UNEXPECTED(ZEND_CALL_INFO(frame) & ZEND_CALL_RELEASE_THIS)) {
		OBJ_RELEASE(Z_OBJ(frame->This));
	}
}

bool howdah_execute_built_in(zend_execute_data *frame, zval *result, zend_executor_globals *executor)
{
	HOWDAH_TRY(executor, run_built_in(frame, result, executor));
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

/* With no frame to return to, the engine would report an exception as uncaught. Backtraces skip this one. */
static bool enter_bottom_frame(zend_execute_data *bottom)
{
	static const zend_function nameless = { ZEND_INTERNAL_FUNCTION };

	if (EG(current_execute_data)) {
		return false;
	}
	*bottom = (zend_execute_data) { .func = (zend_function *) &nameless };
	EG(current_execute_data) = bottom;
	return true;
}

static void leave_bottom_frame(void)
{
	EG(current_execute_data) = NULL;
	if (EG(exception) && zend_is_unwind_exit(EG(exception))) {
		zend_throw_exception_internal(NULL);
	}
}

void howdah_call(zend_fcall_info *info, zend_fcall_info_cache *target)
{
	zend_execute_data bottom;
	const bool is_outermost = enter_bottom_frame(&bottom);

	zend_call_function(info, target);
	if (is_outermost) {
		leave_bottom_frame();
	}
}

static zend_op_array *compile_script(int kind, zend_string *source)
{
	if (kind != ZEND_EVAL) {
		return compile_filename(kind, source);
	}
	char *const description = zend_make_compiled_string_description("eval()'d code");
#if PHP_VERSION_ID >= 80200
	zend_op_array *const code = zend_compile_string(source, description, ZEND_COMPILE_POSITION_AFTER_OPEN_TAG);
#else
	zend_op_array *const code = zend_compile_string(source, description);
#endif
	efree(description);
	return code;
}

/* zend_execute would lend the code the variables and the $this of the nearest PHP function. */
static void execute_script(zend_op_array *code, zval *result)
{
	zend_array *const variables = zend_new_array(code->last_var);
	zend_class_entry *const fake_scope = (zend_class_entry *) EG(fake_scope);
	const uint32_t trace = EG(jit_trace_num);
	zend_execute_data *const frame =
		zend_vm_stack_push_call_frame(ZEND_CALL_TOP_CODE | ZEND_CALL_HAS_SYMBOL_TABLE, (zend_function *) code, 0, NULL);

	EG(fake_scope) = NULL;
	frame->symbol_table = variables;
	zend_init_code_execute_data(frame, code, result);
	ZEND_OBSERVER_FCALL_BEGIN(frame);
	zend_execute_ex(frame);
	zend_vm_stack_free_call_frame(frame);
	EG(jit_trace_num) = trace;
	EG(fake_scope) = fake_scope;
	howdah_finish_call();
	zend_array_destroy(variables);
}

bool howdah_run_script(int kind, zend_string *source, zval *result)
{
	if (!EG(active)) {
		return false;
	}
	zend_execute_data bottom;
	const bool is_outermost = enter_bottom_frame(&bottom);
	zend_op_array *const code = compile_script(kind, source);

	if (code) {
		if (!EG(exception)) {
			execute_script(code, result);
		}
		zend_destroy_static_vars(code);
		destroy_op_array(code);
		efree(code);
	}
	if (is_outermost) {
		leave_bottom_frame();
	}
	return code != NULL;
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
