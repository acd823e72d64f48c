#include "data.h"

#include "write_marks.h"

#include <math.h>
#include <util/dstr.h>

const char checksums_key[] = "obs_applied";
static const char source_id_key[] = "obs_id";
static constexpr size_t max_unknown_key_count = 16;
static constexpr int max_array_depth = 4;
static constexpr size_t default_capacity = 512;
/* The longest grid of zones. */
static constexpr size_t text_capacity = 16384;

static const struct clock_field {
	const char *key;
	size_t offset;
	double limit;
	bool is_optional; /* it is 0 if absent */
} clock_fields[] = {
	{"obs_clock_time_s", offsetof(struct ocean_clock, time_s), 9e8},
	{"obs_clock_sea_s", offsetof(struct ocean_clock, sea_s), 4e9},
	{"obs_clock_cycle_start_h", offsetof(struct ocean_clock, cycle_start_h), 24},
	{"obs_clock_day_cycles", offsetof(struct ocean_clock, day_cycles), 1e9},
	{"obs_clock_weather_cycles", offsetof(struct ocean_clock, weather_cycles), 1e9, true},
	{"obs_clock_playlist_s", offsetof(struct ocean_clock, playlist_s), 1e12, true},
	{"obs_clock_camera_cycles", offsetof(struct ocean_clock, camera_cycles), 1e9},
	{"obs_clock_cloud_x_m", offsetof(struct ocean_clock, cloud_x_m), 1e12},
	{"obs_clock_cloud_z_m", offsetof(struct ocean_clock, cloud_z_m), 1e12},
};

/* FNV-1a, with a final mix so that any 16 bits serve as a checksum. */
static uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size)
{
	uint64_t hash = seed ^ 0xcbf29ce484222325u;
	for (size_t i = 0; i < size; i++)
		hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u;
	return (hash ^ hash >> 32) * 0x9e3779b97f4a7c15u;
}

/* 10 and 10.0 hash alike, since a JSON client may turn one into the other. */
static uint64_t hash_scalar(enum obs_data_type type, double number, const char *text)
{
	number += 0.0;
	return type == OBS_DATA_STRING ? hash_bytes(type, text, strlen(text))
				       : hash_bytes(type, &number, sizeof(number));
}

static double get_item_number(obs_data_item_t *item)
{
	return obs_data_item_gettype(item) == OBS_DATA_BOOLEAN ? obs_data_item_get_bool(item)
							       : obs_data_item_get_double(item);
}

/* It depends on the order of the elements, but not on the order of their keys. */
/* NOLINTNEXTLINE(misc-no-recursion): max_array_depth bounds it */
static uint64_t hash_array(obs_data_array_t *array, int depth)
{
	uint64_t hash = OBS_DATA_ARRAY;
	for (size_t index = 0; depth < max_array_depth && index < obs_data_array_count(array); index++) {
		obs_data_t *element = obs_data_array_item(array, index);
		uint64_t sum = 0;
		for (obs_data_item_t *item = obs_data_first(element); item; obs_data_item_next(&item)) {
			if (!obs_data_item_has_user_value(item))
				continue;
			obs_data_array_t *nested = obs_data_item_get_array(item);
			const char *key = obs_data_item_get_name(item);
			sum += hash_bytes(nested ? hash_array(nested, depth + 1)
						 : hash_scalar(obs_data_item_gettype(item), get_item_number(item),
							       obs_data_item_get_string(item)),
					  key, strlen(key));
			obs_data_array_release(nested);
		}
		obs_data_release(element);
		hash = hash_bytes(hash, &sum, sizeof(sum));
	}
	return hash;
}

static obs_data_array_t *copy_array(obs_data_array_t *array)
{
	obs_data_array_t *copy = obs_data_array_create();
	obs_data_array_push_back_array(copy, array);
	return copy;
}

static struct data_value read_item(obs_data_item_t *item, const struct data_value *previous)
{
	if (!obs_data_item_has_user_value(item))
		return (struct data_value){.list_value = NAN};
	struct data_value value = {obs_data_item_gettype(item), get_item_number(item), .list_value = NAN};
	if (value.type == OBS_DATA_ARRAY) {
		value.array = obs_data_item_get_array(item);
		bool is_known = previous && previous->type == OBS_DATA_ARRAY && previous->array == value.array;
		value.array_copy = is_known ? previous->array_copy : copy_array(value.array);
		if (is_known)
			obs_data_array_addref(value.array_copy);
		value.digest = is_known ? previous->digest : hash_array(value.array_copy, 0);
		return value;
	}
	if (value.type == OBS_DATA_STRING) {
		/* With the length measured once, a concurrent write cannot leave the copy unterminated. */
		const char *text = obs_data_item_get_string(item);
		size_t length = strlen(text);
		value.text = memcpy(bzalloc(length + 1), text, length);
	}
	value.digest = hash_scalar(value.type, value.number, value.text);
	value.object = obs_data_item_get_obj(item);
	value.is_written = value.type != OBS_DATA_OBJECT && write_mark_is_set(item);
	return value;
}

