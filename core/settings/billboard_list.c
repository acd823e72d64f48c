#include "billboard_list.h"

#include <math.h>
#include <strings.h>

static constexpr double submerged_y_m = -1.5;
static constexpr double max_height_per_width = 10;

static const char *const mount_names[] = {"standing", "floating", "submerged", nullptr};
static const char *const lighting_names[] = {"glowing", "painted", nullptr};

#define CHOICE_FIELD(name, choice_names, last_index) \
	{#name, .unit = "", .type = OCEAN_PARAM_CHOICE, .max = (last_index), .names = (choice_names)}
#define LENGTH_FIELD(name, min_m, max_m, initial_m) \
	{#name, .unit = "m", .min = (min_m), .max = (max_m), .step = 0.1, .initial = (initial_m)}
static const struct ocean_param fields[] = {
	[OCEAN_BILLBOARD_MOUNT] = CHOICE_FIELD(mount, mount_names, OCEAN_MOUNT_SUBMERGED),
	[OCEAN_BILLBOARD_LIGHTING] = CHOICE_FIELD(lighting, lighting_names, 1),
	[OCEAN_BILLBOARD_X] = LENGTH_FIELD(x_m, -10000, 10000, 0),
	[OCEAN_BILLBOARD_Z] = LENGTH_FIELD(z_m, -10000, 10000, -20),
	[OCEAN_BILLBOARD_Y] = LENGTH_FIELD(y_m, -1000, 1000, 0),
	[OCEAN_BILLBOARD_WIDTH] = LENGTH_FIELD(width_m, 0.1, 5000, 8),
	[OCEAN_BILLBOARD_MAX_HEIGHT] = LENGTH_FIELD(max_height_m, 0.1, 5000, NAN),
	[OCEAN_BILLBOARD_BEARING] = {"bearing_deg", .unit = "°", .max = 360, .step = 1, .initial = NAN},
	[OCEAN_BILLBOARD_OPACITY] = {"opacity", .unit = "", .max = 1, .step = 0.01, .initial = 1},
};

const struct ocean_param *ocean_billboard_get_field(enum ocean_billboard_field field)
{
	return (unsigned)field < COUNT_OF(fields) ? &fields[field] : nullptr;
}

static double get_value_or_initial(const struct ocean_billboard *billboard, enum ocean_billboard_field field)
{
	return isnan(billboard->values[field]) ? fields[field].initial : billboard->values[field];
}

double ocean_billboard_get_value(const struct ocean_billboard *billboard, enum ocean_billboard_field field)
{
	if (!ocean_billboard_get_field(field))
		return NAN;
	bool is_absent = isnan(billboard->values[field]);
	if (is_absent && field == OCEAN_BILLBOARD_MAX_HEIGHT)
		return max_height_per_width * get_value_or_initial(billboard, OCEAN_BILLBOARD_WIDTH);
	if (is_absent && field == OCEAN_BILLBOARD_Y &&
	    billboard->values[OCEAN_BILLBOARD_MOUNT] == OCEAN_MOUNT_SUBMERGED)
		return submerged_y_m;
	return get_value_or_initial(billboard, field);
}

double get_billboard_content_id(const struct ocean_billboard *billboard)
{
	return compute_text_digest(billboard->name) + billboard->is_image;
}

static bool parse_billboard(const struct list_format *format, json_t *object, void *item, struct ocean_error *error)
{
	struct ocean_billboard *billboard = item;
	for (size_t i = 0; i < COUNT_OF(fields); i++)
		billboard->values[i] = NAN;
	int name_count = 0;
	const char *key;
	json_t *value;
	json_object_foreach (object, key, value) {
		bool is_name = strcasecmp(key, "source") == 0 || strcasecmp(key, "image") == 0;
		billboard->is_image |= strcasecmp(key, "image") == 0;
		name_count += is_name;
		if (!(is_name ? parse_item_name(key, value, billboard->name, sizeof(billboard->name), error)
			      : parse_item_field(format, key, value, billboard->values, error)))
			return false;
	}
	return name_count == 1 || set_error(error, OCEAN_BAD_INPUT, "it needs either a source or an image");
}

bool parse_billboards(const json_t *value, void **parsed, struct ocean_error *error)
{
	static const struct list_format format = {
		"billboards", "{\"source\": \"Logo\"}", OCEAN_MAX_BILLBOARDS, sizeof(struct ocean_billboard),
		fields,       COUNT_OF(fields),         "source, image",      parse_billboard};
	return parse_item_list(&format, value, parsed, error);
}
