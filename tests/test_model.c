/* Random operations on a source in real libobs, from several threads, each checked against a model.
 * MODEL_STEP_COUNT and MODEL_SEED in the environment select a longer or another run. */
#include "obs_fixture.h"
#include "settings_model.h"

#include <math.h>
#include <pthread.h>

static struct {
	/* Drivers take turns, so that the model has one order of operations. */
	pthread_mutex_t step_mutex;
	unsigned short random_state[3];
	long step, step_count;
	const char *operation;
	struct settings_model model, snapshot_model;
	char *snapshot_json;

	/* libobs has no lock on a settings object, so callers must not read one while another applies an update. The
	 * plugin's own writes, from buttons, hotkeys, procedures and its thread, take no part in this. */
	pthread_rwlock_t libobs_lock;
	pthread_mutex_t save_mutex; /* obs_save_source itself is not reentrant */
	obs_source_t *source;
	atomic_bool is_finished;
	atomic_int torn_save_count;
} run = {PTHREAD_MUTEX_INITIALIZER, .libobs_lock = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP,
	 .save_mutex = PTHREAD_MUTEX_INITIALIZER};

/* Check cannot report from other threads. */
static void assert_condition(bool condition, const char *description, const char *detail)
{
	if (condition)
		return;
	fprintf(stderr, "step %ld, %s: %s %s\n", run.step, run.operation, description, detail ? detail : "");
	abort();
}

static size_t get_random_index(size_t count)
{
	return (size_t)(erand48(run.random_state) * (double)count);
}

static size_t get_param_count(void)
{
	size_t count = 0;
	while (ocean_param_at(count))
		count++;
	return count;
}

static json_t *create_random_preset(void)
{
	const struct ocean_param *param = ocean_param_at(0);
	size_t user_index = get_random_index((size_t)3 * USER_PRESET_COUNT);
	return user_index < USER_PRESET_COUNT && user_presets[user_index]
		       ? json_sprintf("user %zu", user_index)
		       : json_string(param->names[get_random_index((size_t)param->max + 1)]);
}

/* A third are the current value, which libobs's merge hides. */
static json_t *create_random_value(const struct ocean_param *param)
{
	static const char *const zones[] = {"", "sand", "rock mud; gravel sand"};
	static const char *const features[] = {"[]", "[{\"type\": \"box\"}]", "[{\"type\": \"mine\", \"count\": 5}]"};
	static const char *const cues[] = {"[]", "[{\"preset\": \"storm\"}]",
					   "[{\"preset\": \"absent\", \"hold_s\": 5}]"};
	static const char *const billboards[] = {"[]", "[{\"source\": \"absent\", \"x_m\": 2.5}]",
						 "[{\"image\": \"/absent.png\"}, {\"source\": \"sea %s\"}]"};
	bool is_size = strcmp(param->unit, "px") == 0;
	double min = strcmp(param->key, "loop_s") == 0 ? 1 : param->min, max = is_size ? 24 : param->max;
	double number = min + (max - min) * (double)get_random_index(1025) / 1024;
	if (get_random_index(3) == 0)
		return model_get_value(&run.model, param);
	switch (param->type) {
	case OCEAN_PARAM_CHOICE:
		return param == ocean_param_at(0) ? create_random_preset() : json_string(param->names[lround(number)]);
	case OCEAN_PARAM_TEXT:
		return json_string(zones[get_random_index(3)]);
	case OCEAN_PARAM_LIST:
		return json_loads((param->effect == OCEAN_EFFECT_FLOOR       ? features
				   : param == ocean_param_find("billboards") ? billboards
									     : cues)[get_random_index(3)],
				  0, nullptr);
	case OCEAN_PARAM_SWITCH:
		return json_boolean(number > 0.5);
	case OCEAN_PARAM_INTEGER:
		return json_integer(lround(number));
	default:
		/* A preset file keeps 15 digits. */
		return json_real(fmin(round(1e6 * number) / 1e6, max));
	}
}

