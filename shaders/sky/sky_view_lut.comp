#version 460
#extension GL_GOOGLE_include_directive : require

// Cloudless sky radiance from sea level, without the sun's disc. One work group per row. Apart from the phase functions
// it varies slowly with the bearing from a light, so few rays are marched.
#include "atmosphere.glsl"

const int BEARING_COUNT = 32, LIGHT_COUNT = 2, SEGMENT_COUNT = 4, STEP_COUNT = 32;
layout(local_size_x = BEARING_COUNT, local_size_y = LIGHT_COUNT, local_size_z = SEGMENT_COUNT) in;
layout(PASS_SET) uniform sampler2DArray multiscattering_lut;
layout(PASS_SET) uniform writeonly image2D sky_view_lut;

// Radiance per lux from each ray segment. Columns: single Rayleigh, single Mie and multiple scattering.
shared mat3 scattered[LIGHT_COUNT][BEARING_COUNT][SEGMENT_COUNT];
shared vec3 segment_transmittance[SEGMENT_COUNT];

DirectionalLight get_directional_light(uint index)
{
	return DirectionalLight(index == 0u ? sky.sun.direction : sky.moon.direction,
				index == 0u ? sky.sun.lux : sky.moon.lux);
}

vec3 sample_multiscattering(float height_m, float cos_zenith)
{
	vec3 coord = vec3(get_multiscattering_uv(height_m, cos_zenith), floor(sky.multiscattering_level));
	return exp2(mix(textureLod(multiscattering_lut, coord, 0.0).rgb,
			textureLod(multiscattering_lut, coord + vec3(0.0, 0.0, 1.0), 0.0).rgb,
			fract(sky.multiscattering_level)));
}

// `direction` points due north.
void march_segment(vec3 direction, uint bearing, uint light_index, uint segment)
{
	vec3 light = get_directional_light(light_index).direction;
	light = vec3(0.0, light.y, length(light.xz) * -cos(PI * float(bearing) / float(BEARING_COUNT - 1)));
	float length_m = compute_shell_path_m(0.0, direction.y, ATMOSPHERE_TOP_M);
	vec3 transmittance = vec3(1.0);
	mat3 sums = mat3(0.0);
	rolled_for (int i = 0; i < STEP_COUNT / SEGMENT_COUNT; i++) {
		vec3 ray_distance_m = (float(int(segment) * (STEP_COUNT / SEGMENT_COUNT) + i) + vec3(0.0, 0.5, 1.0)) /
				      float(STEP_COUNT);
		ray_distance_m *= ray_distance_m * ray_distance_m * length_m;
		vec3 position = vec3(0.0, EARTH_RADIUS_M, 0.0) + direction * ray_distance_m.y;
		float height_m = max(length(position) - EARTH_RADIUS_M, 0.0),
		      cos_zenith = dot(normalize(position), light);
		AtmosphereSample medium = sample_atmosphere(height_m);
		vec3 step_transmittance = exp(-medium.extinction * (ray_distance_m.z - ray_distance_m.x));
		vec3 effective_length_m = transmittance * (1.0 - step_transmittance) / medium.extinction,
		     lit_length_m = effective_length_m * compute_atmosphere_transmittance(height_m, cos_zenith);
		sums += mat3(lit_length_m * medium.rayleigh_scattering, lit_length_m * medium.mie_scattering,
			     effective_length_m * (medium.rayleigh_scattering + medium.mie_scattering) *
				     sample_multiscattering(height_m, cos_zenith));
		transmittance *= step_transmittance;
	}
	scattered[light_index][bearing][segment] = sums;
	if (bearing + light_index == 0u)
		segment_transmittance[segment] = transmittance;
}

