// Tileable noise for baked textures. They are baked once, so loops stay rolled, which compiles several times faster.
#include "shared.h"

vec3 hash_to_vec3(ivec3 cell, uint seed_offset)
{
	uint bits =
		hash_uint(uint(cell.x) + hash_uint(uint(cell.y) + hash_uint(uint(cell.z) + hash_uint(seed_offset))));
	return vec3(uvec3(bits, bits >> 10u, bits >> 20u) & 1023u) / 1023.0;
}

// `cell_count` cells span the unit square. The standard deviation is about 1.
float evaluate_gradient_noise(vec2 uv, int cell_count, uint seed_offset)
{
	vec2 position = uv * float(cell_count), fraction = fract(position);
	vec2 fade = fraction * fraction * fraction * (fraction * (fraction * 6.0 - 15.0) + 10.0);
	float sum = 0.0;
	for (int i = 0; i < 4; i++) {
		ivec2 corner = ivec2(i & 1, i >> 1);
		ivec2 cell = (ivec2(floor(position)) + corner + 4 * cell_count) % cell_count;
		float angle = TAU * hash_to_vec3(ivec3(cell, cell_count), seed_offset).x - PI;
		vec2 weight = mix(1.0 - fade, fade, vec2(corner));
		sum += weight.x * weight.y * dot(vec2(cos(angle), sin(angle)), fraction - vec2(corner));
	}
	return 4.0 * sum;
}

// `gain` is the amplitude ratio of successive octaves. The standard deviation is about 1.
float evaluate_fractal_noise(vec2 uv, int cell_count, int octave_count, float gain, uint seed_offset)
{
	float sum = 0.0, variance = 0.0, amplitude = 1.0;
	rolled_for (int octave = 0; octave < octave_count; octave++, amplitude *= gain) {
		sum += amplitude *
		       evaluate_gradient_noise(fract(uv + 0.137 * float(octave)), cell_count << octave, seed_offset);
		variance += amplitude * amplitude;
	}
	return sum / sqrt(variance);
}

// Value noise in [-0.5, 0.5].
float evaluate_value_noise(vec3 uvw, int cell_count, uint seed_offset)
{
	vec3 position = fract(uvw) * float(cell_count), fraction = fract(position);
	vec3 fade = fraction * fraction * (3.0 - 2.0 * fraction);
	float sum = -0.5;
	for (int i = 0; i < 8; i++) {
		ivec3 corner = ivec3(i & 1, i >> 1 & 1, i >> 2);
		vec3 weight = mix(1.0 - fade, fade, vec3(corner));
		sum += weight.x * weight.y * weight.z *
		       hash_to_vec3((ivec3(position) + corner) % cell_count, seed_offset).x;
	}
	return sum;
}

// Inverted Worley noise: 1 minus the squared distance to the nearest feature point, in [0, 1].
float evaluate_worley_noise(vec3 uvw, int cell_count, uint seed_offset)
{
	vec3 position = uvw * float(cell_count);
	float nearest = 1.0;
	rolled_for (int i = 0; i < 27; i++) {
		ivec3 cell = ivec3(position) + ivec3(i % 3, i / 3 % 3, i / 9) - 1;
		vec3 separation = position - vec3(cell) - hash_to_vec3((cell + cell_count) % cell_count, seed_offset);
		nearest = min(nearest, dot(separation, separation));
	}
	return 1.0 - nearest;
}

// Returns the distances (F1, F2) to the two nearest feature points, in cells.
vec2 compute_worley_distances(vec2 uv, int cell_count, uint seed_offset)
{
	vec2 position = fract(uv) * float(cell_count), nearest = vec2(8.0);
	rolled_for (int i = 0; i < 9; i++) {
		ivec2 cell = ivec2(position) + ivec2(i % 3, i / 3) - 1;
		float separation = distance(
			position,
			vec2(cell) + hash_to_vec3(ivec3((cell + cell_count) % cell_count, cell_count), seed_offset).xy);
		nearest = vec2(min(nearest.x, separation), clamp(separation, nearest.x, nearest.y));
	}
	return nearest;
}
