/* Tiling noise for foam, glints and sprites. It is generated once. */
#pragma once

#include "gpu/passes.h"

struct noise_textures {
	struct gpu_image *image;
	bool is_generated;
};

void noise_textures_create(struct noise_textures *noise, struct gpu_pool *pool);
/* Does nothing if they have been generated. */
void noise_textures_generate(struct noise_textures *noise, struct gpu_commands *commands);
void noise_textures_bind(const struct noise_textures *noise, struct gpu_commands *commands);
