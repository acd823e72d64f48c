/* Benchmarks the C API: frames are rendered back to back, 1/60 s apart in simulation time. */
#include "bench.h"
#include "render/ocean_internal.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

constexpr size_t max_transition_frame_count = 4096;

static struct ocean_device *device;
static struct ocean *ocean, *load_ocean;
static struct ocean_target *target, *load_target;
static struct ocean_settings *settings;
static struct ocean_error error;
static long frame_index;
static double max_call_ms; /* wall-clock time */
static thread_local struct ocean_pass_time max_background;

/* NOLINTNEXTLINE(readability-redundant-parentheses): typeof requires them */
typeof(gpu_timers_collect) __real_gpu_timers_collect, __wrap_gpu_timers_collect;

/* The core calls it after each submission. */
void __wrap_gpu_timers_collect(struct gpu_timers *timers, const struct ocean_device *timed_device)
{
	const struct gpu_timers before = *timers;
	__real_gpu_timers_collect(timers, timed_device);
	struct ocean_pass_time submission = {};
	double max_pass_ms = 0;
	for (size_t i = 0; i < timers->count; i++) {
		const struct ocean_pass_time *pass = &timers->totals[i];
		double estimate_ms =
			(pass->ms - before.totals[i].ms) * (pass->is_graphics ? 1 : entry_gpu_compute_factor);
		if (estimate_ms > 0 && strcmp(pass->name, "shade") == 0)
			return;
		submission.ms += estimate_ms;
		submission.name = estimate_ms > max_pass_ms ? pass->name : submission.name;
		max_pass_ms = fmax(max_pass_ms, estimate_ms);
	}
	if (submission.ms > max_background.ms)
		max_background = submission;
}

static void reset_maxima(void)
{
	max_call_ms = 0;
	max_background = (struct ocean_pass_time){.name = "none"};
}

static struct ocean_stats render_next_frame(void)
{
	double start_ms = get_time_ms();
	exit_unless(ocean_render(ocean, target, (double)frame_index++ / workload.api_fps, &error), error.message);
	max_call_ms = fmax(max_call_ms, get_time_ms() - start_ms);
	return ocean_stats(ocean);
}

static uint32_t get_integer_setting(const char *key)
{
	return (uint32_t)ocean_settings_get(settings, ocean_param_find(key));
}

static void open_device(void)
{
	if (device)
		return;
	device = ocean_device_create(&(struct ocean_device_desc){}, &error);
	exit_unless(device, error.message);
}

static void load_scene(const char *json)
{
	open_device();
	ocean_settings_destroy(settings);
	settings = ocean_settings_create();
	ocean_destroy(ocean);
	ocean_target_destroy(target);
	exit_unless(ocean_settings_read_json(settings, json, &error), error.message);
	ocean = ocean_create(device, settings, &error);
	target = ocean_target_create(
		device, &(struct ocean_target_desc){get_integer_setting("width"), get_integer_setting("height"), true},
		&error);
	exit_unless(ocean && target, error.message);
	frame_index = 0;
	render_next_frame();
}

static bool is_in_transition(const struct ocean_stats *stats)
{
	return stats->is_gliding;
}

/* Paces frames in real time, since pipelines compile in the background. */
static bool wait_if_building(const struct ocean_stats *stats)
{
	if (stats->is_building)
		api_raise_clocks(1000.0 / FPS);
	return stats->is_building;
}

/* `should_continue` may be nullptr. */
static struct frame_profile time_frames(size_t max_frame_count, bool (*should_continue)(const struct ocean_stats *))
{
	struct frame_profiler profiler;
	exit_unless(frame_profiler_init(&profiler, max_frame_count), "out of memory");
	struct ocean_stats stats;
	do
		stats = render_next_frame();
	while (frame_profiler_add_frame(&profiler, &stats, ocean_target_memory_bytes(target)) &&
	       (!should_continue || should_continue(&stats)));
	return frame_profiler_finish(&profiler);
}

static void *compile_scenes(void *unused)
{
	static atomic_size_t next_scene_index;
	struct ocean_error thread_error;
	struct ocean_target *small_target =
		ocean_target_create(device, &(struct ocean_target_desc){64, 36}, &thread_error);
	for (size_t index; (index = atomic_fetch_add(&next_scene_index, workload.scene_stride)) < count_scenes();) {
		/* Neighbouring scenes need the same pipelines, so threads would compile each one several times. */
		const char *json = get_scene_json(index * 37 % count_scenes());
		struct ocean_settings *scene_settings = ocean_settings_create();
		struct ocean *scene_ocean = ocean_settings_read_json(scene_settings, json, &thread_error)
						    ? ocean_create(device, scene_settings, &thread_error)
						    : nullptr;
		exit_unless(small_target && scene_ocean && ocean_render(scene_ocean, small_target, 0, &thread_error),
			    thread_error.message);
		ocean_destroy(scene_ocean);
		ocean_settings_destroy(scene_settings);
	}
	ocean_target_destroy(small_target);
	return nullptr;
}

/* In parallel: serial compilation would take longer than all the measurements. */
void api_compile_pipelines(void)
{
	constexpr size_t thread_count = 12;
	open_device();
	printf("\n%s, %s\n", ocean_device_info(device)->name, ocean_device_info(device)->driver);
	pthread_t threads[thread_count];
	for (size_t i = 0; i < thread_count; i++)
		exit_unless(pthread_create(&threads[i], nullptr, compile_scenes, nullptr) == 0,
			    "cannot start a thread");
	for (size_t i = 0; i < thread_count; i++)
		pthread_join(threads[i], nullptr);
}

