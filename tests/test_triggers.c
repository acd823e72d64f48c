/* Triggers, playlists and the countdown in libobs: requests, signals, the dialog and hotkeys. */
#include "obs_fixture.h"

#include <jansson.h>
#include <math.h>
#include <stdatomic.h>
#include <utime.h>

static struct {
	atomic_int started_count, ended_count, cancelled_count;
	char last_label[256];
} notifications;

static void handle_notification(void *has_ended, calldata_t *arguments)
{
	snprintf(notifications.last_label, sizeof(notifications.last_label), "%s/%s",
		 calldata_string(arguments, "preset"), calldata_string(arguments, "event"));
	notifications.cancelled_count += calldata_bool(arguments, "cancelled");
	*(has_ended ? &notifications.ended_count : &notifications.started_count) += 1;
}

static obs_source_t *connect_notifications(obs_source_t *source)
{
	notifications.started_count = notifications.ended_count = notifications.cancelled_count = 0;
	signal_handler_connect(obs_source_get_signal_handler(source), "trigger_started", handle_notification, nullptr);
	signal_handler_connect(obs_source_get_signal_handler(source), "trigger_ended", handle_notification, source);
	return source;
}

/* An `expected_error` of "" requires success. */
static void assert_call(obs_source_t *source, const char *procedure, const char *request, const char *expected_error)
{
	char *message = call_procedure(source, procedure, request);
	ck_assert_msg(*expected_error ? strstr(message, expected_error) != nullptr : !*message, "%s gave \"%s\"",
		      request, message);
	bfree(message);
}

static void set_editor_value(obs_source_t *source, const char *key, const char *value)
{
	obs_data_t *data = obs_source_get_settings(source);
	obs_data_set_string(data, key, value);
	obs_source_update(source, data);
	obs_data_release(data);
}

static bool is_playing(obs_source_t *source, const char *preset)
{
	char *status = call_procedure(source, "get_status", nullptr), expected[160];
	snprintf(expected, sizeof(expected), "\"playlistPreset\":\"%s\"", preset);
	bool is_found = strstr(status, expected);
	bfree(status);
	return is_found;
}

START_TEST(test_trigger_shows_and_leaves_image_and_settings_as_they_were)
{
	start_obs(30);
	obs_source_t *source = connect_notifications(create_source("{\"quality\": \"low\", \"time_scale\": 0}"));
	obs_set_output_source(0, source);
	const uint8_t *
		calm = render_with_cli("--set width=160 --set height=90 --set quality=low --set time_scale=0",
				       PIXEL_COUNT),
	       *triggered = render_with_cli(
		       "--set width=160 --set height=90 --set quality=low --set time_scale=0 --set preset=golden-hour --set haze=0.6",
		       PIXEL_COUNT);
	wait_for_image(source, calm, PIXEL_COUNT);
	const char *settings = get_settings_json(source);
	assert_call(
		source, "trigger",
		"{\"preset\": \"Golden hour\", \"settings\": {\"haze\": 0.6}, \"attackSeconds\": \"0.5\", \"holdSeconds\": 600, \"releaseSeconds\": 0.5}",
		"");
	wait_for_image(source, triggered, PIXEL_COUNT);
	ck_assert(notifications.started_count == 1 && notifications.ended_count == 0);
	ck_assert_str_eq(notifications.last_label, "golden-hour/");
	ck_assert_str_eq(get_settings_json(source), settings);
	ck_assert_str_eq(get_saved_text(source, "preset"), "open-ocean");
	assert_call(source, "cancel_trigger", "{}", "");
	wait_for_image(source, calm, PIXEL_COUNT);
	wait_until(notifications.ended_count == 1);
	ck_assert(notifications.cancelled_count == 1 && get_status_number(source, "triggerCount") == 0);
	assert_call(source, "trigger", "{\"event\": \"Big wave\"}", "");
	wait_until(notifications.started_count == 2);
	ck_assert_str_eq(notifications.last_label, "/big-wave");
	for (int attempt = 0; compute_max_difference(take_screenshot(source), calm, (size_t)4 * PIXEL_COUNT) < 40;
	     attempt++) {
		ck_assert_int_lt(attempt, 120);
		os_sleep_ms(500);
	}
	assert_call(source, "cancel_trigger", "{}", "");
	wait_for_image(source, calm, PIXEL_COUNT);
	stop_obs(source);
}
END_TEST

