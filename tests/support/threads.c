/* A threaded host for PHP: threads EXTENSION STARTS THREADS ROUNDS CHECK SCRIPT...
 *
 * It starts PHP, has each thread run every script ROUNDS times, runs CHECK, shuts PHP down, and does all
 * that STARTS times. Each request prints one line: its script, a space, and its output in hexadecimal. */
#include <pthread.h>

#include "sapi/embed/php_embed.h"

static char **scripts;
static int script_count, rounds;
static pthread_barrier_t start_line;
static FILE *report;
static __thread FILE *response;

static size_t write_response(const char *bytes, size_t length)
{
	for (size_t i = 0; i < length; i++) {
		fprintf(response ? response : stderr, "%02x", (unsigned char) bytes[i]);
	}
	return length;
}

static void serve(const char *script)
{
	char *output;
	size_t length;
	zend_file_handle file;

	response = open_memstream(&output, &length);
	SG(options) |= SAPI_OPTION_NO_CHDIR;
	if (php_request_startup() == FAILURE) {
		exit(1);
	}
	zend_stream_init_filename(&file, script);
	php_execute_script(&file);
	zend_destroy_file_handle(&file);
	php_request_shutdown(NULL);
	fclose(response);
	response = NULL;
	fprintf(report, "%s %s\n", script, output);
	free(output);
}

static void *worker(void *first)
{
	ts_resource(0);
	pthread_barrier_wait(&start_line);
	for (int i = 0; i < rounds * script_count; i++) {
		serve(scripts[(i + (intptr_t) first) % script_count]);
	}
	ts_free_thread();
	return NULL;
}

int main(int argc, char **argv)
{
	int starts = atoi(argv[2]), thread_count = atoi(argv[3]);
	pthread_t threads[thread_count];
	char *ini;

	/* Late in a request's shutdown, PHP writes errors straight to standard output. */
	report = fdopen(dup(STDOUT_FILENO), "w");
	dup2(STDERR_FILENO, STDOUT_FILENO);
	rounds = atoi(argv[4]);
	scripts = argv + 6;
	script_count = argc - 6;
	if (asprintf(&ini, "html_errors=0\ndisplay_errors=1\nlog_errors=0\nmax_execution_time=0\nextension=\"%s\"\n", argv[1]) < 0) {
		return 1;
	}
	pthread_barrier_init(&start_line, NULL, thread_count);
	php_embed_module.ub_write = write_response;
	php_embed_module.php_ini_ignore = 1;

	while (starts--) {
		php_tsrm_startup();
		zend_signal_startup();
		sapi_startup(&php_embed_module);
		php_embed_module.ini_entries = ini;
		if (php_embed_module.startup(&php_embed_module) == FAILURE) {
			return 1;
		}
		for (intptr_t i = 0; i < thread_count; i++) {
			pthread_create(&threads[i], NULL, worker, (void *) i);
		}
		for (int i = 0; i < thread_count; i++) {
			pthread_join(threads[i], NULL);
		}
		serve(argv[5]);
		php_module_shutdown();
		sapi_shutdown();
		tsrm_shutdown();
	}
	return 0;
}
