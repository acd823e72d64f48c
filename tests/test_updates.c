/* How a source in real libobs reads updates, as scripts, bots and Undo send them. No frame is needed. */
#include "obs_fixture.h"

#include <jansson.h>
#include <math.h>
#include <pthread.h>
#include <util/dstr.h>

/* A null `value` removes the key. */
static const char *replace_text_value(const char *json, const char *key, const char *value)
{
	json_t *object = json_loads(json, 0, nullptr);
	if (value)
		json_object_set_new(object, key, json_string(value));
	else
		json_object_del(object, key);
	char *text = allocate_scratch(1 << 16);
	json_dumpb(object, text, (1 << 16) - 1, 0);
	json_decref(object);
	return text;
}

START_TEST(test_rejected_value_keeps_last_valid_value_and_is_reported)
{
	obs_source_t *source = start_source_without_gpu("{\"floor_zones\": \"rock sand\", \"wind_speed_mps\": 17}");
	update_source(source, "{\"wind_speed_mps\": 41, \"floor_zones\": \"rock snad\", \"haze\": 0.5}");
	update_source(source, "{\"dimming\": 0.5}");
	ck_assert(get_saved_number(source, "wind_speed_mps") == 17 && get_saved_number(source, "haze") == 0.5);
	const char *const reports[] = {get_status_json(source), get_property_label(source, "rejections"), log_text};
	for (size_t i = 0; i < 3; i++) {
		assert_contains(reports[i], "wind_speed_mps: 41");
		assert_contains(reports[i], "snad");
	}
	assert_ok(ocean_settings_read_json(parse_settings("format=1"), get_settings_json(source), &error));

	/* Sending the value that is still in force is a correction too. */
	update_source(source, "{\"wind_speed_mps\": 17}");
	ck_assert(!strstr(get_status_json(source), "wind_speed_mps") && strstr(get_status_json(source), "snad"));
	source = save_and_reload(source);
	ck_assert_str_eq(get_saved_text(source, "floor_zones"), "rock sand");
	ck_assert(get_saved_number(source, "wind_speed_mps") == 17);
	assert_no_rejection(source);
	stop_obs(source);
}
END_TEST

START_TEST(test_unknown_key_is_reported_and_undo_keys_are_ignored)
{
	obs_source_t *source = start_source_without_gpu("{}");
	update_source(source, "{\"undo_uuid\": \"1\", \"undo_suuid\": \"1\", \"undo_sname\": \"sea\"}");
	assert_no_rejection(source);
	update_source(source, "{\"wind\": 3}");
	update_source(source, "{\"haze\": 0.5}");
	assert_contains(get_status_json(source), "did you mean wind_speed_mps?");
	update_source(source, "{\"wind_speed_mps\": 3}");
	assert_no_rejection(source);
	assert_ok(ocean_settings_read_json(parse_settings("format=1"), get_settings_json(source), &error));
	update_source(source, "{\"dolphins\": 3}");
	click_button(source, "own.dismiss");
	assert_no_rejection(source);

	/* The message cuts this value in the middle of a character. */
	char json[256] = "{\"water\": \"\\n";
	for (int i = 0; i < 40; i++)
		strncat(json, "海", sizeof(json) - strlen(json) - 1);
	update_source(source, strncat(json, "\"}", sizeof(json) - strlen(json) - 1));
	assert_contains(get_status_json(source), "water: \\\" 海");
	stop_obs(source);
}
END_TEST

