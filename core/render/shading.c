#include "shading.h"

#include "render/bloom.comp.h"
#include "render/diagnostics.comp.h"
#include "render/full_shade.comp.h"
#include "render/glints.comp.h"
#include "render/seafloor_map.comp.h"
#include "render/shade.comp.h"
#include "tiers.h"
#include "views.h"

#include <cglm/vec3.h>

static const struct gpu_pass glints_pass = {"shade", &render_glints_comp};
static const struct gpu_pass bloom_pass = {"shade", &render_bloom_comp};
static const struct gpu_pass open_sea_pass = {"shade", &render_shade_comp};
static const struct gpu_pass full_pass = {"shade", &render_full_shade_comp};
static const struct gpu_pass diagnostics_pass = {"shade", &render_diagnostics_comp};
static const struct gpu_pass seafloor_map_pass = {"shade", &render_seafloor_map_comp};

static uint32_t get_variant(const struct scene *scene)
{
	const struct ocean_settings *settings = &scene->params.settings;
	const struct tier *tier = get_tier(settings);
	enum view view = (enum view)settings->view;
	/* Scattering in the water hides the surface's finest detail. */
	uint32_t tap_count = tier->taps - scene->is_submerged;
	return (uint32_t)tier->grid.layer_count | tap_count << SHADE_TAPS_SHIFT |
	       (view == VIEW_NO_DETAIL ? SHADE_NO_DETAIL : 0) | (view == VIEW_NO_FOAM ? SHADE_NO_FOAM : 0) |
	       (has_sprites_in_air(scene) ? SHADE_SPRAY : 0) | (settings->rain_mm_per_h > 0 ? SHADE_RAIN : 0) |
	       (scene->has_lightning ? SHADE_LIGHTNING : 0) | (scene->is_underwater ? SHADE_UNDERWATER : 0) |
	       (scene->is_submerged ? SHADE_SUBMERGED : 0) | (scene->has_layers ? SHADE_MESH_LAYERS : 0) |
	       (scene->has_meshes ? SHADE_MESHES : 0) | (scene->shows_seafloor ? SHADE_SEAFLOOR : 0) |
	       (scene->has_bloom ? SHADE_BLOOM : 0) | (scene->has_structures ? SHADE_STRUCTURES : 0) |
	       (scene->has_occlusion ? SHADE_OCCLUSION : 0) | (tier->has_fine_detail ? SHADE_FINE_DETAIL : 0) |
	       (view_is_optics(view) ? SHADE_OPTICS_VIEW : 0) |
	       (settings->transparent_sky > 0 ? SHADE_TRANSPARENT_SKY : 0);
}

/* From 1080p up, the bloom has the same size relative to the image. */
uint32_t count_bloom_rows(bool has_bloom, uint32_t height)
{
	return has_bloom ? (uint32_t)fmin(ceil(height / 4.0), 270) : 0;
}

/* Tests a grid of rays, with a margin for the rays between them: a calm sea's glitter path is narrower than a cell. */
bool is_glitter_in_view(const Camera *camera, const vec3 light_direction, double slope_variance)
{
	constexpr int step_count = 20;
	double max_slope = sqrt(MAX_GLITTER_VARIANCES * (slope_variance + GLITTER_VARIANCE_MARGIN));
	double margin = hypot(1, max_slope) * hypotf(camera->half_extent[0], camera->half_extent[1]) / step_count;
	for (int row = 0; row <= step_count; row++) {
		for (int column = 0; column <= step_count; column++) {
			vec3 ray;
			for (int axis = 0; axis < 3; axis++)
				ray[axis] = camera->forward[axis] +
					    camera->right[axis] * camera->half_extent[0] *
						    (2.0f * (float)column / step_count - 1) +
					    camera->up[axis] * camera->half_extent[1] *
						    (2.0f * (float)row / step_count - 1);
			glm_vec3_normalize(ray);
			/* The sky's rays stand in for the horizon, which may lie between two rows. */
			ray[1] = fminf(ray[1], 0);
			glm_vec3_normalize(ray);
			if (square(light_direction[0] - ray[0]) + square(light_direction[2] - ray[2]) <
			    square(max_slope * (light_direction[1] - ray[1]) + margin))
				return true;
		}
	}
	return false;
}

static void render_bloom(struct gpu_commands *commands, const struct gbuffer *gbuffer, uint32_t variant,
			 bool is_skipped)
{
	gpu_dispatch_over_image(commands, &glints_pass,
				&(struct gpu_arguments){variant & SHADE_SURFACE_MASK,
							{{"target", gbuffer->glints},
							 {"surf_fields", gbuffer->surf.fields},
							 {"roller_coords", gbuffer->surf.roller_coords},
							 {"gbuffer_depth", gbuffer->attachments.depth},
							 {"gbuffer_surface", gbuffer->attachments.color}},
							.is_skipped = is_skipped});
	gpu_dispatch_over_image(
		commands, &bloom_pass,
		&(struct gpu_arguments){.bindings = {{"bloom", gbuffer->bloom}, {"glints", gbuffer->glints}},
					.is_skipped = is_skipped});
}

/* A variant that does not read it takes a placeholder. */
static struct gpu_image *get_lens_map(const struct scene *scene, const struct gbuffer *gbuffer)
{
	if (scene->is_underwater)
		return gbuffer->light_shafts.lens_heights;
	return scene->has_bloom ? gbuffer->bloom : gbuffer->particles;
}

void shade_scene(struct gpu_commands *commands, const struct shading_job *job)
{
	const struct scene *scene = job->scene;
	const struct gbuffer *gbuffer = job->gbuffer;
	struct gpu_arguments arguments = {.bindings = {
						  {"target", job->target},
						  {"gbuffer_depth", gbuffer->attachments.depth},
						  {"gbuffer_surface", gbuffer->attachments.color},
						  {"spray_optical_depth", gbuffer->particles},
						  {"bloom_or_lens_heights", get_lens_map(scene, gbuffer)},
						  {"light_shafts", gbuffer->light_shafts.blurred},
						  {"refracted_layer", gbuffer->meshes.refracted.color},
						  {"reflected_layer", gbuffer->meshes.reflected.color},
						  {"gbuffer_albedo", gbuffer->meshes.albedo},
						  {"shadow_map", gbuffer->meshes.shadow_map},
						  {"occlusion", gbuffer->meshes.occlusion},
						  {"surf_fields", gbuffer->surf.fields},
						  {"roller_coords", gbuffer->surf.roller_coords},
						  {"material_textures", job->material_textures},
						  {"modes", .buffer = job->waves->modes},
						  {"foam_texels", .buffer = job->waves->foam},
						  {"seafloor", .buffer = job->seafloor->plan},
					  }};
	enum view view = (enum view)scene->params.settings.view;
	if (view_is_shaded(view) || view_is_optics(view)) {
		arguments.variant = get_variant(scene) | job->encoding;
		if (scene->has_bloom)
			render_bloom(commands, gbuffer, arguments.variant, !job->has_glitter);
		/* These work groups are half a tile wide. */
		gpu_dispatch(commands, scene->needs_full_shading ? &full_pass : &open_sea_pass,
			     (struct gpu_groups){gpu_count_tiles(2 * gbuffer->desc.width),
						 gpu_count_tiles(gbuffer->desc.height)},
			     &arguments);
		return;
	}
	arguments.variant = job->encoding & SHADE_LINEAR;
	gpu_dispatch_over_image(commands,
				view >= VIEW_FLOOR_HEIGHT && scene->has_seafloor_maps ? &seafloor_map_pass
										      : &diagnostics_pass,
				&arguments);
}
