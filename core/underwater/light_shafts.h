/* What a submerged camera needs: the light shafts, and where the waterline crosses the lens. */
#pragma once

#include "gpu/passes.h"

struct light_shafts {
	struct gpu_image *lens_heights, *raw, *blurred;
};

/* For an image of this size, with `texel_px` pixels to a texel each way. */
struct light_shafts light_shafts_create(struct gpu_pool *pool, uint32_t width, uint32_t height, uint32_t texel_px);
/* After the caustics and every opaque pass. */
/* `variant` is the step count, with SHAFTS_HAVE_SHADOWS if `shadow_map` has been drawn. */
void light_shafts_render(const struct light_shafts *shafts, struct gpu_commands *commands, struct gpu_image *depth,
			 struct gpu_image *shadow_map, uint32_t variant);
void light_shafts_blur(const struct light_shafts *shafts, struct gpu_commands *commands);
void lens_heights_render(const struct light_shafts *shafts, struct gpu_commands *commands);