static void add_random_value(json_t *settings, const char *key)
{
	json_object_set_new(settings, key, create_random_value(ocean_param_find(key)));
}

static json_t *create_random_update(bool includes_choices)
{
	constexpr size_t choice_count = 3;
	json_t *settings = json_object();
	for (size_t i = 0; includes_choices && i < choice_count; i++)
		if (get_random_index(4) == 0)
			add_random_value(settings, ocean_param_at(i)->key);
	for (size_t count = 1 + get_random_index(4); count > 0; count--)
		add_random_value(
			settings,
			ocean_param_at(choice_count + get_random_index(get_param_count() - choice_count))->key);
	/* A lock without a value takes the metered one, which the model does not know. */
	if (json_object_get(settings, "exposure_lock"))
		add_random_value(settings, "locked_ev100");
	return settings;
}

static json_t *create_invalid_value(const struct ocean_param *param)
{
	if (param->type == OCEAN_PARAM_LIST)
		return json_pack("[{ss}]", "type", "kraken");
	if (param->type == OCEAN_PARAM_NUMBER && get_random_index(2))
		return json_real(param->max + 1);
	return get_random_index(4) ? json_string("nonsense") : json_pack("{si}", "value", 1);
}

static void send_json(const char *json, bool resets)
{
	obs_data_t *data = obs_data_create_from_json(json);
	pthread_rwlock_wrlock(&run.libobs_lock);
	(resets ? obs_source_reset_settings : obs_source_update)(run.source, data);
	pthread_rwlock_unlock(&run.libobs_lock);
	obs_data_release(data);
}

/* Takes the reference. */
static void send_settings(json_t *settings)
{
	char *json = json_dumps(settings, 0);
	send_json(json, false);
	free(json);
	json_decref(settings);
}

static void press_button(const char *name)
{
	obs_properties_t *properties = obs_source_properties(run.source);
	obs_property_button_clicked(obs_properties_get(properties, name), run.source);
	obs_properties_destroy(properties);
}

/* As the JSON of a scene collection's entry, for free. */
static char *save_source(void)
{
	pthread_mutex_lock(&run.save_mutex);
	obs_data_t *saved = obs_save_source(run.source);
	char *json = strdup(obs_data_get_json(saved));
	obs_data_release(saved);
	pthread_mutex_unlock(&run.save_mutex);
	return json;
}

static void run_empty_task(void *unused)
{
}

static void replace_source(obs_source_t *source)
{
	pthread_rwlock_wrlock(&run.libobs_lock);
	obs_source_t *old_source = run.source;
	run.source = source;
	pthread_rwlock_unlock(&run.libobs_lock);
	/* Any thread may drop the last reference, and the thread sanitizer cannot see libobs's counts. The task
	 * orders every access so far before the destruction. */
	obs_queue_task(OBS_TASK_DESTROY, run_empty_task, nullptr, false);
	obs_source_release(old_source);
	model_clear_transient_state(&run.model);
}

static void send_valid_update(void)
{
	json_t *settings = create_random_update(true);
	model_apply(&run.model, settings, true);
	send_settings(settings);
}

static void send_invalid_update(void)
{
	json_t *settings = create_random_update(true);
	size_t index = get_random_index(get_param_count());
	const struct ocean_param *param = ocean_param_at(index);
	json_object_del(settings, param->key);
	json_object_del(settings, "exposure_lock");
	model_apply(&run.model, settings, true);
	run.model.is_rejected[index] = true;
	json_object_set_new(settings, param->key, create_invalid_value(param));
	send_settings(settings);
}

/* The second update lands before, during or after the plugin's handling of the first. */
static void send_preset_then_values(void)
{
	json_t *preset = json_pack("{so}", "preset", create_random_preset()), *values = create_random_update(false);
	model_apply(&run.model, preset, true);
	model_apply(&run.model, values, true);
	send_settings(preset);
	nanosleep(&(struct timespec){.tv_nsec = 1000 * (long)get_random_index(6000)}, nullptr);
	send_settings(values);
}

