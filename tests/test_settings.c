/* Parsing, validation and serialization of settings. */
#include "harness.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>

static double get_setting(const struct ocean_settings *settings, const char *key)
{
	return ocean_settings_get(settings, ocean_param_find(key));
}

static struct ocean_settings *parse_json_settings(const char *json)
{
	struct ocean_settings *settings = parse_settings("format=1");
	assert_ok(ocean_settings_read_json(settings, json, &error));
	return settings;
}

static void assert_settings_equal(const struct ocean_settings *a, const struct ocean_settings *b)
{
	const struct ocean_param *param;
	for (size_t i = 0; (param = ocean_param_at(i)); i++)
		ck_assert_msg(ocean_settings_get(a, param) == ocean_settings_get(b, param), "%s differs", param->key);
}

START_TEST(test_defaults_match_first_preset_and_its_camera)
{
	struct ocean_settings *defaults = ocean_settings_create();
	assert_settings_equal(defaults, parse_settings("preset=open-ocean"));
	const struct ocean_param *camera = ocean_param_find("camera");
	assert_settings_equal(defaults, parse_settings("camera=%s", camera->names[(int)camera->initial]));
	ocean_settings_destroy(defaults);
}
END_TEST

START_TEST(test_defaults_and_choices_are_valid)
{
	const struct ocean_param *param;
	for (size_t i = 0; (param = ocean_param_at(i)); i++) {
		assert_ok(param->type >= OCEAN_PARAM_TEXT || ocean_param_check(param, param->initial, &error));
		for (size_t choice = 0; param->names && param->names[choice]; choice++)
			ck_assert(get_setting(parse_settings("%s=%s", param->key, param->names[choice]), param->key) ==
				  (double)choice);
	}
}
END_TEST

START_TEST(test_keys_override_camera_and_camera_overrides_preset)
{
	const struct ocean_settings *settings =
		parse_json_settings("{\"camera_fov_deg\": 30, \"camera\": \"deck\", \"preset\": \"open-ocean\"}");
	ck_assert(get_setting(settings, "camera_height_m") == 4.4);
	ck_assert(get_setting(settings, "camera_fov_deg") == 30);
}
END_TEST

START_TEST(test_preset_resets_overrides_except_output_settings)
{
	struct ocean_settings *settings = parse_settings("wind_speed_mps=33 quality=low width=77");
	assert_ok(ocean_settings_read_json(settings, "{\"preset\": \"open-ocean\"}", &error));
	ck_assert(get_setting(settings, "wind_speed_mps") == ocean_param_find("wind_speed_mps")->initial);
	ck_assert(get_setting(settings, "quality") == 2 && get_setting(settings, "width") == 77);
}
END_TEST

START_TEST(test_parser_accepts_bom_whitespace_and_quoted_values)
{
	const struct ocean_settings *settings = parse_json_settings(
		"\xef\xbb\xbf{\r\n\"wind_speed_mps\": \" 7.5\",\r\n\"width\": 640.0, \"quality\": \" Low \", \"fetch_limited\": \"TRUE\"}\r\n");
	ck_assert(get_setting(settings, "wind_speed_mps") == 7.5 && get_setting(settings, "width") == 640);
	ck_assert(get_setting(settings, "quality") == 2 && get_setting(settings, "fetch_limited") == 1);
}
END_TEST

