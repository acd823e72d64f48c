/* Scenes and presets that a release saved, in real libobs. No frame is needed. */
#include "obs_fixture.h"

#include <jansson.h>

#define FIXTURES SOURCE_DIRECTORY "/tests/fixtures/release-0.2.0"

/* Takes the reference to `actual`. The checksums and the clock are the plugin's own. */
static void assert_values_intact(json_t *actual, json_t *expected)
{
	const char *key;
	json_t *value;
	json_object_foreach (expected, key, value)
		ck_assert_msg(strcmp(key, "obs_applied") == 0 || json_equal(json_object_get(actual, key), value), "%s",
			      key);
	json_decref(actual);
}

START_TEST(test_release_0_2_0_sources_load_intact)
{
	obs_source_release(start_source_without_gpu("{}"));
	if (_i) {
		os_mkdirs(get_config_path("presets"));
		ck_assert_int_eq(os_copyfile(FIXTURES "/user-preset.json", get_config_path("presets/Größe Bucht.json")),
				 0);
	}
	json_t *collection = json_load_file(FIXTURES "/collection.json", 0, nullptr), *entry;
	size_t index;
	json_array_foreach (json_object_get(collection, "sources"), index, entry) {
		char *json = json_dumps(entry, 0);
		obs_data_t *saved = obs_data_create_from_json(json);
		obs_source_t *source = obs_load_source(saved);
		json_t *expected = json_object_get(entry, "settings");
		for (int round = 0; round < 2; round++, source = save_and_reload(source)) {
			assert_values_intact(json_loads(get_settings_json(source), 0, nullptr), expected);
			char *live = call_procedure(source, "get_settings", nullptr);
			json_t *live_settings = json_loads(live, 0, nullptr);
			json_object_set_new(live_settings, "format", json_integer(1));
			assert_values_intact(live_settings, expected);
			bfree(live);
			assert_no_rejection(source);
			ck_assert(get_saved_number(source, "fish") + get_saved_number(source, "plants") +
					  get_saved_number(source, "birds") ==
				  0);
		}
		obs_source_release(source);
		obs_data_release(saved);
		free(json);
	}
	ck_assert_uint_eq(index, 17);
	json_decref(collection);

	/* The released preset has no defocus, so it leaves that alone. */
	obs_source_t *source = create_source("{\"defocus\": 0.75}");
	update_source(source, "{\"preset\": \"Größe Bucht\"}");
	ck_assert(get_saved_number(source, "wind_speed_mps") == (_i ? 7.25 : 10) &&
		  get_saved_number(source, "defocus") == 0.75);
	stop_obs(source);
}
END_TEST

/* In 0.2.0, "Squall" could only be a user's preset. With _i = 0, its file no longer exists. */
START_TEST(test_release_0_2_0_scene_gains_no_weather_from_a_newer_preset_of_its_name)
{
	obs_source_release(start_source_without_gpu("{}"));
	if (_i) {
		os_mkdirs(get_config_path("presets"));
		ck_assert_int_eq(os_copyfile(FIXTURES "/user-preset.json", get_config_path("presets/Squall.json")), 0);
	}
	json_t *collection = json_load_file(FIXTURES "/collection.json", 0, nullptr);
	json_t *settings = json_object_get(json_array_get(json_object_get(collection, "sources"), 0), "settings");
	json_object_set_new(settings, "preset", json_string(_i ? "Squall" : "squall"));
	json_object_set_new(settings, "obs_applied", json_string(_i ? "Squall/deck/none" : "squall/deck/none"));
	char *json = json_dumps(settings, 0);
	obs_source_t *source = create_source(json);
	assert_values_intact(json_loads(get_settings_json(source), 0, nullptr), settings);
	ck_assert(get_saved_number(source, "rain_mm_per_h") == 0);
	free(json);

	json_t *single = json_pack("{s[{sssO}]}", "sources", "id", "spectral_ocean", "settings", settings);
	json = json_dumps(single, 0);
	struct ocean_settings *imported = ocean_settings_create();
	assert_ok(ocean_settings_read_json(imported, json, &error));
	ck_assert(ocean_settings_get(imported, ocean_param_find("rain_mm_per_h")) == 0);
	ocean_settings_destroy(imported);
	free(json);
	json_decref(single);
	json_decref(collection);

	update_source(source, "{\"preset\": \"storm\"}");
	update_source(source, "{\"preset\": \"squall\"}");
	ck_assert_str_eq(get_saved_text(source, "preset"), _i ? "Squall" : "squall");
	ck_assert(_i ? get_saved_number(source, "wind_speed_mps") == 7.25
		     : get_saved_number(source, "rain_mm_per_h") > 0);
	stop_obs(source);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_release_0_2_0_sources_load_intact, 0, 2);
	tcase_add_loop_test(tests, test_release_0_2_0_scene_gains_no_weather_from_a_newer_preset_of_its_name, 0, 2);
}
