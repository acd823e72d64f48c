/* Settings from JSON text, files, scene collections and KEY=VALUE lists. */
#include "settings.h"

#include "base/file.h"
#include "base/platform.h"
#include "billboard_edits.h"
#include "collection.h"

#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static constexpr int max_file_mib = 16;

[[nodiscard]] static bool apply_value(struct ocean_settings *settings, const struct ocean_param *param,
				      const json_t *value, struct ocean_error *error)
{
	if (json_is_string(value))
		return ocean_settings_set_text(settings, param, json_string_value(value), error);
	if (json_is_array(value) && param->type == OCEAN_PARAM_LIST)
		return settings_set_json(settings, param, value, error);
	if (json_is_number(value) && param->type != OCEAN_PARAM_CHOICE)
		return ocean_settings_set(settings, param, json_number_value(value), error);
	if (json_is_boolean(value) && param->type == OCEAN_PARAM_SWITCH)
		return ocean_settings_set(settings, param, json_is_true(value), error);
	set_error(error, OCEAN_BAD_INPUT, "%s: wrong value type", param->key);
	return append_allowed_values(error, param);
}

[[nodiscard]] static bool validate_format_version(const json_t *format, struct ocean_error *error)
{
	char *end = "";
	const char *text = json_string_value(format);
	double number = text ? platform_parse_number(text, &end) : json_number_value(format);
	return (number == OCEAN_SETTINGS_FORMAT && !*end) ||
	       set_error(error, OCEAN_BAD_INPUT, "format: this version supports only format %d", OCEAN_SETTINGS_FORMAT);
}

/* Stores each value at its parameter's index. Keys are case-insensitive. */
[[nodiscard]] static bool index_values_by_param(json_t *object, const json_t *values[OCEAN_MAX_PARAMS],
						struct ocean_error *error)
{
	for (void *entry = json_object_iter(object); entry; entry = json_object_iter_next(object, entry)) {
		const char *key = json_object_iter_key(entry);
		const struct ocean_param *param = param_find_ignoring_case(key);
		if (param && values[param - ocean_param_at(0)])
			return set_error(error, OCEAN_BAD_INPUT, "%s: specified twice", param->key);
		if (param)
			values[param - ocean_param_at(0)] = json_object_iter_value(entry);
		else if (strcasecmp(key, "format") == 0 ? !validate_format_version(json_object_iter_value(entry), error)
							: !ocean_key_check(key, error))
			return false;
	}
	return true;
}

/* A saved scene contains every value, so its preset is only a label, and may name a user preset or a deleted one. */
static bool is_saved_scene(const json_t *const values[OCEAN_MAX_PARAMS])
{
	const struct ocean_param *param;
	for (size_t i = 0; (param = ocean_param_at(i)); i++)
		if (param->effect == OCEAN_EFFECT_SPECTRUM && !values[i])
			return false;
	return true;
}

/* Applies the values in table order, so later rows take precedence. */
[[nodiscard]] static bool apply_object(struct ocean_settings *settings, json_t *object, struct ocean_error *error)
{
	const json_t *values[OCEAN_MAX_PARAMS] = {};
	if (!json_is_object(object))
		return set_error(error, OCEAN_BAD_INPUT, "settings must be one JSON object");
	if (!index_values_by_param(object, values, error))
		return false;
	struct ocean_settings updated = {};
	ocean_settings_copy(&updated, settings);
	const struct ocean_param *param;
	bool ok = true;
	for (size_t i = 0; ok && (param = ocean_param_at(i)); i++) {
		struct ocean_error cause;
		ok = !values[i] || apply_value(&updated, param, values[i], &cause) ||
		     (param == PARAM(preset) && cause.status == OCEAN_BAD_INPUT && json_is_string(values[i]) &&
		      is_saved_scene(values));
		if (!ok)
			copy_error(error, &cause);
	}
	if (ok)
		ocean_settings_copy(settings, &updated);
	settings_clear(&updated);
	return ok;
}

/* The plugin ignores and preserves unknown keys, so a saved scene may contain some. */
static void remove_unknown_keys(json_t *object)
{
	const char *key;
	json_t *value;
	void *next;
	json_object_foreach_safe (object, next, key, value)
		if (!ocean_key_check(key, nullptr))
			json_object_del(object, key);
}

