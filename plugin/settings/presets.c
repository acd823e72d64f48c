#include "presets.h"

#include "config.h"
#include "globals.h"
#include "names.h"
#include "text.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <util/crc32.h>
#include <util/dstr.h>

/* FAT's, which is the coarsest. */
static constexpr int64_t timestamp_resolution_s = 2;

struct preset_file {
	struct preset_name name;
	char extension[sizeof(".json")]; /* in its own letter case */
	int64_t modified_s, size;
	bool is_readable;
};

/* Only the names of release 0.2.0 are reserved. A user's preset may be older than a later built-in one of its name, and
 * takes precedence. Returns the canonical spelling, or nullptr if `name` is not reserved. */
static const char *find_reserved_name(const char *name)
{
	constexpr int reserved_name_count = 15;
	double index;
	bool is_reserved = ocean_param_parse(get_preset_param(), name, &index, nullptr) && index < reserved_name_count;
	return is_reserved ? get_preset_param()->names[(int)index] : nullptr;
}

static bool check_characters(const char *name, struct ocean_error *error)
{
	bool is_valid =
		*name && *name != '.' && strlen(name) < OCEAN_PRESET_NAME_BYTES && !strpbrk(name, "/\\:*?\"<>|");
	for (const char *character = name; *character; character++)
		is_valid &= (unsigned char)*character >= ' ';
	/* Only valid UTF-8 equals itself. */
	return (is_valid && names_are_equal(name, name)) || set_localized_error(error, "own.bad_name", "");
}

/* Windows reserves these before any extension too. */
static bool is_device_name(const char *name)
{
	static const char *const devices[] = {"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"};
	static const char *const port_numbers[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "¹", "²", "³"};
	char *stem = bstrdup_n(name, strcspn(name, "."));
	bool is_device = false, is_port = astrcmpi_n(stem, "COM", 3) == 0 || astrcmpi_n(stem, "LPT", 3) == 0;
	for (size_t i = 0; i < COUNT_OF(devices); i++)
		is_device |= names_are_equal(stem, devices[i]);
	for (size_t i = 0; is_port && i < COUNT_OF(port_numbers); i++)
		is_device |= names_are_equal(stem + 3, port_numbers[i]);
	bfree(stem);
	return is_device;
}

static struct preset get_file_preset(const char *name, const char *extension)
{
	struct preset preset = {};
	char *directory = get_config_path("presets");
	snprintf(preset.name.text, sizeof(preset.name.text), "%s", name);
	snprintf(preset.path, sizeof(preset.path), "%s/%s%s", directory ? directory : "", name, extension);
	bfree(directory);
	return preset;
}

static int compare_files(const void *a, const void *b)
{
	const char *name_a = ((const struct preset_file *)a)->name.text,
		   *name_b = ((const struct preset_file *)b)->name.text;
	return astrcmpi(name_a, name_b) ? astrcmpi(name_a, name_b) : strcmp(name_a, name_b);
}

/* Sorted by name. It opens no file. */
static struct preset_file_list list_files(void)
{
	struct preset_file_list list = {};
	size_t capacity = 0;
	char *path = get_config_path("presets");
	os_dir_t *directory = path ? os_opendir(path) : nullptr;
	for (const struct os_dirent *entry; directory && (entry = os_readdir(directory));) {
		const char *extension = os_get_path_extension(entry->d_name);
		if (!extension || astrcmpi(extension, ".json") != 0 ||
		    extension - entry->d_name >= OCEAN_PRESET_NAME_BYTES)
			continue;
		if (list.count == capacity) {
			capacity = 2 * capacity + 16;
			list.files = brealloc(list.files, capacity * sizeof(*list.files));
		}
		struct preset_file *file = &list.files[list.count++];
		*file = (struct preset_file){};
		memcpy(file->name.text, entry->d_name, (size_t)(extension - entry->d_name));
		memcpy(file->extension, extension, sizeof(file->extension));
	}
	os_closedir(directory);
	bfree(path);
	if (list.count)
		qsort(list.files, list.count, sizeof(*list.files), compare_files);
	return list;
}

static void read_attributes(struct preset_file *file)
{
	struct stat attributes = {};
	os_stat(get_file_preset(file->name.text, file->extension).path, &attributes);
	file->modified_s = attributes.st_mtime;
	file->size = attributes.st_size;
}

double presets_compute_digest(void)
{
	const struct preset_file_list list = list_files();
	uint32_t checksum = 0;
	bool has_recent_file = false;
	for (size_t i = 0; i < list.count; i++) {
		struct preset_file *file = &list.files[i];
		read_attributes(file);
		checksum = calc_crc32(checksum, file->name.text, strlen(file->name.text) + 1);
		checksum = calc_crc32(checksum, (int64_t[]){file->modified_s, file->size}, sizeof(int64_t[2]));
		has_recent_file |= llabs(time(nullptr) - file->modified_s) <= timestamp_resolution_s;
	}
	bfree(list.files);
	return has_recent_file ? (double)NAN : checksum;
}

/* Caller holds globals.preset_cache_mutex. */
static void check_file(struct preset_file *file)
{
	read_attributes(file);
	const struct preset_file *cached = globals.preset_cache.count
						   ? bsearch(file, globals.preset_cache.files,
							     globals.preset_cache.count, sizeof(*file), compare_files)
						   : nullptr;
	bool is_unchanged = cached && cached->modified_s == file->modified_s && cached->size == file->size;
	file->is_readable = is_unchanged && cached->is_readable;
	if (file->is_readable)
		return;

	struct ocean_error error = {.message = "out of memory"};
	struct ocean_settings *settings = ocean_settings_create();
	file->is_readable =
		settings && check_characters(file->name.text, &error) &&
		(!find_reserved_name(file->name.text) || set_localized_error(&error, "own.built_in_name", "")) &&
		ocean_settings_read_file(settings, get_file_preset(file->name.text, file->extension).path, &error);
	ocean_settings_destroy(settings);
	if (!file->is_readable && !is_unchanged)
		log_message(LOG_WARNING, "the preset '%s' is left out: %s", file->name.text, error.message);
}