START_TEST(test_newer_scene_values_stay_saved_until_replaced)
{
	obs_source_t *source = start_source_without_gpu("{}");
	const char *json = replace_text_value(replace_text_value(get_settings_json(source), "water", "arctic"),
					      "wind_gusts", "on");
	obs_source_release(source);
	source = create_source(json);
	update_source(source, "{\"haze\": 0.5, \"wind_speed_mps\": 3, \"wind_direction_deg\": 3}");
	source = save_and_reload(source);
	ck_assert_str_eq(get_saved_text(source, "water"), "arctic");
	ck_assert_str_eq(get_saved_text(source, "wind_gusts"), "on");
	assert_contains(get_status_json(source), "arctic");
	/* The dialog replaces a value that its list lacks. */
	obs_properties_t *properties = obs_source_properties(source);
	obs_property_t *water = obs_properties_get(properties, "water");
	ck_assert_str_eq(obs_property_list_item_string(water, obs_property_list_item_count(water) - 1), "arctic");
	obs_properties_destroy(properties);
	update_source(source, "{\"water\": \"tropical\"}");
	ck_assert(!strstr(get_status_json(source), "arctic"));
	stop_obs(source);
}
END_TEST

START_TEST(test_unchanged_key_overrides_new_preset)
{
	obs_source_t *source = start_source_without_gpu("{}");
	update_source(
		source,
		"{\"preset\": \"storm\", \"wind_speed_mps\": 10, \"cloud_cover\": 0.22, \"water\": \"temperate\"}");
	ck_assert(get_saved_number(source, "wind_speed_mps") == 10 && get_saved_number(source, "cloud_cover") == 0.22);
	ck_assert_str_eq(get_saved_text(source, "water"), "temperate");
	ck_assert(get_saved_number(source, "cloud_base_m") == 350);
	update_source(source, "{\"buoy\": true}");
	update_source(source, "{\"preset\": \"lagoon\", \"camera\": \"deck\", \"buoy\": true}");
	assert_contains(get_settings_json(source), "\"buoy\":true");
	ck_assert(get_saved_number(source, "camera_height_m") == 4.4 &&
		  get_saved_number(source, "wind_speed_mps") != 10);
	/* The name that is already set changes nothing. */
	update_source(source, "{\"preset\": \" LAGOON\"}");
	ck_assert(get_saved_number(source, "camera_height_m") == 4.4);
	ck_assert_str_eq(get_saved_text(source, "preset"), "lagoon");
	stop_obs(source);
}
END_TEST

START_TEST(test_fetched_settings_accept_another_preset)
{
	static const char *const presets[] = {"storm", "lagoon", "lagoon"};
	obs_source_t *source = start_source_without_gpu("{\"dimming\": 0.25}");
	const char *fetched = get_settings_json(source);
	for (size_t i = 0; i < 3; i++) {
		(_i ? restore_settings : update_source)(source, replace_text_value(fetched, "preset", presets[i]));
		const struct ocean_settings *expected = parse_settings("preset=%s", presets[i]);
		ck_assert(get_saved_number(source, "wind_speed_mps") ==
			  ocean_settings_get(expected, ocean_param_find("wind_speed_mps")));
		ck_assert_str_eq(get_saved_text(source, "preset"), presets[i]);
		ck_assert(get_saved_number(source, "dimming") == 0.25);
	}
	/* A typed client drops the keys that it does not know. */
	update_source(source, replace_text_value(replace_text_value(get_settings_json(source), "obs_applied", nullptr),
						 "preset", "storm"));
	ck_assert(get_saved_number(source, "wind_speed_mps") == 24);
	const char *stripped = replace_text_value(get_settings_json(source), "obs_applied", nullptr);
	update_source(source, replace_text_value(replace_text_value(stripped, "preset", "open-ocean"), "haze", "0.5"));
	ck_assert(get_saved_number(source, "wind_speed_mps") == 10 && get_saved_number(source, "haze") == 0.5);
	stop_obs(source);
}
END_TEST

static void record_wind_speed(void *wind_speed_mps, calldata_t *call)
{
	obs_data_t *data = obs_source_get_settings(calldata_ptr(call, "source"));
	*(_Atomic double *)wind_speed_mps = obs_data_get_double(data, "wind_speed_mps");
	obs_data_release(data);
}

