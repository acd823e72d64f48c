#version 460
#extension GL_GOOGLE_include_directive : require

// Completes a level's maps from its heights: the shape layer, and the sky visibility.
#include "uniforms.h"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
PUSH(SeafloorPush);
layout(PASS_SET) uniform sampler2DArray height_maps;
layout(PASS_SET, rgba16f) uniform restrict image2DArray seafloor_maps;

// Returns the heights (with objects, without).
vec2 sample_heights_m(vec2 uv)
{
	return textureLod(height_maps, vec3(uv, push.level), 0.0).xy;
}

// Returns the maximum elevation slope along `direction`, sampled at geometrically growing distances.
float find_horizon_slope(vec2 uv, float height_m, vec2 direction, float distance_m)
{
	float max_slope = 0.0;
	for (int i = 0; i < 4; i++, distance_m *= 2.4)
		max_slope = max(
			max_slope,
			(sample_heights_m(uv + direction * distance_m / get_level_width_m(push.level)).x - height_m) /
				distance_m);
	return max_slope;
}

void main()
{
	ivec2 texel = ivec2(gl_GlobalInvocationID.xy) + ivec2(0, push.first_row);
	float size = float(imageSize(seafloor_maps).x), texel_m = get_level_width_m(push.level) / size;
	vec2 uv = (vec2(texel) + 0.5) / size, step_uv = vec2(1.0 / size, 0.0), heights_m = sample_heights_m(uv);
	vec2 slope = vec2(sample_heights_m(uv + step_uv).y - sample_heights_m(uv - step_uv).y,
			  sample_heights_m(uv + step_uv.yx).y - sample_heights_m(uv - step_uv.yx).y) /
		     (2.0 * texel_m);
	imageStore(seafloor_maps, ivec3(texel, SEAFLOOR_SHAPE + push.level), vec4(heights_m.y, slope, heights_m.x));

	float sky_visibility = 0.0;
	for (int i = 0; i < 8; i++) {
		float angle = TAU * (float(i) + 0.3) / 8.0 - PI;
		sky_visibility += 0.125 / (1.0 + 1.2 * find_horizon_slope(uv, heights_m.x, vec2(cos(angle), sin(angle)),
									  2.0 * texel_m));
	}
	ivec3 material_texel = ivec3(texel, SEAFLOOR_MATERIAL + push.level);
	imageStore(seafloor_maps, material_texel, vec4(imageLoad(seafloor_maps, material_texel).xyz, sky_visibility));
}