/* It renders an ocean of its own at a constant time, so the measured one does not advance. */
void api_raise_clocks(double duration_ms)
{
	open_device();
	const struct ocean_pass_time measured_background = max_background;
	if (!load_ocean) {
		struct ocean_settings *defaults = ocean_settings_create();
		const struct ocean_target_desc desc = {1920 / workload.size_divisor, 1080 / workload.size_divisor,
						       true};
		load_ocean = ocean_create(device, defaults, &error);
		load_target = ocean_target_create(device, &desc, &error);
		exit_unless(load_ocean && load_target, error.message);
		ocean_settings_destroy(defaults);
	}
	for (double start_ms = get_time_ms(); get_time_ms() - start_ms < duration_ms;)
		exit_unless(ocean_render(load_ocean, load_target, 0, &error), error.message);
	max_background = measured_background;
}

struct scene_result api_time_scene(const char *json, size_t frame_count)
{
	reset_maxima();
	load_scene(json);
	const struct frame_profile profile = time_frames(frame_count, nullptr);
	const struct frame_params *params = &ocean->context.params;
	const struct static_geometry geometry = get_static_geometry(params);
	bool is_open_sea =
		!compose_scene(params, &geometry, true).needs_full_shading && params->settings.rain_mm_per_h == 0;
	return (struct scene_result){profile, is_open_sea, max_background};
}

/* Times the frames until a transition or an event starts, and then its own. `event_type` is none for a transition.
 * `median_ms` is the scene's before the change, and is set to the one after it. */
static void report_change(const char *name, double max_delay_ms, enum ocean_event_type event_type, double *median_ms)
{
	reset_maxima();
	long first_frame_index = frame_index;
	const struct frame_profile pending = time_frames(max_transition_frame_count, wait_if_building);
	double delay_ms = (double)(frame_index - first_frame_index - 1) * 1000 / FPS;
	const struct frame_profile change =
		event_type ? time_frames((size_t)(ocean_event_get_duration_s(event_type) * workload.api_fps), nullptr)
			   : time_frames(max_transition_frame_count, is_in_transition);
	printf("| `%s` |", name);
	print_cell(delay_ms, 0, max_delay_ms);
	print_cell(max_call_ms, 1, 1000.0 / FPS);
	print_cell(max_background.ms, 1, max_background_submission_ms);
	printf(" %s |", max_background.name);

	double previous_median_ms = *median_ms;
	*median_ms = time_frames(workload.frame_count / 2, nullptr).median_ms;
	double baseline_ms = fmax(previous_median_ms, *median_ms);
	print_cell(pending.max_ms / baseline_ms, 2, max_slowest_frame_ratio);
	print_cell(change.median_ms / baseline_ms, 2, INFINITY);
	print_cell(change.p99_ms / baseline_ms, 2, INFINITY);
	print_cell(change.max_ms / baseline_ms, 2, max_slowest_frame_ratio);
	putchar('\n');
}

static void report_changes(const char *heading)
{
	static const struct {
		const char *assignment;
		bool is_build; /* of a seafloor or a shore, and nothing else */
	} changes[] = {
		{"wind_speed_mps=14"},
		{"preset=thunderstorm"},
		{"quality=low"},
		{"preset=trade-winds"},
		{"quality=high"},
		{"preset=deep-blue"},
		{"preset=under-the-pier"},
		{"preset=tropical-beach"},
		{"shore=rocky", true},
		{"preset=coral-reef"},
		{"preset=wreck"},
		{"floor=patchwork", true},
		{"floor_features=[{\"type\":\"rock\",\"count\":10000}]", true},
		{"preset=open-ocean"},
	};
	load_scene(get_scene_json(0));
	api_raise_clocks(300);
	double median_ms = time_frames(workload.frame_count / 2, nullptr).median_ms;
	printf("\n%s\n", heading);
	print_table_header(
		"Change or event | Until it starts at 60 fps, ms | Longest call, ms | Background submission, ms | Its pass | Slowest frame until then | During it: median | 99th percentile | Slowest frame");
	for (size_t i = 0; i < COUNT_OF(changes); i += workload.scene_stride) {
		exit_unless(ocean_settings_assign(settings, &changes[i].assignment, 1, &error), error.message);
		ocean_glide(ocean, settings);
		report_change(changes[i].assignment, changes[i].is_build ? max_build_ms : INFINITY, OCEAN_EVENT_NONE,
			      &median_ms);
	}
	const struct ocean_param *event_field = ocean_cue_get_field(ocean_param_find("triggers"), OCEAN_CUE_EVENT);
	for (size_t type = OCEAN_EVENT_NONE + 1; type < OCEAN_EVENT_COUNT; type += workload.scene_stride) {
		ocean_start_event(ocean, (enum ocean_event_type)type, 1);
		report_change(event_field->names[type], INFINITY, (enum ocean_event_type)type, &median_ms);
	}
}

void api_report_changes(void)
{
	puts("\nOne after another, from open-ocean. The last four columns are GPU time over the slower scene's median.");
	report_changes("First use, which includes compilation:");
	if (workload.scene_stride == 1)
		report_changes("Second use:");
}

void api_stop(void)
{
	ocean_target_destroy(target);
	ocean_target_destroy(load_target);
	ocean_destroy(ocean);
	ocean_destroy(load_ocean);
	ocean_device_destroy(device);
	ocean_settings_destroy(settings);
	target = load_target = nullptr;
	ocean = load_ocean = nullptr;
	device = nullptr;
	settings = nullptr;
}
