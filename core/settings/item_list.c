#include "item_list.h"

#include <stdlib.h>
#include <strings.h>

bool parse_item_name(const char *key, const json_t *value, char *name, size_t capacity_bytes, struct ocean_error *error)
{
	size_t length = json_string_length(value);
	if (length == 0 || length >= capacity_bytes)
		return set_error(error, OCEAN_BAD_INPUT, "%s: use a name of 1 to %zu bytes", key, capacity_bytes - 1);
	memcpy(name, json_string_value(value), length + 1);
	return true;
}

bool parse_item_field(const struct list_format *format, const char *key, const json_t *value, double *values,
		      struct ocean_error *error)
{
	for (size_t i = 0; i < format->field_count; i++) {
		const struct ocean_param *field = &format->fields[i];
		if (!field->key || strcasecmp(key, field->key) != 0)
			continue;
		if (json_is_string(value))
			return ocean_param_parse(field, json_string_value(value), &values[i], error);
		values[i] = json_number_value(value);
		if (json_is_number(value) && !field->names)
			return ocean_param_check(field, values[i], error);
		return set_error(error, OCEAN_BAD_INPUT, "%s: use a %s", field->key,
				 field->names ? "string" : "number");
	}
	set_error(error, OCEAN_BAD_INPUT, "unknown key \"%.80s\"; use %s", key, format->other_keys);
	for (size_t i = 0; i < format->field_count; i++)
		if (format->fields[i].key)
			append_error(error, ", %s", format->fields[i].key);
	return false;
}

bool check_item_count(const char *key, size_t count, size_t max_count, struct ocean_error *error)
{
	return count <= max_count ||
	       set_error(error, OCEAN_BAD_INPUT, "%s: %zu items exceed the limit of %zu", key, count, max_count);
}

bool parse_item_list(const struct list_format *format, const json_t *array, void **parsed, struct ocean_error *error)
{
	size_t count = json_array_size(array);
	if (!check_item_count(format->key, count, format->max_count, error))
		return false;
	if (count == 0)
		return true;
	struct item_list *list = allocate_zeroed(sizeof(*list) + count * format->item_bytes, error);
	if (!list)
		return false;
	for (; list->count < count; list->count++) {
		json_t *object = json_array_get(array, list->count);
		struct ocean_error cause;
		if (json_is_object(object)
			    ? format->parse_item(format, object, (char *)list->items + list->count * format->item_bytes,
						 &cause)
			    : set_error(&cause, OCEAN_BAD_INPUT, "use an object, such as %s", format->example))
			continue;
		set_error(error, OCEAN_BAD_INPUT, "%s, item %zu: %s", format->key, list->count + 1, cause.message);
		free(list);
		return false;
	}
	*parsed = list;
	return true;
}