static const char *const invalid_inputs[][3] = {
	{"{\"seed\": 5, \"wind_speed_mps\": 41}", "wind_speed_mps", "0 to 40 m/s"},
	{"{\"wind_speed_mps\": \"7,5\"}", "\"7,5\"", "0 to 40"},
	{"{\"wind_speed_mps\": \"nan\"}", "wind_speed_mps", "0 to 40"},
	{"{\"wind_speed_mps\": null}", "wind_speed_mps", "0 to 40"},
	{"{\"seed\": 5, \"quality\": \"ultra\"}", "quality", "high, medium, low"},
	{"{\"quality\": 1}", "quality", "high, medium, low"},
	{"{\"width\": 1.5}", "width", "an integer"},
	{"{\"wind\": 5}", "unknown key", "\"wind\""},
	{"{\"format\": 2}", "format", "format 1"},
	{"{\"seed\": 1,\n\"seed\": 2}", "line 2", "duplicate"},
	{"[]", "one JSON object", ""},
	{"{\"floor_zones\": \"sand mud; rock slime\"}", "row 2, zone 2", "\"slime\"; use one of: mud"},
	{"{\"floor_zones\": \"sand mud; rock\"}", "row 2", "where row 1 has 2"},
	{"{\"floor_zones\": \"sand; rock mud\"}", "row 2", "where row 1 has 1"},
	{"{\"floor_features\": [{\"type\": \"box\"}, {\"type\": \"whale\"}]}", "item 2",
	 "\"whale\"; use one of: pockmark"},
	{"{\"floor_features\": [{\"type\": \"box\", \"depth_m\": 1}]}", "item 1", "no \"depth_m\""},
	{"{\"floor_features\": [{\"type\": \"box\", \"x_m\": 999}]}", "item 1", "-300 to 300"},
	{"{\"floor_features\": [{\"type\": \"box\", \"count\": 3, \"x_min_m\": 1}]}", "item 1", "x_max_m"},
	{"{\"floor_features\": [{\"type\": \"mine\", \"count\": 20000}, {\"type\": \"mine\"}]}", "item 2",
	 "limit of 20000"},
	{"{\"floor_features\": 3}", "floor_features", "array of objects"},
	{"{\"wnid_speed\": 5}", "\"wnid_speed\"", "did you mean wind_speed_mps?"},
	{"{\"cloudCover\": 1}", "unknown key", "did you mean cloud_cover?"},
	{"{\"dolphins\": 1}", "unknown key", "lists the keys"},
	{"{\"seed\": 1, \"Seed\": 2}", "seed", "twice"},
	{"{\"format\": \"1.5\"}", "format", "format 1"},
	{"{\"preset\": \"stormy\", \"seed\": 2}", "\"stormy\"", "storm"},
	{"{\"loop_s\": 0.5}", "loop_s", "1 s or more"},
	{"{\"width\": 8193}", "width", "8192"},
	{"{\"haze\": 0,5}", "line 1, column 12", ""},
	{"\xff\xfe{", "line 1", "UTF-8"},
	{"{\"floor_zones\": \"sand mud\\nrock\"}", "row 2", "where row 1 has 2"},
	{"{\"sources\": []}", "no Spectral Ocean source", ""},
};

START_TEST(test_invalid_input_reports_cause_and_leaves_settings_unchanged)
{
	struct ocean_settings *settings = ocean_settings_create();
	ck_assert(!ocean_settings_read_json(settings, invalid_inputs[_i][0], &error));
	ck_assert_int_eq(error.status, OCEAN_BAD_INPUT);
	assert_contains(error.message, invalid_inputs[_i][1]);
	assert_contains(error.message, invalid_inputs[_i][2]);
	assert_settings_equal(settings, parse_settings("format=1"));
	ocean_settings_destroy(settings);
}
END_TEST

START_TEST(test_file_round_trip_is_independent_of_path_case_and_locale)
{
	ck_assert_int_eq(system("mkdir -p locales && localedef -i de_DE -f UTF-8 locales/de"), 0);
	setenv("LOCPATH", "locales", 1);
	ck_assert(setlocale(LC_ALL, "de") && *localeconv()->decimal_point == ',');
	const char *path = "Überfahrt 海 100%s.json";
	struct ocean_settings *original = ocean_settings_create(), *loaded = ocean_settings_create();
	assert_ok(ocean_settings_read_json(
		original, "{\"Preset\": \"WRECK\", \"Wind_Speed_MPS\": \"7.5\", \"haze\": 0.125, \"FORMAT\": \"1.0\"}",
		&error));
	assert_ok(ocean_settings_write_preset(original, path, &error) &&
		  ocean_settings_read_file(loaded, path, &error));
	setlocale(LC_ALL, "C");
	remove(path);
	ocean_settings_copy_value(loaded, original, ocean_param_find("preset"));
	assert_settings_equal(loaded, original);
	assert_settings_equal(loaded, parse_settings("preset=wreck wind_speed_mps=7.5 haze=0.125"));
	ocean_settings_destroy(original);
	ocean_settings_destroy(loaded);
}
END_TEST

