#include "video_sources.h"

#include "bench.h"

#include <math.h>

double video_sources_draw_ms;

static const char *get_name(void *unused)
{
	return "Video";
}

static void *create_source(obs_data_t *settings, obs_source_t *source)
{
	return source;
}

static void destroy_source(void *unused)
{
}

static uint32_t get_width(void *unused)
{
	return 1920 / workload.size_divisor;
}

static uint32_t get_height(void *unused)
{
	return 1080 / workload.size_divisor;
}

static void render_source(void *source, gs_effect_t *unused)
{
	double start_ms = get_time_ms();
	gs_effect_t *effect = obs_get_base_effect(OBS_EFFECT_SOLID);
	gs_effect_set_color(gs_effect_get_param_by_name(effect, "color"), 0xffc08000u | obs_get_total_frames() % 256);
	while (gs_effect_loop(effect, "Solid"))
		gs_draw_sprite(nullptr, 0, get_width(source), get_height(source));
	video_sources_draw_ms += get_time_ms() - start_ms;
}

void video_sources_create(obs_source_t *sources[VIDEO_SOURCE_COUNT])
{
	static const struct obs_source_info info = {"video",
						    OBS_SOURCE_TYPE_INPUT,
						    OBS_SOURCE_VIDEO | OBS_SOURCE_CUSTOM_DRAW | OBS_SOURCE_SRGB,
						    get_name,
						    create_source,
						    destroy_source,
						    get_width,
						    get_height,
						    .video_render = render_source};
	obs_register_source(&info);
	for (int i = 0; i < VIDEO_SOURCE_COUNT; i++)
		sources[i] = obs_source_create("video", (char[]){(char)('1' + i), 0}, nullptr, nullptr);
}

char *format_billboard_scene(const char *preset, const char *tier)
{
	struct ocean_error error;
	struct ocean_settings *settings = ocean_settings_create();
	exit_unless(ocean_settings_set_text(settings, ocean_param_find("preset"), preset, &error), error.message);
	for (size_t i = 0; i < VIDEO_SOURCE_COUNT; i++) {
		struct ocean_billboard billboard = {{(char)('1' + i)}};
		for (int field = 0; field < OCEAN_BILLBOARD_FIELD_COUNT; field++)
			billboard.values[field] = NAN;
		ocean_billboard_place_in_view(&billboard,
					      &(struct ocean_billboard_view){settings, .aspect_ratio = 16.0 / 9});
		exit_unless(ocean_settings_set_billboard(settings, i, &billboard, &error), error.message);
	}
	char *json;
	exit_unless(asprintf(&json, "{\"preset\": \"%s\", \"quality\": \"%s\", \"billboards\": %s}", preset, tier,
			     ocean_settings_get_text(settings, ocean_param_find("billboards"))) > 0,
		    "out of memory");
	ocean_settings_destroy(settings);
	return json;
}
