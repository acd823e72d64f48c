#include "hotkeys.h"

#include "config.h"
#include "globals.h"
#include "targets.h"
#include "tasks.h"
#include "text.h"
#include "trigger_requests.h"

#include <math.h>

static const char bindings_file_name[] = "hotkeys.json";

/* `step` is -1 or 1, and wraps around. */
static void step_preset(struct settings_draft *draft, const struct ocean_param *param, int step)
{
	const struct preset_list list = presets_list();
	size_t index = 0, last_index = list.count - 1;
	for (size_t i = 0; i < list.count; i++)
		if (strcmp(list.names[i].text, draft->settings.preset.text) == 0)
			index = i;
	if (step > 0)
		index = index == last_index ? 0 : index + 1;
	else
		index = index == 0 ? last_index : index - 1;
	struct preset preset;
	struct ocean_error error;
	if (!presets_find(list.names[index].text, &preset, &error) || !draft_apply_preset(draft, &preset, &error))
		log_message(LOG_WARNING, "the hotkey's preset was not applied: %s", error.message);
	bfree(list.names);
}

static void step_choice(struct settings_draft *draft, const struct ocean_param *param, int step)
{
	double count = param->max + 1;
	set_setting(draft->settings.values, param->key,
		    fmod(ocean_settings_get(draft->settings.values, param) + step + count, count));
}

/* To the middle of the next Beaufort force. */
static void step_wind(struct settings_draft *draft, const struct ocean_param *param, int step)
{
	for (int force = step > 0 ? 0 : 12; force >= 0 && force <= 12; force += step) {
		double wind_mps = round(10 * ocean_beaufort_wind_mps(force)) / 10;
		if (step * (wind_mps - ocean_settings_get(draft->settings.values, param)) > 0.06 * wind_mps) {
			set_setting(draft->settings.values, param->key, wind_mps);
			return;
		}
	}
}

static void select_choice(struct settings_draft *draft, const struct ocean_param *param, int index)
{
	set_setting(draft->settings.values, param->key, index);
}

/* One with a key edits the saved settings. Any other starts the trigger in slot `argument`, or with 0 cancels all. */
static const struct hotkey {
	const char *name;
	void (*edit)(struct settings_draft *draft, const struct ocean_param *param, int argument);
	const char *key;
	int argument;
} hotkeys[] = {
	{"ocean.next_preset", step_preset, "preset", 1},
	{"ocean.previous_preset", step_preset, "preset", -1},
	{"ocean.next_camera", step_choice, "camera", 1},
	{"ocean.previous_camera", step_choice, "camera", -1},
	{"ocean.wind_up", step_wind, "wind_speed_mps", 1},
	{"ocean.wind_down", step_wind, "wind_speed_mps", -1},
	{"ocean.quality_high", select_choice, "quality", 0},
	{"ocean.quality_medium", select_choice, "quality", 1},
	{"ocean.quality_low", select_choice, "quality", 2},
	{"ocean.quality_auto", select_choice, "quality", 3},
	{"ocean.pause", step_choice, "paused", 1},
	{"ocean.cancel_triggers"},
	{"ocean.trigger_1", .argument = 1},
	{"ocean.trigger_2", .argument = 2},
	{"ocean.trigger_3", .argument = 3},
	{"ocean.trigger_4", .argument = 4},
	{"ocean.trigger_5", .argument = 5},
	{"ocean.trigger_6", .argument = 6},
	{"ocean.trigger_7", .argument = 7},
	{"ocean.trigger_8", .argument = 8},
};

static void apply_edit(struct source *source, const struct hotkey *hotkey)
{
	const struct ocean_param *param = ocean_param_find(hotkey->key);
	struct settings_draft *draft = store_begin_edit(source->store);
	if (hotkey->edit == step_preset)
		draft->playlist_s = sequence_find_playlist_step_s(source->sequence, hotkey->argument);
	/* An edit that the weather or the playlist hides would change the saved settings unseen. */
	if (isnan(draft->playlist_s) && is_param_applicable(param, draft->settings.values) &&
	    !is_param_replaced_by_playlist(param, draft->settings.values)) {
		hotkey->edit(draft, param, hotkey->argument);
		draft->is_accepted[get_param_index(param)] = true;
	}
	store_commit_edit(source->store);
}

static void run_trigger_request(const char *request, struct source *source)
{
	struct ocean_error error;
	if (!request_trigger(request, source, true, &(uint64_t){}, &error))
		log_message(LOG_INFO, "the hotkey's trigger did not start: %s", error.message);
}

/* Without a `handle`, it acts on Program. */
static void run_hotkey(obs_source_t *handle, void *context)
{
	const struct hotkey *hotkey = context;
	struct source *source = get_ocean_source(handle);
	if (hotkey->key) {
		struct source_list targets = find_program_targets();
		for (size_t i = 0; i < targets.count; i++)
			apply_edit(targets.items[i], hotkey);
		source_list_free(&targets);
	} else if (hotkey->argument > 0) {
		char request[32];
		snprintf(request, sizeof(request), "{\"slot\": %d}", hotkey->argument);
		run_trigger_request(request, source);
	} else {
		(void)request_cancel_trigger("{}", source, &(struct ocean_error){});
	}
}

