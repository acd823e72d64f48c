/* What viewers see in real libobs: through restarts, Studio Mode, other views, and floods of updates. */
#include "obs_fixture.h"

#include <glob.h>
#include <math.h>

#define SMALL "\"quality\": \"low\", \"width\": 32, \"height\": 18"
static constexpr size_t small_pixel_count = (size_t)32 * 18;

static double get_hour(obs_source_t *source)
{
	return get_status_number(source, "hour");
}

/* A 30 s day gains 0.8 h each second, so this allows a second or two of a busy machine. */
static void assert_day_continues(obs_source_t *source, double earlier_h)
{
	double hour = get_hour(source);
	ck_assert_msg(hour >= earlier_h && hour < earlier_h + 2, "%g h after %g h", hour, earlier_h);
}

START_TEST(test_day_continues_through_restart_duplicate_and_restore)
{
	obs_source_t *source =
		start_source_without_gpu("{\"day_mode\": \"cycle\", \"time_of_day_h\": 2, \"day_length_s\": 30}");
	const char *first_snapshot = get_settings_json(source);
	ck_assert(get_hour(source) == 2);
	obs_set_output_source(0, source);
	while (get_hour(source) < 5)
		wait_for_frames(10);

	double hour = get_hour(source);
	obs_source_t *copy = obs_source_duplicate(source, "copy", false);
	assert_day_continues(copy, hour);
	obs_source_release(copy);

	update_source(source, "{\"preset\": \"storm\"}");
	ck_assert(isnan(get_hour(source)));
	restore_settings(source, first_snapshot);
	assert_day_continues(source, hour);

	obs_set_output_source(0, nullptr);
	wait_for_frames(3);
	hour = get_hour(source);
	source = save_and_reload(source);
	ck_assert_double_eq_tol(get_hour(source), hour, 1e-6);

	/* Without a save, a copy of the settings is at most about a second behind. */
	obs_set_output_source(0, source);
	while (get_hour(source) < hour + 2.5)
		wait_for_frames(10);
	const char *snapshot = get_settings_json(source);
	obs_set_output_source(0, nullptr);
	obs_source_release(source);
	source = create_source(snapshot);
	assert_day_continues(source, hour + 1);

	update_source(source, "{\"time_of_day_h\": 3}");
	ck_assert(get_hour(source) == 3);
	stop_obs(source);
}
END_TEST

START_TEST(test_restart_renders_same_image)
{
	start_obs(10);
	obs_source_t *source =
		create_source("{" SMALL ", \"time_scale\": 4, \"transition_s\": 0, \"camera_motion\": \"drift\"}");
	ck_assert(host_wait_for_first_frame(source));
	const uint8_t *first = take_screenshot(source);
	obs_set_output_source(0, source);
	wait_for_frames(15);
	update_source(source, "{\"wind_direction_deg\": 90}");
	wait_for_frames(15);
	obs_set_output_source(0, nullptr);
	wait_for_frames(3);
	update_source(source, "{\"haze\": 0.3}");
	wait_until_idle();
	const uint8_t *last = take_screenshot(source);
	ck_assert_int_gt(compute_max_difference(first, last, 4 * small_pixel_count), 30);
	source = save_and_reload(source);
	wait_for_image(source, last, small_pixel_count);
	stop_obs(source);
}
END_TEST

struct frame_counts {
	atomic_int total, blank;
};

static void count_blank_frame(void *context, struct video_data *frame)
{
	struct frame_counts *counts = context;
	counts->total++;
	counts->blank += frame->data[0][0] + frame->data[0][1] + frame->data[0][2] == 0;
}