static void call_set_settings(void)
{
	json_t *settings = create_random_update(true), *request = json_pack("{so}", "settings", settings);
	const struct ocean_param *invalid =
		get_random_index(3) ? nullptr : ocean_param_at(get_random_index(get_param_count()));
	if (invalid)
		json_object_set_new(settings, invalid->key, create_invalid_value(invalid));
	else
		model_apply(&run.model, settings, false);
	char *json = json_dumps(request, 0), *message = call_procedure(run.source, "set_settings", json);
	assert_condition(invalid ? strstr(message, invalid->key) != nullptr : !*message, "the error was", message);
	bfree(message);
	free(json);
	json_decref(request);
}

static void restore_preset(void)
{
	model_restore_preset(&run.model);
	press_button("own.drop_tweaks");
}

static void save_user_preset(void)
{
	size_t index = get_random_index(USER_PRESET_COUNT);
	send_settings(json_pack("{so}", "obs_preset_name",
				json_sprintf(user_presets[index] ? " USER %zu" : "user %zu", index)));
	press_button("own.save");
	if (user_presets[index])
		press_button("own.replace");
	else
		user_presets[index] = ocean_settings_create();
	ocean_settings_copy(user_presets[index], run.model.values);
	run.model.is_rejected[0] &=
		strncmp(run.model.preset, "user ", 5) == 0 && run.model.preset[5] == (char)('0' + index);
	snprintf(run.model.preset, sizeof(run.model.preset), "user %zu", index);
}

static void press_random_hotkey(void)
{
	const struct ocean_param *camera = ocean_param_find("camera");
	size_t next_camera = ((size_t)ocean_settings_get(run.model.values, camera) + 1) % ((size_t)camera->max + 1);
	bool is_paused = ocean_settings_get(run.model.values, ocean_param_find("paused")) != 0;
	size_t choice = get_random_index(3);
	json_t *settings = choice == 0   ? json_pack("{ss}", "camera", camera->names[next_camera])
			   : choice == 1 ? json_pack("{sb}", "paused", !is_paused)
					 : json_pack("{ss}", "quality", "low");
	/* A playlist chooses the camera. */
	if (choice != 0 || ocean_settings_get(run.model.values, ocean_param_find("playlist")) == 0 ||
	    ocean_settings_get(run.model.values, ocean_param_find("playlist_enabled")) == 0)
		model_apply(&run.model, settings, false);
	json_decref(settings);
	press_hotkey(run.source, (const char *[]){"ocean.next_camera", "ocean.pause", "ocean.quality_low"}[choice]);
}

static void take_snapshot(void)
{
	obs_data_t *data = obs_source_get_settings(run.source);
	free(run.snapshot_json);
	run.snapshot_json = strdup(obs_data_get_json(data));
	obs_data_release(data);
	model_copy(&run.snapshot_model, &run.model);
	model_clear_transient_state(&run.snapshot_model);
}

static void restore_snapshot(void)
{
	model_restore(&run.model, &run.snapshot_model, run.snapshot_model.preset);
	send_json(run.snapshot_json, get_random_index(2));
}

static void resend_snapshot_with_preset(void)
{
	json_t *preset = json_pack("{so}", "preset", create_random_preset()),
	       *settings = json_loads(run.snapshot_json, 0, nullptr);
	model_restore(&run.model, &run.snapshot_model, json_string_value(json_object_get(preset, "preset")));
	model_apply(&run.model, preset, true);
	json_object_update_new(settings, preset);
	send_settings(settings);
}

static void reload_source(void)
{
	char *json = save_source();
	obs_data_t *saved = obs_data_create_from_json(json);
	obs_source_remove(run.source);
	replace_source(obs_load_source(saved));
	obs_data_release(saved);
	free(json);
}

static void duplicate_source(void)
{
	char name[32];
	snprintf(name, sizeof(name), "copy %ld", run.step);
	/* OBS duplicates and saves on one thread, and libobs has no lock on the private settings that both use. */
	pthread_mutex_lock(&run.save_mutex);
	obs_source_t *copy = obs_source_duplicate(run.source, name, false);
	pthread_mutex_unlock(&run.save_mutex);
	replace_source(copy);
}