START_TEST(test_bad_request_names_field_and_starts_nothing)
{
	static const char *const cases[][2] = {
		{"", "request: line 1"},
		{"[]", "request: use a JSON object"},
		{"{}", "give a preset, settings, an event or a slot"},
		{"{\"event\": \"kraken\"}", "event: \"kraken\" is not allowed; use one of"},
		{"{\"event\": 1}", "event: use a string"},
		{"{\"preset\": \"Atlantis\"}", "preset: there is no preset named"},
		{"{\"preset\": 3}", "preset: use a string"},
		{"{\"settings\": []}", "settings: use a JSON object"},
		{"{\"settings\": {\"wind_speed\": 3}}", "did you mean wind_speed_mps"},
		{"{\"settings\": {\"haze\": 2}, \"event\": \"whale\"}", "haze: 2 is not allowed"},
		{"{\"settings\": {\"width\": 64}}", "width: a trigger cannot set it"},
		{"{\"settings\": {\"playlist\": []}}", "playlist: a trigger cannot set it"},
		{"{\"event\": \"whale\", \"holdSeconds\": -1}", "holdSeconds: -1 is not allowed"},
		{"{\"event\": \"whale\", \"attackSeconds\": \"nan\"}", "attackSeconds"},
		{"{\"event\": \"whale\", \"hold\": 1}", "unknown field \"hold\""},
		{"{\"event\": \"whale\", \"inputName\": \"lake\"}", "inputName: there is no ocean"},
		{"{\"slot\": 2}", "slot: the ocean has no trigger 2"},
	};
	obs_source_t *source = connect_notifications(start_source_without_gpu("{}"));
	for (size_t i = 0; i < sizeof(cases) / sizeof(cases[0]); i++)
		assert_call(source, "trigger", cases[i][0], cases[i][1]);
	assert_call(source, "trigger", memset(allocate_scratch(40001), ' ', 40000), "limit of 32 KiB");
	assert_call(source, "cancel_trigger", "{\"triggerId\": 999}", "triggerId: there is no trigger 999");
	wait_for_frames(3);
	ck_assert(get_status_number(source, "triggerCount") == 0 && notifications.started_count == 0);
	stop_obs(source);
}
END_TEST

START_TEST(test_every_item_of_catalog_is_accepted)
{
	obs_source_t *source = start_source_without_gpu("{}");
	char *text = call_procedure(source, "get_catalog", nullptr), request[256];
	json_t *catalog = json_loads(text, 0, nullptr), *item;
	size_t index, accepted_count = 0;
	json_array_foreach (json_object_get(catalog, "keys"), index, item) {
		if (!json_object_get(item, "max"))
			continue;
		const char *key = json_string_value(json_object_get(item, "key"));
		bool is_allowed = json_is_true(json_object_get(item, "inTrigger"));
		snprintf(
			request, sizeof(request),
			"{\"settings\": {\"%s\": %.17g}, \"attackSeconds\": 0, \"holdSeconds\": 0, \"releaseSeconds\": 0}",
			key, json_number_value(json_object_get(item, "max")));
		assert_call(source, "trigger", request, is_allowed ? "" : key);
		accepted_count += is_allowed;
		/* Beyond one burst, the rate limit applies. The events below need part of that burst. */
		if (is_allowed && accepted_count > OCEAN_MAX_TRIGGERS_PER_S / 2)
			os_sleep_ms(1000 / OCEAN_MAX_TRIGGERS_PER_S);
	}
	json_array_foreach (json_object_get(catalog, "events"), index, item) {
		snprintf(request, sizeof(request), "{\"event\": \"%s\"}",
			 json_string_value(json_object_get(item, "name")));
		assert_call(source, "trigger", request, "");
	}
	ck_assert(accepted_count > 50 && index == 6);
	ck_assert_uint_eq(json_array_size(json_object_get(catalog, "presets")), (size_t)ocean_param_at(0)->max + 1);
	json_decref(catalog);
	bfree(text);
	stop_obs(source);
}
END_TEST

