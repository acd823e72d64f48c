#include "light_shafts.h"

#include "underwater/blur.comp.h"
#include "underwater/lens.comp.h"
#include "underwater/light_shafts.comp.h"
#include "underwater/uniforms.h"

static const struct gpu_pass lens_pass = {"god rays", &underwater_lens_comp};
static const struct gpu_pass march_pass = {"god rays", &underwater_light_shafts_comp};
static const struct gpu_pass blur_pass = {"shade", &underwater_blur_comp};

struct light_shafts light_shafts_create(struct gpu_pool *pool, uint32_t width, uint32_t height, uint32_t texel_px)
{
	const struct gpu_image_desc desc = {GPU_HALF_FORMAT, 1 + (width - 1) / texel_px, 1 + (height - 1) / texel_px};
	struct light_shafts shafts;
	shafts.lens_heights =
		gpu_image_create(pool, (struct gpu_image_desc){GPU_HALF_FORMAT, LENS_TEXELS, LENS_TEXELS});
	shafts.raw = gpu_image_create(pool, desc);
	shafts.blurred = gpu_image_create(pool, desc);
	return shafts;
}

void light_shafts_render(const struct light_shafts *shafts, struct gpu_commands *commands, struct gpu_image *depth,
			 struct gpu_image *shadow_map, uint32_t variant)
{
	gpu_dispatch_over_image(
		commands, &march_pass,
		&(struct gpu_arguments){
			variant,
			{{"light_shafts", shafts->raw}, {"gbuffer_depth", depth}, {"shadow_map", shadow_map}}});
}

void lens_heights_render(const struct light_shafts *shafts, struct gpu_commands *commands)
{
	gpu_dispatch_over_image(commands, &lens_pass,
				&(struct gpu_arguments){.bindings = {{"lens_heights", shafts->lens_heights}}});
}

void light_shafts_blur(const struct light_shafts *shafts, struct gpu_commands *commands)
{
	gpu_dispatch_over_image(commands, &blur_pass,
				&(struct gpu_arguments){.bindings = {{"light_shafts", shafts->blurred},
								     {"raw_light_shafts", shafts->raw}}});
}
