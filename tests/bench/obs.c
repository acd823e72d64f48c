/* Hosts the module in libobs, and times its start, its callbacks and its frames. */
#include "obs_bench.h"

#include "hooks.h"
#include "video_sources.h"

#include <dlfcn.h>
#include <ftw.h>
#include <math.h>
#include <stdatomic.h>
#include <time.h>
#include <util/platform.h>

enum {
	MAX_FRAME_COUNT = 1 << 14,
	/* Scales both OBS's frame rate and time_scale, so scenes finish sooner with the same work per frame. */
	SPEEDUP_FACTOR = 4
};

static struct host_desc canvas = {.fps = FPS, .format = VIDEO_FORMAT_BGRA};
static obs_source_t *source;
static int billboard_count;

static struct obs_source_info plugin_info;
static double callback_times_ms[MAX_FRAME_COUNT];
static atomic_size_t frame_index;

static struct frame_profiler profiler;
static atomic_bool is_profiling, is_building, is_in_transition;
static atomic_long rendered_frame_count;
_Atomic bool hooks_should_fail_export;

void hooks_record_frame(const struct ocean_stats *stats, size_t target_bytes)
{
	is_building = stats->is_building;
	is_in_transition = stats->is_gliding;
	rendered_frame_count++;
	if (is_profiling)
		is_profiling = frame_profiler_add_frame(&profiler, stats, target_bytes);
}

static void begin_frame_timing(void *unused, float interval_s)
{
	callback_times_ms[++frame_index % MAX_FRAME_COUNT] = 0;
}

static void add_callback_time(uint64_t start_ns)
{
	callback_times_ms[frame_index % MAX_FRAME_COUNT] += (double)(os_gettime_ns() - start_ns) * 1e-6;
}

static void time_tick_callback(void *context, float interval_s)
{
	uint64_t start_ns = os_gettime_ns();
	plugin_info.video_tick(context, interval_s);
	add_callback_time(start_ns);
}

static void time_update_callback(void *context, obs_data_t *data)
{
	uint64_t start_ns = os_gettime_ns();
	plugin_info.update(context, data);
	add_callback_time(start_ns);
}

static void time_render_callback(void *context, gs_effect_t *effect)
{
	uint64_t start_ns = os_gettime_ns();
	plugin_info.video_render(context, effect);
	add_callback_time(start_ns);
}

typedef void render_callback(void *context, uint32_t width, uint32_t height);
static render_callback *draw_billboard_sources;

/* Without the sources' own drawing. */
static void time_main_render_callback(void *context, uint32_t width, uint32_t height)
{
	uint64_t start_ns = os_gettime_ns();
	video_sources_draw_ms = 0;
	draw_billboard_sources(context, width, height);
	add_callback_time(start_ns + (uint64_t)(1e6 * video_sources_draw_ms));
}

/* These three interpose libobs's functions, to time the module's callbacks on the graphics thread. */
__attribute__((visibility("default"))) void obs_add_main_render_callback(render_callback *draw, void *param)
{
	draw_billboard_sources = draw;
	((typeof(&obs_add_main_render_callback))dlsym(RTLD_NEXT, __func__))(time_main_render_callback, param);
}

__attribute__((visibility("default"))) void obs_remove_main_render_callback(render_callback *draw, void *param)
{
	((typeof(&obs_remove_main_render_callback))dlsym(RTLD_NEXT, __func__))(time_main_render_callback, param);
}

__attribute__((visibility("default"))) void obs_register_source_s(const struct obs_source_info *info, size_t size)
{
	struct obs_source_info wrapped = *info;
	if (strcmp(info->id, "spectral_ocean") == 0) {
		plugin_info = *info;
		wrapped.video_tick = time_tick_callback;
		wrapped.update = time_update_callback;
		wrapped.video_render = time_render_callback;
	}
	((typeof(&obs_register_source_s))dlsym(RTLD_NEXT, "obs_register_source_s"))(&wrapped, size);
}