START_TEST(test_trigger_from_dialog_is_saved_and_runs_from_hotkeys)
{
	obs_source_t *source = connect_notifications(start_source_without_gpu("{}"));
	click_button(source, "cue.add_trigger");
	assert_contains(get_property_label(source, "trigger_error"), "Choose an event or a preset");
	set_editor_value(source, "obs_trigger_preset", "storm");
	click_button(source, "cue.try");
	wait_until(notifications.started_count == 1);
	click_button(source, "cue.add_trigger");
	assert_contains(get_settings_json(source), "\"hold_s\":15");
	ck_assert_str_eq(get_property_label(source, "cue.try_trigger.1"), "Try trigger 1: Storm");

	source = connect_notifications(save_and_reload(source));
	ck_assert(get_status_number(source, "triggerCount") == 0);
	press_hotkey(source, "ocean.trigger_1");
	wait_until(notifications.started_count == 1);
	ck_assert_str_eq(notifications.last_label, "storm/");

	obs_source_t *off_program = create_source("{}");
	obs_set_output_source(0, source);
	wait_for_frames(3);
	press_hotkey(nullptr, "ocean.program.whale");
	press_hotkey(nullptr, "ocean.program.trigger_1");
	press_hotkey(nullptr, "ocean.program.next_preset");
	wait_until(notifications.started_count == 3);
	press_hotkey(nullptr, "ocean.program.cancel_triggers");
	wait_until(notifications.cancelled_count > 0);
	ck_assert_str_eq(get_saved_text(source, "preset"), "golden-hour");
	ck_assert_str_eq(get_saved_text(off_program, "preset"), "open-ocean");
	ck_assert(get_status_number(off_program, "triggerCount") == 0);
	click_button(source, "cue.remove_trigger.1");
	assert_call(source, "trigger", "{\"slot\": 1}", "has no trigger 1");
	obs_source_release(off_program);
	stop_obs(source);
}
END_TEST

START_TEST(test_studio_mode_copy_continues_triggers_and_uses_origin_slots)
{
	obs_source_t *source = start_source_without_gpu("{\"countdown\": \"sunset\"}");
	assert_call(source, "trigger", "{\"preset\": \"storm\", \"holdSeconds\": 600}", "");
	obs_source_t *copy = obs_source_duplicate(source, nullptr, true);
	obs_set_output_source(0, copy);
	ck_assert(get_status_number(copy, "triggerCount") == 1);
	update_source(source, "{\"triggers\": [{\"preset\": \"lagoon\"}]}");
	click_button(source, "cue.try_trigger.1");
	ck_assert(get_status_number(source, "triggerCount") == 2 && get_status_number(copy, "triggerCount") == 1);
	press_hotkey(nullptr, "ocean.program.trigger_1");
	wait_until(get_status_number(copy, "triggerCount") == 2);
	wait_until(get_status_number(copy, "countdownSeconds") < 599);
	ck_assert_double_eq_tol(get_status_number(source, "countdownSeconds"),
				get_status_number(copy, "countdownSeconds"), 0.5);
	obs_source_release(copy);
	stop_obs(source);
}
END_TEST

static bool find_whale_hotkey(void *found_id, obs_hotkey_id id, obs_hotkey_t *hotkey)
{
	*(obs_hotkey_id *)found_id = id;
	return strcmp(obs_hotkey_get_name(hotkey), "ocean.program.whale") != 0;
}

