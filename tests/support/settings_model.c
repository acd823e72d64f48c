#include "settings_model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct ocean_settings *user_presets[USER_PRESET_COUNT];

void model_copy(struct settings_model *to, const struct settings_model *from)
{
	struct ocean_settings *values = to->values ? to->values : ocean_settings_create();
	ocean_settings_copy(values, from->values);
	*to = *from;
	to->values = values;
}

json_t *model_get_value(const struct settings_model *model, const struct ocean_param *param)
{
	double value = ocean_settings_get(model->values, param);
	switch (param->type) {
	case OCEAN_PARAM_CHOICE:
		return json_string(param == ocean_param_at(0) ? model->preset : param->names[(int)value]);
	case OCEAN_PARAM_TEXT:
		return json_string(ocean_settings_get_text(model->values, param));
	case OCEAN_PARAM_LIST:
		return json_loads(ocean_settings_get_text(model->values, param), 0, nullptr);
	case OCEAN_PARAM_SWITCH:
		return json_boolean(value != 0);
	default:
		return json_real(value);
	}
}

static bool has_value(const struct settings_model *model, const struct ocean_param *param, const json_t *value)
{
	json_t *expected = model_get_value(model, param);
	bool is_equal = json_is_number(expected)
				? json_is_number(value) && json_number_value(value) == json_number_value(expected)
				: json_equal(value, expected);
	json_decref(expected);
	return is_equal;
}

const char *model_find_difference(const struct settings_model *model, const json_t *settings)
{
	const struct ocean_param *param;
	for (size_t i = 0; (param = ocean_param_at(i)); i++)
		if (!has_value(model, param, json_object_get(settings, param->key)))
			return param->key;
	return nullptr;
}

void model_clear_transient_state(struct settings_model *model)
{
	struct settings_model saved = {model->values};
	memcpy(saved.preset, model->preset, sizeof(saved.preset));
	*model = saved;
}

void model_restore(struct settings_model *model, const struct settings_model *snapshot, const char *preset)
{
	const struct settings_model old = *model;
	model_copy(model, snapshot);
	if (strcmp(preset, snapshot->preset) != 0 || strcmp(preset, old.preset) == 0) {
		memcpy(model->values_before_preset, old.values_before_preset, sizeof(old.values_before_preset));
		memcpy(model->values_after_preset, old.values_after_preset, sizeof(old.values_after_preset));
	}
}

/* A value that only a user's preset can set lasts until the next preset, unless it has been changed meanwhile. */
static void write_preset(struct settings_model *model)
{
	bool is_built_in = ocean_settings_set_text(model->values, ocean_param_at(0), model->preset, nullptr);
	const struct ocean_param *param;
	for (size_t i = 0; (param = ocean_param_at(i)); i++) {
		if (ocean_param_is_in_preset(param))
			model->is_rejected[i] = false;
		else if (ocean_settings_get(model->values, param) == model->values_after_preset[i])
			ocean_settings_set(model->values, param, model->values_before_preset[i], nullptr);
		model->values_before_preset[i] = ocean_settings_get(model->values, param);
		if (!is_built_in && ocean_param_is_in_preset_file(param))
			ocean_settings_copy_value(model->values, user_presets[model->preset[strlen("user ")] - '0'],
						  param);
		model->values_after_preset[i] = ocean_settings_get(model->values, param);
	}
}

static bool has_named_seafloor(const struct settings_model *model)
{
	struct settings_model named = {ocean_settings_create()};
	const struct ocean_param *floor = ocean_param_find("floor");
	ocean_settings_set(named.values, floor, ocean_settings_get(model->values, floor), nullptr);
	json_t *zones = model_get_value(&named, ocean_param_find("floor_zones")),
	       *features = model_get_value(&named, ocean_param_find("floor_features"));
	bool is_named = has_value(model, ocean_param_find("floor_zones"), zones) &&
			has_value(model, ocean_param_find("floor_features"), features);
	json_decref(zones);
	json_decref(features);
	ocean_settings_destroy(named.values);
	return is_named;
}

static void relabel_seafloor(struct settings_model *model)
{
	if (!has_named_seafloor(model))
		ocean_settings_set_text(model->values, ocean_param_find("floor"), "custom", nullptr);
}

/* A rejection lasts until its key is given a valid value, or changes for any other reason. */
static void finish_change(struct settings_model *model, const struct settings_model *old, const json_t *settings)
{
	relabel_seafloor(model);
	const struct ocean_param *param;
	for (size_t i = 0; (param = ocean_param_at(i)); i++) {
		json_t *old_value = model_get_value(old, param);
		model->is_rejected[i] &= !json_object_get(settings, param->key) && has_value(model, param, old_value);
		json_decref(old_value);
	}
	ocean_settings_destroy(old->values);
}

void model_restore_preset(struct settings_model *model)
{
	struct settings_model old = {};
	model_copy(&old, model);
	write_preset(model);
	finish_change(model, &old, nullptr);
}

void model_apply(struct settings_model *model, json_t *settings, bool is_merge)
{
	struct settings_model old = {};
	model_copy(&old, model);
	json_t *remaining = json_copy(settings);
	const char *preset = json_string_value(json_object_get(settings, "preset"));
	bool has_new_preset = preset && (!is_merge || strcmp(preset, model->preset) != 0);
	if (has_new_preset) {
		snprintf(model->preset, sizeof(model->preset), "%s", preset);
		write_preset(model);
		relabel_seafloor(model);
	}
	json_object_del(remaining, "preset");
	for (size_t i = 1; is_merge && !has_new_preset && ocean_param_at(i)->effect == OCEAN_EFFECT_SETTINGS; i++)
		if (has_value(model, ocean_param_at(i), json_object_get(remaining, ocean_param_at(i)->key)))
			json_object_del(remaining, ocean_param_at(i)->key);
	char *text = json_dumps(remaining, 0);
	if (!ocean_settings_read_json(model->values, text, nullptr))
		abort();
	free(text);
	json_decref(remaining);
	finish_change(model, &old, settings);
}
