#include "cue_properties.h"

#include "list_editor.h"
#include "notes.h"
#include "text.h"
#include "trigger_requests.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <util/dstr.h>

static const char playlist_preset_key[] = "obs_playlist_preset", playlist_hold_key[] = "obs_playlist_hold_min",
		  trigger_preset_key[] = "obs_trigger_preset";
static const struct {
	const char *key, *label_key;
} trigger_controls[OCEAN_CUE_FIELD_COUNT] = {
	{"obs_trigger_event", "cue.event"},
	{"obs_trigger_attack_s", "cue.attack"},
	{"obs_trigger_hold_s", "cue.hold"},
	{"obs_trigger_release_s", "cue.release"},
};

static const struct ocean_param *get_playlist_hold_field(void)
{
	return ocean_cue_get_field(ocean_param_find("playlist"), OCEAN_CUE_HOLD);
}

void set_cue_editor_defaults(obs_data_t *data)
{
	obs_data_set_default_string(data, playlist_preset_key, get_preset_param()->names[0]);
	set_default_number(data, playlist_hold_key, get_playlist_hold_field()->initial / 60);
	obs_data_set_default_string(data, trigger_controls[OCEAN_CUE_EVENT].key, "none");
	for (enum ocean_cue_field field = OCEAN_CUE_ATTACK; field < OCEAN_CUE_FIELD_COUNT; field++)
		set_default_number(data, trigger_controls[field].key, get_trigger_field(field)->initial);
}

/* Appends `item`, which it consumes, or without one removes the item at `index`. */
static void edit_list(struct source *source, const char *list_key, json_t *item, size_t index)
{
	const struct ocean_param *param = ocean_param_find(list_key);
	struct settings_draft *draft = store_begin_edit(source->store);
	json_t *list = json_loads(ocean_settings_get_text(draft->settings.values, param), 0, nullptr);
	if (item)
		json_array_append_new(list, item);
	else
		json_array_remove(list, index);
	char *text = json_dumps(list, 0);
	struct ocean_error error;
	bool ok = text ? ocean_settings_set_text(draft->settings.values, param, text, &error)
		       : set_localized_error(&error, "status.out_of_memory", "");
	store_finish_edit(source->store, list_key, ok);
	report_list_result(source, list_key, ok, &error);
	free(text);
	json_decref(list);
}

/* A button of an item is named ACTION.NUMBER, counting from 1. */
static size_t get_button_number(obs_property_t *button)
{
	return strtoul(strrchr(obs_property_name(button), '.') + 1, nullptr, 10);
}

static bool add_playlist_entry(obs_properties_t *properties, obs_property_t *button, void *context)
{
	struct source *source = context;
	obs_data_t *data = obs_source_get_settings(source->handle);
	json_t *item = json_pack("{sssf}", "preset", obs_data_get_string(data, playlist_preset_key), "hold_s",
				 round(60 * obs_data_get_double(data, playlist_hold_key)));
	obs_data_release(data);
	if (item)
		edit_list(source, "playlist", item, 0);
	return false;
}

static bool remove_playlist_entry(obs_properties_t *properties, obs_property_t *button, void *source)
{
	edit_list(source, "playlist", nullptr, get_button_number(button) - 1);
	return false;
}

/* With the names of a request, or else those of `triggers`. Returns nullptr, and reports it, if nothing is chosen. */
static json_t *read_trigger_controls(struct source *source, bool is_request)
{
	obs_data_t *data = obs_source_get_settings(source->handle);
	const char *preset = obs_data_get_string(data, trigger_preset_key),
		   *event = obs_data_get_string(data, trigger_controls[OCEAN_CUE_EVENT].key);
	bool has_event = *event && strcmp(event, "none") != 0;
	json_t *item = *preset || has_event ? json_pack("{ss*ss*}", "preset", *preset ? preset : nullptr, "event",
							has_event ? event : nullptr)
					    : nullptr;
	for (enum ocean_cue_field field = OCEAN_CUE_ATTACK; item && field < OCEAN_CUE_FIELD_COUNT; field++)
		json_object_set_new(item, is_request ? trigger_field_names[field] : get_trigger_field(field)->key,
				    json_real(obs_data_get_double(data, trigger_controls[field].key)));
	obs_data_release(data);
	struct ocean_error error;
	if (!item)
		report_list_result(source, "triggers", set_localized_error(&error, "cue.nothing_chosen", ""), &error);
	return item;
}

/* Studio Mode's copy on Program is left out, so that trying a trigger stays off air. */
static void run_request(struct source *source, json_t *request)
{
	char *text = json_dumps(request, 0);
	struct ocean_error error;
	if (text)
		report_list_result(source, "triggers", request_trigger(text, source, false, &(uint64_t){}, &error),
				   &error);
	free(text);
	json_decref(request);
}

static bool try_new_trigger(obs_properties_t *properties, obs_property_t *button, void *source)
{
	run_request(source, read_trigger_controls(source, true));
	return false;
}

static bool try_saved_trigger(obs_properties_t *properties, obs_property_t *button, void *source)
{
	run_request(source, json_pack("{si}", "slot", (int)get_button_number(button)));
	return false;
}