obs_source_t *create_source(const char *name, const char *preset)
{
	obs_data_t *data = obs_data_create();
	obs_data_set_string(data, "preset", preset);
	obs_data_set_string(data, "quality", workload.source_tier);
	obs_source_t *new_source = obs_source_create("spectral_ocean", name, data, nullptr);
	obs_data_release(data);
	bool has_started = host_wait_for_first_frame(new_source);
	char status[1024] = "";
	if (!has_started)
		host_get_status(new_source, status, sizeof(status));
	exit_unless(has_started, status);
	return new_source;
}

void set_program_source(obs_source_t *new_source)
{
	obs_set_output_source(0, new_source);
	obs_source_release(source);
	obs_wait_for_destroy_queue();
	source = new_source;
	os_sleep_ms(500);
}

obs_source_t *get_program_source(void)
{
	return source;
}

const char *get_config_directory(void)
{
	return canvas.config_path;
}

struct frame_counters begin_interval(void)
{
	frame_index = 0;
	return (struct frame_counters){rendered_frame_count, obs_get_lagged_frames()};
}

void print_interval_header(void)
{
	print_table_header(
		"In libobs at 1080p60 | Frames | Not drawn in time | Lagged by OBS | Graphics thread: median, ms | 99th percentile | Slowest");
}

void report_interval(const char *name, struct frame_counters start, long source_count)
{
	double billboard_ms = billboard_count * max_billboard_ms;
	size_t frame_count = frame_index;
	exit_unless(frame_count > 1 && frame_count < MAX_FRAME_COUNT, "an interval has too few or too many frames");
	long missed_count = source_count * (long)frame_count - (rendered_frame_count - start.rendered_count);
	printf("| %s | %zu |", name, frame_count);
	/* Each source may have one frame in flight. */
	print_cell(missed_count > source_count ? (double)missed_count : 0, 0, 0);
	print_cell(obs_get_lagged_frames() - start.lagged_count, 0, 0);
	/* The first and last frames are partly outside the interval. */
	double *times_ms = callback_times_ms + 1;
	print_cell(compute_percentile(times_ms, frame_count - 1, 50), 3,
		   (double)source_count * max_graphics_thread_median_ms + billboard_ms);
	print_cell(compute_percentile(times_ms, frame_count - 1, 99), 3,
		   (double)source_count * max_graphics_thread_p99_ms + billboard_ms);
	print_cell(compute_percentile(times_ms, frame_count - 1, 100), 3, INFINITY);
	putchar('\n');
}

void report_steady_state(const char *name, long source_count)
{
	const struct frame_counters start = begin_interval();
	os_sleep_ms(2000);
	report_interval(name, start, source_count);
}

bool call_procedure(const char *name, const char *request)
{
	calldata_t arguments = {};
	calldata_set_string(&arguments, "request", request);
	proc_handler_call(obs_source_get_proc_handler(source), name, &arguments);
	bool is_accepted = !*calldata_string(&arguments, "error");
	calldata_free(&arguments);
	return is_accepted;
}

void send_request(const char *name, const char *request)
{
	exit_unless(call_procedure(name, request), request);
}

static void report_start(const char *name, double budget_ms)
{
	double start_ms = get_time_ms();
	obs_source_t *first_source = create_source("first", "open-ocean");
	double duration_ms = get_time_ms() - start_ms;
	print_table_header(budget_columns);
	print_budget_row(name, duration_ms, 0, budget_ms);
	obs_source_release(first_source);
	obs_wait_for_destroy_queue();
}

/* tests/bench/run empties the cache, and gives each of these a process of its own. */
void libobs_report_cold_start(void)
{
	report_start("First frame after adding the source, with an empty driver cache, ms", max_cold_start_ms);
}

void libobs_report_warm_start(void)
{
	report_start("First frame after adding the source, with a warm driver cache, ms", max_warm_start_ms);
}

/* Of one core, for the whole process. */
static double measure_cpu_percent(void)
{
	double start_ms = get_time_ms();
	clock_t start_ticks = clock();
	os_sleep_ms(3000);
	return 100 * (double)(clock() - start_ticks) / CLOCKS_PER_SEC / ((get_time_ms() - start_ms) / 1000);
}

