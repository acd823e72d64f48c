#include "references.h"

#include "children.h"

#include <util/crc32.h>

/* A missing file's entry can carry only a number that needs no freeing, so names are matched by a hash. */
static uintptr_t hash_name(const char *name)
{
	return calc_crc32(0, name, strlen(name));
}

struct rename_request {
	bool is_image;
	uintptr_t old_name_hash;
	const char *new_name; /* an empty one removes the billboard */
};

static bool is_renamed_billboard(const struct ocean_billboard *billboard, struct rename_request request)
{
	return billboard && billboard->is_image == request.is_image &&
	       hash_name(billboard->name) == request.old_name_hash;
}

/* Returns the index of the first match, or else OCEAN_MAX_BILLBOARDS. */
static size_t find_billboard(const struct ocean_settings *settings, struct rename_request request)
{
	size_t index = 0;
	while (index < OCEAN_MAX_BILLBOARDS &&
	       !is_renamed_billboard(ocean_settings_get_billboard(settings, index), request))
		index++;
	return index;
}

static bool has_billboard(struct source *source, struct rename_request request)
{
	struct store_state state;
	if (!store_get_state(source->store, &state))
		return false;
	bool is_found = find_billboard(state.settings.values, request) < OCEAN_MAX_BILLBOARDS;
	store_state_free(&state);
	return is_found;
}

static void rename_billboards(struct source *source, struct rename_request request)
{
	if (strlen(request.new_name) >= OCEAN_BILLBOARD_NAME_BYTES || !has_billboard(source, request))
		return;
	struct ocean_settings *settings = store_begin_edit(source->store)->settings.values;
	for (size_t index = OCEAN_MAX_BILLBOARDS; index-- > 0;) {
		const struct ocean_billboard *billboard = ocean_settings_get_billboard(settings, index);
		if (!is_renamed_billboard(billboard, request))
			continue;
		struct ocean_billboard renamed = *billboard;
		snprintf(renamed.name, sizeof(renamed.name), "%s", request.new_name);
		ocean_settings_set_billboard(settings, index, *renamed.name ? &renamed : nullptr, nullptr);
	}
	store_commit_edit(source->store);
}

/* At once, since OBS saves the collection after a rename. */
static void handle_rename(void *unused, calldata_t *arguments)
{
	const char *old_name = calldata_string(arguments, "prev_name"),
		   *new_name = calldata_string(arguments, "new_name");
	if (!old_name || !new_name || !*new_name || !is_video_source(calldata_ptr(arguments, "source")))
		return;
	struct source_list oceans = list_ocean_sources();
	for (size_t i = 0; i < oceans.count; i++)
		rename_billboards(oceans.items[i], (struct rename_request){false, hash_name(old_name), new_name});
	source_list_free(&oceans);
}

void references_connect_signals(void)
{
	signal_handler_connect(obs_get_signal_handler(), "source_rename", handle_rename, nullptr);
}

void references_disconnect_signals(void)
{
	signal_handler_disconnect(obs_get_signal_handler(), "source_rename", handle_rename, nullptr);
}

static void replace_missing_file(void *source, const char *new_path, void *old_path_hash)
{
	rename_billboards(source, (struct rename_request){true, (uintptr_t)old_path_hash, new_path});
}

obs_missing_files_t *references_list_missing_files(void *context)
{
	struct source *source = context;
	obs_missing_files_t *files = obs_missing_files_create();
	struct store_state state;
	if (!store_get_state(source->store, &state))
		return files;
	const struct ocean_billboard *billboard;
	for (size_t i = 0; (billboard = ocean_settings_get_billboard(state.settings.values, i)); i++) {
		const struct rename_request request = {true, hash_name(billboard->name)};
		if (find_billboard(state.settings.values, request) != i || os_file_exists(billboard->name))
			continue;
		obs_missing_files_add_file(files,
					   obs_missing_file_create(billboard->name, replace_missing_file,
								   OBS_MISSING_FILE_SOURCE, source->handle,
								   /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
								   (void *)request.old_name_hash));
	}
	store_state_free(&state);
	return files;
}