static bool has_file_named(const struct preset_file_list *list, const char *name)
{
	for (size_t i = 0; i < list->count; i++)
		if (names_are_equal(list->files[i].name.text, name))
			return true;
	return false;
}

struct preset_list presets_list(void)
{
	const struct preset_file_list files = list_files();
	const struct ocean_param *param = get_preset_param();
	struct preset_list list = {bzalloc(((size_t)param->max + 1 + files.count) * sizeof(*list.names))};
	for (const char *const *name = param->names; *name; name++)
		if (find_reserved_name(*name) || !has_file_named(&files, *name))
			snprintf(list.names[list.count++].text, OCEAN_PRESET_NAME_BYTES, "%s", *name);
	list.built_in_count = list.count;

	pthread_mutex_lock(&globals.preset_cache_mutex);
	for (size_t i = 0; i < files.count; i++) {
		check_file(&files.files[i]);
		if (files.files[i].is_readable)
			list.names[list.count++] = files.files[i].name;
	}
	bfree(globals.preset_cache.files);
	globals.preset_cache = files;
	pthread_mutex_unlock(&globals.preset_cache_mutex);
	return list;
}

const char *get_preset_label(const struct preset_list *list, size_t index)
{
	const char *name = list->names[index].text;
	return index < list->built_in_count ? get_display_name("preset", name) : name;
}

void presets_free_cache(void)
{
	pthread_mutex_lock(&globals.preset_cache_mutex);
	bfree(globals.preset_cache.files);
	globals.preset_cache = (struct preset_file_list){};
	pthread_mutex_unlock(&globals.preset_cache_mutex);
}

/* The exact spelling wins, since a case-sensitive file system can hold both Mine and mine. */
static bool find_file(const char *name, struct preset *preset)
{
	const struct preset_file_list list = strlen(name) < 256 ? list_files() : (struct preset_file_list){};
	const struct preset_file *match = nullptr;
	for (size_t i = 0; i < list.count; i++)
		if (strcmp(list.files[i].name.text, name) == 0 ||
		    (!match && names_are_equal(list.files[i].name.text, name)))
			match = &list.files[i];
	if (match)
		*preset = get_file_preset(match->name.text, match->extension);
	bfree(list.files);
	return match;
}

/* A user's preset goes before a built-in one's display name, which may be in any language. */
bool presets_find(const char *name, struct preset *preset, struct ocean_error *error)
{
	if (!find_reserved_name(name) && find_file(name, preset))
		return true;
	const char *built_in_name = find_choice_name(get_preset_param(), name);
	*preset = (struct preset){};
	if (built_in_name)
		snprintf(preset->name.text, sizeof(preset->name.text), "%s", built_in_name);
	return built_in_name || set_localized_error(error, "status.unknown_preset", name);
}

bool presets_find_for_saving(const char *name, struct preset *preset, struct ocean_error *error)
{
	if (!check_characters(name, error))
		return false;
	if (presets_find(name, preset, error))
		return *preset->path || set_localized_error(error, "own.built_in_name", "");
	if (is_device_name(name))
		return set_localized_error(error, "own.reserved_name", name);
	char *directory = get_config_path("presets");
	bool has_directory = directory && os_mkdirs(directory) != MKDIR_ERROR;
	bfree(directory);
	*preset = get_file_preset(name, ".json");
	return has_directory || set_localized_error(error, "own.no_directory", "");
}

void set_preset_name(struct named_settings *settings, const char *name)
{
	const char *reserved_name = find_reserved_name(name);
	snprintf(settings->preset.text, OCEAN_PRESET_NAME_BYTES, "%s", reserved_name ? reserved_name : name);
}

static bool is_overridable(const struct ocean_param *param)
{
	return ocean_param_is_in_preset_file(param) && !ocean_param_is_in_preset(param);
}

bool preset_apply(const struct preset *preset, struct named_settings *settings, struct ocean_error *error)
{
	struct named_settings loaded = {ocean_settings_create(), preset->name};
	if (!loaded.values)
		return set_localized_error(error, "status.out_of_memory", "");
	ocean_settings_copy(loaded.values, settings->values);
	for_each_param (param) {
		size_t index = get_param_index(param);
		const struct preset_override old = settings->overrides[index];
		if (is_overridable(param) && ocean_settings_get(loaded.values, param) == old.preset_value)
			ocean_settings_set(loaded.values, param, old.original_value, nullptr);
		loaded.overrides[index].original_value = ocean_settings_get(loaded.values, param);
	}
	/* The first preset holds the defaults. */
	const struct ocean_param *preset_param = get_preset_param();
	bool ok = ocean_settings_set_text(loaded.values, preset_param,
					  *preset->path ? preset_param->names[0] : preset->name.text, error) &&
		  (!*preset->path || ocean_settings_read_file(loaded.values, preset->path, error));
	for_each_param (param) {
		size_t index = get_param_index(param);
		loaded.overrides[index].preset_value = ocean_settings_get(loaded.values, param);
		if (ok && ocean_param_is_in_preset_file(param)) {
			ocean_settings_copy_value(settings->values, loaded.values, param);
			settings->overrides[index] = loaded.overrides[index];
		}
	}
	if (ok)
		settings->preset = preset->name;
	ocean_settings_destroy(loaded.values);
	return ok;
}
