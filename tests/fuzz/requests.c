/* Passes each input to a source in libobs: to each procedure that takes a request, as obs-websocket's vendor requests
 * do, and as SetInputSettings does if it has `inputSettings`. */
#include "fuzz.h"
#include "obs_host.h"

#include <jansson.h>

static obs_source_t *source;

/* Returns the string `output_name`, for bfree. */
static char *call_procedure(const char *name, const char *request, const char *output_name)
{
	calldata_t arguments = {};
	calldata_set_string(&arguments, "request", request);
	proc_handler_call(obs_source_get_proc_handler(source), name, &arguments);
	/* obs-websocket requires UTF-8, which jansson validates. */
	json_t *output = json_string(calldata_string(&arguments, output_name));
	assert(output);
	char *text = bstrdup(json_string_value(output));
	json_decref(output);
	calldata_free(&arguments);
	return text;
}

static void update_source(const char *request)
{
	obs_data_t *data = obs_data_create_from_json(request), *settings = obs_data_get_obj(data, "inputSettings");
	if (settings)
		obs_source_update(source, settings);
	obs_data_release(settings);
	obs_data_release(data);
}

static void ignore_log(int level, const char *format, va_list arguments, void *unused)
{
}

static void stop_libobs(void)
{
	obs_source_release(source);
	host_stop();
	assert(bnum_allocs() == 0);
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	base_set_log_handler(ignore_log, nullptr);
	/* Without a Vulkan driver, the source renders nothing. */
	setenv("VK_DRIVER_FILES", "none", true);
	assert(host_start(&(struct host_desc){16, 16, 60, VIDEO_FORMAT_BGRA, "./spectral-ocean.so", "data", "config"}));
	return atexit(stop_libobs);
}

/* Retries a mutation until it is valid JSON, except for one in 16, since jansson would reject nearly all the others. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t byte_count, size_t capacity, unsigned seed)
{
	uint8_t *original = bmemdup(bytes, capacity);
	size_t mutated_count = LLVMFuzzerMutate(bytes, byte_count, capacity);
	json_t *json = nullptr;
	for (int attempt = 0;
	     seed % 16 && attempt < 100 && !(json = json_loadb((char *)bytes, mutated_count, 0, nullptr)); attempt++)
		mutated_count = LLVMFuzzerMutate(memcpy(bytes, original, byte_count), byte_count, capacity);
	json_decref(json);
	bfree(original);
	return mutated_count;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t byte_count)
{
	/* Unknown keys accumulate in a source, and slow down each request. */
	static unsigned input_count;
	if (input_count++ % 100 == 0) {
		obs_source_release(source);
		obs_wait_for_destroy_queue();
		source = obs_source_create("spectral_ocean", "Sea", nullptr, nullptr);
	}
	char *request = strndup((const char *)bytes, byte_count);
	update_source(request);
	char *settings_before = call_procedure("get_settings", "", "response");
	bfree(call_procedure("trigger", request, "error"));
	bfree(call_procedure("cancel_trigger", request, "error"));
	char *error = call_procedure("set_settings", request, "error"),
	     *settings_after = call_procedure("get_settings", "", "response");
	/* Only an accepted set_settings changes the settings. */
	assert(*settings_after == '{' && (!*error || strcmp(settings_before, settings_after) == 0));
	bfree(call_procedure("get_status", "", "response"));
	bfree(settings_after);
	bfree(error);
	bfree(settings_before);
	free(request);
	return 0;
}
