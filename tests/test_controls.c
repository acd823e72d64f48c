/* The dialog, presets, hotkeys and the mouse, in real libobs. */
#include "obs_fixture.h"

#include <math.h>
#include <signal.h>
#include <sys/resource.h>

#define SMALL_SETTINGS "\"quality\": \"low\", \"width\": 32, \"height\": 18"

START_TEST(test_dialog_lists_basic_properties_first_and_hides_inapplicable_ones)
{
	start_obs(30);
	obs_source_t *source = create_source("{" SMALL_SETTINGS ", \"swell_height_m\": 0, \"wind_speed_mps\": 9.35}");
	obs_properties_t *properties = obs_source_properties(source);
	char visible_keys[512] = "";
	for (obs_property_t *property = obs_properties_first(properties);
	     obs_property_get_type(property) != OBS_PROPERTY_GROUP; obs_property_next(&property))
		if (obs_property_visible(property))
			snprintf(visible_keys + strlen(visible_keys), sizeof(visible_keys) - strlen(visible_keys),
				 " %s", obs_property_name(property));
	ck_assert_str_eq(
		visible_keys,
		" status preset weather_mode wind_speed_mps wind_note cloud_cover day_mode sun_elevation_deg camera audio quality");
	obs_property_t *advanced = obs_properties_get(properties, "obs_group_advanced");
	ck_assert(obs_property_group_type(advanced) == OBS_GROUP_CHECKABLE &&
		  obs_properties_get(obs_property_group_content(advanced), "view"));
	const struct ocean_param *param;
	for (size_t i = 0; (param = ocean_param_at(i)); i++)
		ck_assert_msg(
			param->type >= OCEAN_PARAM_TEXT ||
				strlen(obs_property_long_description(obs_properties_get(properties, param->key))) > 10,
			"%s has no tooltip", param->key);
	obs_properties_destroy(properties);
	ck_assert_str_eq(get_property_label(source, "wind_note"), "Force 5, fresh breeze: waves of 2.0 m");

	static const char *const conditional_keys[] = {"fetch_km",      "latitude_deg",       "floor_rocks",
						       "pier_length_m", "gpu_budget_percent", "loop_note"};
	for (int is_applicable = 0; is_applicable < 2; is_applicable++) {
		for (size_t i = 0; i < sizeof(conditional_keys) / sizeof(conditional_keys[0]); i++)
			ck_assert_msg(!*get_property_label(source, conditional_keys[i]) == !is_applicable, "%s",
				      conditional_keys[i]);
		update_source(
			source,
			"{\"fetch_limited\": true, \"day_mode\": \"clock\", \"floor\": \"sand\", \"pier\": true, \"quality\": \"auto\", \"loop_s\": 20}");
	}
	ck_assert_str_eq(get_property_label(source, "sun_elevation_deg"), "");
	stop_obs(source);
}
END_TEST

START_TEST(test_undo_and_duplicate_keep_overrides_and_reset_clears_them)
{
	start_obs(30);
	/* The override equals the next preset's wind speed, so only a full restore recovers it. */
	obs_source_t *source = create_source("{" SMALL_SETTINGS ", \"preset\": \"storm\", \"wind_speed_mps\": 5}");
	const char *initial_json = get_settings_json(source);
	update_source(source, "{\"preset\": \"moonlit\"}");
	update_source(source, "{\"haze\": 0.7}");
	ck_assert(get_saved_number(source, "sun_elevation_deg") == -35 && get_saved_number(source, "width") == 32);
	const char *modified_json = get_settings_json(source);
	for (int i = 0; i < 2; i++) {
		restore_settings(source, i ? modified_json : initial_json);
		ck_assert_str_eq(get_settings_json(source), i ? modified_json : initial_json);
	}
	obs_source_t *copy = obs_source_duplicate(source, "copy", false);
	ck_assert(get_saved_number(copy, "obs_id") != get_saved_number(source, "obs_id"));
	ck_assert_str_eq(get_saved_text(copy, "obs_applied"), get_saved_text(source, "obs_applied"));
	ck_assert(get_saved_number(copy, "haze") == 0.7 && get_saved_number(copy, "wind_speed_mps") == 5);
	obs_source_release(copy);

	click_button(source, "own.drop_tweaks");
	ck_assert(get_saved_number(source, "haze") == 0.3 && get_saved_number(source, "width") == 32);
	restore_settings(source, "{}");
	ck_assert_str_eq(get_saved_text(source, "preset"), "open-ocean");
	ck_assert(get_saved_number(source, "sun_elevation_deg") == 34 && get_saved_number(source, "width") == WIDTH);
	stop_obs(source);
}
END_TEST

