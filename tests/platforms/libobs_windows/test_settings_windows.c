/* Setting, saving and reloading a source's settings. */
#include "fixture.h"
#include "frame.h"

/* Excludes UI state, the keys that overwrite others, and the quality, which stays low. */
static bool is_independent_setting(const char *key)
{
	static const char *const excluded_keys[] = {"preset", "camera", "floor", "quality"};
	for (size_t i = 0; i < COUNT_OF(excluded_keys); i++)
		if (strcmp(key, excluded_keys[i]) == 0)
			return false;
	return strncmp(key, "obs_", 4) != 0;
}

static double get_adjacent_value(double value, double step, double max)
{
	return value + step <= max ? value + step : value - step;
}

static void set_adjacent_value(obs_property_t *property, obs_data_t *current, obs_data_t *changes)
{
	const char *key = obs_property_name(property);
	const double number = obs_data_get_double(current, key);
	switch (obs_property_get_type(property)) {
	case OBS_PROPERTY_BOOL:
		obs_data_set_bool(changes, key, !obs_data_get_bool(current, key));
		break;
	case OBS_PROPERTY_INT:
		obs_data_set_int(changes, key,
				 (long long)get_adjacent_value(number, obs_property_int_step(property),
							       obs_property_int_max(property)));
		break;
	case OBS_PROPERTY_FLOAT:
		obs_data_set_double(changes, key,
				    get_adjacent_value(number, obs_property_float_step(property),
						       obs_property_float_max(property)));
		break;
	case OBS_PROPERTY_LIST: {
		bool is_first =
			strcmp(obs_data_get_string(current, key), obs_property_list_item_string(property, 0)) == 0;
		obs_data_set_string(changes, key, obs_property_list_item_string(property, is_first ? 1 : 0));
		break;
	}
	default:
		break;
	}
}

/* NOLINTNEXTLINE(misc-no-recursion): property groups nest. */
static void change_every_setting(obs_properties_t *properties, obs_data_t *current, obs_data_t *changes)
{
	for (obs_property_t *property = obs_properties_first(properties); property; obs_property_next(&property)) {
		if (obs_property_get_type(property) == OBS_PROPERTY_GROUP)
			change_every_setting(obs_property_group_content(property), current, changes);
		else if (is_independent_setting(obs_property_name(property)))
			set_adjacent_value(property, current, changes);
	}
}

static void assert_settings_equal(obs_source_t *source, obs_data_t *expected)
{
	/* The module applies updates asynchronously, and could still overwrite a value. */
	wait_for_obs_frames(10);
	ck_assert_str_eq(get_property_text(source, "rejections"), "");
	obs_data_t *actual = obs_source_get_settings(source);
	int setting_count = 0;
	for (obs_data_item_t *item = obs_data_first(expected); item; obs_data_item_next(&item), setting_count++) {
		/* A getter returns zero or "" for an item of another type. */
		const char *key = obs_data_item_get_name(item);
		ck_assert_msg(obs_data_get_double(actual, key) == obs_data_item_get_double(item),
			      "%s is %.17g, expected %.17g", key, obs_data_get_double(actual, key),
			      obs_data_item_get_double(item));
		ck_assert_msg(obs_data_get_bool(actual, key) == obs_data_item_get_bool(item), "%s is inverted", key);
		ck_assert_str_eq(obs_data_get_string(actual, key), obs_data_item_get_string(item));
	}
	obs_data_release(actual);
	ck_assert_int_ge(setting_count, 50);
}

START_TEST(test_reload_keeps_every_setting)
{
	obs_source_t *source = create_source();
	wait_for_obs_frames(5);
	obs_data_t *current = obs_source_get_settings(source), *changes = obs_data_create();
	obs_properties_t *properties = obs_source_properties(source);
	change_every_setting(properties, current, changes);
	obs_properties_destroy(properties);
	obs_data_release(current);

	obs_source_update(source, changes);
	assert_settings_equal(source, changes);
	assert_settings_equal(reload_source(source), changes);
	obs_data_release(changes);
}
END_TEST

START_TEST(test_reload_keeps_frame)
{
	obs_source_t *source = create_source();
	update_source(source, MODIFIED_SETTINGS);
	wait_for_obs_frames(5);
	show_source(reload_source(source));
	wait_for_canvas(get_modified_frame());
}
END_TEST

/* Returns the procedure's error, or "". Valid until the next call. */
static const char *call_set_settings(obs_source_t *source, const char *request_json)
{
	static uint8_t buffer[4096];
	calldata_t arguments;
	calldata_init_fixed(&arguments, buffer, sizeof(buffer));
	calldata_set_string(&arguments, "request", request_json);
	ck_assert(proc_handler_call(obs_source_get_proc_handler(source), "set_settings", &arguments));
	const char *error = calldata_string(&arguments, "error");
	return error ? error : "";
}

START_TEST(test_procedure_applies_only_valid_settings)
{
	obs_source_t *source = create_source();
	ck_assert_str_eq(call_set_settings(source, "{\"settings\": " MODIFIED_SETTINGS "}"), "");
	const char *error = call_set_settings(source, "{\"settings\": {\"dimming\": 0.5, \"wind_speed_mps\": 55}}");
	ck_assert_msg(strstr(error, "wind_speed_mps"), "the error is \"%s\"", error);
	show_source(source);
	wait_for_canvas(get_modified_frame());
}
END_TEST

void add_settings_tests(TCase *tests)
{
	tcase_add_test(tests, test_reload_keeps_every_setting);
	tcase_add_test(tests, test_reload_keeps_frame);
	tcase_add_test(tests, test_procedure_applies_only_valid_settings);
}
