/* Benchmarks what a streamer does to a live source: sliders, tiers, presets, large recipes and many sources. */
#include "hooks.h"
#include "obs_bench.h"
#include "output_capture.h"

#include <util/platform.h>

static void report_slider_drag(const char *name)
{
	const struct frame_counters start = begin_interval();
	obs_data_t *data = obs_data_create();
	for (int step = 0; step < 2 * FPS; step++) {
		obs_data_set_double(data, "wind_speed_mps", 5 + 0.05 * step);
		obs_source_update(get_program_source(), data);
		os_sleep_ms(1000 / FPS);
	}
	obs_data_release(data);
	report_interval(name, start, 1);
}

static void update_setting(const char *key, const char *value)
{
	obs_data_t *data = obs_data_create();
	obs_data_set_string(data, key, value);
	obs_source_update(get_program_source(), data);
	obs_data_release(data);
}

/* `values` is null-terminated. */
static void report_changes(const char *name, const char *key, const char *const *values, uint32_t interval_ms)
{
	const struct frame_counters start = begin_interval();
	for (; *values; values++) {
		update_setting(key, *values);
		os_sleep_ms(interval_ms);
	}
	report_interval(name, start, 1);
}

/* The largest recipe, with every feature listed individually. */
static obs_data_t *create_large_recipe(int seed)
{
	obs_data_t *recipe = obs_data_create();
	obs_data_array_t *features = obs_data_array_create();
	for (int i = 0; i < 20000; i++) {
		obs_data_t *feature = obs_data_create();
		obs_data_set_string(feature, "type", i % 2 ? "rock" : "box");
		obs_data_set_double(feature, "x_m", (i * 7919 + seed) % 2000 * 0.1 - 100);
		obs_data_set_double(feature, "z_m", i * 0.01 - 100);
		obs_data_array_push_back(features, feature);
		obs_data_release(feature);
	}
	obs_data_set_array(recipe, "floor_features", features);
	obs_data_array_release(features);
	return recipe;
}

static void report_large_recipe(void)
{
	char path[256];
	snprintf(path, sizeof(path), "%s/spectral-ocean/presets", get_config_directory());
	os_mkdirs(path);
	strncat(path, "/large.json", sizeof(path) - strlen(path) - 1);
	obs_data_t *preset = create_large_recipe(0), *update = create_large_recipe(1);
	obs_data_set_double(preset, "depth_m", 8);
	exit_unless(obs_data_save_json(preset, path), "the large preset could not be saved");
	report_changes("Choosing a preset with 20,000 features", "preset", (const char *[]){"large", nullptr}, 2500);
	const struct frame_counters start = begin_interval();
	obs_source_update(get_program_source(), update);
	os_sleep_ms(2500);
	report_interval("An update with 20,000 features", start, 1);
	report_slider_drag("A slider moving, with 20,000 features");
	obs_data_release(preset);
	obs_data_release(update);
}

static void report_eight_sources(void)
{
	obs_scene_t *scene = obs_scene_create("eight");
	long source_count = 0;
	for (size_t i = 0; i < 8; i += workload.scene_stride, source_count++) {
		const char *preset = ocean_param_find("preset")->names[2 * i];
		obs_source_t *item_source = create_source(preset, preset);
		obs_sceneitem_t *item = obs_scene_add(scene, item_source);
		obs_sceneitem_set_scale(item, &(struct vec2){.x = 0.25f, .y = 0.25f});
		obs_sceneitem_set_pos(item, &(struct vec2){.x = 480.0f * (float)(i % 4), .y = i < 4 ? 0 : 270.0f});
		obs_source_release(item_source);
	}
	set_program_source(obs_scene_get_source(scene));
	report_steady_state("8 sources, each a different preset at 1080p", source_count);
}

/* Compares `capture` with reference frames. */
static void report_frame_accuracy(const struct output_capture *capture, size_t max_interval_count)
{
	struct ocean_error error;
	struct capture_report report = {};
	struct ocean_settings *settings = ocean_settings_create();
	struct ocean_device *device = ocean_device_create(&(struct ocean_device_desc){}, &error);
	exit_unless(
		device &&
			ocean_settings_set_text(settings, ocean_param_find("quality"), workload.source_tier, &error) &&
			capture_analyze(capture, device, settings, max_interval_count, &report, &error),
		error.message);
	printf("\nOf %zu steady frames of output, %zu were on time, %zu repeated, %zu skipped and %zu torn.\n",
	       (size_t)capture->frame_count, report.on_time_count, report.repeated_count, report.skipped_count,
	       report.unmatched_count);
	ocean_device_destroy(device);
	ocean_settings_destroy(settings);
}

static void ignore_frame(void *unused, struct video_data *frame)
{
}

void libobs_report_live_scenarios(void)
{
	/* Starts OBS's own output, so that its first frames do not count. */
	obs_add_raw_video_callback(nullptr, ignore_frame, nullptr);
	obs_source_t *first_source = create_source("ocean", "open-ocean");
	print_interval_header();

	uint32_t first_program_frame = obs_get_total_frames();
	set_program_source(first_source);
	struct output_capture capture;
	const struct frame_counters start = begin_interval();
	capture_record_frames(&capture, workload.frame_count);
	size_t max_interval_count = obs_get_total_frames() - first_program_frame + 2;
	report_interval("Steady", start, 1);
	report_slider_drag("A slider moving on every frame");
	report_changes("Switching tiers", "quality", (const char *[]){"medium", "low", "high", nullptr}, 700);
	report_changes("Transitions between presets", "preset",
		       (const char *[]){"storm", "tropical-beach", "sand-ripples", nullptr}, 2500);
	report_changes("Building seafloors", "floor", (const char *[]){"wreck", "patchwork", nullptr}, 1700);
	report_large_recipe();

	report_eight_sources();
	hooks_should_fail_export = true;
	set_program_source(create_source("copied", "open-ocean"));
	report_steady_state("CPU copy", 1);
	hooks_should_fail_export = false;
	set_program_source(nullptr);
	obs_remove_raw_video_callback(ignore_frame, nullptr);
	report_frame_accuracy(&capture, max_interval_count);
	free(capture.frames);
}