#define OPERATION(function, weight) {#function, function, weight}
static const struct {
	const char *name;
	void (*perform)(void);
	size_t weight; /* out of 100 */
} operations[] = {
	OPERATION(send_valid_update, 28),          OPERATION(send_invalid_update, 12), OPERATION(call_set_settings, 12),
	OPERATION(send_preset_then_values, 12),    OPERATION(restore_preset, 6),       OPERATION(save_user_preset, 3),
	OPERATION(press_random_hotkey, 8),         OPERATION(take_snapshot, 5),        OPERATION(restore_snapshot, 6),
	OPERATION(resend_snapshot_with_preset, 4), OPERATION(reload_source, 2),        OPERATION(duplicate_source, 2),
};

/* Takes the reference. */
static const char *find_difference(json_t *settings)
{
	const char *key = model_find_difference(&run.model, settings);
	json_decref(settings);
	return key;
}

/* It reads the object as GetInputSettings does, so the plugin's own thread has to do the work. */
static void wait_until_published(void)
{
	obs_data_t *data = obs_source_get_settings(run.source);
	const char *key = "";
	for (double start_s = get_time_s(); key && get_time_s() - start_s < 30;) {
		wait_for_frames(2);
		key = find_difference(json_loads(obs_data_get_json(data), 0, nullptr));
	}
	assert_condition(!key, "the settings object differs at", key);
	obs_data_release(data);
}

static json_t *call_for_json(const char *procedure)
{
	char *text = call_procedure(run.source, procedure, nullptr);
	json_t *response = json_loads(text, 0, nullptr);
	bfree(text);
	return response;
}

static void check_rejections(void)
{
	bool is_reported[OCEAN_MAX_PARAMS] = {};
	json_t *status = call_for_json("get_status"), *rejection;
	size_t index;
	json_array_foreach (json_object_get(status, "rejectedSettings"), index, rejection)
		is_reported[ocean_param_find(json_string_value(json_object_get(rejection, "key"))) -
			    ocean_param_at(0)] = true;
	for (size_t i = 0; ocean_param_at(i); i++)
		assert_condition(is_reported[i] == run.model.is_rejected[i], "the rejections differ at",
				 ocean_param_at(i)->key);
	json_decref(status);
}

static void check_against_model(void)
{
	wait_until_published();
	const char *key = find_difference(call_for_json("get_settings"));
	assert_condition(!key, "the live settings differ at", key);
	char *json = save_source();
	json_t *saved = json_loads(json, 0, nullptr);
	key = model_find_difference(&run.model, json_object_get(saved, "settings"));
	assert_condition(!key, "the saved settings differ at", key);
	json_decref(saved);
	free(json);
	check_rejections();
}

static void *run_driver(void *unused)
{
	while (!run.is_finished) {
		pthread_mutex_lock(&run.step_mutex);
		size_t index = 0;
		for (size_t remaining_weight = get_random_index(100); remaining_weight >= operations[index].weight;
		     index++)
			remaining_weight -= operations[index].weight;
		run.operation = operations[index].name;
		if (run.step < run.step_count) {
			operations[index].perform();
			check_against_model();
			run.step++;
		}
		run.is_finished = run.step == run.step_count;
		pthread_mutex_unlock(&run.step_mutex);
		sched_yield();
	}
	return nullptr;
}

static bool are_settings_valid(const json_t *object, struct ocean_error *cause)
{
	struct ocean_settings *settings = ocean_settings_create();
	char *text = json_dumps(object, 0);
	bool is_valid = ocean_settings_read_json(settings, text, cause);
	free(text);
	ocean_settings_destroy(settings);
	return is_valid;
}

/* Whatever a driver is doing, a save holds every key with a valid value. The exception is a string that is overwritten
 * between libobs's strlen and memcpy, which no plugin can prevent. Those are counted, and must be rare. */
