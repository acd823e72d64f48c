#include "obs_fixture.h"

#include <ftw.h>
#include <math.h>
#include <pthread.h>

char log_text[1 << 16];
static long initial_allocation_count, initial_block_count;
static pthread_mutex_t log_mutex = PTHREAD_MUTEX_INITIALIZER;
static char config_directory[] = "/tmp/ocean-test-XXXXXX";

__attribute__((format(printf, 2, 0))) static void append_log_line(int level, const char *format, va_list arguments,
								  void *unused)
{
	char line[2048];
	vsnprintf(line, sizeof(line), format, arguments);
	pthread_mutex_lock(&log_mutex);
	if (strstr(line, "[spectral-ocean]") || strstr(line, "milliseconds of audio buffering"))
		snprintf(log_text + strlen(log_text), sizeof(log_text) - strlen(log_text), "%s\n", line);
	pthread_mutex_unlock(&log_mutex);
}

static int remove_entry(const char *path, const struct stat *attributes, int type, struct FTW *position)
{
	return remove(path);
}

static void remove_config_directory(void)
{
	nftw(config_directory, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void start_obs_with_canvas(struct host_desc canvas)
{
	if (obs_initialized()) /* after a failed test */
		host_stop();
	if (canvas.config_path && strstr(config_directory, "XXXXXX")) {
		ck_assert(mkdtemp(config_directory));
		atexit(remove_config_directory);
	}
	log_text[0] = '\0';
	memset(&faults, 0, offsetof(struct faults, submission_count));
	get_test_device();
	initial_allocation_count = faults.allocation_count;
	initial_block_count = bnum_allocs();
	base_set_log_handler(append_log_line, nullptr);
	canvas.module_path = "../plugin/spectral-ocean.so";
	canvas.data_path = SOURCE_DIRECTORY;
	canvas.config_path = canvas.config_path ? config_directory : nullptr;
	ck_assert(host_start(&canvas));
}

void start_obs(uint32_t fps)
{
	start_obs_with_canvas((struct host_desc){WIDTH, HEIGHT, fps, VIDEO_FORMAT_BGRA});
}

void start_obs_with_config(void)
{
	start_obs_with_canvas((struct host_desc){WIDTH, HEIGHT, 30, VIDEO_FORMAT_BGRA, .config_path = ""});
}

void expect_leaked_reference(void)
{
	initial_block_count++;
}

void stop_obs(obs_source_t *source)
{
	obs_source_release(source);
	host_stop();
	ck_assert_int_eq(bnum_allocs(), initial_block_count);
	ck_assert_int_eq(faults.allocation_count, initial_allocation_count);
	ck_assert_msg(!strstr(log_text, "Validation"), "%.1500s", log_text);
}

obs_source_t *create_source(const char *json)
{
	obs_data_t *data = obs_data_create_from_json(json);
	obs_source_t *source = obs_source_create("spectral_ocean", "sea %s", data, nullptr);
	obs_data_release(data);
	return source;
}

obs_source_t *start_source_without_gpu(const char *json)
{
	start_obs_with_canvas((struct host_desc){WIDTH, HEIGHT, 200, VIDEO_FORMAT_BGRA, .config_path = ""});
	faults.reports_vulkan_1_1 = true;
	return create_source(json);
}

void wait_for_frames(uint32_t frame_count)
{
	for (uint32_t end_frame = obs_get_total_frames() + frame_count; obs_get_total_frames() < end_frame;)
		os_sleep_ms(2);
}

static const char *copy_to_scratch(const char *text)
{
	return memcpy(allocate_scratch(strlen(text) + 1), text, strlen(text));
}

char *call_procedure(obs_source_t *source, const char *name, const char *request)
{
	calldata_t arguments = {};
	calldata_set_string(&arguments, "request", request);
	proc_handler_call(obs_source_get_proc_handler(source), name, &arguments);
	char *result = bstrdup(calldata_string(&arguments, request ? "error" : "response"));
	calldata_free(&arguments);
	return result;
}

static const char *move_to_scratch(char *text)
{
	const char *copy = copy_to_scratch(text);
	bfree(text);
	return copy;
}

const char *get_status_json(obs_source_t *source)
{
	return move_to_scratch(call_procedure(source, "get_status", nullptr));
}

const char *request_settings(obs_source_t *source, const char *request)
{
	return move_to_scratch(call_procedure(source, "set_settings", request));
}

double get_status_number(obs_source_t *source, const char *key)
{
	char *json = call_procedure(source, "get_status", nullptr);
	obs_data_t *status = obs_data_create_from_json(json);
	double value = obs_data_has_user_value(status, key) ? obs_data_get_double(status, key) : NAN;
	obs_data_release(status);
	bfree(json);
	return value;
}

/* The procedure waits for the transaction that the tick has started. */
static void wait_until_applied(obs_source_t *source)
{
	wait_for_frames(3);
	bfree(call_procedure(source, "get_status", nullptr));
}

void send_update(obs_source_t *source, const char *json)
{
	obs_data_t *data = obs_data_create_from_json(json);
	obs_source_update(source, data);
	obs_data_release(data);
}

void update_source(obs_source_t *source, const char *json)
{
	send_update(source, json);
	wait_until_applied(source);
}

void restore_settings(obs_source_t *source, const char *json)
{
	obs_data_t *data = obs_data_create_from_json(json);
	obs_source_reset_settings(source, data);
	obs_data_release(data);
	wait_until_applied(source);
}

const char *get_settings_json(obs_source_t *source)
{
	obs_data_t *data = obs_source_get_settings(source);
	const char *json = copy_to_scratch(obs_data_get_json(data));
	obs_data_release(data);
	return json;
}

const char *get_saved_text(obs_source_t *source, const char *key)
{
	obs_data_t *data = obs_source_get_settings(source);
	const char *text = copy_to_scratch(obs_data_get_string(data, key));
	obs_data_release(data);
	return text;
}

obs_source_t *save_and_reload(obs_source_t *source)
{
	obs_data_t *saved = obs_save_source(source), *parsed = obs_data_create_from_json(obs_data_get_json(saved));
	obs_data_release(saved);
	obs_source_release(source);
	source = obs_load_source(parsed);
	obs_data_release(parsed);
	return source;
}

struct hotkey_search {
	obs_source_t *source;
	const char *name;
	obs_hotkey_id id;
};

static bool match_hotkey(void *context, obs_hotkey_id id, obs_hotkey_t *hotkey)
{
	struct hotkey_search *search = context;
	search->id = id;
	return strcmp(obs_hotkey_get_name(hotkey), search->name) != 0 ||
	       (search->source &&
		!obs_weak_source_references_source(obs_hotkey_get_registerer(hotkey), search->source));
}

void press_hotkey(obs_source_t *source, const char *name)
{
	struct hotkey_search search = {source, name};
	obs_enum_hotkeys(match_hotkey, &search);
	obs_hotkey_enable_callback_rerouting(true);
	obs_hotkey_trigger_routed_callback(search.id, true);
	obs_hotkey_trigger_routed_callback(search.id, false);
}

double get_saved_number(obs_source_t *source, const char *key)
{
	obs_data_t *data = obs_source_get_settings(source);
	double value = obs_data_get_double(data, key);
	obs_data_release(data);
	return value;
}

/* Like OBS's screenshot: a single render, with no preceding tick. */
uint8_t *take_screenshot(obs_source_t *source)
{
	uint32_t width = obs_source_get_width(source), height = obs_source_get_height(source), row_bytes;
	uint8_t *rgba = allocate_scratch((size_t)4 * width * height), *rows;
	obs_enter_graphics();
	gs_texrender_t *canvas = gs_texrender_create(GS_RGBA, GS_ZS_NONE);
	gs_stagesurf_t *staging_surface = gs_stagesurface_create(width, height, GS_RGBA);
	gs_texrender_begin(canvas, width, height);
	gs_clear(GS_CLEAR_COLOR, &(struct vec4){}, 0, 0);
	gs_ortho(0, (float)width, 0, (float)height, -100, 100);
	obs_source_video_render(source);
	gs_texrender_end(canvas);
	gs_stage_texture(staging_surface, gs_texrender_get_texture(canvas));
	gs_stagesurface_map(staging_surface, &rows, &row_bytes);
	for (size_t y = 0; y < height; y++)
		memcpy(rgba + y * 4 * width, rows + y * row_bytes, (size_t)4 * width);
	gs_stagesurface_unmap(staging_surface);
	gs_stagesurface_destroy(staging_surface);
	gs_texrender_destroy(canvas);
	obs_leave_graphics();
	return rgba;
}

uint8_t *render_with_cli(const char *arguments, size_t pixel_count)
{
	char command[512];
	snprintf(command, sizeof(command), "../spectral-ocean render %s -o -", arguments);
	FILE *pipe = popen(command, "r");
	if (!pipe)
		abort();
	uint8_t *rgba = allocate_scratch(4 * pixel_count);
	ck_assert_uint_eq(fread(rgba, 4, pixel_count, pipe), pixel_count);
	ck_assert_int_eq(pclose(pipe), 0);
	return rgba;
}

/* Allows a difference of 1, for rounding in OBS's conversion to linear light and back. */
void wait_for_image(obs_source_t *source, const uint8_t *expected, size_t pixel_count)
{
	int max_difference = 255;
	for (int attempt = 0; max_difference > 1 && attempt < 600; attempt++) {
		os_sleep_ms(attempt ? 100 : 0);
		max_difference = compute_max_difference(take_screenshot(source), expected, 4 * pixel_count);
	}
	ck_assert_int_le(max_difference, 1);
}

void assert_status(obs_source_t *source, const char *substring)
{
	char status[1024];
	host_get_status(source, status, sizeof(status));
	assert_contains(status, substring);
}

long wait_until_idle(void)
{
	long submission_count;
	do {
		submission_count = faults.submission_count;
		os_sleep_ms(1000);
	} while (submission_count != faults.submission_count);
	return submission_count;
}

double get_time_s(void)
{
	return (double)os_gettime_ns() * 1e-9;
}

const char *get_property_label(obs_source_t *source, const char *name)
{
	static char text[2048];
	obs_properties_t *properties = obs_source_properties(source);
	obs_property_t *property = obs_properties_get(properties, name);
	snprintf(text, sizeof(text), "%s", obs_property_visible(property) ? obs_property_description(property) : "");
	obs_properties_destroy(properties);
	return text;
}

static void wait_for_status_match(obs_source_t *source, const char *substring, bool is_expected)
{
	for (double start_s = get_time_s(); get_time_s() - start_s < 60; os_sleep_ms(30))
		if ((strstr(get_property_label(source, "status"), substring) != nullptr) == is_expected)
			return;
	ck_abort_msg("timeout: expected \"%s\" to be %s the status \"%s\"", substring,
		     is_expected ? "in" : "absent from", get_property_label(source, "status"));
}

void wait_for_status(obs_source_t *source, const char *substring)
{
	wait_for_status_match(source, substring, true);
}

void wait_for_status_to_clear(obs_source_t *source, const char *substring)
{
	wait_for_status_match(source, substring, false);
}

void click_button(obs_source_t *source, const char *name)
{
	obs_properties_t *properties = obs_source_properties(source);
	ck_assert_msg(obs_property_visible(obs_properties_get(properties, name)), "button %s is not visible", name);
	obs_property_button_clicked(obs_properties_get(properties, name), source);
	obs_properties_destroy(properties);
	wait_for_frames(3);
}

void choose_path(obs_source_t *source, const char *name, const char *path)
{
	char button[32];
	snprintf(button, sizeof(button), "own.%s", name + strlen("obs_"));
	click_button(source, button);
	obs_properties_t *properties = obs_source_properties(source);
	obs_data_t *data = obs_source_get_settings(source);
	obs_data_set_string(data, name, path);
	obs_property_modified(obs_properties_get(properties, name), data);
	obs_data_release(data);
	obs_properties_destroy(properties);
	wait_for_frames(3);
}

void write_text_file(const char *path, const char *text)
{
	ck_assert(os_quick_write_utf8_file(path, text, strlen(text), false));
}

const char *get_config_path(const char *name)
{
	static char path[512];
	snprintf(path, sizeof(path), "%s/spectral-ocean/%s", config_directory, name);
	return path;
}

int count_log_matches(const char *substring)
{
	int count = 0;
	pthread_mutex_lock(&log_mutex);
	for (const char *match = log_text; (match = strstr(match, substring)); match++)
		count++;
	pthread_mutex_unlock(&log_mutex);
	return count;
}

void assert_no_rejection(obs_source_t *source)
{
	assert_contains(get_status_json(source), "\"rejectedSettings\":[]");
	ck_assert_str_eq(get_property_label(source, "rejections"), "");
}