static bool add_trigger(obs_properties_t *properties, obs_property_t *button, void *source)
{
	json_t *item = read_trigger_controls(source, false);
	if (item)
		edit_list(source, "triggers", item, 0);
	return false;
}

static bool remove_trigger(obs_properties_t *properties, obs_property_t *button, void *source)
{
	edit_list(source, "triggers", nullptr, get_button_number(button) - 1);
	return false;
}

static bool cancel_triggers(obs_properties_t *properties, obs_property_t *button, void *source)
{
	struct ocean_error error;
	report_list_result(source, "triggers", request_cancel_trigger("{}", source, &error), &error);
	return false;
}

static void add_preset_list(obs_properties_t *group, const char *key, bool has_none)
{
	obs_property_t *list = obs_properties_add_list(group, key, obs_module_text("preset"), OBS_COMBO_TYPE_LIST,
						       OBS_COMBO_FORMAT_STRING);
	if (has_none)
		obs_property_list_add_string(list, get_display_name("event", "none"), "");
	const struct preset_list presets = presets_list();
	for (size_t i = 0; i < presets.count; i++)
		obs_property_list_add_string(list, get_preset_label(&presets, i), presets.names[i].text);
	bfree(presets.names);
}

/* The label's %1 is the item's number, %2 its preset and event, and %3 `duration`. */
static void add_item_button(obs_properties_t *group, struct source *source, const char *action, size_t index,
			    const struct ocean_cue *cue, double duration, obs_property_clicked_t handler)
{
	int event = (int)cue->values[OCEAN_CUE_EVENT];
	char name[64], number[24], duration_text[32];
	struct dstr title = {};
	snprintf(name, sizeof(name), "%s.%zu", action, index + 1);
	snprintf(number, sizeof(number), "%zu", index + 1);
	snprintf(duration_text, sizeof(duration_text), "%.4g", duration);
	dstr_printf(&title, "%s%s%s", get_display_name("preset", cue->preset), *cue->preset && event ? ", " : "",
		    event ? get_display_name("event", get_trigger_field(OCEAN_CUE_EVENT)->names[event]) : "");
	/* A button takes a single ampersand for its shortcut. */
	dstr_replace(&title, "&", "&&");
	char *label = format_localized_text(action, number, title.array, duration_text);
	obs_properties_add_button2(group, name, label, handler, source);
	bfree(label);
	dstr_free(&title);
}

void add_playlist_controls(obs_properties_t *group, struct source *source, const struct ocean_settings *settings)
{
	const struct ocean_param *hold = get_playlist_hold_field();
	add_preset_list(group, playlist_preset_key, false);
	obs_property_float_set_suffix(obs_properties_add_float(group, playlist_hold_key, obs_module_text("cue.hold"),
							       0.1, hold->max / 60, 0.5),
				      " min");
	add_button(group, source, "cue.add_entry", add_playlist_entry, true);
	add_list_error_note(group, source, "playlist", "playlist_error");
	const struct ocean_error warning =
		source ? sequence_get_status(source->sequence).playlist_warning : (struct ocean_error){};
	if (warning.status)
		add_note(group, "playlist_warning", OBS_TEXT_INFO_WARNING, bstrdup(warning.message));
	const struct ocean_cue *cue;
	for (size_t i = 0; (cue = ocean_settings_get_cue(settings, ocean_param_find("playlist"), i)); i++)
		add_item_button(group, source, "cue.remove_entry", i, cue, cue->values[OCEAN_CUE_HOLD] / 60,
				remove_playlist_entry);
}

void add_trigger_controls(obs_properties_t *group, struct source *source, const struct ocean_settings *settings)
{
	obs_property_t *events = obs_properties_add_list(group, trigger_controls[OCEAN_CUE_EVENT].key,
							 obs_module_text(trigger_controls[OCEAN_CUE_EVENT].label_key),
							 OBS_COMBO_TYPE_LIST, OBS_COMBO_FORMAT_STRING);
	for (const char *const *name = get_trigger_field(OCEAN_CUE_EVENT)->names; *name; name++)
		obs_property_list_add_string(events, get_display_name("event", *name), *name);
	add_preset_list(group, trigger_preset_key, true);
	for (enum ocean_cue_field field = OCEAN_CUE_ATTACK; field < OCEAN_CUE_FIELD_COUNT; field++) {
		const struct ocean_param *param = get_trigger_field(field);
		obs_property_t *control = obs_properties_add_float(group, trigger_controls[field].key,
								   obs_module_text(trigger_controls[field].label_key),
								   param->min, param->max, param->step);
		obs_property_float_set_suffix(control, " s");
		obs_property_set_long_description(control, obs_module_text("cue.duration_tip"));
	}
	add_button(group, source, "cue.try", try_new_trigger, true);
	add_button(group, source, "cue.add_trigger", add_trigger, true);
	add_button(group, source, "cue.cancel", cancel_triggers, true);
	add_list_error_note(group, source, "triggers", "trigger_error");
	const struct ocean_cue *cue;
	for (size_t i = 0; (cue = ocean_settings_get_cue(settings, ocean_param_find("triggers"), i)); i++) {
		add_item_button(group, source, "cue.try_trigger", i, cue, 0, try_saved_trigger);
		add_item_button(group, source, "cue.remove_trigger", i, cue, 0, remove_trigger);
	}
}
