#include "frame.h"

#include <stdio.h>

static void render_with_cli(struct frame *frame, const char *overrides_json)
{
	obs_data_t *settings = obs_data_create_from_json(BASE_SETTINGS);
	obs_data_t *overrides = obs_data_create_from_json(overrides_json);
	obs_data_apply(settings, overrides);
	const uint32_t width = (uint32_t)obs_data_get_int(settings, "width");
	const uint32_t height = (uint32_t)obs_data_get_int(settings, "height");
	bool is_saved = obs_data_save_json(settings, "settings.json");
	obs_data_release(overrides);
	obs_data_release(settings);
	ck_assert(is_saved);

	FILE *output = _popen("%ProgramData%\\obs-studio\\plugins\\spectral-ocean\\bin\\spectral-ocean.exe "
			      "render settings.json -o -",
			      "rb");
	ck_assert_ptr_nonnull(output);
	const size_t byte_count = fread(frame->pixels, 1, sizeof(frame->pixels), output);
	ck_assert_int_eq(_pclose(output), 0);
	ck_assert_uint_eq(byte_count, (size_t)4 * width * height);
	/* A uniform frame could equal an empty canvas. */
	ck_assert_mem_ne(frame->pixels, frame->pixels + byte_count - 4, 4);
	frame->width = width;
	frame->height = height;
}

const struct frame *get_base_frame()
{
	static struct frame frame;
	if (!frame.width)
		render_with_cli(&frame, "{}");
	return &frame;
}

const struct frame *get_modified_frame()
{
	static struct frame frame;
	if (!frame.width)
		render_with_cli(&frame, MODIFIED_SETTINGS);
	return &frame;
}

/* The caller holds the graphics context. */
static void draw_source(gs_texrender_t *target, obs_source_t *source, uint32_t width, uint32_t height)
{
	if (!gs_texrender_begin(target, width, height))
		return;
	gs_clear(GS_CLEAR_COLOR, &(struct vec4){}, 0, 0);
	gs_ortho(0, (float)width, 0, (float)height, -100, 100);
	gs_blend_state_push();
	gs_blend_function(GS_BLEND_ONE, GS_BLEND_ZERO);
	if (source)
		obs_source_video_render(source);
	else
		obs_render_main_texture();
	gs_blend_state_pop();
	gs_texrender_end(target);
}

int measure_difference(obs_source_t *source, const struct frame *expected)
{
	obs_enter_graphics();
	gs_texrender_t *target = gs_texrender_create(GS_RGBA, GS_ZS_NONE);
	gs_stagesurf_t *staging = gs_stagesurface_create(expected->width, expected->height, GS_RGBA);
	draw_source(target, source, expected->width, expected->height);
	gs_stage_texture(staging, gs_texrender_get_texture(target));

	int max_difference = INT_MAX;
	uint8_t *rows;
	uint32_t row_pitch;
	if (gs_stagesurface_map(staging, &rows, &row_pitch)) {
		const size_t row_size = (size_t)4 * expected->width;
		max_difference = 0;
		for (size_t i = 0; i < row_size * expected->height; i++) {
			int difference = abs(rows[(i / row_size * row_pitch) + (i % row_size)] - expected->pixels[i]);
			max_difference = difference > max_difference ? difference : max_difference;
		}
		gs_stagesurface_unmap(staging);
	}
	gs_stagesurface_destroy(staging);
	gs_texrender_destroy(target);
	obs_leave_graphics();
	return max_difference;
}
