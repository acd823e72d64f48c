#include "obs_host.h"

#include <stdio.h>
#include <util/platform.h>

bool host_reset_video(const struct host_desc *desc)
{
	struct obs_video_info video = {
		.graphics_module = "libobs-opengl",
		.fps_num = desc->fps,
		.fps_den = 1,
		.base_width = desc->width,
		.base_height = desc->height,
		.output_width = desc->width,
		.output_height = desc->height,
		.output_format = desc->format,
		.gpu_conversion = true,
		.colorspace = desc->colorspace ? desc->colorspace : VIDEO_CS_709,
		.range = desc->format == VIDEO_FORMAT_BGRA ? VIDEO_RANGE_FULL : VIDEO_RANGE_PARTIAL,
	};
	return obs_reset_video(&video) == OBS_VIDEO_SUCCESS;
}

bool host_start(const struct host_desc *desc)
{
	obs_module_t *module;
	return obs_startup("en-US", desc->config_path, nullptr) &&
	       obs_reset_audio(&(struct obs_audio_info){48000, SPEAKERS_STEREO}) && host_reset_video(desc) &&
	       obs_open_module(&module, desc->module_path, desc->data_path) == MODULE_SUCCESS &&
	       obs_init_module(module);
}

static void load_matching_module(void *name, const struct obs_module_info2 *info)
{
	obs_module_t *module;
	if (strcmp(info->name, name) == 0 &&
	    obs_open_module(&module, info->bin_path, info->data_path) == MODULE_SUCCESS)
		obs_init_module(module);
}

void host_load_module(const char *name)
{
	obs_find_modules2(load_matching_module, (void *)name);
}

void host_get_status(obs_source_t *source, char *text, size_t size)
{
	obs_properties_t *properties = obs_source_properties(source);
	snprintf(text, size, "%s", obs_property_description(obs_properties_get(properties, "status")));
	obs_properties_destroy(properties);
}

bool host_wait_for_first_frame(obs_source_t *source)
{
	char status[1024];
	for (int attempt = 0; attempt < 60000; attempt++) {
		host_get_status(source, status, sizeof(status));
		if (!strstr(status, "Starting"))
			return strstr(status, "Drawing on");
		os_sleep_ms(2);
	}
	return false;
}

void host_stop(void)
{
	obs_set_output_source(0, nullptr);
	obs_shutdown();
}
