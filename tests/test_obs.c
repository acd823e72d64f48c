/* The module's frames and saved settings, in real libobs. */
#include "obs_fixture.h"

#include <math.h>

START_TEST(test_every_sharing_mode_matches_cli_image)
{
	start_obs(10);
	static const char *const expected_statuses[][2] = {{"zero-copy", ""},
							   {"CPU copy", "vkGetMemoryFdKHR"},
							   {"CPU copy", "because"},
							   {"CPU copy", "another GPU"},
							   {"CPU copy", "because"}};
	faults.reports_different_uuid = _i == 3;
	faults.exports_invalid_fd = _i == 4;
	faults.fails_export = _i == 1;
	faults.exports_wrong_memory = _i == 2;
	obs_source_t *source = create_source("{\"time_scale\": 0, \"camera\": \"deck\", \"quality\": \"low\"}");
	obs_set_output_source(0, source);
	ck_assert(host_wait_for_first_frame(source));
	for (int i = 0; i < 2; i++)
		assert_status(source, expected_statuses[_i][i]);
	assert_status(source, ocean_device_info(get_test_device())->name);
	wait_for_image(
		source,
		render_with_cli("--set camera=deck --set quality=low --set width=160 --set height=90", PIXEL_COUNT),
		PIXEL_COUNT);

	update_source(source, "{\"width\": 101, \"height\": 67, \"wind_speed_mps\": 15}");
	wait_for_image(
		source,
		render_with_cli(
			"--set camera=deck --set quality=low --set width=101 --set height=67 --set wind_speed_mps=15",
			(size_t)101 * 67),
		(size_t)101 * 67);
	assert_contains(log_text, expected_statuses[_i][0]);
	assert_contains(log_text, "'sea %s'");
	stop_obs(source);
}
END_TEST

START_TEST(test_saved_scene_reloads_and_renders_in_cli)
{
	start_obs(30);
	obs_source_t *source = create_source("{\"time_scale\": 0, \"quality\": \"low\", \"seed\": \"9\"}");
	ck_assert(obs_source_get_width(source) == WIDTH && obs_source_get_height(source) == HEIGHT);
	update_source(source, "{\"camera\": \"deck\", \"camera_fov_deg\": 33}");
	update_source(source, "{\"wind_speed_mps\": 13.5}");
	obs_data_t *collection = obs_data_create();
	obs_data_array_t *sources = obs_save_sources();
	obs_data_set_array(collection, "sources", sources);
	ck_assert(obs_data_save_json(collection, "saved-scene.json"));
	obs_data_array_release(sources);
	obs_data_release(collection);
	stop_obs(source);

	start_obs(30);
	collection = obs_data_create_from_json_file("saved-scene.json");
	sources = obs_data_get_array(collection, "sources");
	obs_data_t *entry = obs_data_array_item(sources, 0), *saved = obs_data_get_obj(entry, "settings");
	for (size_t i = 0; ocean_param_at(i); i++)
		ck_assert(obs_data_has_user_value(saved, ocean_param_at(i)->key));
	ck_assert_int_eq(obs_data_get_int(saved, "format"), 1);
	source = obs_load_source(entry);
	ck_assert(get_saved_number(source, "camera_height_m") == 4.4 &&
		  get_saved_number(source, "camera_fov_deg") == 33);
	ck_assert(get_saved_number(source, "wind_speed_mps") == 13.5 && get_saved_number(source, "seed") == 9);
	wait_for_image(source, render_with_cli("saved-scene.json", PIXEL_COUNT), PIXEL_COUNT);
	obs_data_release(saved);
	obs_data_release(entry);
	obs_data_array_release(sources);
	obs_data_release(collection);
	stop_obs(source);
}
END_TEST

START_TEST(test_choice_resets_overrides_and_invalid_value_is_logged)
{
	start_obs(30);
	obs_source_t *source = create_source("{\"quality\": \"low\", \"camera\": \"aerial\", \"camera_height_m\": 9}");
	ck_assert(get_saved_number(source, "camera_height_m") == 9);
	update_source(source, "{\"camera\": \"deck\"}");
	ck_assert(get_saved_number(source, "camera_height_m") == 4.4);
	update_source(source, "{\"camera_height_m\": 7, \"wind_speed_mps\": 99}");
	ck_assert(get_saved_number(source, "camera_height_m") == 7);
	assert_contains(log_text, "wind_speed_mps: 99 is not allowed");
	obs_source_reset_settings(source, nullptr);
	wait_for_frames(3);
	ck_assert(get_saved_number(source, "camera_height_m") == ocean_param_find("camera_height_m")->initial);
	ck_assert(get_saved_number(source, "width") == WIDTH);
	stop_obs(source);
}
END_TEST

static void import_recipe(obs_source_t *source, const char *json)
{
	write_text_file("recipe.json", json);
	choose_path(source, "obs_recipe", "recipe.json");
	remove("recipe.json");
}