static struct data_value read_key(obs_data_t *data, const char *key, const struct data_value *previous)
{
	obs_data_item_t *item = obs_data_item_byname(data, key);
	const struct data_value value = read_item(item, previous);
	obs_data_item_release(&item);
	return value;
}

struct data_value data_read_value(obs_data_t *data, const char *key)
{
	return read_key(data, key, nullptr);
}

static bool read_clock(obs_data_t *data, struct ocean_clock *clock)
{
	for (const struct clock_field *field = clock_fields; field < clock_fields + COUNT_OF(clock_fields); field++) {
		double value = obs_data_get_double(data, field->key);
		if ((!field->is_optional && !obs_data_has_user_value(data, field->key)) ||
		    !(fabs(value) <= field->limit))
			return false;
		memcpy((char *)clock + field->offset, &value, sizeof(value));
	}
	return clock->time_s >= 0;
}

static obs_data_t *read_unknown_keys(obs_data_t *data)
{
	obs_data_t *keys = obs_data_create();
	size_t count = 0;
	obs_data_item_t *item = obs_data_first(data);
	for (; item && count < max_unknown_key_count; obs_data_item_next(&item)) {
		if (obs_data_item_has_user_value(item) && !ocean_key_check(obs_data_item_get_name(item), nullptr)) {
			obs_data_set_bool(keys, obs_data_item_get_name(item), true);
			count++;
		}
	}
	obs_data_item_release(&item);
	return keys;
}

double data_read_source_id(obs_data_t *data)
{
	return obs_data_get_double(data, source_id_key);
}

void data_read_snapshot(obs_data_t *data, struct data_snapshot *snapshot, const struct data_snapshot *previous)
{
	*snapshot = (struct data_snapshot){
		.checksums = read_key(data, checksums_key, nullptr),
		.format = obs_data_get_double(data, "format"),
		.source_id = data_read_source_id(data),
		.unknown_keys = read_unknown_keys(data),
	};
	snapshot->has_clock = read_clock(data, &snapshot->clock);
	for_each_param (param) {
		size_t index = get_param_index(param);
		snapshot->values[index] = read_key(data, param->key, previous ? &previous->values[index] : nullptr);
	}
}

void data_capture_arrays(obs_data_t *data, struct data_snapshot *capture)
{
	*capture = (struct data_snapshot){};
	for_each_param (param) {
		obs_data_array_t *array =
			param->type == OCEAN_PARAM_LIST ? obs_data_get_array(data, param->key) : nullptr;
		if (array)
			capture->values[get_param_index(param)] =
				(struct data_value){OBS_DATA_ARRAY, .array = array, .array_copy = copy_array(array)};
	}
}

void data_read_captured_snapshot(obs_data_t *data, struct data_snapshot *snapshot, struct data_snapshot *capture)
{
	for_each_param (param) {
		struct data_value *value = &capture->values[get_param_index(param)];
		value->digest = hash_array(value->array_copy, 0);
	}
	data_read_snapshot(data, snapshot, capture);
	data_snapshot_free(capture);
}

void data_value_free(struct data_value *value)
{
	bfree(value->text);
	obs_data_array_release(value->array);
	obs_data_array_release(value->array_copy);
	obs_data_release(value->object);
	*value = (struct data_value){};
}

void data_snapshot_free(struct data_snapshot *snapshot)
{
	for_each_param (param)
		data_value_free(&snapshot->values[get_param_index(param)]);
	data_value_free(&snapshot->checksums);
	obs_data_release(snapshot->unknown_keys);
	snapshot->unknown_keys = nullptr;
}

bool data_value_has_arrived(const struct data_value *value, const struct data_value *previous)
{
	return value->digest != previous->digest || value->array != previous->array ||
	       value->object != previous->object || (value->is_written && !previous->is_written);
}

struct data_value data_value_create_text(const char *text)
{
	return (struct data_value){OBS_DATA_STRING, .text = bstrdup(text),
				   .digest = hash_scalar(OBS_DATA_STRING, 0, text)};
}

static obs_data_array_t *parse_array(const char *json)
{
	struct dstr wrapped = {};
	dstr_copy(&wrapped, "{\"list\":");
	dstr_cat(&wrapped, json);
	dstr_cat(&wrapped, "}");
	obs_data_t *object = obs_data_create_from_json(wrapped.array);
	obs_data_array_t *array = obs_data_get_array(object, "list");
	obs_data_release(object);
	dstr_free(&wrapped);
	return array;
}

struct data_value data_value_create_setting(const struct named_settings *named_settings,
					    const struct ocean_param *param)
{
	const struct ocean_settings *settings = named_settings->values;
	double number = ocean_settings_get(settings, param);
	if (param == get_preset_param())
		return data_value_create_text(named_settings->preset.text);
	if (param->type == OCEAN_PARAM_CHOICE)
		return data_value_create_text(get_choice_name(settings, param));
	if (param->type == OCEAN_PARAM_TEXT)
		return data_value_create_text(ocean_settings_get_text(settings, param));
	if (param->type == OCEAN_PARAM_LIST) {
		obs_data_array_t *array = parse_array(ocean_settings_get_text(settings, param));
		return (struct data_value){OBS_DATA_ARRAY, .array = array, .array_copy = copy_array(array),
					   .digest = hash_array(array, 0), .list_value = number};
	}
	enum obs_data_type type = param->type == OCEAN_PARAM_SWITCH ? OBS_DATA_BOOLEAN : OBS_DATA_NUMBER;
	return (struct data_value){type, number, .digest = hash_scalar(type, number, nullptr)};
}

