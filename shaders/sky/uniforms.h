#ifndef SKY_UNIFORMS_H
#define SKY_UNIFORMS_H

#include "shared.h"

#define SUN_RADIUS_RAD 0.00465
#define MOON_RADIUS_RAD 0.0075 /* enlarged to match its perceived size */

/* Period of the weather map, which is advected by the wind. */
#define WEATHER_TILE_M 40000.0
/* Frames reproject and blend two keyframes while a third is rendered. */
#define CLOUD_KEYFRAME_INTERVAL_S 3.0
#define CLOUD_KEYFRAME_COUNT 3
/* March steps per lighting evaluation, which costs far more than a step. */
#define CLOUD_STRIDE 2

/* The multiscattering LUT has this many evenly spaced values of the haze setting. */
#define MULTISCATTERING_LEVELS 13

/* Extinction by aerosol at sea level. */
SHARED real compute_haze_extinction_per_m(real haze)
{
	return 1e-5 * pow(60.0, haze);
}

/* Photometric values are lux and cd/m^2 times Sky.lux_scale, chosen so that noon and midnight both fit half floats. */
STRUCT(DirectionalLight)
{
	vec3 direction;
	vec3 lux; /* at the top of the atmosphere */
};

#define WINDOW_FRACTION 0.78 /* of each axis of the cloud image */

/* The region of sky that the camera faces, which gets most of the cloud image's texels. */
STRUCT(CloudWindow)
{
	float bearing_turns, half_width_turns;
	float min_altitude, max_altitude; /* see get_panorama_v; negative below the horizon */
};

STRUCT(Sky)
{
	DirectionalLight sun, moon;
	DirectionalLight key; /* whichever lights the clouds and the sea */
	float moon_phase;
	float lux_scale;
	float haze_per_m;
	float multiscattering_level; /* fractional LUT layer index */
	float mist_per_m;            /* extinction by fog and storm spray, at sea level */
	float rain_per_m;            /* extinction by rain, below the cloud base */

	float cloud_cover, cloud_base_m, cloud_thickness_m, cirrus;
	float cloud_threshold;   /* on the weather map, whose standard deviation is 1 */
	float overcast;          /* 0 for separate clouds, 1 for a closed layer */
	float overhead_fraction; /* of the layer's water that is above the camera */
	float overhead_overcast; /* their product */
	float eye_height_m;      /* in coarse steps */
	vec2 cloud_origin_tiles;
	/* During a seed transition a second weather map origin is blended in, with a weight of at most 0.5. */
	vec2 secondary_origin_tiles;
	float secondary_weight;
	float shadow_blur;        /* at 1, the cloud shadow is uniform at its mean */
	float key_directionality; /* falls to 0 as the key light switches between sun and moon */
};

STRUCT(CloudKeyframe)
{
	CloudWindow window;
	vec2 inner_uv_rates, outer_uv_rates; /* per turn and per unit of altitude, inside the window and outside it */
	vec2 displacement;                   /* since it was rendered, divided by the vertical distance to the clouds */
};

/* The two keyframes around a frame's time, and their blend weight. */
STRUCT(CloudInterpolation)
{
	CloudKeyframe previous, next;
	float next_weight;
	vec2 drift_tiles;
};

STRUCT(LightPush)
{
	CloudInterpolation clouds;
	float facing_turns;
};

STRUCT(CloudPush)
{
	CloudWindow window;
	int slice, slice_count;
	int first_step, end_step;
	vec2 drift_tiles;
	float evolution_phase; /* of the clouds' growth and decay, periodic in [0, 1) */
};

/* Illumination at sea level. */
STRUCT(Light)
{
	vec3 direction;
	vec3 direct_irradiance; /* at normal incidence, before cloud shadows */
	vec3 ambient;           /* sky irradiance on a horizontal surface */
	float exposure;
};

STRUCT(SkyUniforms)
{
	Sky sky;     /* written by the CPU */
	Light light; /* written by light.comp */
};

#endif