START_TEST(test_recipe_is_saved_and_invalid_recipe_is_rejected)
{
	start_obs(30);
	obs_source_t *source =
		create_source("{\"quality\": \"low\", \"view\": \"floor-height\", \"floor\": \"wreck\"}");
	update_source(source, "{\"floor\": \"sand\"}");
	wait_for_image(
		source,
		render_with_cli(
			"--set quality=low --set width=160 --set height=90 --set view=floor-height --set floor=sand",
			PIXEL_COUNT),
		PIXEL_COUNT);

	import_recipe(
		source,
		"{\"floor_zones\": \"mud gravel\", \"floor_features\": [{\"type\": \"pockmark\", \"diameter_m\": 9.5}]}");
	obs_data_t *data = obs_source_get_settings(source);
	ck_assert(obs_data_save_json(data, "with-recipe.json"));
	assert_contains(obs_data_get_json(data), "pockmark");
	obs_data_release(data);
	const uint8_t *expected = render_with_cli("with-recipe.json", PIXEL_COUNT);
	wait_for_image(source, expected, PIXEL_COUNT);

	import_recipe(source, "{\"floor_zones\": \"mud gravel; sand\"}");
	assert_contains(get_property_label(source, "recipe_note"), "row 2");
	update_source(source, "{\"floor_features\": [{\"type\": \"kraken\"}]}");
	assert_contains(log_text, "item 1: unknown type \"kraken\"");
	os_sleep_ms(1500);
	wait_for_image(source, expected, PIXEL_COUNT);
	stop_obs(source);
}
END_TEST

struct luma_capture {
	_Atomic bool is_complete;
	uint16_t luma[PIXEL_COUNT];
};

static void capture_luma(void *context, struct video_data *frame)
{
	struct luma_capture *capture = context;
	for (size_t y = 0; y < HEIGHT && !capture->is_complete; y++)
		memcpy(capture->luma + y * WIDTH, frame->data[0] + y * frame->linesize[0], WIDTH * sizeof(uint16_t));
	capture->is_complete = true;
}

/* SMPTE ST 2084. */
static double decode_pq_to_nits(double signal)
{
	double root = pow(signal, 1 / 78.84375);
	return 10000 * pow(fmax(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root), 1 / 0.1593017578125);
}

START_TEST(test_10_bit_canvas_matches_cli_in_sdr_and_hdr)
{
	bool is_hdr = _i > 0;
	start_obs_with_canvas((struct host_desc){WIDTH, HEIGHT, 10, VIDEO_FORMAT_I010,
						 .colorspace = is_hdr ? VIDEO_CS_2100_PQ : VIDEO_CS_709});
	faults.fails_export = _i == 2;
	obs_set_video_levels(300, 1000);
	obs_source_t *source =
		create_source("{\"preset\": \"golden-hour\", \"quality\": \"medium\", \"paused\": true}");
	obs_set_output_source(0, source);
	wait_for_status(source, "ms of GPU time");
	assert_status(source, _i == 2 ? "CPU copy" : "zero-copy");
	struct luma_capture *capture = allocate_scratch(sizeof(*capture));
	obs_add_raw_video_callback(nullptr, capture_luma, capture);
	while (!capture->is_complete)
		os_sleep_ms(10);
	obs_remove_raw_video_callback(capture_luma, capture);

	const uint8_t *rgba = render_with_cli(
		"--set preset=golden-hour --set quality=medium --set width=160 --set height=90", PIXEL_COUNT);
	double max_nits = 0;
	for (size_t i = 0; i < PIXEL_COUNT; i++, rgba += 4) {
		double signal = (capture->luma[i] - 64) / 876.0, luma = 0, relative_luminance = 0;
		for (int channel = 0; channel < 3; channel++) {
			double weight = (double[]){0.2126, 0.7152, 0.0722}[channel];
			luma += weight * rgba[channel];
			relative_luminance += weight * pow((rgba[channel] / 255.0 + 0.055) / 1.055, 2.4);
		}
		max_nits = fmax(max_nits, decode_pq_to_nits(signal));
		if (!is_hdr)
			ck_assert_double_eq_tol(255 * signal, luma, 1);
		else if (luma > 40 && rgba[0] < 160)
			assert_within(decode_pq_to_nits(signal), 300 * relative_luminance, 0.15);
	}
	ck_assert(!is_hdr || (max_nits > 700 && max_nits < 1020));
	stop_obs(source);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_10_bit_canvas_matches_cli_in_sdr_and_hdr, 0, 3);
	tcase_add_loop_test(tests, test_every_sharing_mode_matches_cli_image, 0, 5);
	tcase_add_test(tests, test_saved_scene_reloads_and_renders_in_cli);
	tcase_add_test(tests, test_choice_resets_overrides_and_invalid_value_is_logged);
	tcase_add_test(tests, test_recipe_is_saved_and_invalid_recipe_is_rejected);
}