START_TEST(test_user_preset_saves_exports_imports_and_deletes)
{
	start_obs_with_config();
	obs_source_t *source = create_source(
		"{" SMALL_SETTINGS
		", \"preset\": \"storm\", \"wind_speed_mps\": 17, \"obs_preset_name\": \" Größe <b> 100%s \"}");
	click_button(source, "own.save");
	assert_contains(get_property_label(source, "preset_note"), "Nothing was saved");
	update_source(source, "{\"obs_preset_name\": \" Größe 100%s \"}");
	click_button(source, "own.save");
	ck_assert_str_eq(get_saved_text(source, "preset"), "Größe 100%s");
	update_source(source, "{\"preset\": \"moonlit\", \"defocus\": 0.5}");
	update_source(source, "{\"preset\": \"Größe 100%s\"}");
	ck_assert(get_saved_number(source, "wind_speed_mps") == 17 && get_saved_number(source, "cloud_cover") == 0.86);
	ck_assert(get_saved_number(source, "defocus") == 0 && get_saved_number(source, "width") == 32);

	choose_path(source, "obs_export", get_config_path("shared"));
	update_source(source, "{\"preset\": \"overcast\"}");
	choose_path(source, "obs_import", get_config_path("shared.json"));
	ck_assert_str_eq(get_saved_text(source, "preset"), "shared");
	ck_assert(get_saved_number(source, "wind_speed_mps") == 17);

	click_button(source, "own.delete");
	click_button(source, "own.confirm_delete");
	ck_assert(!os_file_exists(get_config_path("presets/shared.json")));
	const char *saved = get_settings_json(source);
	stop_obs(source);
	start_obs_with_config();
	source = create_source(saved);
	ck_assert_str_eq(get_settings_json(source), saved);
	ck_assert_str_eq(get_property_label(source, "rejections"), "");
	assert_ok(ocean_settings_read_json(parse_settings("format=1"), saved, &error));
	update_source(source, "{\"preset\": \"stormy\"}");
	assert_contains(get_property_label(source, "rejections"), "stormy");
	ck_assert(get_saved_number(source, "wind_speed_mps") == 17);
	stop_obs(source);
}
END_TEST

static double read_wind_speed(const char *path)
{
	struct ocean_settings *settings = parse_settings("format=1");
	assert_ok(ocean_settings_read_file(settings, path, &error));
	return ocean_settings_get(settings, ocean_param_find("wind_speed_mps"));
}

START_TEST(test_preset_overwrite_needs_confirmation_and_is_atomic)
{
	start_obs_with_config();
	obs_source_t *source =
		create_source("{" SMALL_SETTINGS ", \"wind_speed_mps\": 3, \"obs_preset_name\": \"mine\"}");
	click_button(source, "own.save");
	for (int uses_export = 0; uses_export < 2; uses_export++) {
		update_source(source, "{\"wind_speed_mps\": 4}");
		if (uses_export)
			choose_path(source, "obs_export", get_config_path("presets/mine.json"));
		else
			click_button(source, "own.save");
		assert_contains(get_property_label(source, "preset_note"), "already exists");
		click_button(source, "own.keep");
		ck_assert(read_wind_speed(get_config_path("presets/mine.json")) == 3 &&
			  !*get_property_label(source, "own.replace"));
	}

	ck_assert(host_wait_for_first_frame(source));
	wait_until_idle();
	struct rlimit original_limit;
	getrlimit(RLIMIT_FSIZE, &original_limit);
	signal(SIGXFSZ, SIG_IGN);
	click_button(source, "own.save");
	obs_properties_t *properties = obs_source_properties(source);
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, original_limit.rlim_max});
	obs_property_button_clicked(obs_properties_get(properties, "own.replace"), source);
	setrlimit(RLIMIT_FSIZE, &original_limit);
	obs_properties_destroy(properties);
	assert_contains(get_property_label(source, "preset_note"), "Nothing was saved");
	ck_assert(read_wind_speed(get_config_path("presets/mine.json")) == 3);

	click_button(source, "own.save");
	click_button(source, "own.replace");
	ck_assert(read_wind_speed(get_config_path("presets/mine.json")) == 4);
	stop_obs(source);
}
END_TEST

