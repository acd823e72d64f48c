/* Every kind of sprite adds its optical depth to one image of half the frame's size. */
#pragma once

#include "gpu/passes.h"

#define SPRITE_FORMAT VK_FORMAT_R16_SFLOAT
/* It also sums the product with each sprite's depth, which says whether they are in front of a billboard. */
#define SPRITE_FORMAT_WITH_DEPTH VK_FORMAT_R16G16_SFLOAT

struct sprite_pass {
	struct gpu_pass without_depth, with_depth;
};

#define SPRITE_PASS(vertex_shader, fragment_shader)                                                       \
	{                                                                                                 \
		{"spray", .vertex = &(vertex_shader), &(fragment_shader), SPRITE_FORMAT},                 \
		{                                                                                         \
			"spray", .vertex = &(vertex_shader), &(fragment_shader), SPRITE_FORMAT_WITH_DEPTH \
		}                                                                                         \
	}

/* The first draw clears `image`. Until then it is undefined. */
struct sprite_target {
	struct gpu_image *image, *gbuffer_depth;
	bool has_depth, is_cleared;
};

struct gpu_image *sprites_create_image(struct gpu_pool *pool, uint32_t frame_width, uint32_t frame_height,
				       bool has_depth);
/* The shaders' push constant is `sprite_count`, as a float. */
void sprites_draw(struct gpu_commands *commands, const struct sprite_pass *pass, struct sprite_target *target,
		  uint32_t sprite_count);
