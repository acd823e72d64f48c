#include "atmosphere.h"

#include "sky/multiscattering_lut.comp.h"
#include "sky/sky_view_lut.comp.h"

static const struct gpu_pass multiscattering_pass = {"sky light", &sky_multiscattering_lut_comp};
static const struct gpu_pass sky_view_pass = {"sky light", &sky_sky_view_lut_comp};

void atmosphere_create(struct atmosphere *atmosphere, struct gpu_pool *pool)
{
	atmosphere->uniforms = gpu_buffer_create(pool, sizeof(SkyUniforms), GPU_UPLOAD);
	atmosphere->multiscattering_lut = gpu_image_create(
		pool, (struct gpu_image_desc){GPU_HALF_FORMAT, 48, 16, .layers = MULTISCATTERING_LEVELS});
	atmosphere->sky_view_lut = gpu_image_create(pool, (struct gpu_image_desc){GPU_HALF_FORMAT, 384, 96});
}

void atmosphere_bind_uniforms(struct atmosphere *atmosphere, struct gpu_commands *commands, const Sky *sky)
{
	memcpy(atmosphere->uniforms->mapped, sky, sizeof(*sky));
	gpu_bind_frame_uniform(commands, FRAME_SKY, atmosphere->uniforms);
}

void atmosphere_invalidate(struct atmosphere *atmosphere)
{
	atmosphere->built_from = (Sky){};
	atmosphere->multiscattering_levels = 0;
}

static void compute_multiscattering(struct atmosphere *atmosphere, struct gpu_commands *commands, int level)
{
	struct gpu_image *lut = atmosphere->multiscattering_lut;
	if (atmosphere->multiscattering_levels >> level & 1)
		return;
	gpu_dispatch(commands, &multiscattering_pass, (struct gpu_groups){lut->desc.width, lut->desc.height},
		     &(struct gpu_arguments){.bindings = {{"multiscattering_lut", lut}}, GPU_PUSH(level)});
	gpu_submit_and_wait(commands);
	atmosphere->multiscattering_levels |= 1u << level;
}

bool atmosphere_update(struct atmosphere *atmosphere, struct gpu_commands *commands, const Sky *sky)
{
	atmosphere_bind_uniforms(atmosphere, commands, sky);
	gpu_bind_frame_texture(commands, FRAME_SKY_VIEW_LUT, atmosphere->sky_view_lut);
	if (are_bytes_equal(sky, &atmosphere->built_from, sizeof(*sky)))
		return false;
	compute_multiscattering(atmosphere, commands, (int)sky->multiscattering_level);
	compute_multiscattering(atmosphere, commands, (int)sky->multiscattering_level + 1);
	gpu_dispatch(commands, &sky_view_pass, (struct gpu_groups){atmosphere->sky_view_lut->desc.height},
		     &(struct gpu_arguments){.bindings = {{"sky_view_lut", atmosphere->sky_view_lut},
							  {"multiscattering_lut", atmosphere->multiscattering_lut}}});
	atmosphere->built_from = *sky;
	return true;
}
