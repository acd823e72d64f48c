#include "recipe.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const bottom_names[] = {
	[BOTTOM_MUD] = "mud",
	[BOTTOM_SAND] = "sand",
	[BOTTOM_GRAVEL] = "gravel",
	[BOTTOM_ROCK] = "rock",
	[BOTTOM_RIPPLES_FINE] = "ripples-fine",
	[BOTTOM_RIPPLES_COARSE] = "ripples-coarse",
	nullptr,
};
static const char *const kind_names[] = {"pockmark", "trawl-scar", "scour", "box",   "cylinder", "mine",
					 "rock",     "boulder",    "cable", "wreck", "fractal",  nullptr};
static const char *const separators = " \t\r\n,";

/* The keys that each kind accepts besides "type", and their defaults. */
#define PLACEMENT_KEYS " x_m z_m count zone x_min_m x_max_m z_min_m z_max_m "
#define OBJECT_KEYS PLACEMENT_KEYS "bearing_deg scour_m "
static const struct {
	const char *keys;
	struct feature_recipe defaults;
} feature_kinds[] = {
	[FEATURE_POCKMARK] = {PLACEMENT_KEYS "diameter_m depth_m ", {.diameter_m = 3, .depth_m = 0.4}},
	[FEATURE_SCAR] = {PLACEMENT_KEYS "bearing_deg length_m width_m depth_m ",
			  {.length_m = 40, .width_m = 3, .depth_m = 0.2}},
	[FEATURE_SCOUR] = {PLACEMENT_KEYS "diameter_m depth_m ", {.diameter_m = 4, .depth_m = 0.2}},
	[FEATURE_BOX] = {OBJECT_KEYS "length_m width_m height_m ", {.length_m = 1.2, .width_m = 0.8, .height_m = 0.6}},
	[FEATURE_CYLINDER] = {OBJECT_KEYS "length_m diameter_m ", {.length_m = 2, .diameter_m = 0.5}},
	[FEATURE_MINE] = {OBJECT_KEYS "diameter_m height_m ", {.diameter_m = 1, .height_m = 0.45}},
	[FEATURE_ROCK] = {OBJECT_KEYS "length_m width_m height_m exponent ",
			  {.length_m = 1.2, .width_m = 0.9, .height_m = 0.5, .exponent = 2.5}},
	[FEATURE_BOULDER] = {OBJECT_KEYS "length_m width_m height_m ",
			     {.length_m = 1.6, .width_m = 1.3, .height_m = 0.7}},
	[FEATURE_CABLE] = {PLACEMENT_KEYS "bearing_deg length_m diameter_m ", {.length_m = 40, .diameter_m = 0.15}},
	[FEATURE_WRECK] = {OBJECT_KEYS "length_m ", {.length_m = 16}},
	[FEATURE_FRACTAL] = {" height_m length_m exclude_types only_types ", {.height_m = 0.15, .length_m = 9}},
};