START_TEST(test_last_update_signal_has_preset_values)
{
	static _Atomic double wind_speed_mps;
	obs_source_t *source = start_source_without_gpu("{}");
	signal_handler_connect(obs_source_get_signal_handler(source), "update", record_wind_speed,
			       (void *)&wind_speed_mps);
	update_source(source, "{\"preset\": \"storm\"}");
	for (double start_s = get_time_s(); wind_speed_mps != 24 && get_time_s() - start_s < 20;)
		wait_for_frames(1);
	ck_assert(wind_speed_mps == 24);
	stop_obs(source);
}
END_TEST

/* As a script's timer does, on OBS's graphics thread. */
static void refill_features(void *source, float elapsed_s)
{
	static int refill_count;
	obs_data_t *data = obs_source_get_settings(source);
	obs_data_array_t *features = obs_data_get_array(data, "floor_features");
	for (size_t count = obs_data_array_count(features); count > 0; count--)
		obs_data_array_erase(features, count - 1);
	for (int i = 0; i < 2000; i++) {
		obs_data_t *feature = obs_data_create();
		obs_data_set_string(feature, "type", "mine");
		obs_data_set_int(feature, "x_m", (i + refill_count) % 200);
		obs_data_array_push_back(features, feature);
		obs_data_release(feature);
	}
	refill_count++;
	obs_data_array_release(features);
	obs_data_release(data);
	obs_source_update(source, nullptr);
}

START_TEST(test_list_refilled_on_every_frame_is_read)
{
	obs_source_t *source = start_source_without_gpu("{}");
	obs_add_tick_callback(refill_features, source);
	wait_for_frames(300);
	obs_remove_tick_callback(refill_features, source);
	char *live = call_procedure(source, "get_settings", nullptr);
	json_t *settings = json_loads(live, 0, nullptr);
	ck_assert_uint_eq(json_array_size(json_object_get(settings, "floor_features")), 2000);
	json_decref(settings);
	bfree(live);
	stop_obs(source);
}
END_TEST

static obs_source_t *create_source_with_boxes(int count)
{
	struct dstr recipe = {};
	for (int i = 0; i < count; i++)
		dstr_catf(&recipe, "%s{\"type\": \"box\", \"x_m\": %d}", i ? "," : "{\"floor_features\": [", i % 100);
	dstr_cat(&recipe, "]}");
	obs_source_t *source = create_source(recipe.array);
	dstr_free(&recipe);
	return source;
}

START_TEST(test_list_modified_in_place_is_reread)
{
	obs_source_release(start_source_without_gpu("{}"));
	obs_source_t *source = create_source_with_boxes(_i ? 1000 : 1);
	obs_data_t *data = obs_source_get_settings(source),
		   *feature = obs_data_create_from_json("{\"type\": \"mine\"}");
	obs_data_array_t *features = obs_data_get_array(data, "floor_features");
	obs_data_array_push_back(features, feature);
	for (int round = 0; round < 2; round++) {
		const char *expected = round ? "\"type\":\"cable\"" : "\"type\":\"mine\"";
		obs_source_update(source, data);
		bool is_live = false;
		for (double start_s = get_time_s(); !is_live && get_time_s() - start_s < 20; wait_for_frames(3)) {
			char *live = call_procedure(source, "get_settings", nullptr);
			is_live = strstr(live, expected);
			bfree(live);
		}
		ck_assert(is_live);
		obs_data_set_string(feature, "type", "cable");
	}
	obs_data_array_release(features);
	obs_data_release(feature);
	obs_data_release(data);
	stop_obs(source);
}
END_TEST

START_TEST(test_floor_none_removes_recipe)
{
	/* As release 0.2.0 saved a loaded recipe, and as it is loaded now. */
	obs_source_t *source = start_source_without_gpu("{}");
	if (_i) {
		update_source(source, "{\"floor_zones\": \"mud\"}");
		ck_assert_str_eq(get_saved_text(source, "floor"), "custom");
	} else {
		restore_settings(source, replace_text_value(replace_text_value(get_settings_json(source), "obs_applied",
									       "open-ocean/0/0"),
							    "floor_zones", "mud"));
		ck_assert_str_eq(get_saved_text(source, "floor"), "none");
	}
	ck_assert_str_eq(get_saved_text(source, "floor_zones"), "mud");
	update_source(source, "{\"floor\": \"none\"}");
	ck_assert_str_eq(get_saved_text(source, "floor_zones"), "");
	stop_obs(source);
}
END_TEST