START_TEST(test_input_exceeding_limits_is_rejected)
{
	char *nested_json = memset(allocate_scratch(100001), '[', 100000);
	ck_assert(!ocean_settings_read_json(parse_settings("format=1"), nested_json, &error));
	assert_contains(error.message, "depth");
	/* /dev/zero has no end, so only the size limit terminates the read. */
	ck_assert(!ocean_settings_read_file(parse_settings("format=1"), "/dev/zero", &error));
	assert_contains(error.message, "16 MiB");
}
END_TEST

/* Single quotes are replaced with double quotes. Each ocean is identified by its seed. */
static const struct {
	const char *scenes, *other_keys;
	int expected_seed;
} collections[] = {
	{"{'name': 'A', 'settings': {'items': [{'name': 'two'}]}}", "", 2},
	{"{'name': 'A', 'settings': {'items': [{'name': 'two', 'visible': true}, {'name': 'one'}]}}", "", 2},
	{"{'name': 'A', 'settings': {'items': [{'name': 'one', 'visible': true}, {'name': 'two', 'visible': true}]}}",
	 "", 2},
	{"{'name': 'B', 'settings': {'items': [{'name': 'two', 'visible': true}, {'name': 'A', 'visible': true}]}},"
	 "{'name': 'A', 'settings': {'items': [{'name': 'B', 'visible': true}]}}",
	 "", 2},
	{"{'name': 'A', 'settings': {'items': [{'name': 'G', 'visible': true}]}}",
	 ", 'groups': [{'name': 'G', 'settings': {'items': [{'name': 'two', 'visible': true}]}}]", 2},
	{"{'name': 'A', 'settings': {'items': [{'name': 'two', 'visible': true},"
	 "{'name': 'one', 'visible': true, 'group_item_backup': true}, {'name': 'G', 'visible': false}]}}",
	 ", 'groups': [{'name': 'G', 'settings': {'items': [{'name': 'one', 'visible': true}]}}]", 2},
	{"{'name': 'A', 'settings': {'items': [{'name': 'one', 'visible': true}]}},"
	 "{'name': 'B', 'settings': {'items': [{'name': 'two', 'visible': true}]}}",
	 ", 'current_program_scene': 'B'", 2},
	{"{'name': 'A', 'settings': {'items': []}}", "", 1},
};

START_TEST(test_scene_collection_import_selects_visible_ocean)
{
	char json[1024];
	snprintf(json, sizeof(json),
		 "{'current_scene': 'A', 'sources': [{'id': 'spectral_ocean', 'name': 'one', 'settings': {'seed': 1}},"
		 "{'id': 'spectral_ocean', 'name': 'two', 'settings': {'seed': 2, 'undo_uuid': '', 'obs_applied': '',"
		 "'dolphins': 3}}, %s]%s}",
		 collections[_i].scenes, collections[_i].other_keys);
	for (char *quote = json; (quote = strchr(quote, '\''));)
		*quote = '"';
	ck_assert(get_setting(parse_json_settings(json), "seed") == collections[_i].expected_seed);
}
END_TEST

START_TEST(test_preset_file_stores_all_but_output_settings)
{
	const char *appearance =
		"defocus=0.4 dimming=0.3 time_scale=0.5 transparent_sky=true fine_detail=0.2 day_mode=clock "
		"latitude_deg=54 longitude_deg=10";
	struct ocean_settings *loaded = ocean_settings_create();
	assert_ok(ocean_settings_write_preset(parse_settings("%s width=64 quality=low", appearance), "look.json",
					      &error));
	assert_ok(ocean_settings_read_file(loaded, "look.json", &error));
	remove("look.json");
	assert_settings_equal(loaded, parse_settings("%s", appearance));
	ocean_settings_destroy(loaded);
}
END_TEST