static void count_signal(void *count, calldata_t *unused)
{
	++*(atomic_int *)count;
}

START_TEST(test_dialog_refresh_is_deferred_while_file_browser_is_open)
{
	start_obs(30);
	obs_source_t *source = create_source("{" SMALL_SETTINGS "}");
	atomic_int refresh_count = 0;
	click_button(source, "own.import");
	obs_properties_t *page = obs_source_properties(source);
	ck_assert(obs_properties_get(page, "obs_import") && !obs_properties_get(page, "preset"));
	signal_handler_connect(obs_source_get_signal_handler(source), "update_properties", count_signal,
			       &refresh_count);
	update_source(source, "{\"preset\": \"storm\"}");
	wait_for_frames(45);
	ck_assert_int_eq(refresh_count, 0);
	obs_properties_destroy(page);
	wait_for_frames(3);
	ck_assert(refresh_count > 0 && *get_property_label(source, "preset") &&
		  !*get_property_label(source, "obs_import"));
	signal_handler_disconnect(obs_source_get_signal_handler(source), "update_properties", count_signal,
				  &refresh_count);
	stop_obs(source);
}
END_TEST

START_TEST(test_hotkeys_and_mouse_update_saved_settings)
{
	start_obs(30);
	obs_source_t *source = create_source("{" SMALL_SETTINGS "}");
	static const char *const hotkey_cases[][3] = {
		{"ocean.next_preset", "preset", "golden-hour"},
		{"ocean.next_camera", "camera", "wave-level"},
		{"ocean.previous_camera", "camera", "deck"},
		{"ocean.previous_preset", "preset", "open-ocean"},
		{"ocean.previous_preset", "preset", "beach-from-above"},
		{"ocean.previous_preset", "preset", "rocky-coast"},
		{"ocean.previous_preset", "preset", "surf-break"},
		{"ocean.previous_preset", "preset", "sunset-beach"},
		{"ocean.previous_preset", "preset", "tropical-beach"},
		{"ocean.previous_preset", "preset", "bait-ball"},
		{"ocean.previous_preset", "preset", "kelp-forest"},
		{"ocean.previous_preset", "preset", "coral-reef"},
		{"ocean.previous_preset", "preset", "thunderstorm"},
		{"ocean.previous_preset", "preset", "squall"},
		{"ocean.previous_preset", "preset", "sea-fog"},
		{"ocean.previous_preset", "preset", "sunrise"},
		{"ocean.previous_preset", "preset", "wreck"},
		{"ocean.next_preset", "floor", "none"},
		{"ocean.next_preset", "preset", "sea-fog"},
		{"ocean.next_preset", "preset", "squall"},
		{"ocean.next_preset", "preset", "thunderstorm"},
		{"ocean.next_preset", "preset", "coral-reef"},
		{"ocean.next_preset", "preset", "kelp-forest"},
		{"ocean.next_preset", "preset", "bait-ball"},
		{"ocean.next_preset", "preset", "tropical-beach"},
		{"ocean.next_preset", "preset", "sunset-beach"},
		{"ocean.next_preset", "preset", "surf-break"},
		{"ocean.next_preset", "preset", "rocky-coast"},
		{"ocean.next_preset", "preset", "beach-from-above"},
		{"ocean.next_preset", "preset", "open-ocean"},
		{"ocean.quality_high", "quality", "high"},
		{"ocean.quality_medium", "quality", "medium"},
		{"ocean.quality_auto", "quality", "auto"},
		{"ocean.quality_low", "quality", "low"},
	};
	for (size_t i = 0; i < sizeof(hotkey_cases) / sizeof(hotkey_cases[0]); i++) {
		press_hotkey(source, hotkey_cases[i][0]);
		ck_assert_str_eq(get_saved_text(source, hotkey_cases[i][1]), hotkey_cases[i][2]);
	}
	press_hotkey(source, "ocean.wind_up");
	assert_contains(get_property_label(source, "wind_note"), "Force 6");
	press_hotkey(source, "ocean.wind_down");
	press_hotkey(source, "ocean.wind_down");
	assert_contains(get_property_label(source, "wind_note"), "Force 4");
	press_hotkey(source, "ocean.pause");
	assert_contains(get_settings_json(source), "\"paused\":true");

	obs_source_send_mouse_click(source, &(struct obs_mouse_event){.x = 10, .y = 5}, MOUSE_LEFT, false, 1);
	obs_source_send_mouse_move(source, &(struct obs_mouse_event){.x = 19, .y = 14}, false);
	obs_source_send_mouse_click(source, &(struct obs_mouse_event){.x = 19, .y = 14}, MOUSE_LEFT, true, 1);
	obs_source_send_mouse_move(source, &(struct obs_mouse_event){.x = 1, .y = 1}, false);
	obs_source_send_mouse_wheel(source, &(struct obs_mouse_event){.x = 1}, 0, 120);
	wait_for_frames(3);
	ck_assert_double_eq_tol(get_saved_number(source, "camera_yaw_deg"), 360 - 27.5, 0.01);
	ck_assert_double_eq_tol(get_saved_number(source, "camera_pitch_deg"), 27.5 - 10.3, 0.01);
	ck_assert_double_lt(get_saved_number(source, "camera_fov_deg"), 54);
	stop_obs(source);
}
END_TEST

