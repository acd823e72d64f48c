#include "post_process.h"

#include "billboards/drawing.h"
#include "render/defocus.comp.h"
#include "render/post_process.comp.h"
#include "render/uniforms.h"

static const struct gpu_pass defocus_pass = {"finish", &render_defocus_comp};
static const struct gpu_pass post_process_pass = {"finish", &render_post_process_comp};

static constexpr double defocus_short_side_texels = 270;

bool has_post_effects(const struct ocean_settings *settings)
{
	return settings->view != VIEW_FINAL || settings->defocus + settings->dimming + settings->transparent_sky > 0;
}

bool intermediate_targets_resize(struct intermediate_targets *targets, struct intermediate_desc desc,
				 struct ocean_error *error)
{
	struct gpu_pool *pool = &targets->pool;
	if (!pool->error.status && are_bytes_equal(&desc, &targets->desc, sizeof(desc)))
		return true;
	gpu_pool_clear(pool);
	*targets = (struct intermediate_targets){*pool, desc};
	if (desc.format)
		targets->primary =
			gpu_image_create(pool, (struct gpu_image_desc){desc.format, desc.width, desc.height});
	if (desc.secondary_width > 0)
		targets->secondary = gpu_image_create(
			pool, (struct gpu_image_desc){desc.format, desc.secondary_width, desc.secondary_height});
	if (desc.billboard_width > 0)
		targets->billboard_layer =
			gpu_image_create(pool, (struct gpu_image_desc){BILLBOARD_LAYER_FORMAT, desc.billboard_width,
								       desc.billboard_height, .use = GPU_ATTACHMENT,
								       .sampler = GPU_NEAREST});
	double scale = fmin(defocus_short_side_texels / fmin(desc.width, desc.height), 1);
	for (size_t i = 0; desc.has_defocus && i < COUNT_OF(targets->defocus); i++)
		targets->defocus[i] = gpu_image_create(
			pool, (struct gpu_image_desc){GPU_HALF_FORMAT, (uint32_t)lround(scale * desc.width),
						      (uint32_t)lround(scale * desc.height)});
	return gpu_pool_check(pool, error);
}

void run_post_process(const struct intermediate_targets *targets, struct gpu_commands *commands,
		      struct post_process_output output, struct gpu_buffer *legend, bool has_effects,
		      bool has_billboards)
{
	/* The primary target is the placeholder for an image that will not be read. */
	struct gpu_arguments arguments = {
		.bindings = {
			{"target"},
			{"defocus_target", targets->primary},
			{"primary_target", targets->primary},
			{"secondary_target", targets->secondary ? targets->secondary : targets->primary},
			{"billboard_layer", has_billboards ? targets->billboard_layer : targets->primary},
			{"legend", .buffer = legend},
		}};
	struct gpu_image **written = &arguments.bindings[0].image, **defocused = &arguments.bindings[1].image;
	for (; targets->desc.has_defocus && arguments.variant < COUNT_OF(targets->defocus); arguments.variant++) {
		*written = targets->defocus[arguments.variant];
		gpu_dispatch_over_image(commands, &defocus_pass, &arguments);
		*defocused = *written;
	}
	*written = output.image;
	arguments.variant = has_effects;
	arguments.push = &(uint32_t){has_billboards};
	arguments.push_bytes = sizeof(uint32_t);
	gpu_dispatch(commands, &post_process_pass,
		     (struct gpu_groups){1 + (output.width - 1) / POST_PROCESS_TILE,
					 1 + (output.height - 1) / POST_PROCESS_TILE},
		     &arguments);
}
