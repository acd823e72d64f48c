#include "requests.h"

#include "targets.h"
#include "text.h"

#include <util/dstr.h>

static constexpr size_t max_settings_request_kib = 16384;

static bool check_field_name(const char *key, const char *const *fields, struct ocean_error *error)
{
	struct dstr names = {};
	bool is_known = strcmp(key, "inputName") == 0;
	for (const char *const *field = fields; *field; field++) {
		is_known |= strcmp(key, *field) == 0;
		dstr_catf(&names, "%s%s", *field, field[1] ? ", " : "");
	}
	if (!is_known)
		set_input_error(error, "unknown field \"%.80s\"; use %s and inputName", key, names.array);
	dstr_free(&names);
	return is_known;
}

static bool check_fields(json_t *request, const char *const *fields, struct ocean_error *error)
{
	if (!json_is_object(request))
		return set_input_error(error, "request: use a JSON object");
	const char *key;
	json_t *value;
	json_object_foreach (request, key, value)
		if (!check_field_name(key, fields, error))
			return false;
	return !json_object_get(request, "inputName") || get_input_name(request) ||
	       set_input_error(error, "inputName: use a string");
}

json_t *parse_request(const char *text, size_t max_kib, const char *const *fields, struct ocean_error *error)
{
	if (strnlen(text, max_kib << 10) == max_kib << 10) {
		set_input_error(error, "request: larger than the limit of %zu %s",
				max_kib >> (max_kib >= 1024 ? 10 : 0), max_kib >= 1024 ? "MiB" : "KiB");
		return nullptr;
	}
	json_error_t parse_error;
	json_t *request = json_loads(text, JSON_REJECT_DUPLICATES, &parse_error);
	if (!request)
		set_input_error(error, "request: line %d, column %d: %s", parse_error.line, parse_error.column,
				parse_error.text);
	if (!request || check_fields(request, fields, error))
		return request;
	json_decref(request);
	return nullptr;
}

const char *get_input_name(const json_t *request)
{
	return json_string_value(json_object_get(request, "inputName"));
}

bool request_set_settings(const char *text, struct source *default_target, struct ocean_error *error)
{
	json_t *request = parse_request(text, max_settings_request_kib, (const char *[]){"settings", nullptr}, error),
	       *settings = json_object_get(request, "settings");
	struct source_list targets = {};
	bool ok = request && (json_is_object(settings) || set_input_error(error, "settings: use a JSON object")) &&
		  find_targets(get_input_name(request), default_target, false, &targets, error);
	/* Validity does not depend on the source, so invalid settings fail at the first one. */
	for (size_t i = 0; ok && i < targets.count; i++)
		ok = store_apply_json(targets.items[i]->store, settings, error);
	source_list_free(&targets);
	json_decref(request);
	return ok;
}