START_TEST(test_program_hotkey_keeps_its_key_across_restart)
{
	obs_hotkey_id id;
	start_obs_with_config();
	obs_enum_hotkeys(find_whale_hotkey, &id);
	obs_hotkey_load_bindings(id, &(obs_key_combination_t){INTERACT_SHIFT_KEY, OBS_KEY_F9}, 1);
	stop_obs(nullptr);
	start_obs_with_config();
	obs_enum_hotkeys(find_whale_hotkey, &id);
	obs_data_array_t *keys = obs_hotkey_save(id);
	obs_data_t *key = obs_data_array_item(keys, 0);
	ck_assert(strcmp(obs_data_get_string(key, "key"), "OBS_KEY_F9") == 0 && obs_data_get_bool(key, "shift"));
	obs_data_release(key);
	obs_data_array_release(keys);
	stop_obs(nullptr);
}
END_TEST

START_TEST(test_playlist_plays_user_presets_and_resumes_after_restart)
{
	obs_source_t *source = start_source_without_gpu("{\"weather_mode\": \"dynamic\", \"weather_period_s\": 120}");
	obs_set_output_source(0, source);
	set_editor_value(source, "obs_playlist_preset", "storm");
	click_button(source, "cue.add_entry");
	ck_assert_str_eq(get_property_label(source, "cue.remove_entry.1"), "Remove 1: Storm, 10 min");
	ck_assert(is_playing(source, "storm") && !*get_property_label(source, "haze"));
	click_button(source, "cue.remove_entry.1");
	ck_assert(!is_playing(source, "storm") && *get_property_label(source, "haze"));

	update_source(
		source,
		"{\"playlist\": [{\"preset\": \"lagoon\", \"hold_s\": 5}, {\"preset\": \"Mine & yours\"}, {\"preset\": \"wreck\"}]}");
	wait_for_frames(3);
	assert_contains(get_status_json(source), "item 2 is skipped");
	assert_contains(get_property_label(source, "playlist_warning"), "Mine & yours");
	ck_assert(is_playing(source, "lagoon"));
	set_editor_value(source, "obs_preset_name", "Mine & yours");
	click_button(source, "own.save");
	wait_until(!*get_property_label(source, "playlist_warning"));
	wait_until(is_playing(source, "Mine & yours"));
	obs_set_output_source(0, nullptr);

	source = save_and_reload(source);
	ck_assert(is_playing(source, "Mine & yours") &&
		  get_saved_number(source, "obs_clock_weather_cycles") >= 5.0 / 120);
	press_hotkey(source, "ocean.next_preset");
	ck_assert(is_playing(source, "wreck"));
	press_hotkey(source, "ocean.previous_preset");
	ck_assert(is_playing(source, "Mine & yours"));
	os_unlink(get_config_path("presets/Mine & yours.json"));
	stop_obs(source);
}
END_TEST

static void write_preset_file(const char *json, time_t modified_s)
{
	const char *path = get_config_path("presets/mine.json");
	write_text_file(path, json);
	ck_assert_int_eq(utime(path, &(struct utimbuf){modified_s, modified_s}), 0);
}

/* Program's hotkeys share a task queue with the reloads, so the reload for the previous entry has then finished. */
static void step_playlist(obs_source_t *source, const char *expected_preset)
{
	wait_for_frames(3);
	press_hotkey(nullptr, "ocean.program.next_preset");
	wait_until(is_playing(source, expected_preset));
}

START_TEST(test_playlist_rereads_presets_only_after_file_changes)
{
	obs_source_t *source = start_source_without_gpu("{}");
	obs_set_output_source(0, source);
	os_mkdirs(get_config_path("presets"));
	write_preset_file("{\"haze\": 1}", 1000000000);
	update_source(source, "{\"playlist\": [{\"preset\": \"mine\"}, {\"preset\": \"lagoon\"}]}");
	step_playlist(source, "lagoon");
	step_playlist(source, "mine");
	/* The size and the timestamp are the same, so only a read would find the invalid value. */
	write_preset_file("{\"haze\": 9}", 1000000000);
	step_playlist(source, "lagoon");
	step_playlist(source, "mine");
	ck_assert_str_eq(get_property_label(source, "playlist_warning"), "");
	write_preset_file("{\"haze\": 9}", 1000000001);
	step_playlist(source, "lagoon");
	wait_until(strstr(get_property_label(source, "playlist_warning"), "haze: 9"));
	os_unlink(get_config_path("presets/mine.json"));
	stop_obs(source);
}
END_TEST

