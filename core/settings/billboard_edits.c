#include "billboard_edits.h"

#include "billboard_list.h"
#include "settings.h"

#include <math.h>
#include <stdio.h>

const struct ocean_billboard *ocean_settings_get_billboard(const struct ocean_settings *settings, size_t index)
{
	return get_list_item(settings_get_parsed(settings, TEXT_billboards), index, sizeof(struct ocean_billboard));
}

static const char *get_name_key(const struct ocean_billboard *billboard)
{
	return billboard->is_image ? "image" : "source";
}

[[nodiscard]] static bool append_billboard(json_t *array, const struct ocean_billboard *billboard,
					   struct ocean_error *error)
{
	json_error_t pack_error = {};
	json_t *object = json_pack_ex(&pack_error, 0, "{ss%}", get_name_key(billboard), billboard->name,
				      strnlen(billboard->name, sizeof(billboard->name)));
	if (json_error_code(&pack_error) == json_error_invalid_utf8)
		return set_error(error, OCEAN_BAD_INPUT, "%s: use UTF-8", get_name_key(billboard));
	bool ok = json_array_append_new(array, object) == 0;
	for (enum ocean_billboard_field i = 0; ok && i < OCEAN_BILLBOARD_FIELD_COUNT; i++) {
		const struct ocean_param *field = ocean_billboard_get_field(i);
		double value = billboard->values[i];
		if (isnan(value))
			continue;
		if (!ocean_param_check(field, value, error))
			return false;
		ok = json_object_set_new(object, field->key,
					 field->names ? json_string(field->names[(int)value]) : json_real(value)) == 0;
	}
	return ok || set_out_of_memory_error(error);
}

bool ocean_settings_set_billboard(struct ocean_settings *settings, size_t index,
				  const struct ocean_billboard *billboard, struct ocean_error *error)
{
	json_t *array = json_array();
	bool ok = array || set_out_of_memory_error(error);
	size_t count = 0;
	for (const struct ocean_billboard *item; ok && (item = ocean_settings_get_billboard(settings, count)); count++)
		if (count != index || billboard)
			ok = append_billboard(array, count == index ? billboard : item, error);
	if (ok && billboard && index >= count)
		ok = append_billboard(array, billboard, error);
	ok = ok && settings_set_json(settings, PARAM(billboards), array, error);
	json_decref(array);
	return ok;
}

/* Sets `indices` to the index in the merged list of each billboard of `partial`. Returns that list's length. */
static size_t match_billboards(const struct ocean_settings *settings, const struct ocean_settings *partial,
			       size_t indices[OCEAN_MAX_BILLBOARDS])
{
	bool is_matched[OCEAN_MAX_BILLBOARDS] = {};
	size_t count = 0;
	while (ocean_settings_get_billboard(settings, count))
		count++;
	const struct ocean_billboard *overlay, *base;
	for (size_t i = 0; (overlay = ocean_settings_get_billboard(partial, i)); i++) {
		size_t index = 0;
		while ((base = ocean_settings_get_billboard(settings, index)) &&
		       (is_matched[index] || get_billboard_content_id(base) != get_billboard_content_id(overlay)))
			index++;
		if (base)
			is_matched[index] = true;
		indices[i] = base ? index : count++;
	}
	return count;
}

bool check_billboard_merge(const struct ocean_settings *settings, const struct ocean_settings *partial,
			   struct ocean_error *error)
{
	size_t count = match_billboards(settings, partial, (size_t[OCEAN_MAX_BILLBOARDS]){});
	return check_item_count(PARAM(billboards)->key, count, OCEAN_MAX_BILLBOARDS, error);
}

void merge_billboards(struct ocean_settings *settings, const struct ocean_settings *partial)
{
	size_t indices[OCEAN_MAX_BILLBOARDS] = {};
	match_billboards(settings, partial, indices);
	const struct ocean_billboard *overlay;
	for (size_t i = 0; (overlay = ocean_settings_get_billboard(partial, i)); i++) {
		const struct ocean_billboard *base = ocean_settings_get_billboard(settings, indices[i]);
		struct ocean_billboard merged = *overlay;
		for (size_t field = 0; base && field < OCEAN_BILLBOARD_FIELD_COUNT; field++)
			if (isnan(merged.values[field]))
				merged.values[field] = base->values[field];
		if (!ocean_settings_set_billboard(settings, indices[i], &merged, nullptr))
			return;
	}
}

/* By the rules of either system, since settings files move between them. */
static bool is_absolute_path(const char *path)
{
	return path[0] == '/' || path[0] == '\\' || path[1] == ':';
}

bool rebase_billboard_images(struct ocean_settings *settings, const char *settings_path, struct ocean_error *error)
{
	int directory_length = (int)strlen(settings_path);
	while (directory_length > 0 && !strchr("/\\", settings_path[directory_length - 1]))
		directory_length--;
	const struct ocean_billboard *billboard;
	for (size_t i = 0; (billboard = ocean_settings_get_billboard(settings, i)); i++) {
		if (!billboard->is_image || is_absolute_path(billboard->name))
			continue;
		struct ocean_billboard rebased = *billboard;
		if (snprintf(rebased.name, sizeof(rebased.name), "%.*s%s", directory_length, settings_path,
			     billboard->name) >= OCEAN_BILLBOARD_NAME_BYTES)
			return set_error(error, OCEAN_BAD_INPUT,
					 "billboards, item %zu: with the file's directory, image exceeds %d bytes",
					 i + 1, OCEAN_BILLBOARD_NAME_BYTES - 1);
		if (!ocean_settings_set_billboard(settings, i, &rebased, error))
			return false;
	}
	return true;
}