START_TEST(test_studio_mode_copy_has_no_blank_frame_and_shares_clock)
{
	start_obs(20);
	obs_source_t *source =
		create_source("{" SMALL ", \"day_mode\": \"cycle\", \"time_of_day_h\": 9, \"day_length_s\": 600}");
	obs_scene_t *scene = obs_scene_create("scene");
	obs_scene_add(scene, source);
	ck_assert(host_wait_for_first_frame(source));
	obs_set_output_source(0, obs_scene_get_source(scene));
	wait_for_frames(10);

	struct frame_counts counts = {};
	obs_add_raw_video_callback(nullptr, count_blank_frame, &counts);
	/* The first frames of a new output are empty. */
	wait_for_frames(10);
	counts.blank = 0;
	for (int round = 0; round < 2; round++) {
		update_source(source, round ? "{\"wind_speed_mps\": 4}" : "{\"wind_speed_mps\": 12}");
		obs_scene_t *program = obs_scene_duplicate(scene, "program", OBS_SCENE_DUP_PRIVATE_COPY);
		obs_source_t *copy = obs_sceneitem_get_source(obs_scene_find_sceneitem_by_id(program, 1));
		ck_assert(copy && copy != source);
		obs_set_output_source(0, obs_scene_get_source(program));
		wait_for_status(copy, "ms of GPU time");
		/* The original is hidden meanwhile, and it is the one that OBS saves. */
		ck_assert_double_gt(get_hour(copy), 9.04);
		ck_assert_double_eq_tol(get_hour(source), get_hour(copy), 0.02);
		obs_scene_release(program);
	}
	obs_remove_raw_video_callback(count_blank_frame, &counts);
	ck_assert_msg(counts.total > 40 && counts.blank == 0, "%d of %d frames were blank", counts.blank, counts.total);
	obs_source_remove(obs_scene_get_source(scene));
	obs_scene_release(scene);
	stop_obs(source);
}
END_TEST

static double get_mean_level(obs_source_t *source)
{
	const uint8_t *rgba = take_screenshot(source);
	double sum = 0;
	for (size_t i = 0; i < small_pixel_count; i++)
		sum += rgba[4 * i + 1];
	return sum / (double)small_pixel_count;
}

START_TEST(test_continuous_updates_do_not_delay_other_changes)
{
	start_obs(30);
	obs_source_t *source = create_source("{" SMALL "}");
	ck_assert(host_wait_for_first_frame(source));
	obs_set_output_source(0, source);
	double level = get_mean_level(source);
	bool has_dimmed = false;
	for (int step = 0; !has_dimmed && step < 1500; step++) {
		char json[128];
		snprintf(json, sizeof(json), "{%s: %d}",
			 _i ? "\"floor\": \"sand\", \"transition_s\": 0.1, \"floor_seed\""
			    : "\"transition_s\": 0, \"camera_yaw_deg\"",
			 step % 10);
		update_source(source, json);
		if (step == 3)
			update_source(source, "{\"dimming\": 0.9}");
		has_dimmed = get_mean_level(source) < 0.3 * level;
	}
	ck_assert(has_dimmed);
	stop_obs(source);
}
END_TEST

static const char *get_output_name(void *unused)
{
	return "camera";
}

static void *create_output(obs_data_t *settings, obs_output_t *output)
{
	return output;
}

static void destroy_output(void *output)
{
}

static bool start_output(void *output)
{
	return obs_output_begin_data_capture(output, 0);
}

static void stop_output(void *output, uint64_t time_ns)
{
	obs_output_end_data_capture(output);
}

static void discard_frame(void *output, struct video_data *frame)
{
}

static long count_submissions(uint32_t frame_count)
{
	wait_for_frames(8);
	long before = faults.submission_count;
	wait_for_frames(frame_count);
	return faults.submission_count - before;
}

/* The virtual camera on a scene or a source is an output with a view of its own. */
START_TEST(test_auxiliary_output_gets_every_frame)
{
	start_obs(6);
	ck_assert(ocean_param_find("preview_fps")->initial == 0);
	struct obs_output_info info = {.id = "camera",
				       .flags = OBS_OUTPUT_VIDEO,
				       .get_name = get_output_name,
				       .create = create_output,
				       .destroy = destroy_output,
				       .start = start_output,
				       .stop = stop_output,
				       .raw_video = discard_frame};
	obs_register_output(&info);
	obs_source_t *source = create_source("{" SMALL ", \"preview_fps\": 1, \"paused\": true}");
	ck_assert(host_wait_for_first_frame(source));
	obs_view_t *view = obs_view_create();
	obs_view_set_source(view, 0, source);
	obs_output_t *output = obs_output_create("camera", "camera", nullptr, nullptr);
	obs_output_set_media(output, obs_view_add(view), nullptr);
	long limited_count = count_submissions(12);
	ck_assert(obs_output_start(output) && !obs_source_active(source));
	ck_assert_int_ge(count_submissions(12), 3 * limited_count);
	ck_assert_int_gt(limited_count, 0);
	obs_output_stop(output);
	obs_output_release(output);
	obs_view_remove(view);
	obs_view_set_source(view, 0, nullptr);
	wait_for_frames(2);
	obs_view_destroy(view);
	stop_obs(source);
}
END_TEST

