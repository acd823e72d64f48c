/* Connects billboards to a frame: their contents, their draws, and the light that they cast. */
#pragma once

#include "billboards/drawing.h"
#include "context.h"
#include "render/uniforms.h"
#include "scene.h"

struct billboards {
	struct billboard_textures textures;
	struct gpu_buffer *indices;
	struct gpu_image *placeholder_texture;
	ocean_billboard_reader *read_frame;
	void *reader_context;
};

/* Before gpu_begin. Gets the newest frame of each content that `requested` lists, and frees those that no longer show.
 * With `is_blocking`, images are complete. */
[[nodiscard]] bool billboards_read_contents(struct billboards *billboards, const struct frame_context *context,
					    const struct ocean_settings *requested, bool is_blocking,
					    struct ocean_error *error);
void billboards_upload_contents(struct billboards *billboards, struct frame_context *context);
/* Whether an image has yet to be read for the first time. */
bool billboards_is_loading(const struct billboards *billboards);

/* Also sets their members of `frame`. */
struct billboard_draws billboards_prepare_draws(const struct billboards *billboards,
						const struct frame_context *context, const struct scene *scene,
						double wave_height_m, Frame *frame);
