#include "settings.h"

#include "billboard_list.h"
#include "cues.h"
#include "recipe.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>

static const struct text_row {
	size_t field_offset;
	text_parser *parse;
} text_rows[TEXT_COUNT] = {
#define NUMBER(...)
#define INTEGER NUMBER
#define SWITCH NUMBER
#define CHOICE NUMBER
#define TEXT(key, group, effect, parser, help) {offsetof(struct ocean_settings, key), parser},
#define LIST TEXT
#include "params.def"
};

static bool is_text_param(const struct ocean_param *param)
{
	return param && param->type >= OCEAN_PARAM_TEXT;
}

static size_t get_text_index(const struct ocean_param *param)
{
	size_t index = 0;
	while (index + 1 < TEXT_COUNT && ocean_param_at(text_rows[index].field_offset / sizeof(double)) != param)
		index++;
	return index;
}

static void assign_text(struct ocean_settings *settings, const struct ocean_param *param, struct text_value *value)
{
	*settings_get_field(settings, param) = value ? value->digest : 0;
	text_value_assign(&settings->texts[get_text_index(param)], value);
}

static void reset_param(struct ocean_settings *settings, const struct ocean_param *param)
{
	*settings_get_field(settings, param) = param->initial;
	if (is_text_param(param))
		assign_text(settings, param, nullptr);
}

/* A preset or a floor lists only the values that differ from the defaults. */
static void reset_params_for_choice(struct ocean_settings *settings, const struct ocean_param *choice)
{
	const struct ocean_param *param;
	for (size_t i = 0; (param = ocean_param_at(i)); i++)
		if (choice == PARAM(preset) ? ocean_param_is_in_preset(param)
					    : choice == PARAM(floor) && param->effect == OCEAN_EFFECT_FLOOR)
			reset_param(settings, param);
}

struct ocean_settings *ocean_settings_create(void)
{
	struct ocean_settings *settings = calloc(1, sizeof(*settings));
	for (size_t i = 0; settings && ocean_param_at(i); i++)
		reset_param(settings, ocean_param_at(i));
	return settings;
}

struct ocean_settings *ocean_settings_create_partial(void)
{
	struct ocean_settings *settings = ocean_settings_create();
	for (size_t i = 0; settings && ocean_param_at(i); i++)
		*settings_get_field(settings, ocean_param_at(i)) = NAN;
	return settings;
}

void settings_clear(struct ocean_settings *settings)
{
	for (size_t i = 0; i < TEXT_COUNT; i++)
		text_value_assign(&settings->texts[i], nullptr);
}

void ocean_settings_destroy(struct ocean_settings *settings)
{
	if (settings)
		settings_clear(settings);
	free(settings);
}

void ocean_settings_copy(struct ocean_settings *destination, const struct ocean_settings *source)
{
	for (size_t i = 0; i < TEXT_COUNT; i++)
		text_value_assign(&destination->texts[i], source->texts[i]);
	*destination = *source;
}

void ocean_settings_copy_value(struct ocean_settings *destination, const struct ocean_settings *source,
			       const struct ocean_param *param)
{
	if (is_text_param(param))
		assign_text(destination, param, source->texts[get_text_index(param)]);
	else if (param)
		*settings_get_field(destination, param) = ocean_settings_get(source, param);
}

void settings_overlay(struct ocean_settings *settings, const struct ocean_settings *partial)
{
	const struct ocean_param *param;
	for (size_t i = 0; (param = ocean_param_at(i)); i++)
		if (!isnan(ocean_settings_get(partial, param)) && param != PARAM(billboards))
			ocean_settings_copy_value(settings, partial, param);
}

bool ocean_settings_set(struct ocean_settings *settings, const struct ocean_param *param, double value,
			struct ocean_error *error)
{
	if (!ocean_param_check(param, value, error) || !param)
		return false;
	if (param->effect == OCEAN_EFFECT_SETTINGS && settings_get_choice_json(param, (size_t)value)) {
		struct ocean_settings updated = {};
		ocean_settings_copy(&updated, settings);
		reset_params_for_choice(&updated, param);
		bool ok = ocean_settings_read_json(&updated, settings_get_choice_json(param, (size_t)value), error);
		if (ok)
			ocean_settings_copy(settings, &updated);
		settings_clear(&updated);
		if (!ok)
			return false;
	}
	*settings_get_field(settings, param) = value;
	return true;
}

const char *ocean_settings_get_text(const struct ocean_settings *settings, const struct ocean_param *param)
{
	if (!is_text_param(param))
		return "";
	const struct text_value *value = settings->texts[get_text_index(param)];
	return value ? value->text : param->type == OCEAN_PARAM_LIST ? "[]" : "";
}

const void *settings_get_parsed(const struct ocean_settings *settings, enum text_index index)
{
	return settings->texts[index] ? settings->texts[index]->parsed : nullptr;
}

const struct ocean_cue *ocean_settings_get_cue(const struct ocean_settings *settings, const struct ocean_param *list,
					       size_t index)
{
	const struct item_list *cues = list == PARAM(playlist) || list == PARAM(triggers)
					       ? settings_get_parsed(settings, (enum text_index)get_text_index(list))
					       : nullptr;
	return get_list_item(cues, index, sizeof(struct ocean_cue));
}

bool settings_set_json(struct ocean_settings *settings, const struct ocean_param *param, const json_t *json,
		       struct ocean_error *error)
{
	struct text_value *value;
	if (!text_value_create(json, text_rows[get_text_index(param)].parse, &value, error))
		return false;
	assign_text(settings, param, value);
	return true;
}

bool ocean_settings_set_text(struct ocean_settings *settings, const struct ocean_param *param, const char *text,
			     struct ocean_error *error)
{
	double value;
	if (!is_text_param(param))
		return ocean_param_parse(param, text, &value, error) &&
		       ocean_settings_set(settings, param, value, error);

	json_error_t parse_error = {};
	bool is_list = param->type == OCEAN_PARAM_LIST, ok;
	json_t *json = is_list ? json_loads(text, JSON_REJECT_DUPLICATES, &parse_error) : json_string_nocheck(text);
	if (is_list && !json_is_array(json))
		ok = set_error(error, OCEAN_BAD_INPUT, "%s: use an array of objects%s%s", param->key, json ? "" : "; ",
			       parse_error.text);
	else
		ok = json ? settings_set_json(settings, param, json, error) : set_out_of_memory_error(error);
	json_decref(json);
	return ok;
}
