// Sky radiance, for both camera rays and reflections.
#include "cloud_composite.glsl"

layout(FRAME_SET(ENVIRONMENT_MAP)) uniform sampler2DArray environment_map;
layout(FRAME_SET(CLOUD_SHADOW)) uniform sampler2D cloud_shadow;

// Excludes the sun's disc, which compute_sun_glitter reflects instead.
vec3 sample_environment_map(vec2 uv, float lod)
{
	return textureLod(environment_map, vec3(uv, 0.0), lod).rgb;
}

// Returns the overhead clouds' transmittance of the key light, at an offset from the camera.
float sample_cloud_shadow(vec2 from_camera_m, CloudInterpolation interpolation)
{
	return textureLod(cloud_shadow, from_camera_m / WEATHER_TILE_M - interpolation.drift_tiles, 0.0).r;
}

// At most one star per grid cell, with a realistic magnitude distribution. Returns cd/m^2.
vec3 compute_star_luminance(vec3 direction, float pixel_rad)
{
	const float CELL_COUNT = 90.0, MIN_STAR_LUX = 4e-9;
	vec2 coord = CELL_COUNT * direction.xz / (1.0 + direction.y), cell = floor(coord);
	uint bits = hash_uint(uint(cell.x + 512.0) + 1024u * uint(cell.y + 512.0));
	vec4 random = unpackUnorm4x8(bits);
	float width_rad = max(0.55 * pixel_rad, 4e-4);
	float normalized_distance =
		length(coord - cell - 0.2 - 0.6 * random.xy) * (1.0 + direction.y) / CELL_COUNT / width_rad;
	float lux = MIN_STAR_LUX * pow(0.002 + float(hash_uint(bits) >> 16u) / 65535.0, -0.8) * step(random.z, 0.45);
	return mix(vec3(1.15, 1.0, 0.8), vec3(0.8, 0.95, 1.3), random.w) * lux *
	       exp(-0.5 * min(normalized_distance * normalized_distance, 80.0)) / (TAU * square(width_rad));
}

// Projects a vector onto the moon's disc: (right, up).
vec2 get_moon_disc_coord(vec3 vector)
{
	vec3 right = normalize(cross(sky.moon.direction, vec3(0.0, 1.0, 0.0)) + vec3(1e-4, 0.0, 0.0));
	return vec2(dot(vector, right), dot(vector, cross(right, sky.moon.direction)));
}

// Relative to the highlands. `coord` is on the unit disc, with north up.
float evaluate_moon_albedo(vec2 coord)
{
	// Centre and radius of Procellarum (two), Imbrium, Serenitatis, Tranquillitatis, Crisium, Fecunditatis and
	// Nubium.
	const vec3 MARIA[] = {{-0.74, 0.3, 0.27}, {-0.55, 0.0, 0.25}, {-0.23, 0.54, 0.27}, {0.27, 0.47, 0.18},
			      {0.51, 0.15, 0.21}, {0.82, 0.29, 0.11}, {0.77, -0.14, 0.14}, {-0.27, -0.36, 0.19}};
	float albedo = 1.0;
	rolled_for (int i = 0; i < MARIA.length(); i++)
		albedo = min(albedo, 0.45 + 0.55 * smoothstep(0.6, 1.4, distance(coord, MARIA[i].xy) / MARIA[i].z));
	return albedo;
}

// 0 outside the lit part of the disc and its albedo inside it.
float evaluate_moon_disc(vec3 direction, float pixel_rad)
{
	vec3 offset = (direction - sky.moon.direction) / MOON_RADIUS_RAD;
	vec2 coord = get_moon_disc_coord(offset);
	// The lit limb faces the sun.
	vec2 to_sun = normalize(get_moon_disc_coord(sky.sun.direction) + vec2(1e-4, 0.0));
	vec2 lit_coord = rotate_to_heading(coord, to_sun);
	float sharpness = MOON_RADIUS_RAD / pixel_rad;
	float terminator = (1.0 - 2.0 * sky.moon_phase) * sqrt(max(1.0 - square(lit_coord.y), 0.0));
	return saturate((1.0 - length(offset)) * sharpness + 0.5) *
	       saturate((lit_coord.x - terminator) * sharpness + 0.5) * evaluate_moon_albedo(coord);
}

vec3 compute_sky_radiance(vec3 direction, float pixel_rad, CloudInterpolation interpolation)
{
	vec4 sky_with_clouds = sample_sky_with_clouds(direction, interpolation);
	float min_cosine = 1.0 - 0.5 * square(MOON_RADIUS_RAD + pixel_rad);
	bool is_near_moon = dot(direction, sky.moon.direction) > min_cosine;
	bool is_dark = sky.sun.direction.y < -0.05;
	if (dot(direction, sky.sun.direction) < min_cosine && !is_near_moon && !is_dark)
		return sky_with_clouds.rgb;
	float sun = saturate((SUN_RADIUS_RAD - distance(direction, sky.sun.direction)) / pixel_rad + 0.5);
	vec3 celestial_radiance = sun * sky.sun.lux / (PI * square(SUN_RADIUS_RAD));
	// The moon's true 2500 cd/m^2 would clip at night exposure, so it is clamped slightly above white.
	if (is_near_moon)
		celestial_radiance +=
			evaluate_moon_disc(direction, pixel_rad) * min(2500.0 * sky.lux_scale, 4.0 / light.exposure);
	else if (is_dark)
		celestial_radiance += compute_star_luminance(direction, pixel_rad) * sky.lux_scale;
	return sky_with_clouds.rgb + square(sky_with_clouds.a) * compute_weather_transmittance(direction.y) *
					     celestial_radiance *
					     compute_atmosphere_transmittance(0.0, max(direction.y, SUN_RADIUS_RAD));
}