void combine_segments(uint bearing, uint light_index)
{
	mat3 sums = mat3(0.0);
	unrolled_for (int segment = SEGMENT_COUNT - 1; segment >= 0; segment--)
		sums = scattered[light_index][bearing][segment] +
		       matrixCompMult(sums, mat3(segment_transmittance[segment], segment_transmittance[segment],
						 segment_transmittance[segment]));
	scattered[light_index][bearing][0] = sums;
}

vec3 compute_inscattered_radiance(uint index, vec3 direction)
{
	DirectionalLight source = get_directional_light(index);
	float offset = compute_bearing_turns(direction.xz) - compute_bearing_turns(source.direction.xz);
	float coord = min(2.0 * abs(offset - round(offset)), 0.9999) * float(BEARING_COUNT - 1),
	      cosine = dot(direction, source.direction);
	vec3 phases =
		vec3(3.0 / (16.0 * PI) * (1.0 + cosine * cosine),
		     mix(evaluate_henyey_greenstein(cosine, 0.5), evaluate_henyey_greenstein(cosine, 0.88), 0.1), 1.0);
	return source.lux * mix(scattered[index][int(coord)][0] * phases, scattered[index][int(coord) + 1][0] * phases,
				fract(coord));
}

vec3 apply_overcast_and_mist(vec3 radiance, vec3 direction)
{
	// When overcast, the atmosphere is lit only by the light that diffuses through the cloud layer.
	float top_m = sky.cloud_base_m + sky.cloud_thickness_m;
	vec3 cloud_top_illuminance = sky.key.lux * compute_atmosphere_transmittance(top_m, sky.key.direction.y) * 0.36 *
					     compute_overcast_incidence() +
				     0.25 * compute_luminance(radiance);
	vec3 overcast_radiance = OVERCAST_TINT * evaluate_overcast_distribution(direction) * cloud_top_illuminance /
				 (1.0 + 0.0015 * sky.cloud_thickness_m);
	vec3 lit_length_m = sky.key.lux * compute_atmosphere_transmittance(0.0, sky.key.direction.y);
	float rain_fraction = sky.rain_per_m / (sky.rain_per_m + sky.mist_per_m + 1e-4);
	vec3 mist =
		mix(0.5 * mix(radiance, OVERCAST_TINT * compute_luminance(radiance), rain_fraction) +
			    lit_length_m * (1.0 - 0.8 * rain_fraction) *
				    (0.07 + 0.3 * evaluate_henyey_greenstein(dot(direction, sky.key.direction), 0.5)),
		    mix(1.25, 0.8, rain_fraction) * overcast_radiance, sky.overhead_overcast);
	// Most of the rain towards the sky is drawn as curtains under the clouds instead.
	float transmittance = pow(compute_weather_transmittance(direction.y), mix(1.0, 0.3, rain_fraction));
	return mix(mist, mix(radiance, overcast_radiance, sky.overhead_overcast), transmittance);
}

void main()
{
	const vec3 AIRGLOW_CD_M2 = vec3(0.0006, 0.0009, 0.0015);
	uvec3 local_id = gl_LocalInvocationID;
	ivec2 size = imageSize(sky_view_lut), texel = ivec2(gl_LocalInvocationIndex, gl_WorkGroupID.x);
	march_segment(get_panorama_direction(vec2(0.0, (float(texel.y) + 0.5) / float(size.y))), local_id.x, local_id.y,
		      local_id.z);
	barrier();
	if (local_id.z == 0u)
		combine_segments(local_id.x, local_id.y);
	barrier();
	for (; texel.x < size.x; texel.x += BEARING_COUNT * LIGHT_COUNT * SEGMENT_COUNT) {
		vec3 direction = get_panorama_direction((vec2(texel) + 0.5) / vec2(size));
		vec3 radiance = compute_inscattered_radiance(0u, direction) +
				compute_inscattered_radiance(1u, direction) + AIRGLOW_CD_M2 * sky.lux_scale;
		imageStore(sky_view_lut, texel, vec4(apply_overcast_and_mist(radiance, direction), 1.0));
	}
}
