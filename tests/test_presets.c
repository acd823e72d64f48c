/* The user's presets in real libobs: their names, and the questions before a file is replaced or deleted. */
#include "obs_fixture.h"

#include <util/dstr.h>

static void save_preset_as(obs_source_t *source, const char *name)
{
	char json[256];
	snprintf(json, sizeof(json), "{\"obs_preset_name\": \"%s\"}", name);
	update_source(source, json);
	click_button(source, "own.save");
}

START_TEST(test_user_preset_keeps_post_effects_and_speed)
{
	obs_source_t *source =
		start_source_without_gpu("{\"defocus\": 0.5, \"dimming\": 0.25, \"time_scale\": 2, \"width\": 32}");
	save_preset_as(source, "soft");
	choose_path(source, "obs_export", get_config_path("exported"));
	for (int imports = 0; imports < 2; imports++) {
		obs_source_t *other = create_source("{\"width\": 48}");
		if (imports)
			choose_path(other, "obs_import", get_config_path("exported.json"));
		else
			update_source(other, "{\"preset\": \"soft\"}");
		ck_assert(get_saved_number(other, "defocus") == 0.5 && get_saved_number(other, "dimming") == 0.25);
		ck_assert(get_saved_number(other, "time_scale") == 2 && get_saved_number(other, "width") == 48);
		obs_source_release(other);
	}
	stop_obs(source);
}
END_TEST

START_TEST(test_names_match_ignoring_case_and_by_display_name)
{
	static const char *const names[][2] = {
		{"Golden hour", "golden-hour"},
		{" snell's WINDOW ", "snell-window"},
		{" ÜBERFAHRT", "Überfahrt"},
		{"twin", "twin"},
		{"Twin", "Twin"},
		{"deep blue", "Deep blue"},
	};
	obs_source_t *source = start_source_without_gpu("{}");
	save_preset_as(source, "Überfahrt");
	/* Release 0.2.0 allowed all of these. */
	write_text_file(get_config_path("presets/twin.json"), "{}");
	write_text_file(get_config_path("presets/Twin.json"), "{}");
	write_text_file(get_config_path("presets/Deep blue.json"), "{}");
	for (size_t i = 0; i < sizeof(names) / sizeof(names[0]); i++) {
		char json[64];
		snprintf(json, sizeof(json), "{\"preset\": \"%s\"}", names[i][0]);
		update_source(source, json);
		ck_assert_str_eq(get_saved_text(source, "preset"), names[i][1]);
	}
	stop_obs(source);
}
END_TEST

START_TEST(test_only_portable_names_are_saved)
{
	static const char *const invalid_names[][2] = {
		{"CON", "Windows reserves"}, {"nul.txt", "Windows reserves"}, {"Com1 .x", "Windows reserves"},
		{"a/b", "no slash"},         {"Trade Winds", "built-in"},     {"STORM", "built-in"},
	};
	obs_source_t *source = start_source_without_gpu("{}");
	for (size_t i = 0; i < sizeof(invalid_names) / sizeof(invalid_names[0]); i++) {
		save_preset_as(source, invalid_names[i][0]);
		assert_contains(get_property_label(source, "preset_note"), invalid_names[i][1]);
	}
	save_preset_as(source, "Comet");
	save_preset_as(source, "comet");
	assert_contains(get_property_label(source, "preset_note"), "“Comet” already exists");
	click_button(source, "own.replace");
	ck_assert(!os_file_exists(get_config_path("presets/comet.json")));
	ck_assert_str_eq(get_saved_text(source, "preset"), "Comet");
	stop_obs(source);
}
END_TEST

START_TEST(test_change_during_confirmation_is_kept_and_saved)
{
	obs_source_t *source = start_source_without_gpu("{\"wind_speed_mps\": 3}");
	save_preset_as(source, "gusty");
	click_button(source, "own.save");
	update_source(source, "{\"wind_speed_mps\": 19}");
	click_button(source, "own.replace");
	ck_assert(get_saved_number(source, "wind_speed_mps") == 19);
	update_source(source, "{\"wind_speed_mps\": 5}");
	click_button(source, "own.drop_tweaks");
	ck_assert(get_saved_number(source, "wind_speed_mps") == 19);
	stop_obs(source);
}
END_TEST

START_TEST(test_delete_requires_confirmation_and_save_restores_preset)
{
	obs_source_t *source = start_source_without_gpu("{\"wind_speed_mps\": 3}");
	save_preset_as(source, "calm");
	click_button(source, "own.delete");
	assert_contains(get_property_label(source, "preset_note"), "Delete the preset “calm”?");
	click_button(source, "own.cancel_delete");
	ck_assert(os_file_exists(get_config_path("presets/calm.json")));
	click_button(source, "own.delete");
	click_button(source, "own.confirm_delete");
	ck_assert(!os_file_exists(get_config_path("presets/calm.json")));

	click_button(source, "own.drop_tweaks");
	assert_contains(get_property_label(source, "preset_note"),
			"The sea is unchanged. preset: there is no preset named “calm”");
	ck_assert(get_saved_number(source, "wind_speed_mps") == 3);
	click_button(source, "own.save");
	ck_assert(os_file_exists(get_config_path("presets/calm.json")));
	stop_obs(source);
}
END_TEST