static void block_destroy_queue(void *is_blocked)
{
	while (*(atomic_bool *)is_blocked)
		os_sleep_ms(10);
}

START_TEST(test_released_sources_stop_before_destruction)
{
	start_obs_with_config();
	atomic_bool is_blocked = true;
	obs_queue_task(OBS_TASK_DESTROY, block_destroy_queue, &is_blocked, false);
	long before = faults.submission_count;
	for (int i = 0; i < 24; i++)
		obs_source_release(create_source("{" SMALL "}"));
	wait_for_frames(30);
	long released_count = faults.submission_count - before;
	obs_source_t *source = create_source("{" SMALL "}");
	bool has_started = host_wait_for_first_frame(source);
	is_blocked = false;
	ck_assert(has_started);
	ck_assert_int_eq(released_count, 0);

	/* Nor does keeping a still cost the GPU anything. */
	before = wait_until_idle();
	stop_obs(source);
	ck_assert_int_eq(faults.submission_count, before);
}
END_TEST

START_TEST(test_unreadable_cached_frame_is_replaced)
{
	glob_t stills = {};
	for (int round = 0; round < 3; round++) {
		start_obs_with_config();
		obs_source_t *source = create_source("{\"quality\": \"low\", \"width\": 40, \"height\": 20}");
		ck_assert(host_wait_for_first_frame(source));
		stop_obs(source);
		ck_assert_int_eq(glob(get_config_path("stills/*-40x20.png"), 0, nullptr, &stills), 0);
		ck_assert_int_gt(os_get_file_size(stills.gl_pathv[0]), 500);
		write_text_file(stills.gl_pathv[0], round ? "\x89PNG" : "");
		globfree(&stills);
	}
}
END_TEST

START_TEST(test_new_source_is_automatic_and_starts_on_low)
{
	start_obs(4);
	/* A frame has four marks, so this is 40 % of the GPU's time. */
	faults.timestamp_step_us = 25000;
	obs_source_t *source = create_source("{\"width\": 32, \"height\": 18, \"paused\": true}");
	ck_assert_str_eq(get_saved_text(source, "quality"), "auto");
	obs_set_output_source(0, source);
	wait_for_status(source, "% of the size");
	update_source(source, "{\"quality\": \"low\"}");
	wait_for_frames(10);
	update_source(source, "{\"quality\": \"auto\"}");
	wait_for_frames(10);
	ck_assert(count_log_matches("at low quality") == 1 && count_log_matches(" quality") == 1);
	stop_obs(source);
}
END_TEST

START_TEST(test_preview_edit_does_not_reach_a_starting_studio_copy)
{
	start_obs(20);
	obs_source_t *source = create_source("{" SMALL ", \"transition_s\": 0}");
	ck_assert(host_wait_for_first_frame(source));
	double level = get_mean_level(source);
	obs_source_t *copy = obs_source_duplicate(source, nullptr, true);
	obs_set_output_source(0, copy);
	obs_set_output_source(1, source);
	update_source(source, "{\"dimming\": 0.9}");
	for (bool has_finished = false; !has_finished; wait_for_frames(1)) {
		has_finished = get_mean_level(source) < 0.3 * level && strstr(get_status_json(copy), "drawing");
		ck_assert_double_gt(get_mean_level(copy), 0.7 * level);
	}
	obs_set_output_source(0, nullptr);
	obs_set_output_source(1, nullptr);
	obs_source_release(copy);
	stop_obs(source);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_preview_edit_does_not_reach_a_starting_studio_copy);
	tcase_add_test(tests, test_day_continues_through_restart_duplicate_and_restore);
	tcase_add_test(tests, test_restart_renders_same_image);
	tcase_add_test(tests, test_studio_mode_copy_has_no_blank_frame_and_shares_clock);
	tcase_add_loop_test(tests, test_continuous_updates_do_not_delay_other_changes, 0, 2);
	tcase_add_test(tests, test_auxiliary_output_gets_every_frame);
	tcase_add_test(tests, test_released_sources_stop_before_destruction);
	tcase_add_test(tests, test_unreadable_cached_frame_is_replaced);
	tcase_add_test(tests, test_new_source_is_automatic_and_starts_on_low);
}