START_TEST(test_null_params_null_errors_and_invalid_shapes_fail_cleanly)
{
	struct ocean_settings *settings = parse_settings("format=1");
	const struct ocean_param *unknown = ocean_param_find("wind");
	ck_assert(!ocean_settings_set(settings, unknown, 3, &error) && error.status == OCEAN_BAD_INPUT);
	assert_contains(error.message, "unknown key");
	ck_assert(!ocean_settings_set_text(settings, unknown, "3", nullptr));
	ck_assert(isnan(ocean_settings_get(settings, unknown)) && !*ocean_settings_get_text(settings, unknown));
	for (size_t i = 0; i < sizeof(invalid_inputs) / sizeof(invalid_inputs[0]); i++)
		ck_assert(!ocean_settings_read_json(settings, invalid_inputs[i][0], nullptr));
	ck_assert(!ocean_settings_read_file(settings, "missing.json", nullptr));
	ck_assert(!ocean_settings_write_preset(settings, "missing/preset.json", nullptr));
	ck_assert(!ocean_write_npy("shape.npy", (float[4]){}, 1, 1, 4, &error));
	assert_contains(error.message, "use 1 or 3");
	ck_assert(!ocean_write_png("shape.png", (uint8_t[4]){}, 0, 1, nullptr));
}
END_TEST

START_TEST(test_unplaceable_group_is_reported)
{
	const char *group = "floor_features=[{\"type\":\"box\"},{\"type\":\"box\",\"count\":9,\"zone\":\"rock\"}]";
	assert_ok(ocean_settings_check_groups(parse_settings("floor_zones=sand,rock %s", group), &error));
	ck_assert(!ocean_settings_check_groups(parse_settings("floor_zones=sand,mud %s", group), &error));
	assert_contains(error.message, "item 2: only 0 of 9");
}
END_TEST

START_TEST(test_random_settings_round_trip_through_json)
{
	struct ocean_settings *original = ocean_settings_create();
	ocean_settings_copy(original, create_random_settings());
	char json[8192] = "{\"format\": 1";
	const struct ocean_param *param;
	for (size_t i = 0; (param = ocean_param_at(i)); i++) {
		size_t length = strlen(json);
		double value = ocean_settings_get(original, param);
		if (param->type >= OCEAN_PARAM_TEXT)
			snprintf(json + length, sizeof(json) - length,
				 param->type == OCEAN_PARAM_TEXT ? ", \"%s\": \"%s\"" : ", \"%s\": %s", param->key,
				 ocean_settings_get_text(original, param));
		else if (param->names)
			snprintf(json + length, sizeof(json) - length, ", \"%s\": \"%s\"", param->key,
				 param->names[(int)value]);
		else
			snprintf(json + length, sizeof(json) - length, ", \"%s\": %.17g", param->key, value);
	}
	json[strlen(json)] = '}';
	assert_settings_equal(original, parse_json_settings(json));
	ocean_settings_destroy(original);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_defaults_match_first_preset_and_its_camera);
	tcase_add_test(tests, test_defaults_and_choices_are_valid);
	tcase_add_test(tests, test_keys_override_camera_and_camera_overrides_preset);
	tcase_add_test(tests, test_preset_resets_overrides_except_output_settings);
	tcase_add_test(tests, test_parser_accepts_bom_whitespace_and_quoted_values);
	tcase_add_loop_test(tests, test_invalid_input_reports_cause_and_leaves_settings_unchanged, 0,
			    sizeof(invalid_inputs) / sizeof(invalid_inputs[0]));
	tcase_add_test(tests, test_file_round_trip_is_independent_of_path_case_and_locale);
	tcase_add_test(tests, test_input_exceeding_limits_is_rejected);
	tcase_add_loop_test(tests, test_scene_collection_import_selects_visible_ocean, 0,
			    sizeof(collections) / sizeof(collections[0]));
	tcase_add_test(tests, test_preset_file_stores_all_but_output_settings);
	tcase_add_test(tests, test_null_params_null_errors_and_invalid_shapes_fail_cleanly);
	tcase_add_test(tests, test_unplaceable_group_is_reported);
	tcase_add_loop_test(tests, test_random_settings_round_trip_through_json, 0, 50);
}
