#include "texture.h"

#include <util/bmem.h>

void texture_draw(gs_texture_t *texture, uint32_t width, uint32_t height)
{
	/* Outside a scene nothing has enabled linear light, and a 10-bit canvas would be too bright. */
	bool was_linear = gs_set_linear_srgb(true);
	gs_blend_state_push();
	gs_blend_function(GS_BLEND_ONE, GS_BLEND_INVSRCALPHA);
	obs_source_draw(texture, 0, 0, width, height, false);
	gs_blend_state_pop();
	gs_set_linear_srgb(was_linear);
}

struct readback {
	uint32_t width, height;
	enum gs_color_format format;
	struct reset_monitor monitor;
	struct graphics_fence fence;
	gs_texrender_t *render_target;
	gs_samplerstate_t *sampler;
	gs_stagesurf_t *staging_surface;
};

/* In the graphics context. Replaces the render target's pixels, and restores the state that it changes. */
static void draw_unblended(gs_texture_t *texture, const struct readback *readback, bool is_linear)
{
	gs_effect_t *effect = obs_get_base_effect(OBS_EFFECT_DEFAULT);
	enum gs_cull_mode previous_cull_mode = gs_get_cull_mode();
	bool was_linear = gs_set_linear_srgb(is_linear);
	gs_set_cull_mode(GS_NEITHER);
	gs_blend_state_push();
	gs_enable_blending(false);
	gs_ortho(0, (float)readback->width, 0, (float)readback->height, -1, 1);
	gs_effect_set_next_sampler(gs_effect_get_param_by_name(effect, "image"), readback->sampler);
	while (gs_effect_loop(effect, "Draw"))
		obs_source_draw(texture, 0, 0, readback->width, readback->height, false);
	gs_blend_state_pop();
	gs_set_cull_mode(previous_cull_mode);
	gs_set_linear_srgb(was_linear);
}

/* In the graphics context. Issues the draw and the copy to the staging surface. */
static bool begin_readback(struct readback *readback, gs_texture_t *texture)
{
	/* Filtering and the conversion to linear light and back can each change a value by one level. */
	bool is_exact = readback->width == gs_texture_get_width(texture) &&
			readback->height == gs_texture_get_height(texture) &&
			readback->format == gs_texture_get_color_format(texture);
	readback->sampler = gs_samplerstate_create(&(struct gs_sampler_info){
		.filter = is_exact ? GS_FILTER_POINT : GS_FILTER_LINEAR, .max_anisotropy = 1});
	readback->render_target = gs_texrender_create(readback->format, GS_ZS_NONE);
	readback->staging_surface = gs_stagesurface_create(readback->width, readback->height, readback->format);
	if (!readback->sampler || !readback->staging_surface ||
	    !graphics_fence_init(&readback->fence, &readback->monitor) ||
	    !gs_texrender_begin(readback->render_target, readback->width, readback->height))
		return false;
	draw_unblended(texture, readback, !is_exact);
	gs_texrender_end(readback->render_target);
	gs_stage_texture(readback->staging_surface, gs_texrender_get_texture(readback->render_target));
	return true;
}

/* The copy is slow, so it runs outside the graphics context. */
uint8_t *texture_copy_staged_pixels(gs_stagesurf_t *surface, struct reset_monitor *monitor, size_t row_bytes,
				    size_t row_count)
{
	uint8_t *rows;
	uint32_t row_pitch;
	obs_enter_graphics();
	bool is_mapped = !monitor->is_lost && gs_stagesurface_map(surface, &rows, &row_pitch);
	pthread_mutex_lock(&monitor->mapping_mutex);
	obs_leave_graphics();
	uint8_t *pixels = is_mapped ? bmalloc(row_bytes * row_count) : nullptr;
	for (size_t y = 0; pixels && y < row_count; y++)
		memcpy(pixels + y * row_bytes, rows + y * row_pitch, row_bytes);
	pthread_mutex_unlock(&monitor->mapping_mutex);

	obs_enter_graphics();
	if (is_mapped && !monitor->is_lost)
		gs_stagesurface_unmap(surface);
	obs_leave_graphics();
	return pixels;
}

uint8_t *texture_read_pixels(gs_texture_t *texture, uint32_t width, uint32_t height, enum gs_color_format format)
{
	struct readback readback = {width, height, format};
	obs_enter_graphics();
	if (!gs_get_context() || !texture || width == 0 || height == 0) {
		obs_leave_graphics();
		return nullptr;
	}
	reset_monitor_start(&readback.monitor);
	bool is_staged = begin_readback(&readback, texture);
	obs_leave_graphics();

	uint8_t *pixels = nullptr;
	if (is_staged) {
		graphics_fence_insert_and_wait(&readback.fence);
		pixels = texture_copy_staged_pixels(readback.staging_surface, &readback.monitor,
						    (size_t)width * gs_get_format_bpp(format) / 8, height);
	}

	obs_enter_graphics();
	gs_stagesurface_destroy(readback.staging_surface);
	gs_texrender_destroy(readback.render_target);
	gs_samplerstate_destroy(readback.sampler);
	graphics_fence_destroy(&readback.fence);
	reset_monitor_stop(&readback.monitor);
	obs_leave_graphics();
	return pixels;
}
