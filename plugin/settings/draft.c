#include "draft.h"

#include "names.h"
#include "text.h"

#include <jansson.h>
#include <math.h>
#include <util/dstr.h>

double get_initial_value(const struct ocean_param *param)
{
	double value = param->initial;
	struct obs_video_info video;
	bool is_width = strcmp(param->key, "width") == 0;
	if ((is_width || strcmp(param->key, "height") == 0) && obs_get_video_info(&video))
		value = fmin(is_width ? video.base_width : video.base_height, param->max);
	if (strcmp(param->key, "quality") == 0)
		ocean_param_parse(param, "auto", &value, nullptr);
	return value;
}

void set_initial_values(struct named_settings *settings)
{
	for_each_param (param) {
		if (param != get_preset_param() && ocean_param_is_in_preset(param))
			continue;
		if (param->type == OCEAN_PARAM_LIST)
			ocean_settings_set_text(settings->values, param, "[]", nullptr);
		else
			ocean_settings_set(settings->values, param, get_initial_value(param), nullptr);
	}
	set_preset_name(settings, get_preset_param()->names[0]);
}

bool draft_apply_preset(struct settings_draft *draft, const struct preset *preset, struct ocean_error *error)
{
	bool ok = (draft->skips_preset_file && *preset->path) || preset_apply(preset, &draft->settings, error);
	draft->has_applied_preset |= ok;
	/* At once, so that the label does not depend on whether a later update is read together with this one. */
	if (ok)
		draft_relabel_seafloor(draft);
	return ok;
}

void draft_relabel_seafloor(struct settings_draft *draft)
{
	struct ocean_settings *values = draft->settings.values, *named = ocean_settings_create();
	const struct ocean_param *param = ocean_param_find("floor");
	if (named && ocean_settings_set(named, param, ocean_settings_get(values, param), nullptr) &&
	    (get_setting(named, "floor_zones") != get_setting(values, "floor_zones") ||
	     get_setting(named, "floor_features") != get_setting(values, "floor_features")))
		ocean_settings_set_text(values, param, "custom", nullptr);
	ocean_settings_destroy(named);
}

static const struct ocean_param *find_param_in_any_case(const char *key)
{
	for_each_param (param)
		if (astrcmpi(param->key, key) == 0)
			return param;
	return nullptr;
}

static bool has_all_spectrum_keys(const struct settings_draft *draft)
{
	for_each_param (param)
		if (param->effect == OCEAN_EFFECT_SPECTRUM && !draft->is_accepted[get_param_index(param)])
			return false;
	return true;
}

/* As in a file, settings that hold every key of the spectrum may name a preset that no longer exists. */
static bool apply_preset(struct settings_draft *draft, const char *name, struct ocean_error *error)
{
	struct preset preset;
	if (presets_find(name, &preset, error))
		return draft_apply_preset(draft, &preset, error);
	if (!has_all_spectrum_keys(draft) || strlen(name) >= OCEAN_PRESET_NAME_BYTES)
		return false;
	set_preset_name(&draft->settings, name);
	return true;
}

bool draft_apply_json(struct settings_draft *draft, json_t *object, struct ocean_error *error)
{
	json_t *remaining = json_object(), *value;
	const char *key, *preset_name = nullptr;
	bool is_complete = remaining;
	json_object_foreach (object, key, value) {
		const struct ocean_param *param = find_param_in_any_case(key);
		const char *text = json_string_value(value);
		if (param)
			draft->is_accepted[get_param_index(param)] = true;
		if (text && param == get_preset_param() && !preset_name) {
			preset_name = text;
			continue;
		}
		const char *choice_name = text && param && param->names ? find_choice_name(param, text) : nullptr;
		is_complete &= json_object_set_new(remaining, key,
						   choice_name ? json_string(choice_name) : json_incref(value)) == 0;
	}
	char *json = is_complete ? json_dumps(remaining, JSON_COMPACT) : nullptr;
	bool ok = (json || set_localized_error(error, "status.out_of_memory", "")) &&
		  (!preset_name || apply_preset(draft, preset_name, error)) &&
		  ocean_settings_read_json(draft->settings.values, json, error);
	free(json);
	json_decref(remaining);
	return ok;
}

bool draft_check_json(json_t *object, struct ocean_error *error)
{
	struct settings_draft draft = {{ocean_settings_create()}, .skips_preset_file = true};
	bool ok = draft.settings.values ? draft_apply_json(&draft, object, error)
					: set_localized_error(error, "status.out_of_memory", "");
	ocean_settings_destroy(draft.settings.values);
	return ok;
}
