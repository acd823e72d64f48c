#include "noise_textures.h"

#include "waves/foam.h"
#include "waves/foam_texture.comp.h"
#include "waves/noise_texture.comp.h"

static const struct gpu_pass foam_texture_pass = {"rebuilds", &waves_foam_texture_comp, .is_banded = true};
static const struct gpu_pass noise_texture_pass = {"rebuilds", &waves_noise_texture_comp};

void noise_textures_create(struct noise_textures *noise, struct gpu_pool *pool)
{
	noise->image =
		gpu_image_create(pool, (struct gpu_image_desc){GPU_HALF_FORMAT, (uint32_t)NOISE_TEXELS,
							       (uint32_t)NOISE_TEXELS, .layers = 3, .mips = true});
}

void noise_textures_generate(struct noise_textures *noise, struct gpu_commands *commands)
{
	if (noise->is_generated)
		return;
	const struct gpu_arguments arguments = {.bindings = {{"noise_textures", noise->image}}};
	gpu_dispatch_in_bands(commands, &foam_texture_pass, 3, &arguments);
	gpu_dispatch_over_image(commands, &noise_texture_pass, &arguments);
	gpu_generate_mips(commands, noise->image, noise->image->desc.layers);
	gpu_submit_and_wait(commands);
	noise->is_generated = true;
}

void noise_textures_bind(const struct noise_textures *noise, struct gpu_commands *commands)
{
	gpu_bind_frame_texture(commands, FRAME_NOISE_TEXTURES, noise->image);
}
