/* The surf at every few pixels. It varies slowly across the image, so the shading passes interpolate it. */
#pragma once

#include "gpu/passes.h"

/* A texel's size in pixels. It is zero without a shore, which leaves placeholders. */
struct surf_buffer_desc {
	uint32_t texel_width_px, texel_height_px;
};

struct surf_buffer {
	struct gpu_image *fields, *roller_coords;
};

/* `width` and `height` are the frame's. */
struct surf_buffer surf_buffer_create(struct gpu_pool *pool, uint32_t width, uint32_t height,
				      struct surf_buffer_desc desc);
/* After everything has been drawn into `gbuffer`. */
void surf_buffer_render(const struct surf_buffer *buffer, struct gpu_commands *commands,
			struct gpu_attachments gbuffer);