/* A saved scene lacks only the keys that its version did not have, and must not gain those from the preset it names. */
[[nodiscard]] static bool add_absent_defaults(json_t *object, struct ocean_error *error)
{
	const json_t *values[OCEAN_MAX_PARAMS] = {};
	if (!index_values_by_param(object, values, error))
		return false;
	if (!is_saved_scene(values))
		return true;
	const struct ocean_param *param;
	for (size_t i = 0; (param = ocean_param_at(i)); i++)
		if (param->type == OCEAN_PARAM_NUMBER && ocean_param_is_in_preset(param) && !values[i] &&
		    json_object_set_new(object, param->key, json_real(param->initial)) != 0)
			return set_out_of_memory_error(error);
	return true;
}

[[nodiscard]] static bool apply_collection(struct ocean_settings *settings, const json_t *collection,
					   struct ocean_error *error)
{
	const json_t *source = collection_find_ocean(collection, error);
	json_t *object = json_object_get(source, "settings");
	if (json_object_get(object, "obs_applied")) {
		remove_unknown_keys(object);
		if (!add_absent_defaults(object, error))
			return false;
	}
	return source && (!object || apply_object(settings, object, error));
}

static bool set_parse_error(const json_error_t *parse_error, struct ocean_error *error)
{
	if (!*parse_error->text || json_error_code(parse_error) == json_error_out_of_memory)
		return set_out_of_memory_error(error);
	return set_error(error, OCEAN_BAD_INPUT, "line %d, column %d: %s%s", parse_error->line, parse_error->column,
			 parse_error->text,
			 json_error_code(parse_error) == json_error_invalid_utf8 ? "; save the file as UTF-8" : "");
}

[[nodiscard]] static bool apply_text(struct ocean_settings *settings, const char *text, size_t length,
				     struct ocean_error *error)
{
	size_t bom_length = length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
	json_error_t parse_error;
	json_t *root = json_loadb(text + bom_length, length - bom_length, JSON_REJECT_DUPLICATES, &parse_error);
	if (!root)
		return set_parse_error(&parse_error, error);
	bool ok = json_object_get(root, "sources") ? apply_collection(settings, root, error)
						   : apply_object(settings, root, error);
	json_decref(root);
	return ok;
}

bool ocean_settings_read_json(struct ocean_settings *settings, const char *json, struct ocean_error *error)
{
	return apply_text(settings, json, strlen(json), error);
}

[[nodiscard]] static bool apply_stream(struct ocean_settings *settings, FILE *file, struct ocean_error *error)
{
	size_t length;
	char *text = read_whole_file(file, max_file_mib, &length, error);
	bool ok = text && apply_text(settings, text, length, error);
	free(text);
	return ok;
}

bool ocean_settings_read_file(struct ocean_settings *settings, const char *path, struct ocean_error *error)
{
	FILE *file = platform_open_file(path, "rb");
	if (!file)
		return set_error(error, OCEAN_BAD_INPUT, "%s: %s", path, strerror(errno));
	struct ocean_error cause;
	struct ocean_settings updated = {};
	ocean_settings_copy(&updated, settings);
	bool ok = apply_stream(&updated, file, &cause) &&
		  (updated.texts[TEXT_billboards] == settings->texts[TEXT_billboards] ||
		   rebase_billboard_images(&updated, path, &cause));
	fclose(file);
	if (ok)
		ocean_settings_copy(settings, &updated);
	settings_clear(&updated);
	return ok || set_error(error, cause.status, "%s: %s", path, cause.message);
}

bool ocean_settings_assign(struct ocean_settings *settings, const char *const *assignments, size_t count,
			   struct ocean_error *error)
{
	json_t *object = json_object();
	bool ok = true;
	for (size_t i = 0; ok && i < count; i++) {
		const char *key = assignments[i], *separator = strchr(key, '=');
		if (!separator ||
		    json_object_setn_new(object, key, (size_t)(separator - key), json_string(separator + 1)) != 0)
			ok = set_error(error, OCEAN_BAD_INPUT, "\"%.80s\" is not of the form KEY=VALUE", key);
	}
	ok = ok && apply_object(settings, object, error);
	json_decref(object);
	return ok;
}