START_TEST(test_exposure_lock_keeps_current_exposure)
{
	start_obs(30);
	obs_source_t *source = create_source("{\"quality\": \"low\", \"preset\": \"golden-hour\"}");
	ck_assert(host_wait_for_first_frame(source));
	const uint8_t *unlocked_image = take_screenshot(source);
	update_source(source, "{\"exposure_lock\": true}");
	wait_until_idle();
	ck_assert_double_lt(get_saved_number(source, "locked_ev100"), 12.5);
	wait_for_image(source, unlocked_image, PIXEL_COUNT);

	/* The exposure is not metered again after Undo, or if the same update sets locked_ev100. */
	update_source(source, "{\"locked_ev100\": 11.5}");
	const char *locked_json = get_settings_json(source);
	for (int uses_undo = 0; uses_undo < 2; uses_undo++) {
		update_source(source, "{\"exposure_lock\": false}");
		if (uses_undo)
			restore_settings(source, locked_json);
		else
			update_source(source, "{\"exposure_lock\": true, \"locked_ev100\": 11.5}");
		ck_assert(get_saved_number(source, "locked_ev100") == 11.5);
	}
	stop_obs(source);
}
END_TEST

START_TEST(test_format_1_scene_loads_and_unknown_keys_are_preserved)
{
	start_obs(30);
	obs_data_t *collection = obs_data_create_from_json_file(SOURCE_DIRECTORY "/tests/fixtures/format-1.json");
	obs_data_array_t *sources = obs_data_get_array(collection, "sources");
	obs_data_t *entry = obs_data_array_item(sources, 0), *saved = obs_data_get_obj(entry, "settings");
	const char *json = obs_data_get_json(saved);
	obs_source_t *source = create_source(json);
	obs_data_t *current = obs_source_get_settings(source),
		   *merged = obs_data_create_from_json(obs_data_get_json(current));
	obs_data_apply(merged, saved);
	ck_assert_str_eq(obs_data_get_json(merged), get_settings_json(source));
	ck_assert_str_eq(get_property_label(source, "rejections"), "");
	wait_for_image(source, render_with_cli(SOURCE_DIRECTORY "/tests/fixtures/format-1.json", PIXEL_COUNT),
		       PIXEL_COUNT);

	update_source(source, "{\"dolphins\": 3, \"wind_sped_mps\": 2}");
	update_source(source, "{\"preset\": \"storm\"}");
	ck_assert(get_saved_number(source, "dolphins") == 3);
	assert_contains(get_property_label(source, "rejections"), "dolphins");
	obs_data_t *const objects[] = {current, merged, saved, entry, collection};
	for (size_t i = 0; i < 5; i++)
		obs_data_release(objects[i]);
	obs_data_array_release(sources);
	stop_obs(source);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_dialog_lists_basic_properties_first_and_hides_inapplicable_ones);
	tcase_add_test(tests, test_undo_and_duplicate_keep_overrides_and_reset_clears_them);
	tcase_add_test(tests, test_user_preset_saves_exports_imports_and_deletes);
	tcase_add_test(tests, test_preset_overwrite_needs_confirmation_and_is_atomic);
	tcase_add_test(tests, test_dialog_refresh_is_deferred_while_file_browser_is_open);
	tcase_add_test(tests, test_hotkeys_and_mouse_update_saved_settings);
	tcase_add_test(tests, test_exposure_lock_keeps_current_exposure);
	tcase_add_test(tests, test_format_1_scene_loads_and_unknown_keys_are_preserved);
}