static bool is_preset_listed(obs_source_t *source, const char *name)
{
	obs_properties_t *properties = obs_source_properties(source);
	obs_property_t *list = obs_properties_get(properties, "preset");
	bool is_found = false;
	for (size_t i = 0; i < obs_property_list_item_count(list); i++)
		is_found |= strcmp(obs_property_list_item_string(list, i), name) == 0;
	obs_properties_destroy(properties);
	return is_found;
}

START_TEST(test_list_follows_files_and_logs_invalid_file_once)
{
	obs_source_t *source = start_source_without_gpu("{}");
	os_mkdirs(get_config_path("presets"));
	write_text_file(get_config_path("presets/edited.json"), "{\"haze\": 9}");
	ck_assert(!is_preset_listed(source, "edited") && !is_preset_listed(source, "edited"));
	ck_assert_int_eq(count_log_matches("'edited' is left out"), 1);
	update_source(source, "{\"preset\": \"edited\"}");
	assert_contains(get_status_json(source), "haze: 9");
	write_text_file(get_config_path("presets/edited.json"), "{\"haze\": 1}");
	ck_assert(is_preset_listed(source, "edited"));
	update_source(source, "{\"preset\": \"edited\"}");
	ck_assert(get_saved_number(source, "haze") == 1);
	stop_obs(source);
}
END_TEST

START_TEST(test_next_preset_reverts_what_only_a_user_preset_sets)
{
	obs_source_t *source = start_source_without_gpu("{\"dimming\": 0.25}");
	os_mkdirs(get_config_path("presets"));
	write_text_file(get_config_path("presets/dim.json"), "{\"dimming\": 0.75, \"defocus\": 1, \"time_scale\": 2}");
	update_source(source, "{\"preset\": \"dim\"}");
	ck_assert(get_saved_number(source, "dimming") == 0.75);
	update_source(source, "{\"time_scale\": 3}");
	obs_data_t *update = obs_data_create_from_json(_i ? get_settings_json(source) : "{}");
	obs_data_set_string(update, "preset", "storm");
	update_source(source, obs_data_get_json(update));
	obs_data_release(update);
	ck_assert(get_saved_number(source, "dimming") == 0.25 && get_saved_number(source, "defocus") == 0);
	ck_assert(get_saved_number(source, "time_scale") == 3);
	stop_obs(source);
}
END_TEST

START_TEST(test_remote_press_of_import_leaves_other_buttons_usable)
{
	obs_source_t *source = start_source_without_gpu("{\"wind_speed_mps\": 3}");
	click_button(source, "own.import");
	click_button(source, "own.drop_tweaks");
	ck_assert(get_saved_number(source, "wind_speed_mps") == 10);
	stop_obs(source);
}
END_TEST

START_TEST(test_save_during_a_large_preset_loads_with_that_preset)
{
	obs_source_t *source = start_source_without_gpu("{}");
	struct dstr json = {};
	for (int i = 0; i < 5000; i++)
		dstr_cat(&json, i ? ", {\"type\": \"box\"}"
				  : "{\"wind_speed_mps\": 3, \"floor_features\": [{\"type\": \"box\"}");
	dstr_cat(&json, "]}");
	os_mkdirs(get_config_path("presets"));
	write_text_file(get_config_path("presets/large.json"), json.array);
	dstr_free(&json);
	obs_data_t *update = obs_data_create_from_json("{\"preset\": \"large\", \"haze\": 0.75}");
	obs_source_update(source, update);
	obs_data_release(update);
	source = save_and_reload(source);
	ck_assert(get_saved_number(source, "wind_speed_mps") == 3 && get_saved_number(source, "haze") == 0.75);
	assert_contains(get_settings_json(source), "\"type\":\"box\"");
	stop_obs(source);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_next_preset_reverts_what_only_a_user_preset_sets, 0, 2);
	tcase_add_test(tests, test_remote_press_of_import_leaves_other_buttons_usable);
	tcase_add_test(tests, test_save_during_a_large_preset_loads_with_that_preset);
	tcase_add_test(tests, test_user_preset_keeps_post_effects_and_speed);
	tcase_add_test(tests, test_names_match_ignoring_case_and_by_display_name);
	tcase_add_test(tests, test_only_portable_names_are_saved);
	tcase_add_test(tests, test_change_during_confirmation_is_kept_and_saved);
	tcase_add_test(tests, test_delete_requires_confirmation_and_save_restores_preset);
	tcase_add_test(tests, test_list_follows_files_and_logs_invalid_file_once);
}
