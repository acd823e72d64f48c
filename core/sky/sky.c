#include "sky.h"

#include "sky/environment_map.comp.h"
#include "sky/light.comp.h"

static const struct gpu_pass environment_map_pass = {"sky light", &sky_environment_map_comp};
static const struct gpu_pass light_pass = {"sky light", &sky_light_comp};

/* In one tick the clouds move a small part of a texel of the environment map. */
static const double ticks_per_keyframe = 10;
/* Beside the sun or the moon, one step changes the metered exposure by under 1 %. */
static const double yaw_steps_per_deg = 8;

bool sky_create(struct sky *sky, struct ocean_device *device, struct ocean_error *error)
{
	*sky = (struct sky){.pool.device = device};
	atmosphere_create(&sky->atmosphere, &sky->pool);
	sky->environment_map = gpu_image_create(
		&sky->pool, (struct gpu_image_desc){GPU_HALF_FORMAT, 384, 128, .layers = 1, .mips = true});
	return gpu_pool_check(&sky->pool, error) && clouds_create(&sky->clouds, device, error);
}

void sky_destroy(struct sky *sky)
{
	clouds_destroy(&sky->clouds);
	gpu_pool_clear(&sky->pool);
}

size_t sky_get_memory_bytes(const struct sky *sky)
{
	return sky->pool.local_bytes + clouds_get_memory_bytes(&sky->clouds);
}

void sky_invalidate(struct sky *sky)
{
	atmosphere_invalidate(&sky->atmosphere);
	clouds_invalidate(&sky->clouds);
}

struct cloud_keyframe_params compute_cloud_keyframe_params(const struct sky_params *params, double width, double height,
							   double texels_per_pixel)
{
	const struct camera_settings *camera = &params->camera;
	const CloudWindow window = compute_cloud_window(params, width / height);
	/* A camera that looks well down sees little of the clouds but their blurred reflection, unless the sea is a
	 * mirror. */
	if (camera->camera_pitch_deg + 0.5 * camera->camera_fov_deg < 0 && params->wind_speed_mps >= 1 &&
	    window.min_altitude == 0)
		texels_per_pixel *= 0.4;
	Sky sky = compute_sky_uniforms(params);
	sky.shadow_blur = 0;
	/* The window takes most of the image, and is a little wider than the view and about half as high. */
	return (struct cloud_keyframe_params){sky, window, (uint32_t)clamp(1.4 * texels_per_pixel * width, 128, 3072),
					      (uint32_t)clamp(0.65 * texels_per_pixel * height, 32, 1024)};
}

static CloudInterpolation get_tick_interpolation(const struct clouds *clouds, double time_s)
{
	if (!clouds->is_on_schedule)
		return clouds_get_interpolation(clouds, time_s, clouds->blend_weight);
	double cycles = phase_get_cycles(&clouds->keyframe_clock, time_s);
	double weight = (fmin((double)get_whole_cycles(get_cycle_fraction(cycles) * ticks_per_keyframe),
			      ticks_per_keyframe - 1) +
			 0.5) /
			ticks_per_keyframe;
	return clouds_get_interpolation(
		clouds, phase_get_time_s(&clouds->keyframe_clock, (double)get_whole_cycles(cycles) + weight), weight);
}

void sky_update_lighting(struct sky *sky, struct gpu_commands *commands, const struct sky_params *params, double time_s)
{
	const Sky uniforms = compute_sky_uniforms(params);
	const LightPush push = {
		get_tick_interpolation(&sky->clouds, time_s),
		(float)(round(yaw_steps_per_deg * params->camera.camera_yaw_deg) / (360 * yaw_steps_per_deg))};
	gpu_bind_frame_texture(commands, FRAME_ENVIRONMENT_MAP, sky->environment_map);
	clouds_bind(&sky->clouds, commands);
	bool is_new_sky = atmosphere_update(&sky->atmosphere, commands, &uniforms);
	clouds_update_shadow(&sky->clouds, commands, time_s, is_new_sky);
	if (!is_new_sky && are_bytes_equal(&push, &sky->light_push, sizeof(push)))
		return;

	bool is_map_stale = is_new_sky || !are_bytes_equal(&push.clouds, &sky->light_push.clouds, sizeof(push.clouds));
	sky->light_push = push;
	const struct gpu_arguments arguments = {
		.bindings = {{"environment_map", sky->environment_map},
			     {"sky_uniforms", .buffer = sky->atmosphere.uniforms}},
		GPU_PUSH(push),
	};
	if (is_map_stale) {
		gpu_dispatch_over_image(commands, &environment_map_pass, &arguments);
		gpu_generate_mips(commands, sky->environment_map, 1);
	}
	gpu_dispatch(commands, &light_pass, (struct gpu_groups){1}, &arguments);
}