static void check_concurrent_save(void)
{
	char *json = save_source();
	json_t *saved = json_loads(json, JSON_ALLOW_NUL, nullptr), *settings = json_object_get(saved, "settings");
	for (size_t i = 0; ocean_param_at(i); i++)
		assert_condition(json_object_get(settings, ocean_param_at(i)->key), "a concurrent save lacks",
				 ocean_param_at(i)->key);
	struct ocean_error cause = {};
	if (!are_settings_valid(settings, &cause)) {
		fprintf(stderr, "%s in %s\n", cause.message, json);
		for (size_t i = 0; ocean_param_at(i); i++)
			if (json_is_string(json_object_get(settings, ocean_param_at(i)->key)))
				json_object_del(settings, ocean_param_at(i)->key);
		assert_condition(are_settings_valid(settings, &cause), "a concurrent save is invalid:", cause.message);
		assert_condition(++run.torn_save_count <= 1 + run.step_count / 20000, "too many torn strings", nullptr);
	}
	json_decref(saved);
	free(json);
}

static void *run_observer(void *unused)
{
	for (unsigned round = 0; !run.is_finished; round++) {
		pthread_rwlock_rdlock(&run.libobs_lock);
		if (round % 4)
			check_concurrent_save();
		else
			obs_properties_destroy(obs_source_properties(run.source));
		pthread_rwlock_unlock(&run.libobs_lock);
		os_sleep_ms(5 + round % 23);
	}
	return nullptr;
}

static long get_environment_number(const char *name, long default_value)
{
	const char *text = getenv(name);
	return text ? strtol(text, nullptr, 10) : default_value;
}

/* The renderer has received the model's settings too. */
static void check_image(void)
{
	const char *json =
		"{\"quality\": \"low\", \"view\": \"final\", \"width\": 24, \"height\": 16, \"day_mode\": \"still\","
		"\"transparent_sky\": false, \"loop_s\": 0, \"billboards\": []}";
	json_t *settings = json_loads(json, 0, nullptr);
	model_apply(&run.model, settings, true);
	send_settings(settings);
	check_against_model();
	json_t *expected = json_object();
	for (size_t i = 1; ocean_param_at(i); i++)
		json_object_set_new(expected, ocean_param_at(i)->key, model_get_value(&run.model, ocean_param_at(i)));
	ck_assert_int_eq(json_dump_file(expected, get_config_path("model.json"), 0), 0);
	json_decref(expected);
	wait_for_image(run.source, render_with_cli(get_config_path("model.json"), (size_t)24 * 16), (size_t)24 * 16);
}

START_TEST(test_live_and_saved_settings_match_model)
{
	run.step_count = get_environment_number("MODEL_STEP_COUNT", 1000);
	run.random_state[1] = (unsigned short)get_environment_number("MODEL_SEED", 1);
	start_obs_with_canvas((struct host_desc){16, 16, 500, VIDEO_FORMAT_BGRA, .config_path = ""});
	os_mkdirs(get_config_path(""));
	run.source = create_source("{}");
	struct settings_model initial = {parse_settings("width=16 height=16 quality=auto"), "open-ocean"};
	model_copy(&run.model, &initial);
	take_snapshot();

	void *(*const routines[])(void *) = {run_driver, run_driver, run_driver, run_observer, run_observer};
	pthread_t threads[sizeof(routines) / sizeof(routines[0])];
	for (size_t i = 0; i < sizeof(threads) / sizeof(threads[0]); i++)
		pthread_create(&threads[i], nullptr, routines[i], nullptr);
	for (size_t i = 0; i < sizeof(threads) / sizeof(threads[0]); i++)
		pthread_join(threads[i], nullptr);
	printf("%ld steps, %d torn saves\n", run.step, run.torn_save_count);
	check_image();

	for (size_t i = 0; i < USER_PRESET_COUNT; i++)
		ocean_settings_destroy(user_presets[i]);
	ocean_settings_destroy(run.model.values);
	ocean_settings_destroy(run.snapshot_model.values);
	free(run.snapshot_json);
	stop_obs(run.source);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_live_and_saved_settings_match_model);
}
