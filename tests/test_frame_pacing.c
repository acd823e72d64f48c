/* The timing and amount of the module's rendering, in real libobs. */
#include "obs_fixture.h"

#include "output_capture.h"

#include <math.h>

START_TEST(test_frames_follow_obs_clock)
{
	start_obs(4);
	obs_source_t *source = create_source("{\"quality\": \"low\"}");
	ck_assert(host_wait_for_first_frame(source));
	uint32_t first_frame = obs_get_total_frames();
	obs_set_output_source(0, source);
	wait_for_frames(3);
	struct output_capture capture;
	capture_record_frames(&capture, 16);
	obs_set_output_source(0, nullptr);
	struct capture_report report;
	assert_ok(capture_analyze(&capture, get_test_device(), parse_settings("quality=low"),
				  obs_get_total_frames() - first_frame + 1, &report, &error));
	free(capture.frames);
	ck_assert_uint_eq(report.unmatched_count, 0);
	ck_assert_uint_ge(report.on_time_count, 12); /* a busy machine may miss a few */
	stop_obs(source);
}
END_TEST

START_TEST(test_hidden_source_keeps_last_frame_and_submits_no_work)
{
	start_obs(30);
	obs_source_t *source = create_source("{\"quality\": \"low\", \"time_scale\": 0}");
	ck_assert(host_wait_for_first_frame(source));
	ck_assert_int_eq(take_screenshot(source)[3], 255);
	obs_set_output_source(0, source);
	wait_for_frames(10);
	obs_set_output_source(0, nullptr);
	long idle_submission_count = wait_until_idle();
	wait_for_frames(30);
	ck_assert_int_eq(take_screenshot(source)[3], 255);
	wait_for_frames(10);
	ck_assert_int_eq(faults.submission_count, idle_submission_count);

	update_source(source, "{\"camera_yaw_deg\": 0.5, \"exposure_ev\": -1}");
	wait_for_image(
		source,
		render_with_cli(
			"--set quality=low --set width=160 --set height=90 --set camera_yaw_deg=0.5 --set exposure_ev=-1",
			PIXEL_COUNT),
		PIXEL_COUNT);
	stop_obs(source);
}
END_TEST

START_TEST(test_slider_drag_debounces_spectrum_rebuild)
{
	start_obs(60);
	obs_source_t *source = create_source("{\"quality\": \"low\"}");
	ck_assert(host_wait_for_first_frame(source));
	long initial_submission_count = wait_until_idle();
	update_source(source, "{\"wind_speed_mps\": 5}");
	long submissions_per_rebuild = wait_until_idle() - initial_submission_count;
	for (int step = 0; step < 30; step++) {
		char json[64];
		snprintf(json, sizeof(json), "{\"wind_speed_mps\": %d}", 6 + step);
		update_source(source, json);
	}
	ck_assert_int_gt(submissions_per_rebuild, 0);
	ck_assert_int_le(wait_until_idle() - initial_submission_count - submissions_per_rebuild,
			 2 * submissions_per_rebuild);
	stop_obs(source);
}
END_TEST

static uint32_t count_lagged_frames(obs_source_t *source)
{
	obs_set_output_source(0, source);
	wait_for_frames(15);
	uint32_t initial_count = obs_get_lagged_frames();
	wait_for_frames(120);
	return obs_get_lagged_frames() - initial_count;
}

START_TEST(test_late_frames_do_not_block_obs)
{
	start_obs(30);
	host_load_module("image-source");
	obs_source_t *color_source = obs_source_create("color_source_v3", "colour", nullptr, nullptr);
	obs_source_t *source = create_source("{\"quality\": \"low\"}");
	ck_assert(host_wait_for_first_frame(source));
	faults.fence_delay_ms = 100;
	/* Blocking on the source would lag two frames in three. Three attempts tolerate load spikes on the machine. */
	bool is_lag_within_baseline = false;
	long initial_submission_count = faults.submission_count;
	for (int attempt = 0; !is_lag_within_baseline && attempt < 3; attempt++)
		is_lag_within_baseline = count_lagged_frames(source) <= count_lagged_frames(color_source);
	faults.fence_delay_ms = 0;
	ck_assert(is_lag_within_baseline);
	ck_assert_int_gt(faults.submission_count - initial_submission_count, 10);
	obs_source_release(color_source);
	stop_obs(source);
}
END_TEST

static void render_preview(void *source, uint32_t width, uint32_t height)
{
	obs_source_video_render(source);
}

static long count_submissions(uint32_t frame_count)
{
	wait_for_frames(4);
	long initial_count = faults.submission_count;
	wait_for_frames(frame_count);
	return faults.submission_count - initial_count;
}

START_TEST(test_preview_is_throttled_and_program_follows_obs_clock)
{
	start_obs(6);
	obs_source_t *source = create_source("{\"quality\": \"low\", \"preview_fps\": 1.0}");
	ck_assert(host_wait_for_first_frame(source));
	uint32_t first_frame = obs_get_total_frames();
	obs_source_inc_showing(source);
	obs_add_main_render_callback(render_preview, source);
	long preview_submission_count = count_submissions(12);
	obs_set_output_source(0, source);
	struct output_capture capture;
	wait_for_frames(2);
	capture_record_frames(&capture, 8);
	ck_assert_int_le(3 * preview_submission_count, count_submissions(12));
	obs_remove_main_render_callback(render_preview, source);
	obs_source_dec_showing(source);
	obs_set_output_source(0, nullptr);
	struct capture_report report;
	assert_ok(capture_analyze(&capture, get_test_device(), parse_settings("quality=low"),
				  obs_get_total_frames() - first_frame, &report, &error));
	free(capture.frames);
	ck_assert_uint_eq(report.unmatched_count, 0);
	stop_obs(source);
}
END_TEST

START_TEST(test_auto_quality_shares_one_budget_and_recovers)
{
	start_obs(4);
	faults.timestamp_step_us = 100;
	const char *json =
		"{\"quality\": \"auto\", \"width\": 32, \"height\": 18, \"gpu_budget_percent\": 20, \"paused\": true}";
	obs_source_t *source = create_source(json), *second_source = create_source(json);
	obs_set_output_source(0, source);
	wait_for_status(source, "Quality: High, at");
	/* A frame spans five or six timestamp steps, so each source uses 12 to 15 % of the GPU time at any tier. */
	faults.timestamp_step_us = 6000;
	os_sleep_ms(3000);
	assert_status(source, "High");
	obs_set_output_source(1, second_source);
	wait_for_status(source, "% of the size");
	faults.timestamp_step_us = 100;
	/* The first step up was undone, so each of the next two waits 20 measurement windows. */
	wait_for_status_to_clear(second_source, "% of the size");
	wait_for_status(second_source, "Medium");
	obs_set_output_source(1, nullptr);
	obs_source_release(second_source);
	stop_obs(source);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_frames_follow_obs_clock);
	tcase_add_test(tests, test_hidden_source_keeps_last_frame_and_submits_no_work);
	tcase_add_test(tests, test_slider_drag_debounces_spectrum_rebuild);
	tcase_add_test(tests, test_late_frames_do_not_block_obs);
	tcase_add_test(tests, test_preview_is_throttled_and_program_follows_obs_clock);
	tcase_add_test(tests, test_auto_quality_shares_one_budget_and_recovers);
}