static void run_event_hotkey(obs_source_t *unused, void *event_name)
{
	char request[64];
	snprintf(request, sizeof(request), "{\"event\": \"%s\"}", (const char *)event_name);
	run_trigger_request(request, nullptr);
}

/* libobs holds its hotkey lock over these three, and saving takes that inside the lock on its sources. So whatever
 * lists the sources runs as a task. */
static void handle_program_hotkey(void *hotkey, obs_hotkey_id id, obs_hotkey_t *pressed, bool is_down)
{
	if (is_down)
		queue_task(nullptr, run_hotkey, hotkey);
}

static void handle_event_hotkey(void *event_name, obs_hotkey_id id, obs_hotkey_t *pressed, bool is_down)
{
	if (is_down)
		queue_task(nullptr, run_event_hotkey, event_name);
}

/* libobs unregisters a source's hotkeys only after destroying it, so this takes a reference. */
static void handle_source_hotkey(void *context, obs_hotkey_id id, obs_hotkey_t *pressed, bool is_down)
{
	const struct hotkey *hotkey = context;
	obs_source_t *handle = is_down ? obs_weak_source_get_source(obs_hotkey_get_registerer(pressed)) : nullptr;
	struct source *source = get_ocean_source(handle);
	if (source && hotkey->key)
		apply_edit(source, hotkey);
	else if (source)
		queue_task(handle, run_hotkey, context);
	obs_source_release(handle);
}

void hotkeys_register_for_source(obs_source_t *handle)
{
	for (size_t i = 0; i < COUNT_OF(hotkeys); i++)
		obs_hotkey_register_source(handle, hotkeys[i].name, obs_module_text(hotkeys[i].name),
					   handle_source_hotkey, (void *)&hotkeys[i]);
}

static obs_data_t *load_bindings(void)
{
	char *path = get_config_path(bindings_file_name);
	obs_data_t *bindings =
		path && os_file_exists(path) ? obs_data_create_from_json_file_safe(path, "bak") : nullptr;
	bfree(path);
	return bindings ? bindings : obs_data_create();
}

/* OBS restores only its own frontend hotkeys, so the module keeps its bindings in a file. */
static void save_changed_binding(void *unused, calldata_t *arguments)
{
	const obs_hotkey_t *hotkey = calldata_ptr(arguments, "key");
	if (obs_hotkey_get_registerer_type(hotkey) != OBS_HOTKEY_REGISTERER_FRONTEND ||
	    strncmp(obs_hotkey_get_name(hotkey), "ocean.program.", strlen("ocean.program.")) != 0)
		return;
	obs_data_t *bindings = load_bindings();
	obs_data_array_t *keys = obs_hotkey_save(obs_hotkey_get_id(hotkey));
	const char *name = obs_hotkey_get_name(hotkey);
	bool has_keys = obs_data_array_count(keys) > 0, had_keys = obs_data_has_user_value(bindings, name);
	if (has_keys)
		obs_data_set_array(bindings, name, keys);
	else
		obs_data_erase(bindings, name);
	char *directory = get_config_path(""), *path = get_config_path(bindings_file_name);
	if (path && (has_keys || had_keys) &&
	    (os_mkdirs(directory) == MKDIR_ERROR || !obs_data_save_json_safe(bindings, path, "tmp", "bak")))
		log_message(LOG_ERROR, "the hotkeys could not be saved in %s", path);
	bfree(directory);
	bfree(path);
	obs_data_array_release(keys);
	obs_data_release(bindings);
}

static void register_program_hotkey(const char *name, const char *label, obs_hotkey_func handler, const void *context,
				    obs_data_t *bindings)
{
	char full_name[64], *description = format_localized_text("ocean.on_program", label);
	snprintf(full_name, sizeof(full_name), "ocean.program.%s", name);
	obs_hotkey_id id = obs_hotkey_register_frontend(full_name, description, handler, (void *)context);
	obs_data_array_t *keys = obs_data_get_array(bindings, full_name);
	if (keys)
		obs_hotkey_load(id, keys);
	globals.program_hotkey_ids[globals.program_hotkey_count++] = id;
	obs_data_array_release(keys);
	bfree(description);
}

void hotkeys_register_for_program(void)
{
	static_assert(COUNT_OF(hotkeys) + OCEAN_CUE_SQUALL <= COUNT_OF(globals.program_hotkey_ids));
	obs_data_t *bindings = load_bindings();
	for (const char *const *name = get_trigger_field(OCEAN_CUE_EVENT)->names + 1; *name; name++)
		register_program_hotkey(*name, get_display_name("event", *name), handle_event_hotkey, *name, bindings);
	for (size_t i = 0; i < COUNT_OF(hotkeys); i++)
		register_program_hotkey(strchr(hotkeys[i].name, '.') + 1, obs_module_text(hotkeys[i].name),
					handle_program_hotkey, &hotkeys[i], bindings);
	obs_data_release(bindings);
	signal_handler_connect(obs_get_signal_handler(), "hotkey_bindings_changed", save_changed_binding, nullptr);
}

void hotkeys_unregister_for_program(void)
{
	signal_handler_disconnect(obs_get_signal_handler(), "hotkey_bindings_changed", save_changed_binding, nullptr);
	while (globals.program_hotkey_count > 0)
		obs_hotkey_unregister(globals.program_hotkey_ids[--globals.program_hotkey_count]);
}
