#version 460
#extension GL_GOOGLE_include_directive : require

// Differential area method: each surface cell splats its flux over the area that it refracts to. Flux is conserved, so
// the mean is 1.
#include "uniforms.h"

#include "fresnel.h"
#include "sky/uniforms.h"
#include "waves/sea.glsl"

#include "sky/lighting.glsl"

layout(constant_id = 0) const int SIZE = 256;
layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
BUFFER(std430, restrict, uint[], flux_sums);

const float MAX_SPLAT_TEXELS = 5.0;
shared vec2 corners[GPU_TILE + 1][GPU_TILE + 1];

// Filters with a cubic B-spline, since caustics depend on the curvature.
vec2 sample_bicubic_slopes(vec2 uv, float lod)
{
	float size = float(sea.size) * exp2(-lod);
	vec2 coord = uv * size - 0.5, f = fract(coord), g = 1.0 - f;
	vec2 first = g * g * g / 6.0, last = f * f * f / 6.0, second = 2.0 / 3.0 - f * f * (1.0 - 0.5 * f);
	vec2 lower_weight = first + second, lower_bound = (floor(coord) - 0.5 + second / lower_weight) / size,
	     upper_bound = (floor(coord) + 1.5 + last / (1.0 - lower_weight)) / size;
	vec2 sum = vec2(0.0);
	unrolled_for (int i = 0; i < 4; i++) {
		bvec2 is_high = bvec2(i & 1, i & 2);
		vec2 weight = mix(lower_weight, 1.0 - lower_weight, is_high);
		sum += weight.x * weight.y *
		       sample_sea_map(CAUSTIC_LAYER, MAP_SLOPES, mix(lower_bound, upper_bound, is_high), lod).xy;
	}
	return sum;
}

vec2 compute_refraction_offset_per_m(vec2 slope)
{
	vec3 incident = -normalize(vec3(light.direction.x, max(light.direction.y, 0.25), light.direction.z));
	vec3 refracted = refract(incident, normalize(vec3(-slope.x, 1.0, -slope.y)), 1.0 / WATER_IOR);
	return refracted.xz / max(-refracted.y, 0.2);
}

// Returns texels. Subtracts a flat surface's offset, so that the map tiles.
vec2 project_refracted_corner(ivec2 corner, int slice)
{
	// Ripples that focus far above a slice's depth only blur it, so they are filtered out.
	float lod = max(float(slice) + log2(float(sea.size) / 256.0), 0.0);
	vec2 offset_per_m =
		compute_refraction_offset_per_m(sample_bicubic_slopes(vec2(corner) / float(SIZE), lod) * 0.75) -
		compute_refraction_offset_per_m(vec2(0.0));
	return vec2(corner) + offset_per_m * CAUSTIC_FIRST_DEPTH_M * pow(CAUSTIC_DEPTH_RATIO, float(slice)) *
				      sea.layers[CAUSTIC_LAYER].patches_per_m * float(SIZE);
}

void main()
{
	int slice = int(gl_WorkGroupID.z);
	for (int i = int(gl_LocalInvocationIndex); i < (GPU_TILE + 1) * (GPU_TILE + 1); i += GPU_TILE * GPU_TILE) {
		ivec2 corner = ivec2(i % (GPU_TILE + 1), i / (GPU_TILE + 1));
		corners[corner.y][corner.x] =
			project_refracted_corner(ivec2(gl_WorkGroupID.xy) * GPU_TILE + corner, slice);
	}
	barrier();
	ivec2 coord = ivec2(gl_LocalInvocationID.xy);
	vec2 a = corners[coord.y][coord.x], b = corners[coord.y][coord.x + 1], c = corners[coord.y + 1][coord.x],
	     d = corners[coord.y + 1][coord.x + 1];
	vec2 size = clamp(max(max(a, b), max(c, d)) - min(min(a, b), min(c, d)), 1.0, MAX_SPLAT_TEXELS);
	vec2 lower_bound = 0.25 * (a + b + c + d) - 0.5 * size, upper_bound = lower_bound + size;
	for (float y = floor(lower_bound.y); y < upper_bound.y; y++) {
		for (float x = floor(lower_bound.x); x < upper_bound.x; x++) {
			vec2 overlap = (min(vec2(x, y) + 1.0, upper_bound) - max(vec2(x, y), lower_bound)) / size;
			ivec2 texel = (ivec2(x, y) + 64 * SIZE) % SIZE;
			atomicAdd(flux_sums[(slice * SIZE + texel.y) * SIZE + texel.x],
				  uint(overlap.x * overlap.y * CAUSTIC_FIXED_POINT_ONE + 0.5));
		}
	}
}
