#include "frame_uniforms.h"

#include "events/strikes.h"
#include "scene/camera.h"
#include "shore/clearance.h"
#include "structures/structures.h"
#include "underwater/water_optics.h"
#include "views.h"

/* Every Vulkan device can bind a uniform buffer of this size. */
static_assert(sizeof(FrameUniforms) <= 16384);

Shore compute_shore_uniforms(const struct world *world, const struct scene *scene, double sea_s)
{
	Shore shore = compute_surf(&scene->coast, &world->waves.sea);
	if (!scene->has_shore)
		return shore;
	double x_m = scene->params.settings.camera_x_m, z_m = scene->params.settings.camera_z_m;
	surf_set_time(&shore, &world->surf, sea_s);
	compute_sand_albedo(&scene->geometry.shore, shore.sand_albedo);
	const ShorePoint camera = convert_to_shore_point(scene->coast, x_m, z_m);
	shore.camera_depth_m = (float)compute_sand_depth_m(scene->coast, camera);
	shore.haze_optical_depth = (float)(0.15 * shore.height_m / (1 + 0.2 * shore.height_m) *
					   (1 - smoothstep(300, 900, fabs(camera.offshore_m))));
	shore.min_eye_height_m = (float)compute_min_camera_height_m(&scene->coast, x_m, z_m);
	return shore;
}

struct lightning_params get_lightning_params(const struct ocean_settings *settings)
{
	return (struct lightning_params){get_lightning_settings(settings), get_camera_settings(settings),
					 settings->cloud_base_m, settings->seed};
}

Frame compute_frame_uniforms(const struct frame_context *context, const struct world *world, const struct scene *scene,
			     struct gbuffer_desc size)
{
	const struct ocean_settings *settings = &scene->params.settings;
	const struct water_settings water = get_water_settings(settings);
	const struct lightning_params lightning = get_lightning_params(settings);
	const struct clouds *clouds = &world->sky.clouds;
	enum view view = (enum view)settings->view;
	const struct view_range range = view_get_range(view, &world->waves.sea);
	double sea_s = context->animator.now.sea_s;
	double glint_angle_rad = TAU * get_cycle_fraction(phase_get_cycles(&world->glints, sea_s));
	Structures structures = compute_structure_uniforms(&scene->geometry.structures);
	structures.lamp_weight = (float)(scene->has_structures * get_lamp_weight(settings));
	return (Frame){
		.camera = compute_camera(settings, (int)size.width, (int)size.height),
		.clouds = clouds_get_interpolation(clouds, sea_s, clouds->blend_weight),
		.water = compute_water_optics(&water, scene->params.water_weights),
		.spray = particles_get_spray(&world->particles, get_particle_params(scene), context->animator.loop_s,
					     sea_s),
		.rain = rain_get_uniforms(&world->rain, settings->rain_mm_per_h, sea_s),
		.lightning = compute_lightning_uniforms(&world->events, &world->lightning, &lightning,
							context->animator.now.caller_s, sea_s),
		.structures = structures,
		.particle_drift_phase = particles_get_drift_phase(&world->particles, sea_s),
		.seafloor_albedo = scene->shows_seafloor || scene->has_shore ? 0.36f : 0,
		.shows_seafloor = scene->shows_seafloor,
		.caustic_slice_count = scene->caustic_slice_count,
		.width = (int)size.width,
		.height = (int)size.height,
		.exposure = compute_exposure(settings),
		.bloom = (float)settings->bloom,
		.fine_detail = (float)settings->fine_detail,
		.footprint_gain = (float)exp2(3 * (1 - settings->fine_detail)),
		.transition_blur = (float)scene->params.transition_blur,
		.floating = (float)scene->params.heave_weight,
		.sky_opacity = (float)(1 - settings->transparent_sky),
		.hdr_peak = context->hdr_peak,
		.defocus = view_is_shaded(view) ? (float)settings->defocus : 0,
		.dimming = view_is_shaded(view) ? (float)settings->dimming : 0,
		.glint_rotation = {(float)cos(glint_angle_rad), (float)sin(glint_angle_rad)},
		.view = (int)view,
		.view_min = (float)range.min,
		.view_max = (float)range.max,
		.clock = waves_get_clock(&world->waves, sea_s),
		.clock_period_s = (float)world->waves.clock.period_s,
		.shore_uniforms = compute_shore_uniforms(world, scene, sea_s),
	};
}