void libobs_report_cpu_usage(void)
{
	set_program_source(nullptr);
	double empty_percent = measure_cpu_percent();
	set_program_source(create_source("measured", "open-ocean"));
	double silent_percent = measure_cpu_percent();
	print_table_header(budget_columns);
	print_budget_row("Process CPU above an empty canvas, % of a core", silent_percent - empty_percent, 1,
			 max_cpu_percent);
	send_request("set_settings", "{\"settings\": {\"audio\": true}}");
	os_sleep_ms(300);
	print_budget_row("More with sound, % of a core", measure_cpu_percent() - silent_percent, 1,
			 max_sound_cpu_percent);

	obs_set_output_source(0, nullptr);
	os_sleep_ms(200);
	long initial_count = rendered_frame_count;
	os_sleep_ms(2000);
	print_budget_row("Frames rendered in 2 s while hidden", (double)(rendered_frame_count - initial_count), 0, 1);
	set_program_source(nullptr);
}

void libobs_report_billboards(void)
{
	obs_source_t *sources[VIDEO_SOURCE_COUNT];
	video_sources_create(sources);
	set_program_source(create_source("signs", "open-ocean"));
	print_interval_header();
	report_steady_state("No billboards", 1);
	char *json = format_billboard_scene("open-ocean", workload.source_tier);
	obs_data_t *data = obs_data_create_from_json(json);
	obs_source_update(source, data);
	obs_data_release(data);
	free(json);
	billboard_count = VIDEO_SOURCE_COUNT;
	report_steady_state("Four 1080p sources arriving", 1);
	while (is_building || is_in_transition)
		os_sleep_ms(1);
	report_steady_state("Four 1080p sources", 1);
	billboard_count = 0;
	set_program_source(nullptr);
	report_billboard_scenes();
	set_program_source(nullptr);
	for (int i = 0; i < VIDEO_SOURCE_COUNT; i++)
		obs_source_release(sources[i]);
}

struct frame_profile libobs_time_scene(const char *json)
{
	if (!source) {
		canvas.fps = SPEEDUP_FACTOR * FPS;
		exit_unless(host_reset_video(&canvas), "obs_reset_video rejected the frame rate");
		set_program_source(create_source("scene", "open-ocean"));
	}
	obs_data_t *data = obs_data_create_from_json(json);
	obs_data_set_double(data, "time_scale", SPEEDUP_FACTOR);
	obs_data_set_double(data, "transition_s", 0);
	obs_source_reset_settings(source, data);
	obs_data_release(data);
	/* Well over the time for which an immediate update is debounced. */
	api_raise_clocks(500);
	/* After a change of tier the clouds catch up for over a second, with the sky's light updated in every frame. */
	for (long initial_count = rendered_frame_count;
	     is_building ||
	     rendered_frame_count < initial_count + (is_in_transition ? 8 * (long)workload.frame_count : 2);)
		os_sleep_ms(1);
	exit_unless(frame_profiler_init(&profiler, workload.frame_count / 2), "out of memory");
	for (is_profiling = true; is_profiling;)
		os_sleep_ms(1);
	return frame_profiler_finish(&profiler);
}

static void ignore_log(int level, const char *format, va_list arguments, void *unused)
{
}

void libobs_start(const char *module_path, const char *data_path)
{
	base_set_log_handler(ignore_log, nullptr);
	static char config_path[] = "/tmp/ocean-bench-XXXXXX";
	canvas.config_path = mkdtemp(config_path);
	/* A file in place of the directory, so that every source starts without a cached frame. */
	char path[256];
	snprintf(path, sizeof(path), "%s/spectral-ocean", config_path);
	os_mkdirs(path);
	os_quick_write_utf8_file(strncat(path, "/stills", sizeof(path) - strlen(path) - 1), "", 0, false);
	canvas.width = 1920 / workload.size_divisor;
	canvas.height = 1080 / workload.size_divisor;
	canvas.module_path = module_path;
	canvas.data_path = data_path;
	exit_unless(host_start(&canvas), "libobs did not start; it needs an X display");
	obs_add_tick_callback(begin_frame_timing, nullptr);
}

static int remove_entry(const char *path, const struct stat *attributes, int type, struct FTW *position)
{
	return remove(path);
}

void libobs_stop(void)
{
	obs_source_release(source);
	host_stop();
	nftw(canvas.config_path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}
