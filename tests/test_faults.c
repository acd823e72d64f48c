/* The source in libobs, on a GPU that fails. */
#include "obs_fixture.h"

#include <link.h>

static const char *const paused_settings_json = "{\"quality\": \"low\", \"paused\": true}";
static const char *const cli_arguments = "--set quality=low --set width=160 --set height=90";

static double max_frame_interval_s, last_tick_time_s;

static void record_frame_interval(void *unused, float interval_s)
{
	double now_s = get_time_s();
	if (last_tick_time_s > 0 && now_s - last_tick_time_s > max_frame_interval_s)
		max_frame_interval_s = now_s - last_tick_time_s;
	last_tick_time_s = now_s;
}

static int get_unload_count(struct dl_phdr_info *library, size_t size, void *unused)
{
	return (int)library->dlpi_subs;
}

/* Must run first, while no other device keeps the driver loaded. */
START_TEST(test_destroying_last_device_keeps_driver_loaded)
{
	struct ocean_device *device = ocean_device_create(&(struct ocean_device_desc){}, &error);
	assert_ok(device);
	int unload_count = dl_iterate_phdr(get_unload_count, nullptr);
	ocean_device_destroy(device);
	ck_assert_int_eq(dl_iterate_phdr(get_unload_count, nullptr), unload_count);
}
END_TEST

START_TEST(test_lost_or_hung_device_keeps_last_frame_and_recovers)
{
	atomic_bool *fault = _i ? &faults.drops_submissions : &faults.loses_device;
	start_obs(10);
	obs_source_t *source = create_source(paused_settings_json),
		     *second_source = create_source(paused_settings_json);
	const uint8_t *expected_image = render_with_cli(cli_arguments, PIXEL_COUNT);
	obs_set_output_source(0, source);
	obs_set_output_source(1, second_source);
	wait_for_status(source, "ms of GPU time");
	wait_for_status(second_source, "ms of GPU time");

	max_frame_interval_s = last_tick_time_s = 0;
	obs_add_tick_callback(record_frame_interval, nullptr);
	*fault = true;
	wait_for_status(source, _i ? "stopped responding" : "was reset");
	long initial_submission_count = faults.submission_count;
	for (int sample = 0; sample < 20; sample++) {
		ck_assert_int_le(compute_max_difference(take_screenshot(source), expected_image, 4 * PIXEL_COUNT), 1);
		os_sleep_ms(200);
	}
	obs_remove_tick_callback(record_frame_interval, nullptr);
	ck_assert_double_lt(max_frame_interval_s, 0.7);
	/* Without back-off there would be one submission per source and frame, or 80. */
	ck_assert_int_le(faults.submission_count - initial_submission_count, 10);
	ck_assert_int_le(count_log_matches("cannot draw"), 8);

	faults.resets_hung_gpu = true;
	*fault = false;
	wait_for_status(source, "zero-copy");
	wait_for_status(second_source, "zero-copy");
	wait_for_image(source, expected_image, PIXEL_COUNT);
	obs_set_output_source(1, nullptr);
	obs_source_release(second_source);
	stop_obs(source);
}
END_TEST

/* A hung device's memory cannot be freed, so the number of hung devices is limited. */
START_TEST(test_repeated_gpu_hangs_use_bounded_memory)
{
	memset(&faults, 0, offsetof(struct faults, submission_count));
	get_test_device();
	long initial_allocation_count = faults.allocation_count;
	faults.drops_submissions = true;
	int hang_count = 0;
	for (struct ocean_device *device;
	     hang_count < 9 && (device = ocean_device_create(&(struct ocean_device_desc){}, &error)); hang_count++) {
		ck_assert(!ocean_create(device, parse_settings("quality=low"), &error) && ocean_device_is_lost(device));
		ocean_device_destroy(device);
	}
	ck_assert_int_eq(hang_count, 3);
	assert_contains(error.message, "keeps hanging");
	faults.drops_submissions = false;
	faults.resets_hung_gpu = true;
	ocean_device_destroy(ocean_device_create(&(struct ocean_device_desc){}, &error));
	ck_assert_int_eq(faults.allocation_count, initial_allocation_count);
}
END_TEST

START_TEST(test_out_of_memory_lowers_quality_tier)
{
	start_obs(10);
	obs_source_t *source =
		create_source("{\"quality\": \"high\", \"paused\": true, \"width\": 64, \"height\": 36}");
	obs_set_output_source(0, source);
	wait_for_status(source, "Quality: High");
	faults.fails_all_allocations = true;
	request_settings(source, "{\"settings\": {\"width\": 66}}");
	for (double start_s = get_time_s(); !count_log_matches("out of") && get_time_s() - start_s < 60;)
		os_sleep_ms(1);
	faults.fails_all_allocations = false;
	wait_for_status(source, "memory ran short");
	assert_status(source, "Quality: Medium");
	ck_assert_int_eq(count_log_matches("out of"), 1);
	stop_obs(source);
}
END_TEST