char *data_value_get_json(const struct data_value *value)
{
	obs_data_t *object = obs_data_create();
	obs_data_set_array(object, "list", value->array_copy);
	const char *json = obs_data_get_json(object), *start = json ? strchr(json, '[') : nullptr;
	char *text = start ? bstrdup_n(start, (size_t)(strrchr(json, ']') + 1 - start)) : bstrdup("");
	obs_data_release(object);
	return text;
}

/* Through the item, so that no lookup widens the window between the comparison and the write. */
static void set_item_value(obs_data_item_t **item, const struct data_value *value, bool is_integer)
{
	if (value->type == OBS_DATA_NUMBER && is_integer)
		obs_data_item_set_int(item, (long long)value->number);
	else if (value->type == OBS_DATA_NUMBER)
		obs_data_item_set_double(item, value->number);
	else if (value->type == OBS_DATA_BOOLEAN)
		obs_data_item_set_bool(item, value->number != 0);
	else if (value->type == OBS_DATA_STRING)
		obs_data_item_set_string(item, value->text);
	else if (value->type == OBS_DATA_ARRAY)
		obs_data_item_set_array(item, value->array);
}

/* libobs moves an item when a value outgrows it, which would free it under another thread. */
static void reserve_item(obs_data_t *data, const char *key, size_t capacity)
{
	char *filler = memset(bzalloc(capacity + 1), ' ', capacity);
	obs_data_unset_default_value(data, key);
	struct data_value value = read_key(data, key, nullptr);
	obs_data_item_t *item = obs_data_item_byname(data, key);
	bool is_integer = obs_data_item_numtype(item) == OBS_DATA_NUM_INT;
	obs_data_item_release(&item);
	if (value.type != OBS_DATA_OBJECT) {
		obs_data_set_string(data, key, filler);
		item = obs_data_item_byname(data, key);
		obs_data_item_unset_user_value(item);
		set_item_value(&item, &value, is_integer);
		obs_data_item_release(&item);
	}
	data_value_free(&value);
	bfree(filler);
}

enum write_result data_write_value(obs_data_t *data, const char *key, const struct data_value *previous,
				   const struct data_value *value, bool is_integer)
{
	obs_data_item_t *item = obs_data_item_byname(data, key);
	if (!item) {
		/* The object is new, or a script has erased the item. */
		reserve_item(data, key, default_capacity);
		item = obs_data_item_byname(data, key);
	}
	struct data_value current = read_item(item, previous);
	enum write_result result = !data_value_has_arrived(&current, previous) ? WRITE_DONE
				   : current.type == OBS_DATA_NULL             ? WRITE_ABORTED
									       : WRITE_SKIPPED;
	if (result == WRITE_DONE && value != previous)
		set_item_value(&item, value, is_integer);
	if (result == WRITE_DONE && (value != previous || current.is_written))
		write_mark_clear(&item);
	obs_data_item_release(&item);
	data_value_free(&current);
	return result;
}

struct data_value data_remove_key(obs_data_t *data, const char *key)
{
	const struct data_value value = read_key(data, key, nullptr);
	obs_data_unset_user_value(data, key);
	return value;
}

void data_write_metadata(obs_data_t *data, double source_id, struct ocean_clock clock)
{
	if (!obs_data_has_user_value(data, "format"))
		obs_data_set_int(data, "format", OCEAN_SETTINGS_FORMAT);
	obs_data_set_int(data, source_id_key, (long long)source_id);
	for (const struct clock_field *field = clock_fields; field < clock_fields + COUNT_OF(clock_fields); field++) {
		double value;
		memcpy(&value, (const char *)&clock + field->offset, sizeof(value));
		obs_data_set_double(data, field->key, value);
	}
}

void data_prepare(obs_data_t *data)
{
	static const char *const dialog_keys[] = {
		"obs_preset_name",       "obs_import",          "obs_export",           "obs_recipe",
		"obs_playlist_preset",   "obs_trigger_preset",  "obs_trigger_event",    "obs_billboard_new_source",
		"obs_billboard_image",   "obs_billboard_index", "obs_billboard_source", "obs_billboard_mount",
		"obs_billboard_lighting"};
	for_each_param (param)
		reserve_item(data, param->key, param->type == OCEAN_PARAM_TEXT ? text_capacity : default_capacity);
	for (size_t i = 0; i < COUNT_OF(dialog_keys); i++)
		reserve_item(data, dialog_keys[i], default_capacity);
	reserve_item(data, checksums_key, (size_t)8 * OCEAN_MAX_PARAMS);
}
