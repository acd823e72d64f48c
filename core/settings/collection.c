#include "collection.h"

static constexpr int max_scene_depth = 256;

static const char *get_string(const json_t *object, const char *key)
{
	return json_string_value(json_object_get(object, key));
}

static bool is_ocean(const json_t *source)
{
	return get_string(source, "id") && strcmp(get_string(source, "id"), "spectral_ocean") == 0;
}

/* Maps each source's and group's name to its object. Returns nullptr if allocation fails. */
static json_t *index_sources_by_name(const json_t *collection)
{
	static const char *const array_keys[] = {"groups", "sources"};
	json_t *sources_by_name = json_object();
	for (size_t key_index = 0; key_index < COUNT_OF(array_keys); key_index++) {
		size_t index;
		json_t *source;
		json_array_foreach (json_object_get(collection, array_keys[key_index]), index, source) {
			const char *name = get_string(source, "name");
			if (name && json_object_set(sources_by_name, name, source) != 0) {
				json_decref(sources_by_name);
				return nullptr;
			}
		}
	}
	return sources_by_name;
}

/* Removes each source that it visits from `unvisited`, so the cost is linear and cycles terminate. */
/* NOLINTNEXTLINE(misc-no-recursion): max_scene_depth bounds it */
static const json_t *search_source(json_t *unvisited, const char *name, bool includes_hidden, int depth)
{
	const json_t *source = json_object_get(unvisited, name);
	if (!source || depth > max_scene_depth ||
	    (json_is_false(json_object_get(source, "enabled")) && !includes_hidden))
		return nullptr;
	json_object_del(unvisited, name);
	const json_t *ocean = is_ocean(source) ? source : nullptr;
	const json_t *items = json_object_get(json_object_get(source, "settings"), "items");
	/* The last item is on top. A scene also lists its groups' items, for old versions of OBS. */
	for (size_t index = json_array_size(items); !ocean && index-- > 0;) {
		const json_t *item = json_array_get(items, index);
		if (includes_hidden || (json_is_true(json_object_get(item, "visible")) &&
					!json_is_true(json_object_get(item, "group_item_backup"))))
			ocean = search_source(unvisited, get_string(item, "name"), includes_hidden, depth + 1);
	}
	return ocean;
}

const json_t *collection_find_ocean(const json_t *collection, struct ocean_error *error)
{
	/* They differ in Studio Mode, where current_scene is the preview. */
	const char *program = get_string(collection, "current_program_scene"),
		   *preview = get_string(collection, "current_scene");
	const char *const roots[] = {program, preview, program, preview};
	const json_t *ocean = nullptr, *sources = json_object_get(collection, "sources");
	for (size_t pass = 0; !ocean && pass < COUNT_OF(roots); pass++) {
		json_t *unvisited = index_sources_by_name(collection);
		if (!unvisited) {
			set_out_of_memory_error(error);
			return nullptr;
		}
		ocean = search_source(unvisited, roots[pass], pass >= 2, 0);
		json_decref(unvisited);
	}
	for (size_t index = 0; !ocean && index < json_array_size(sources); index++)
		ocean = is_ocean(json_array_get(sources, index)) ? json_array_get(sources, index) : nullptr;
	if (!ocean)
		set_error(error, OCEAN_BAD_INPUT, "this scene collection has no Spectral Ocean source");
	return ocean;
}
