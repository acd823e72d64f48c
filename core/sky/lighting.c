#include "lighting.h"

#include "base/compass.h"

#include <cglm/vec3.h>

static const double sun_lux = 128000, full_moon_lux = 0.3;

/* A visibility of 250 m, at 5 % contrast. */
static constexpr double dense_fog_per_m = 0.012;

/* Carbonneau's law: 1.076 R^0.67 dB/km. */
static double compute_rain_extinction_per_m(double rain_mm_per_h)
{
	return 1.076e-3 * log(10) / 10 * pow(rain_mm_per_h, 0.67);
}

static DirectionalLight create_light(double azimuth_deg, double elevation_deg, double lux, vec3 tint)
{
	DirectionalLight light;
	get_compass_direction(azimuth_deg, elevation_deg, light.direction);
	glm_vec3_scale(tint, (float)lux, light.lux);
	return light;
}

static void set_lights(Sky *sky, const struct sky_settings *settings)
{
	/* Twilight dims about tenfold every 2.5 degrees, down to starlight. */
	double sun_deg = settings->sun_elevation_deg, scale = 1e-3 * pow(10, clamp(-sun_deg / 2.5, 0, 5));
	sky->lux_scale = (float)scale;
	sky->moon_phase = (float)settings->moon_phase;
	/* The camera is balanced for daylight at sea level, and sees moonlight as blue as the eye does. */
	sky->sun = create_light(settings->sun_azimuth_deg, sun_deg, sun_lux * scale, (vec3){0.94f, 1, 1.07f});
	sky->moon = create_light(settings->moon_azimuth_deg, settings->moon_elevation_deg,
				 full_moon_lux * pow(settings->moon_phase, 3) * scale, (vec3){0.68f, 0.98f, 1.55f});
	/* By 6 degrees down the sun has left even the cirrus, and the moon's shadows have yet to show. */
	sky->key = sun_deg > -6 ? sky->sun : sky->moon;
	sky->key_directionality = (float)smoothstep(0, 3, fabs(sun_deg + 6));
	if (sun_deg <= -6)
		glm_vec3_scale(sky->key.lux, (float)smoothstep(6, 9, -sun_deg), sky->key.lux);
}

/* In coarse steps, so that a camera near the sea shares its clouds with the reflections. */
static double get_eye_height_m(const struct sky_params *params)
{
	const double step_m = 25;
	return step_m * floor(fmax(params->camera.camera_height_m, 0) / step_m);
}

static double compute_overhead_fraction(const struct sky_params *params)
{
	const struct sky_settings *settings = &params->settings;
	return 1 - smoothstep(0.15, 0.55,
			      (params->camera.camera_height_m - settings->cloud_base_m) / settings->cloud_thickness_m);
}

static float compute_altitude(double elevation_deg)
{
	double angle = radians(elevation_deg);
	return (float)(sin(angle) / (fabs(sin(angle)) + cos(angle)));
}

/* In coarse steps, so that the camera can move a little without the clouds being drawn again. */
CloudWindow compute_cloud_window(const struct sky_params *params, double aspect_ratio)
{
	const struct camera_settings *settings = &params->camera;
	const double step_deg = 6;
	double half_height = tan(radians(0.5 * settings->camera_fov_deg)), pitch = radians(settings->camera_pitch_deg);
	double nearest_edge = cos(pitch) - half_height * fmax(sin(pitch), 0);
	/* A calm mirrors as much sky as the camera looks down by. */
	double top_deg = 0.5 * settings->camera_fov_deg +
			 (params->wind_speed_mps < 1 ? fabs(settings->camera_pitch_deg) : settings->camera_pitch_deg);
	/* From below, the whole sky shows through Snell's window. */
	if (settings->camera_height_m < -0.5)
		return (CloudWindow){.half_width_turns = 0.39f, .max_altitude = 0.75f};
	double bottom_deg = 0;
	/* From their base up, clouds can hide the sea. */
	if (get_eye_height_m(params) > params->settings.cloud_base_m) {
		bottom_deg = settings->camera_pitch_deg - 0.5 * settings->camera_fov_deg;
		nearest_edge = cos(pitch) - half_height * fabs(sin(pitch));
	}
	double half_width_deg = atan2(aspect_ratio * half_height, nearest_edge) / radians(1);
	return (CloudWindow){
		.bearing_turns = (float)(round(settings->camera_yaw_deg / step_deg) * step_deg / 360),
		.half_width_turns = (float)fmin(
			ceil(half_width_deg / step_deg + (settings->camera_motion == MOTION_ORBIT ? 1.5 : 0.5)) *
				step_deg / 360,
			0.39),
		.min_altitude = compute_altitude(clamp(floor(bottom_deg / step_deg) * step_deg, -90, 0)),
		.max_altitude = compute_altitude(clamp(ceil(top_deg / step_deg) * step_deg, step_deg, 72)),
	};
}

static void get_origin_tiles(double seed, vec2 tiles)
{
	tiles[0] = (float)fmod(0.7548777 * seed, 1);
	tiles[1] = (float)fmod(0.5698403 * seed, 1);
}

Sky compute_sky_uniforms(const struct sky_params *params)
{
	const struct sky_settings *settings = &params->settings;
	/* From a strong gale up, spray fills the air. */
	double wind_mps = params->wind_speed_mps;
	double cover = clamp(settings->cloud_cover, 0.001, 0.997), overcast = smoothstep(0.55, 0.97, cover);
	double overhead_fraction = compute_overhead_fraction(params);
	Sky sky = {
		.haze_per_m = (float)compute_haze_extinction_per_m(settings->haze),
		.multiscattering_level =
			(float)clamp(settings->haze * (MULTISCATTERING_LEVELS - 1), 0, MULTISCATTERING_LEVELS - 1.001),
		.mist_per_m =
			(float)(8e-4 * square(fmax(wind_mps - 17, 0) / 16) + dense_fog_per_m * square(settings->fog)),
		.rain_per_m = (float)(overhead_fraction * compute_rain_extinction_per_m(settings->rain_mm_per_h)),
		.cloud_cover = (float)settings->cloud_cover,
		.cloud_base_m = (float)settings->cloud_base_m,
		.cloud_thickness_m = (float)settings->cloud_thickness_m,
		.cirrus = (float)settings->cirrus,
		.cloud_threshold = (float)(log((1 - cover) / cover) / 1.7),
		.overcast = (float)overcast,
		.overhead_fraction = (float)overhead_fraction,
		.overhead_overcast = (float)(overcast * overhead_fraction),
		.eye_height_m = (float)get_eye_height_m(params),
		.shadow_blur = (float)params->shadow_blur,
		.secondary_weight = (float)fmin(params->outgoing_seed_weight, 1 - params->outgoing_seed_weight),
	};
	bool is_outgoing_primary = params->outgoing_seed_weight > 0.5;
	get_origin_tiles(is_outgoing_primary ? params->outgoing_seed : params->seed, sky.cloud_origin_tiles);
	get_origin_tiles(is_outgoing_primary ? params->seed : params->outgoing_seed, sky.secondary_origin_tiles);
	set_lights(&sky, settings);
	return sky;
}