START_TEST(test_set_settings_is_atomic)
{
	static const char *const failures[][2] = {
		{"{\"settings\": {\"preset\": \"storm\", \"haze\": 0.5, \"wind_speed_mps\": 55}}",
		 "wind_speed_mps: 55"},
		{"{\"settings\": {\"haze\": 0.5, \"wind\": 3}}", "\"wind\""},
		{"{\"settings\": {\"haze\": 0.5, \"preset\": \"stormy\"}}",
		 "preset: there is no preset named “stormy”"},
		{"{\"settings\": {\"haze\": 0.5}, \"inputName\": \"lake\"}", "inputName"},
		{"{\"haze\": 0.5}", "\"haze\""},
		{"{\"settings\": []}", "settings"},
		{"{\"settings\": ", "line 1"},
	};
	obs_source_t *source = start_source_without_gpu("{}");
	const char *before = get_settings_json(source);
	for (size_t i = 0; i < sizeof(failures) / sizeof(failures[0]); i++)
		assert_contains(request_settings(source, failures[i][0]), failures[i][1]);
	ck_assert_str_eq(get_settings_json(source), before);

	ck_assert_str_eq(
		request_settings(
			source, "{\"settings\": {\"Preset\": \"Storm\", \"camera\": \"Top down\", \"haze\": \"0.5\"}}"),
		"");
	ck_assert(get_saved_number(source, "wind_speed_mps") == 24 && get_saved_number(source, "haze") == 0.5);
	ck_assert_str_eq(get_saved_text(source, "camera"), "top-down");
	/* As in a file, the preset is applied even though it is the current one. */
	request_settings(source, "{\"settings\": {\"preset\": \"storm\"}}");
	ck_assert(get_saved_number(source, "haze") == 0.3);
	stop_obs(source);
}
END_TEST

START_TEST(test_loop_and_empty_group_warnings_are_reported)
{
	obs_source_t *source =
		start_source_without_gpu("{\"loop_s\": 120, \"day_mode\": \"cycle\", \"day_length_s\": 86400}");
	assert_contains(get_property_label(source, "day_note"), "A day takes 120 s");
	update_source(
		source,
		"{\"day_mode\": \"clock\", \"floor_features\": [{\"type\": \"box\", \"count\": 4, \"zone\": \"mud\"}]}");
	assert_contains(get_status_json(source), "do not move");
	assert_contains(get_status_json(source), "only 0 of 4");
	assert_contains(get_property_label(source, "floor_note"), "only 0 of 4");
	update_source(source, "{\"loop_s\": 0, \"floor_zones\": \"mud\"}");
	assert_contains(get_status_json(source), "\"warnings\":[]");
	stop_obs(source);
}
END_TEST

START_TEST(test_second_module_copy_does_not_register)
{
	obs_source_t *source = start_source_without_gpu("{}");
	obs_module_t *module;
	os_mkdirs(get_config_path(""));
	ck_assert_int_eq(os_copyfile("../plugin/spectral-ocean.so", get_config_path("spectral-ocean.so")), 0);
	ck_assert_int_eq(obs_open_module(&module, get_config_path("spectral-ocean.so"), SOURCE_DIRECTORY),
			 MODULE_SUCCESS);
	ck_assert(!obs_init_module(module));
	ck_assert(count_log_matches("already loaded") == 1 && count_log_matches("version ") == 1);
	stop_obs(source);
}
END_TEST

static const char *remove_plugin_keys(const char *json)
{
	return replace_text_value(json, "obs_applied", nullptr);
}