/* On a CPU driver this samples the allocations; test_memory covers all of them without OBS. */
START_TEST(test_source_renders_after_any_allocation_failure)
{
	start_obs(30);
	const uint8_t *expected_image = render_with_cli(cli_arguments, PIXEL_COUNT);
	long step = has_gpu() ? 1 : 61, failure_count = 0;
	for (long call_index = 1; faults.failure_countdown == 0; call_index += step) {
		faults.failure_countdown = call_index;
		obs_source_t *source = create_source(paused_settings_json);
		wait_for_status(source, "Drawing on");
		/* At low quality, an allocation failure reduces the resolution, so only alpha is compared. */
		ck_assert_int_eq(take_screenshot(source)[3], expected_image[3]);
		obs_source_release(source);
		obs_wait_for_destroy_queue();
		failure_count += faults.failure_countdown == 0;
	}
	ck_assert_int_gt(failure_count * step, 150);
	faults.failure_countdown = 0;
	stop_obs(nullptr);
}
END_TEST

START_TEST(test_unusable_driver_reports_error_and_shows_cached_frame)
{
	const char *json = "{\"quality\": \"low\", \"paused\": true, \"preset\": \"trade-winds\"}";
	start_obs_with_config();
	obs_source_t *source = create_source(json);
	ck_assert(host_wait_for_first_frame(source));
	const uint8_t *expected_image = take_screenshot(source);
	stop_obs(source);

	start_obs_with_config();
	faults.reports_vulkan_1_1 = _i;
	if (!_i)
		setenv("VK_LOADER_DRIVERS_DISABLE", "*", 1);
	source = create_source(json);
	obs_source_t *uncached_source = create_source(paused_settings_json);
	obs_set_output_source(0, source);
	bool has_started = host_wait_for_first_frame(source) || host_wait_for_first_frame(uncached_source);
	struct ocean_device *device = ocean_device_create(&(struct ocean_device_desc){}, &error);
	const uint8_t *cached_image = take_screenshot(source), *uncached_image = take_screenshot(uncached_source);
	const char *status = get_property_label(source, "status");
	obs_source_release(uncached_source);
	unsetenv("VK_LOADER_DRIVERS_DISABLE");
	faults.reports_vulkan_1_1 = false;

	ck_assert(!has_started && !device);
	assert_contains(status, error.message);
	assert_contains(error.message, _i ? "lacks Vulkan 1.3" : "install your GPU's driver");
	ck_assert_int_ge(count_log_matches("cannot draw"), 1);
	ck_assert_int_le(compute_max_difference(cached_image, expected_image, 4 * PIXEL_COUNT), 1);
	ck_assert_int_eq(compute_max_difference(uncached_image, allocate_scratch(4 * PIXEL_COUNT), 4 * PIXEL_COUNT), 0);
	wait_for_status(source, "zero-copy");
	stop_obs(source);
}
END_TEST

START_TEST(test_hidden_sources_release_memory_and_keep_last_frame)
{
	constexpr int source_count = 7;
	start_obs(30);
	long initial_allocation_count = faults.allocation_count;
	obs_source_t *sources[source_count] = {create_source(paused_settings_json)};
	ck_assert(host_wait_for_first_frame(sources[0]));
	long allocations_per_source = faults.allocation_count - initial_allocation_count;
	for (int i = 1; i < source_count; i++)
		sources[i] = create_source(paused_settings_json);
	for (int i = 1; i < source_count; i++)
		ck_assert(host_wait_for_first_frame(sources[i]));
	wait_until_idle();
	ck_assert_int_le(faults.allocation_count - initial_allocation_count, 2 * allocations_per_source);
	const uint8_t *expected_image = render_with_cli(cli_arguments, PIXEL_COUNT);
	for (int i = 0; i < source_count; i++)
		ck_assert_int_le(compute_max_difference(take_screenshot(sources[i]), expected_image, 4 * PIXEL_COUNT),
				 1);
	obs_set_output_source(0, sources[source_count - 1]);
	wait_for_status(sources[source_count - 1], "ms of GPU time");
	for (int i = 1; i < source_count; i++)
		obs_source_release(sources[i]);
	stop_obs(sources[0]);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_destroying_last_device_keeps_driver_loaded);
	tcase_add_loop_test(tests, test_lost_or_hung_device_keeps_last_frame_and_recovers, 0, 2);
	tcase_add_test(tests, test_repeated_gpu_hangs_use_bounded_memory);
	tcase_add_test(tests, test_out_of_memory_lowers_quality_tier);
	tcase_add_test(tests, test_source_renders_after_any_allocation_failure);
	tcase_add_loop_test(tests, test_unusable_driver_reports_error_and_shows_cached_frame, 0, 2);
	tcase_add_test(tests, test_hidden_sources_release_memory_and_keep_last_frame);
}
