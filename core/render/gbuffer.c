#include "gbuffer.h"

#include "particles/sprites.h"

static struct gpu_image *create_attachment(struct gbuffer *gbuffer, VkFormat format)
{
	return gpu_image_create(&gbuffer->pool,
				(struct gpu_image_desc){format, gbuffer->desc.width, gbuffer->desc.height,
							.use = GPU_ATTACHMENT, .sampler = GPU_NEAREST});
}

bool gbuffer_resize(struct gbuffer *gbuffer, struct gbuffer_desc desc, struct ocean_error *error)
{
	struct gpu_pool *pool = &gbuffer->pool;
	if (!pool->error.status && are_bytes_equal(&desc, &gbuffer->desc, sizeof(desc)))
		return true;
	gpu_pool_clear(pool);
	*gbuffer = (struct gbuffer){*pool, desc};
	if (desc.width == 0)
		return true;
	gbuffer->attachments.depth = create_attachment(gbuffer, GPU_DEPTH_FORMAT);
	gbuffer->attachments.color = create_attachment(gbuffer, GPU_GBUFFER_FORMAT);
	gbuffer->particles = sprites_create_image(pool, desc.width, desc.height, desc.has_billboards);
	if (desc.bloom_row_count > 0) {
		const struct gpu_image_desc bloom = {GPU_HALF_FORMAT,
						     1 + (desc.width * desc.bloom_row_count - 1) / desc.height,
						     desc.bloom_row_count};
		gbuffer->glints = gpu_image_create(pool, bloom);
		gbuffer->bloom = gpu_image_create(pool, bloom);
	}
	if (desc.light_shaft_texel_px > 0)
		gbuffer->light_shafts = light_shafts_create(pool, desc.width, desc.height, desc.light_shaft_texel_px);
	gbuffer->meshes = mesh_targets_create(pool, desc.width, desc.height, desc.meshes);
	gbuffer->surf = surf_buffer_create(pool, desc.width, desc.height, desc.surf);
	return gpu_pool_check(pool, error);
}
