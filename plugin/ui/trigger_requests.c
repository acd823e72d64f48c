#include "trigger_requests.h"

#include "globals.h"
#include "requests.h"
#include "settings/input.h"
#include "settings/names.h"
#include "targets.h"
#include "text.h"

/* Small enough to parse on OBS's graphics thread. */
static constexpr size_t max_request_kib = 32;

const char *const trigger_field_names[] = {"event", "attackSeconds", "holdSeconds", "releaseSeconds"};

/* Leaves `value` unchanged if the field is absent. Bots often send a number as a string. */
static bool read_field(const json_t *request, const char *name, struct ocean_param param, double *value,
		       struct ocean_error *error)
{
	const json_t *field = json_object_get(request, name);
	const char *text = json_string_value(field);
	param.key = name;
	if (text) {
		const char *choice_name = param.names ? find_choice_name(&param, text) : nullptr;
		return ocean_param_parse(&param, choice_name ? choice_name : text, value, error);
	}
	if (field && (!json_is_number(field) || param.names))
		return set_input_error(error, "%s: use a %s", name, param.names ? "string" : "number");
	*value = field ? json_number_value(field) : *value;
	return !field || ocean_param_check(&param, *value, error);
}

/* A private copy has the settings of when it was made, so it takes its origin's slots. */
static struct source *find_slot_owner(const struct source_list *targets, struct source *source)
{
	for (size_t i = 0; i < targets->count; i++)
		if (is_copy_of(source, targets->items[i]))
			return targets->items[i];
	return source;
}

/* Returns whether the source's `triggers` have that slot. */
static bool read_slot(struct source *source, double slot, struct ocean_cue *cue)
{
	struct store_state state;
	if (!store_get_state(source->store, &state))
		return false;
	const struct ocean_cue *saved =
		ocean_settings_get_cue(state.settings.values, ocean_param_find("triggers"), (size_t)slot - 1);
	bool has_slot = saved;
	if (has_slot)
		*cue = *saved;
	store_state_free(&state);
	return has_slot;
}

static bool read_cue_fields(const json_t *request, struct ocean_cue *cue, struct ocean_error *error)
{
	bool ok = true;
	for (enum ocean_cue_field field = 0; ok && field < OCEAN_CUE_FIELD_COUNT; field++)
		ok = read_field(request, trigger_field_names[field], *get_trigger_field(field), &cue->values[field],
				error);
	return ok;
}

/* Sets `*partial` unless the trigger has only an event. The preset comes first, as in a settings file. */
static bool read_settings(const json_t *request, struct ocean_cue *cue, struct ocean_settings **partial,
			  struct ocean_error *error)
{
	json_t *preset_field = json_object_get(request, "preset"), *settings = json_object_get(request, "settings");
	if (preset_field && !json_is_string(preset_field))
		return set_input_error(error, "preset: use a string");
	if (settings && !json_is_object(settings))
		return set_input_error(error, "settings: use a JSON object");
	const char *preset_name = preset_field ? json_string_value(preset_field) : *cue->preset ? cue->preset : nullptr;
	if (!preset_name && json_object_size(settings) == 0)
		return cue->values[OCEAN_CUE_EVENT] != OCEAN_EVENT_NONE ||
		       set_input_error(error, "request: give a preset, settings, an event or a slot");
	if (obs_in_task_thread(OBS_TASK_GRAPHICS) &&
	    (is_large_preset(preset_name) || is_large_preset(json_string_value(json_object_get(settings, "preset")))))
		return set_input_error(
			error,
			"preset: one over 32 KiB cannot be read on OBS's graphics thread; use a slot's hotkey or obs-websocket");
	struct settings_draft draft = {{ *partial = ocean_settings_create_partial()}};
	struct preset preset;
	bool ok = (*partial || set_localized_error(error, "status.out_of_memory", "")) &&
		  (!preset_name ||
		   (presets_find(preset_name, &preset, error) && draft_apply_preset(&draft, &preset, error))) &&
		  (!settings || draft_apply_json(&draft, settings, error));
	memcpy(cue->preset, draft.settings.preset.text, sizeof(cue->preset));
	return ok;
}

