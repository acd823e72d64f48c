#include "reports.h"

#include "notes.h"
#include "settings/data.h"
#include "text.h"
#include "trigger_requests.h"

#include <math.h>
#include <time.h>

static void add_render_status(obs_data_t *data, const struct render_status *status)
{
	static const char *const mode_names[] = {"", "zero-copy", "gpu-copy", "cpu-copy"};
	obs_data_set_string(data, "state",
			    status->failure.status                 ? "failed"
			    : status->sharing.mode != SHARING_NONE ? "drawing"
								   : "starting");
	set_sanitized_string(data, "gpu", status->gpu_name);
	obs_data_set_string(data, "sharing", mode_names[status->sharing.mode]);
	obs_data_set_string(data, "sharingHandle", status->sharing.handle_type);
	set_sanitized_string(data, "sharingRefusals", status->sharing.errors);
	obs_data_set_string(data, "tier", get_quality_name(status));
	obs_data_set_double(data, "renderScale", status->render_scale);
	obs_data_set_double(data, "maxFps", status->max_fps);
	obs_data_set_bool(data, "shortOfMemory", status->is_short_of_memory);
	obs_data_set_double(data, "frameMs", status->frame_ms);
	obs_data_set_int(data, "faults", status->failure_count);
	set_sanitized_string(data, "lastFault", status->last_failure.message);
}

/* Appends an object of two strings. */
static void append_string_pair(obs_data_array_t *list, const char *first_key, const char *first_value,
			       const char *second_key, const char *second_value)
{
	obs_data_t *object = obs_data_create();
	set_sanitized_string(object, first_key, first_value);
	set_sanitized_string(object, second_key, second_value);
	obs_data_array_push_back(list, object);
	obs_data_release(object);
}

static void append_key_message(obs_data_array_t *list, const char *key, const char *message)
{
	append_string_pair(list, "key", key, "message", message);
}

static void add_settings_status(obs_data_t *data, const struct store_state *state,
				const struct sequence_status *sequence, struct source *source)
{
	const struct ocean_settings *settings = state->settings.values;
	double hour =
		ocean_clock_get_hour(ocean_clock_advance(state->clock, settings, timeline_get_time_s(source->timeline)),
				     settings, (double)time(nullptr));
	if (!isnan(hour))
		obs_data_set_double(data, "hour", hour);

	obs_data_array_t *rejections = obs_data_array_create();
	for (size_t i = 0; i < state->rejections.count; i++)
		append_key_message(rejections, state->rejections.items[i].key, state->rejections.items[i].message);
	obs_data_set_array(data, "rejectedSettings", rejections);
	obs_data_array_release(rejections);

	obs_data_array_t *warnings = obs_data_array_create();
	char *loop_warning = format_loop_day_warning(settings);
	if (loop_warning)
		append_key_message(warnings, "loop_s", loop_warning);
	if (state->seafloor_warning.status)
		append_key_message(warnings, "floor_features", state->seafloor_warning.message);
	if (sequence->playlist_warning.status)
		append_key_message(warnings, "playlist", sequence->playlist_warning.message);
	for (size_t i = 0; i < OCEAN_MAX_BILLBOARDS; i++) {
		char *warning = contents_format_warning(source->contents, i);
		if (warning)
			append_key_message(warnings, "billboards", warning);
		bfree(warning);
	}
	obs_data_set_array(data, "warnings", warnings);
	obs_data_array_release(warnings);
	bfree(loop_warning);
}

obs_data_t *create_status_data(struct source *source)
{
	obs_data_t *data = obs_data_create();
	const struct render_status status = worker_get_status(source->worker);
	obs_data_set_string(data, "inputName", get_source_name(source->handle));
	obs_data_set_int(data, "repeatedFrames", source->repeated_frame_count);
	add_render_status(data, &status);
	const struct sequence_status sequence = sequence_get_status(source->sequence);
	obs_data_set_int(data, "triggerCount", (long long)sequence.trigger_count);
	if (!isnan(sequence.countdown_s))
		obs_data_set_double(data, "countdownSeconds", sequence.countdown_s);
	if (*sequence.playlist_preset)
		set_sanitized_string(data, "playlistPreset", sequence.playlist_preset);
	struct store_state state;
	if (store_get_state(source->store, &state)) {
		add_settings_status(data, &state, &sequence, source);
		store_state_free(&state);
	}
	return data;
}

obs_data_t *create_settings_data(struct source *source)
{
	obs_data_t *data = obs_data_create();
	struct store_state state;
	if (!store_get_state(source->store, &state))
		return data;
	for_each_param (param) {
		struct data_value value = data_value_create_setting(&state.settings, param);
		(void)data_write_value(data, param->key, &(struct data_value){}, &value,
				       param->type == OCEAN_PARAM_INTEGER);
		data_value_free(&value);
	}
	store_state_free(&state);
	return data;
}

static void append_name(obs_data_array_t *list, const char *name, const char *label)
{
	append_string_pair(list, "name", name, "label", label);
}

static void set_names(obs_data_t *data, const char *key, const struct ocean_param *param, size_t first_index)
{
	obs_data_array_t *list = obs_data_array_create();
	for (const char *const *name = param->names + first_index; *name; name++)
		append_name(list, *name, get_display_name(param->key, *name));
	obs_data_set_array(data, key, list);
	obs_data_array_release(list);
}

static void append_param(obs_data_array_t *list, const char *key, const struct ocean_param *param, bool is_in_trigger)
{
	static const char *const type_names[] = {"number", "integer", "boolean", "choice", "text", "list"};
	obs_data_t *object = obs_data_create();
	obs_data_set_string(object, "key", key);
	obs_data_set_string(object, "type", type_names[param->type]);
	obs_data_set_bool(object, "inTrigger", is_in_trigger);
	if (param->type <= OCEAN_PARAM_INTEGER) {
		obs_data_set_double(object, "min", param->min);
		obs_data_set_double(object, "max", param->max);
		obs_data_set_double(object, "default", param->initial);
		obs_data_set_string(object, "unit", param->unit);
	}
	if (param->names)
		set_names(object, "choices", param, 0);
	obs_data_array_push_back(list, object);
	obs_data_release(object);
}

obs_data_t *create_catalog_data(void)
{
	obs_data_t *data = obs_data_create();
	obs_data_array_t *presets = obs_data_array_create(), *keys = obs_data_array_create(),
			 *durations = obs_data_array_create();
	const struct preset_list list = presets_list();
	for (size_t i = 0; i < list.count; i++)
		append_name(presets, list.names[i].text, get_preset_label(&list, i));
	for_each_param (param)
		append_param(keys, param->key, param, ocean_param_is_in_trigger(param));
	for (enum ocean_cue_field field = OCEAN_CUE_ATTACK; field < OCEAN_CUE_FIELD_COUNT; field++)
		append_param(durations, trigger_field_names[field], get_trigger_field(field), true);
	obs_data_set_array(data, "presets", presets);
	set_names(data, "events", get_trigger_field(OCEAN_CUE_EVENT), 1);
	obs_data_set_array(data, "keys", keys);
	obs_data_set_array(data, "durations", durations);
	obs_data_set_int(data, "maxTriggers", OCEAN_MAX_TRIGGERS);
	obs_data_set_int(data, "maxTriggersPerSecond", OCEAN_MAX_TRIGGERS_PER_S);
	obs_data_array_release(presets);
	obs_data_array_release(keys);
	obs_data_array_release(durations);
	bfree(list.names);
	return data;
}
