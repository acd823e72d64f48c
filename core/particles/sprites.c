#include "sprites.h"

struct gpu_image *sprites_create_image(struct gpu_pool *pool, uint32_t frame_width, uint32_t frame_height,
				       bool has_depth)
{
	return gpu_image_create(pool, (struct gpu_image_desc){has_depth ? SPRITE_FORMAT_WITH_DEPTH : SPRITE_FORMAT,
							      (frame_width + 1) / 2, (frame_height + 1) / 2,
							      .use = GPU_ATTACHMENT});
}

void sprites_draw(struct gpu_commands *commands, const struct sprite_pass *pass, struct sprite_target *target,
		  uint32_t sprite_count)
{
	float count = (float)sprite_count;
	gpu_draw(commands, target->has_depth ? &pass->with_depth : &pass->without_depth,
		 (struct gpu_draw){{target->image},
				   target->is_cleared ? GPU_LOAD_KEEP : GPU_LOAD_CLEAR,
				   .vertex_count = 3 * sprite_count,
				   .instance_count = 1},
		 &(struct gpu_arguments){.bindings = {{"gbuffer_depth", target->gbuffer_depth}}, GPU_PUSH(count)});
	target->is_cleared = true;
}