START_TEST(test_stale_copy_without_checksums_takes_each_preset)
{
	obs_source_t *source = start_source_without_gpu("{}");
	const char *fetched = _i ? replace_text_value(get_settings_json(source), "obs_applied", "open-ocean/0/0")
				 : remove_plugin_keys(get_settings_json(source));
	for (int round = 0; round < 20; round++) {
		const char *preset = round % 3 ? "lagoon" : "storm";
		update_source(source, replace_text_value(fetched, "preset", preset));
		ck_assert_str_eq(get_saved_text(source, "preset"), preset);
		ck_assert(get_saved_number(source, "wind_speed_mps") ==
			  ocean_settings_get(parse_settings("preset=%s", preset), ocean_param_find("wind_speed_mps")));
	}
	update_source(source, replace_text_value(replace_text_value(fetched, "preset", "nonsense"), "haze", "0.5"));
	assert_contains(get_status_json(source), "no preset named “nonsense”");
	ck_assert(get_saved_number(source, "haze") == 0.5);
	stop_obs(source);
}
END_TEST

START_TEST(test_built_in_floor_can_be_selected_again_after_a_recipe)
{
	obs_source_t *source = start_source_without_gpu("{\"preset\": \"wreck\"}");
	update_source(source, "{\"floor_seed\": 5}");
	ck_assert_str_eq(get_saved_text(source, "floor"), "wreck");
	const char *zones = get_saved_text(source, "floor_zones");
	update_source(source, "{\"floor_zones\": \"rock\"}");
	ck_assert_str_eq(get_saved_text(source, "floor"), "custom");
	update_source(source, "{\"floor\": \"wreck\"}");
	ck_assert_str_eq(get_saved_text(source, "floor_zones"), zones);
	stop_obs(source);
}
END_TEST

/* `lagoon` is the floor `rock-garden` with zones of its own. */
START_TEST(test_floor_label_does_not_depend_on_how_updates_are_batched)
{
	obs_source_t *source = start_source_without_gpu("{\"floor\": \"rock-garden\"}");
	char json[512];
	snprintf(json, sizeof(json), "{\"preset\": \"lagoon\", \"floor_zones\": \"%s\"}",
		 get_saved_text(source, "floor_zones"));
	if (_i) {
		update_source(source, "{\"preset\": \"lagoon\"}");
		ck_assert_str_eq(get_saved_text(source, "preset"), "lagoon");
	}
	update_source(source, json);
	ck_assert_str_eq(get_saved_text(source, "floor"), "custom");
	stop_obs(source);
}
END_TEST

START_TEST(test_reapplied_preset_clears_rejections_of_its_keys)
{
	obs_source_t *source = start_source_without_gpu("{}");
	update_source(source, "{\"wind_speed_mps\": 55, \"dimming\": 7}");
	click_button(source, "own.drop_tweaks");
	ck_assert(!strstr(get_status_json(source), "wind_speed_mps") && strstr(get_status_json(source), "dimming"));
	stop_obs(source);
}
END_TEST

struct status_poller {
	obs_source_t *source;
	atomic_bool is_stopping;
};

static void *poll_status(void *context)
{
	struct status_poller *poller = context;
	for (; !poller->is_stopping; os_sleep_ms(1))
		bfree(call_procedure(poller->source, "get_status", nullptr));
	return nullptr;
}

START_TEST(test_status_poll_does_not_commit_part_of_a_large_update)
{
	obs_source_release(start_source_without_gpu("{}"));
	struct status_poller poller = {create_source_with_boxes(5000)};
	obs_data_t *fetched = obs_data_create_from_json(get_settings_json(poller.source));
	pthread_t thread;
	pthread_create(&thread, nullptr, poll_status, &poller);
	for (int round = 0; round < 12; round++) {
		obs_data_set_string(fetched, "camera", round % 2 ? "overview" : "deck");
		obs_source_update(poller.source, fetched);
		wait_for_frames(10);
		get_status_json(poller.source);
		ck_assert((get_saved_number(poller.source, "camera_height_m") == 4.4) == (round % 2 == 0));
	}
	poller.is_stopping = true;
	pthread_join(thread, nullptr);
	obs_data_release(fetched);
	stop_obs(poller.source);
}
END_TEST

