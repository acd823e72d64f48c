/* Parses a LIST setting whose items are objects with a table of fields. An error names the item. */
#pragma once

#include "text.h"

struct item_list {
	size_t count;
	double items[]; /* `count` items of the format's item_bytes each */
};

struct list_format {
	const char *key, *example;
	size_t max_count, item_bytes;
	const struct ocean_param *fields; /* those with no key are skipped */
	size_t field_count;
	const char *other_keys; /* that parse_item handles itself */
	bool (*parse_item)(const struct list_format *format, json_t *object, void *item, struct ocean_error *error);
};

[[nodiscard]] bool check_item_count(const char *key, size_t count, size_t max_count, struct ocean_error *error);
/* Sets `*parsed` to an item_list, as a text_parser does. */
[[nodiscard]] bool parse_item_list(const struct list_format *format, const json_t *array, void **parsed,
				   struct ocean_error *error);
/* Sets the element of `values` for the field `key`. */
[[nodiscard]] bool parse_item_field(const struct list_format *format, const char *key, const json_t *value,
				    double *values, struct ocean_error *error);
/* Copies a JSON string that is not empty. */
[[nodiscard]] bool parse_item_name(const char *key, const json_t *value, char *name, size_t capacity_bytes,
				   struct ocean_error *error);

/* Returns nullptr if `list` is, or if `index` is out of range. */
static inline const void *get_list_item(const struct item_list *list, size_t index, size_t item_bytes)
{
	return list && index < list->count ? (const char *)list->items + index * item_bytes : nullptr;
}
