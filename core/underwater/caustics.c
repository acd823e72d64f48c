#include "caustics.h"

#include "gpu/transfers.h"
#include "underwater/caustics.comp.h"
#include "underwater/caustics_splat.comp.h"
#include "underwater/uniforms.h"

static const struct gpu_pass splat_pass = {"caustics", &underwater_caustics_splat_comp};
static const struct gpu_pass resolve_pass = {"caustics", &underwater_caustics_comp};

static_assert(CAUSTIC_SLICES == 3, "caustics.glsl reads the slices as the channels of one texel");

bool caustics_resize(struct caustics *caustics, uint32_t size, struct ocean_error *error)
{
	struct gpu_pool *pool = &caustics->pool;
	if (size == caustics->size && !pool->error.status)
		return true;
	gpu_pool_clear(pool);
	*caustics = (struct caustics){*pool, size};
	if (size == 0)
		return true;
	caustics->flux_sums = gpu_buffer_create(pool, sizeof(uint32_t) * CAUSTIC_SLICES * size * size, GPU_LOCAL);
	caustics->image =
		gpu_image_create(pool, (struct gpu_image_desc){GPU_HALF_FORMAT, size, size, .layers = 1, .mips = true});
	return gpu_pool_check(pool, error);
}

void caustics_bind(const struct caustics *caustics, struct gpu_commands *commands)
{
	gpu_bind_frame_texture(commands, FRAME_CAUSTICS, caustics->image);
}

void caustics_render(struct caustics *caustics, struct gpu_commands *commands, uint32_t slice_count)
{
	uint32_t tile_count = gpu_count_tiles(caustics->size);
	const struct gpu_arguments arguments = {caustics->size, {{"flux_sums", .buffer = caustics->flux_sums}}};
	caustics_clear_sums(caustics, commands);
	gpu_dispatch(commands, &splat_pass, (struct gpu_groups){tile_count, tile_count, slice_count}, &arguments);
	gpu_dispatch_over_mips(commands, &resolve_pass, caustics->image, 1, &arguments);
	caustics->are_sums_clear = false;
}

void caustics_clear_sums(struct caustics *caustics, struct gpu_commands *commands)
{
	if (!caustics->are_sums_clear)
		gpu_clear_buffer(commands, caustics->flux_sums);
	caustics->are_sums_clear = true;
}