static bool add_triggers(const struct source_list *targets, struct ocean_trigger *triggers, uint64_t *id,
			 struct ocean_error *error)
{
	pthread_mutex_lock(&globals.trigger_mutex);
	bool ok = true;
	for (size_t i = 0; ok && i < targets->count; i++)
		ok = sequence_check_trigger(targets->items[i]->sequence, &triggers[i], error);
	*id = ok ? ++globals.last_trigger_id : 0;
	for (size_t i = 0; ok && i < targets->count; i++) {
		triggers[i].id = *id;
		sequence_add_trigger(targets->items[i]->sequence, &triggers[i]);
	}
	pthread_mutex_unlock(&globals.trigger_mutex);
	return ok;
}

bool request_trigger(const char *text, struct source *default_target, bool includes_copies, uint64_t *id,
		     struct ocean_error *error)
{
	static const char *const fields[] = {"preset",        "settings",    "event",          "slot",
					     "attackSeconds", "holdSeconds", "releaseSeconds", nullptr};
	json_t *request = parse_request(text, max_request_kib, fields, error);
	const struct ocean_param slot_param = {
		.unit = "", .type = OCEAN_PARAM_INTEGER, .min = 1, .max = OCEAN_MAX_TRIGGER_SLOTS};
	double slot = 0;
	struct source_list candidates = {}, targets = {};
	bool ok = request && read_field(request, "slot", slot_param, &slot, error) &&
		  find_targets(get_input_name(request), default_target, includes_copies, &candidates, error);
	struct ocean_trigger *triggers = bzalloc((candidates.count + 1) * sizeof(*triggers));
	for (size_t i = 0; ok && i < candidates.count; i++) {
		struct ocean_trigger *trigger = &triggers[targets.count];
		for (enum ocean_cue_field field = 0; field < OCEAN_CUE_FIELD_COUNT; field++)
			trigger->cue.values[field] = get_trigger_field(field)->initial;
		if (slot > 0 && !read_slot(find_slot_owner(&candidates, candidates.items[i]), slot, &trigger->cue))
			continue;
		struct ocean_settings *partial = nullptr;
		ok = read_cue_fields(request, &trigger->cue, error) &&
		     read_settings(request, &trigger->cue, &partial, error);
		trigger->settings = partial;
		source_list_append(&targets, candidates.items[i]);
	}
	ok = ok && (targets.count > 0 || set_input_error(error, "slot: the ocean has no trigger %.0f", slot)) &&
	     add_triggers(&targets, triggers, id, error);
	for (size_t i = 0; i < targets.count; i++)
		ocean_settings_destroy((struct ocean_settings *)triggers[i].settings);
	bfree(triggers);
	source_list_free(&targets);
	source_list_free(&candidates);
	json_decref(request);
	return ok;
}

bool request_cancel_trigger(const char *text, struct source *default_target, struct ocean_error *error)
{
	json_t *request = parse_request(text, max_request_kib, (const char *[]){"triggerId", nullptr}, error);
	const struct ocean_param param = {.unit = "", .type = OCEAN_PARAM_INTEGER, .min = 1, .max = 1e15};
	double id = 0;
	bool ok = request && read_field(request, "triggerId", param, &id, error);
	/* A trigger outlasts a change of scene, so its ID is looked for everywhere. */
	struct source_list targets = {};
	if (ok && id > 0 && !default_target && !get_input_name(request))
		targets = list_ocean_sources();
	else
		ok = ok && find_targets(get_input_name(request), default_target, true, &targets, error);
	size_t found_count = 0;
	for (size_t i = 0; i < targets.count; i++)
		found_count += sequence_cancel_trigger(targets.items[i]->sequence, (uint64_t)id);
	source_list_free(&targets);
	json_decref(request);
	return ok && (id == 0 || found_count > 0 ||
		      set_input_error(error, "triggerId: there is no trigger %.0f, or it has ended", id));
}