struct timer_call {
	obs_source_t *source;
	const char *const *requests; /* those with `settings` go to the procedure; nullptr ends them */
	int error_count;
};

/* As a script's timer does, on OBS's graphics thread. */
static void send_requests(void *context)
{
	struct timer_call *call = context;
	for (const char *const *request = call->requests; *request; request++) {
		char *message =
			strstr(*request, "settings") ? call_procedure(call->source, "set_settings", *request) : nullptr;
		if (!message)
			send_update(call->source, *request);
		call->error_count += message && *message;
		bfree(message);
	}
}

#define SETTINGS(json) "{\"settings\": " json "}"

START_TEST(test_requests_from_the_graphics_thread_are_validated_and_keep_their_order)
{
	static const char *const requests[][5] = {
		{"{\"preset\": \"storm\"}", SETTINGS("{\"wind_speed_mps\": 5}"), "{\"wind_speed_mps\": 13}",
		 SETTINGS("{\"haze\": 9}")},
		{SETTINGS("{\"preset\": \"storm\"}"), "{\"wind_speed_mps\": 5}", SETTINGS("{\"wind_speed_mps\": 13}"),
		 SETTINGS("{\"haze\": 9}")},
		/* With a large recipe, they are queued. */
		{SETTINGS("{\"wind_speed_mps\": 5}"), SETTINGS("{\"preset\": \"storm\"}"),
		 SETTINGS("{\"wind_speed_mps\": 13}"), SETTINGS("{\"haze\": 9}")},
	};
	obs_source_release(start_source_without_gpu("{}"));
	struct timer_call call = {create_source_with_boxes(_i == 2 ? 1000 : 1), requests[_i]};
	obs_queue_task(OBS_TASK_GRAPHICS, send_requests, &call, true);
	ck_assert_int_eq(call.error_count, 1);
	assert_no_rejection(call.source);
	ck_assert(get_saved_number(call.source, "wind_speed_mps") == 13);
	ck_assert(get_saved_number(call.source, "cloud_base_m") == 350);
	stop_obs(call.source);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_stale_copy_without_checksums_takes_each_preset, 0, 2);
	tcase_add_test(tests, test_built_in_floor_can_be_selected_again_after_a_recipe);
	tcase_add_test(tests, test_reapplied_preset_clears_rejections_of_its_keys);
	tcase_add_test(tests, test_status_poll_does_not_commit_part_of_a_large_update);
	tcase_add_loop_test(tests, test_requests_from_the_graphics_thread_are_validated_and_keep_their_order, 0, 3);
	tcase_add_test(tests, test_rejected_value_keeps_last_valid_value_and_is_reported);
	tcase_add_test(tests, test_unknown_key_is_reported_and_undo_keys_are_ignored);
	tcase_add_test(tests, test_newer_scene_values_stay_saved_until_replaced);
	tcase_add_test(tests, test_unchanged_key_overrides_new_preset);
	tcase_add_loop_test(tests, test_fetched_settings_accept_another_preset, 0, 2);
	tcase_add_loop_test(tests, test_list_modified_in_place_is_reread, 0, 2);
	tcase_add_test(tests, test_list_refilled_on_every_frame_is_read);
	tcase_add_test(tests, test_last_update_signal_has_preset_values);
	tcase_add_loop_test(tests, test_floor_none_removes_recipe, 0, 2);
	tcase_add_test(tests, test_set_settings_is_atomic);
	tcase_add_test(tests, test_loop_and_empty_group_warnings_are_reported);
	tcase_add_loop_test(tests, test_floor_label_does_not_depend_on_how_updates_are_batched, 0, 2);
	tcase_add_test(tests, test_second_module_copy_does_not_register);
}
