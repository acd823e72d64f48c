#include "origin_fallback.h"

#include "interop/texture.h"

static gs_texture_t *copy_frame(gs_texture_t *frame)
{
	gs_texture_t *copy = gs_texture_create(gs_texture_get_width(frame), gs_texture_get_height(frame),
					       gs_texture_get_color_format(frame), 1, nullptr, 0);
	if (copy)
		gs_copy_texture(copy, frame);
	return copy;
}

static gs_texture_t *get_origin_frame(struct origin_fallback *fallback, struct source *origin)
{
	struct source_renderer *renderer = worker_get_renderer(origin->worker);
	fallback->is_hdr = renderer->is_hdr;
	if (origin->settings_revision == fallback->settings_revision) {
		origin->is_drawn_by_duplicate = true;
		return source_advance_frame(origin);
	}
	gs_texture_t *frame = source_renderer_get_texture(renderer);
	fallback->is_frozen = true;
	fallback->frozen_frame = frame ? copy_frame(frame) : nullptr;
	return fallback->frozen_frame;
}

bool origin_fallback_draw(struct origin_fallback *fallback, uint32_t width, uint32_t height)
{
	obs_source_t *handle = fallback->is_frozen ? nullptr : obs_weak_source_get_source(fallback->origin);
	gs_texture_t *frame = handle ? get_origin_frame(fallback, get_ocean_source(handle)) : fallback->frozen_frame;
	if (frame)
		texture_draw(frame, width, height);
	obs_source_release(handle);
	return frame;
}