START_TEST(test_playlist_entry_is_drawn_as_cli_draws_it)
{
	start_obs(30);
	obs_source_t *source = create_source(
		"{\"quality\": \"low\", \"time_scale\": 0, \"transition_s\": 0.5, \"playlist\": [{\"preset\": \"sunrise\"}, {\"preset\": \"overcast\"}]}");
	obs_set_output_source(0, source);
	wait_for_image(
		source,
		render_with_cli(
			"--set width=160 --set height=90 --set quality=low --set time_scale=0 --set preset=sunrise",
			PIXEL_COUNT),
		PIXEL_COUNT);
	press_hotkey(source, "ocean.next_preset");
	wait_for_image(
		source,
		render_with_cli(
			"--set width=160 --set height=90 --set quality=low --set time_scale=0 --set preset=overcast",
			PIXEL_COUNT),
		PIXEL_COUNT);
	stop_obs(source);
}
END_TEST

static const char *get_stream_name(void *unused)
{
	return "stream";
}

static void *create_stream(obs_data_t *settings, obs_output_t *output)
{
	return output;
}

static void *create_service(obs_data_t *settings, obs_service_t *service)
{
	return service;
}

static void destroy_nothing(void *unused)
{
}

static bool start_stream(void *output)
{
	return obs_output_begin_data_capture(output, 0);
}

static void stop_stream(void *output, uint64_t timestamp_ns)
{
	obs_output_end_data_capture(output);
}

static void discard_frame(void *output, struct video_data *frame)
{
}

START_TEST(test_countdown_restarts_on_program_and_with_stream)
{
	obs_source_t *source = start_source_without_gpu("{\"countdown\": \"sunrise\", \"countdown_duration_min\": 1}");
	struct obs_service_info service_info = {"test_service", get_stream_name, create_service, destroy_nothing};
	struct obs_output_info output_info = {"test_stream",   OBS_OUTPUT_VIDEO | OBS_OUTPUT_SERVICE,
					      get_stream_name, create_stream,
					      destroy_nothing, start_stream,
					      stop_stream,     discard_frame};
	obs_register_service(&service_info);
	obs_register_output(&output_info);
	obs_service_t *service = obs_service_create("test_service", "service", nullptr, nullptr);
	obs_output_t *stream = obs_output_create("test_stream", "stream", nullptr, nullptr);
	obs_output_set_service(stream, service);
	obs_source_inc_showing(source);
	for (int step = 0; step < 3; step++) {
		wait_until(get_status_number(source, "countdownSeconds") < 58.5);
		update_source(source, step % 2 ? "{\"haze\": 0.5}" : "{\"haze\": 0.6}");
		ck_assert_double_lt(get_status_number(source, "countdownSeconds"), 58.5);
		if (step == 0)
			obs_set_output_source(0, source);
		else if (step == 1)
			ck_assert(obs_output_start(stream));
		else
			click_button(source, "cue.restart_countdown");
		wait_until(get_status_number(source, "countdownSeconds") > 59);
	}
	obs_source_dec_showing(source);
	obs_output_stop(stream);
	obs_output_release(stream);
	obs_service_release(service);
	stop_obs(source);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_trigger_shows_and_leaves_image_and_settings_as_they_were);
	tcase_add_test(tests, test_bad_request_names_field_and_starts_nothing);
	tcase_add_test(tests, test_every_item_of_catalog_is_accepted);
	tcase_add_test(tests, test_trigger_from_dialog_is_saved_and_runs_from_hotkeys);
	tcase_add_test(tests, test_studio_mode_copy_continues_triggers_and_uses_origin_slots);
	tcase_add_test(tests, test_program_hotkey_keeps_its_key_across_restart);
	tcase_add_test(tests, test_playlist_plays_user_presets_and_resumes_after_restart);
	tcase_add_test(tests, test_playlist_rereads_presets_only_after_file_changes);
	tcase_add_test(tests, test_playlist_entry_is_drawn_as_cli_draws_it);
	tcase_add_test(tests, test_countdown_restarts_on_program_and_with_stream);
}
