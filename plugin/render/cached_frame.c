#include "cached_frame.h"

#include "config.h"
#include "interop/texture.h"
#include "text.h"

#include <inttypes.h>
#include <math.h>
#include <sys/stat.h>
#include <util/crc32.h>
#include <util/dstr.h>

static constexpr double max_side_px = 960;
static constexpr size_t max_file_count = 64;

/* Named by all that determines the image, so that none can show for other settings. For bfree; may be nullptr. */
static char *get_cache_path(const struct ocean_settings *settings)
{
	uint32_t checksum = 0;
	for_each_param (param)
		if (param->effect != OCEAN_EFFECT_SETTINGS &&
		    (ocean_param_is_in_preset(param) || param->effect == OCEAN_EFFECT_FRAME ||
		     strcmp(param->key, "weather_mode") == 0 || strcmp(param->key, "countdown") == 0))
			checksum = calc_crc32(checksum, &(double){ocean_settings_get(settings, param)}, sizeof(double));
	char name[64];
	snprintf(name, sizeof(name), "stills/%08" PRIx32 "-%.0fx%.0f.png", checksum, get_setting(settings, "width"),
		 get_setting(settings, "height"));
	return get_config_path(name);
}

gs_texture_t *cached_frame_load(const struct ocean_settings *settings)
{
	char *path = get_cache_path(settings);
	enum gs_color_format format;
	uint32_t width, height;
	uint8_t *pixels = nullptr;
	if (path && os_file_exists(path)) {
		if (os_get_file_size(path) > 0)
			pixels = gs_create_texture_file_data(path, &format, &width, &height);
		if (!pixels)
			os_unlink(path);
	}
	bfree(path);
	if (!pixels)
		return nullptr;
	obs_enter_graphics();
	gs_texture_t *texture = gs_texture_create(width, height, format, 1, (const uint8_t **)&pixels, 0);
	obs_leave_graphics();
	bfree(pixels);
	return texture;
}

static void evict_oldest_if_full(const char *directory_path)
{
	struct dstr path = {}, oldest_path = {};
	int64_t oldest_s = INT64_MAX;
	size_t file_count = 0;
	os_dir_t *directory = os_opendir(directory_path);
	for (const struct os_dirent *entry; directory && (entry = os_readdir(directory));) {
		struct stat attributes;
		dstr_printf(&path, "%s/%s", directory_path, entry->d_name);
		if (entry->directory || os_stat(path.array, &attributes) != 0)
			continue;
		file_count++;
		if (attributes.st_mtime < oldest_s) {
			oldest_s = attributes.st_mtime;
			dstr_copy_dstr(&oldest_path, &path);
		}
	}
	os_closedir(directory);
	if (file_count >= max_file_count)
		os_unlink(oldest_path.array);
	dstr_free(&path);
	dstr_free(&oldest_path);
}

static void write_image(gs_texture_t *frame, const struct ocean_settings *settings, const char *path)
{
	double width = get_setting(settings, "width"), height = get_setting(settings, "height");
	double scale = fmin(max_side_px / fmax(width, height), 1);
	uint32_t scaled_width = (uint32_t)ceil(scale * width), scaled_height = (uint32_t)ceil(scale * height);
	uint8_t *pixels = texture_read_pixels(frame, scaled_width, scaled_height, GS_RGBA);
	struct ocean_error error;
	if (pixels && !ocean_write_png(path, pixels, scaled_width, scaled_height, &error))
		log_message(LOG_INFO, "no still was kept: %s", error.message);
	bfree(pixels);
}

void cached_frame_save(gs_texture_t *frame, const struct ocean_settings *settings)
{
	char *path = get_cache_path(settings), *directory_path = get_config_path("stills");
	bool exists = path && os_file_exists(path);
	bool is_changing = has_choice(settings, "day_mode", "cycle") || has_choice(settings, "day_mode", "clock") ||
			   has_choice(settings, "weather_mode", "dynamic");
	/* A billboard may show a camera or a chat, which must not stay on disk or go on air again. */
	bool has_billboards = get_setting(settings, "billboards") != 0;
	if (path && (!exists || is_changing) && !has_billboards && has_choice(settings, "view", "final")) {
		os_mkdirs(directory_path);
		if (!exists)
			evict_oldest_if_full(directory_path);
		write_image(frame, settings, path);
	}
	bfree(path);
	bfree(directory_path);
}
