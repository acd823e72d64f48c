#include "surf_buffer.h"

#include "shore/surf_buffer.comp.h"
#include "shore/uniforms.h"

static const struct gpu_pass surf_pass = {"shade", &shore_surf_buffer_comp};

/* The first texel is on the first pixel, and the last is on or beyond the last. */
static uint32_t count_texels(uint32_t pixel_count, uint32_t texel_px)
{
	return texel_px > 0 ? 1 + (pixel_count + texel_px - 2) / texel_px : 1;
}

struct surf_buffer surf_buffer_create(struct gpu_pool *pool, uint32_t width, uint32_t height,
				      struct surf_buffer_desc desc)
{
	width = count_texels(width, desc.texel_width_px);
	height = count_texels(height, desc.texel_height_px);
	struct surf_buffer buffer;
	buffer.fields = gpu_image_create(
		pool, (struct gpu_image_desc){GPU_HALF_FORMAT, width, height, .layers = SURF_BUFFER_LAYERS});
	buffer.roller_coords = gpu_image_create(pool, (struct gpu_image_desc){VK_FORMAT_R32G32_SFLOAT, width, height});
	return buffer;
}

void surf_buffer_render(const struct surf_buffer *buffer, struct gpu_commands *commands, struct gpu_attachments gbuffer)
{
	gpu_dispatch_over_image(commands, &surf_pass,
				&(struct gpu_arguments){.bindings = {{"surf_fields", buffer->fields},
								     {"roller_coords", buffer->roller_coords},
								     {"gbuffer_depth", gbuffer.depth},
								     {"gbuffer_surface", gbuffer.color}}});
}