#define NUMBER(name, min_value, max_value) \
	{{.key = #name, .unit = "", .min = (min_value), .max = (max_value)}, offsetof(struct feature_recipe, name)}
static const struct {
	struct ocean_param param;
	size_t offset;
} numeric_fields[] = {
	NUMBER(x_m, -300, 300),      NUMBER(z_m, -300, 300),         NUMBER(bearing_deg, 0, 360),
	NUMBER(length_m, 0.05, 200), NUMBER(width_m, 0.05, 50),      NUMBER(diameter_m, 0.05, 50),
	NUMBER(height_m, 0, 8),      NUMBER(depth_m, 0, 3),          NUMBER(exponent, 1, 8),
	NUMBER(scour_m, 0, 3),       NUMBER(count, 1, MAX_FEATURES), NUMBER(x_min_m, -300, 300),
	NUMBER(x_max_m, -300, 300),  NUMBER(z_min_m, -300, 300),     NUMBER(z_max_m, -300, 300),
};

/* Returns the index in `names` of the token at `text`. Returns -1 and sets `error` if it is unknown. */
[[nodiscard]] static int parse_type_name(const char *const *names, const char *text, size_t length,
					 struct ocean_error *error)
{
	for (int i = 0; names[i]; i++)
		if (strlen(names[i]) == length && strncasecmp(names[i], text, length) == 0)
			return i;
	set_error(error, OCEAN_BAD_INPUT, "unknown type \"%.*s\"", (int)(length < 60 ? length : 60), text);
	for (int i = 0; names[i]; i++)
		append_error(error, "%s%s", i ? ", " : "; use one of: ", names[i]);
	return -1;
}

[[nodiscard]] static bool finish_zone_row(struct zone_grid *grid, int column_count, struct ocean_error *error)
{
	if (grid->row_count > 0 && column_count != grid->column_count)
		return set_error(error, OCEAN_BAD_INPUT, "floor_zones, row %d: %d zones, where row 1 has %d",
				 grid->row_count + 1, column_count, grid->column_count);
	grid->column_count = column_count;
	grid->row_count++;
	return true;
}

[[nodiscard]] static bool parse_zone_grid(const char *text, struct zone_grid *grid, struct ocean_error *error)
{
	*grid = (struct zone_grid){};
	int column = 0;
	/* Without a semicolon in `text`, newlines separate rows. */
	const char *column_separators = strchr(text, ';') ? separators : " \t\r,";
	for (text += strspn(text, separators); *text; text += strspn(text, column ? column_separators : separators)) {
		size_t length = strcspn(text, " \t\r\n,;");
		if (length == 0) {
			if (column == 0)
				return set_error(error, OCEAN_BAD_INPUT, "floor_zones, row %d: no zones",
						 grid->row_count + 1);
			if (!finish_zone_row(grid, column, error))
				return false;
			column = 0;
			text++;
			continue;
		}
		if (column == MAX_ZONES || grid->row_count == MAX_ZONES)
			return set_error(error, OCEAN_BAD_INPUT, "floor_zones, row %d: more than %d rows or columns",
					 grid->row_count + 1, MAX_ZONES);
		struct ocean_error cause;
		int type = parse_type_name(bottom_names, text, length, &cause);
		if (type < 0)
			return set_error(error, OCEAN_BAD_INPUT, "floor_zones, row %d, zone %d: %s",
					 grid->row_count + 1, column + 1, cause.message);
		grid->types[grid->row_count * grid->column_count + column++] = (uint8_t)type;
		text += length;
	}
	return column == 0 || finish_zone_row(grid, column, error);
}

bool recipe_parse_zones(const json_t *text, void **parsed, struct ocean_error *error)
{
	struct zone_grid grid;
	if (!parse_zone_grid(json_string_value(text), &grid, error))
		return false;
	*parsed = grid.row_count ? allocate_zeroed(sizeof(grid), error) : nullptr;
	if (*parsed)
		memcpy(*parsed, &grid, sizeof(grid));
	return *parsed || !grid.row_count;
}

[[nodiscard]] static bool parse_bottom_types(const char *key, const json_t *value, uint32_t *type_mask,
					     struct ocean_error *error)
{
	const char *text = json_string_value(value);
	if (!text)
		return set_error(error, OCEAN_BAD_INPUT, "%s: use a string of bottom types, such as \"mud rock\"", key);
	uint32_t listed_mask = 0;
	for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
		size_t length = strcspn(text, separators);
		int type = parse_type_name(bottom_names, text, length, error);
		if (type < 0)
			return false;
		listed_mask |= 1u << type;
		text += length;
	}
	*type_mask &= strcmp(key, "exclude_types") == 0 ? ~listed_mask : listed_mask;
	return true;
}

[[nodiscard]] static bool parse_feature_key(struct feature_recipe *feature, const char *key, const json_t *value,
					    struct ocean_error *error)
{
	char delimited_key[40];
	const char *keys = feature_kinds[feature->kind].keys;
	if (snprintf(delimited_key, sizeof(delimited_key), " %s ", key) >= (int)sizeof(delimited_key) ||
	    strchr(key, ' ') || !strstr(keys, delimited_key))
		return set_error(error, OCEAN_BAD_INPUT, "a %s has no \"%.40s\"; valid keys:%s",
				 kind_names[feature->kind], key, keys);
	for (size_t i = 0; i < COUNT_OF(numeric_fields); i++) {
		if (strcmp(numeric_fields[i].param.key, key) != 0)
			continue;
		double *number = (double *)((char *)feature + numeric_fields[i].offset);
		*number = json_is_number(value) ? json_number_value(value) : NAN;
		return json_is_string(value)
			       ? ocean_param_parse(&numeric_fields[i].param, json_string_value(value), number, error)
			       : ocean_param_check(&numeric_fields[i].param, *number, error);
	}
	return parse_bottom_types(key, value, &feature->bottom_type_mask, error);
}

[[nodiscard]] static bool validate_group(struct feature_recipe *feature, const json_t *object,
					 struct ocean_error *error)
{
	static const char *const bound_keys[] = {"x_min_m", "x_max_m", "z_min_m", "z_max_m"};
	int bound_count = 0;
	for (size_t i = 0; i < COUNT_OF(bound_keys); i++)
		bound_count += json_object_get(object, bound_keys[i]) != nullptr;
	feature->has_bounds = bound_count > 0;
	if (bound_count > 0 &&
	    (bound_count < 4 || feature->x_min_m >= feature->x_max_m || feature->z_min_m >= feature->z_max_m))
		return set_error(error, OCEAN_BAD_INPUT, "bounds require x_min_m < x_max_m and z_min_m < z_max_m");
	if (feature->count != floor(feature->count) ||
	    (feature->count == 0 && (bound_count > 0 || json_object_get(object, "zone"))))
		return set_error(error, OCEAN_BAD_INPUT, "a group requires an integer count");
	if (feature->count > 0 && (json_object_get(object, "x_m") || json_object_get(object, "z_m")))
		return set_error(error, OCEAN_BAD_INPUT,
				 "x_m and z_m are not allowed with count; position a group with zone or with bounds");
	return true;
}

[[nodiscard]] static bool parse_feature(json_t *object, struct feature_recipe *feature, struct ocean_error *error)
{
	const char *type = json_string_value(json_object_get(object, "type"));
	if (!type)
		return set_error(error, OCEAN_BAD_INPUT, "expected an object with a \"type\" key");
	int kind = parse_type_name(kind_names, type, strlen(type), error);
	if (kind < 0)
		return false;
	*feature = feature_kinds[kind].defaults;
	feature->kind = kind;
	feature->bearing_deg = NAN;
	feature->bottom_type_mask = (1u << BOTTOM_COUNT) - 1;
	for (void *entry = json_object_iter(object); entry; entry = json_object_iter_next(object, entry)) {
		const char *key = json_object_iter_key(entry);
		if (strcmp(key, "type") != 0 && !parse_feature_key(feature, key, json_object_iter_value(entry), error))
			return false;
	}
	return validate_group(feature, object, error);
}

[[nodiscard]] static bool parse_feature_array(const json_t *array, struct feature_list *list, struct ocean_error *error)
{
	double feature_count = 0;
	int fractal_count = 0;
	for (; list->count < json_array_size(array); list->count++) {
		struct feature_recipe *feature = &list->items[list->count];
		struct ocean_error cause;
		bool ok = parse_feature(json_array_get(array, list->count), feature, &cause);
		feature_count += fmax(feature->count, 1) *
				 ((feature->kind == FEATURE_WRECK ? WRECK_FEATURE_COUNT : 1) + (feature->scour_m > 0));
		fractal_count += feature->kind == FEATURE_FRACTAL;
		if (ok && feature_count > MAX_FEATURES)
			ok = set_error(&cause, OCEAN_BAD_INPUT, "the total exceeds the limit of %d features",
				       MAX_FEATURES);
		if (ok && fractal_count > 1)
			ok = set_error(&cause, OCEAN_BAD_INPUT, "at most one fractal is allowed");
		if (!ok)
			return set_error(error, OCEAN_BAD_INPUT, "floor_features, item %zu: %s", list->count + 1,
					 cause.message);
	}
	return true;
}

bool recipe_parse_features(const json_t *array, void **parsed, struct ocean_error *error)
{
	size_t count = json_array_size(array);
	if (count > MAX_FEATURES)
		return set_error(error, OCEAN_BAD_INPUT, "floor_features: more than the limit of %d features",
				 MAX_FEATURES);
	struct feature_list *list =
		count ? allocate_zeroed(sizeof(*list) + count * sizeof(*list->items), error) : nullptr;
	if (list && parse_feature_array(array, list, error))
		*parsed = list;
	else
		free(list);
	return *parsed || !count;
}
