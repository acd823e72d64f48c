// Samples the seafloor maps. Levels blend on circles, and the widest repeats by mirroring.
#include "uniforms.h"

layout(FRAME_SET(SEAFLOOR_MAPS)) uniform sampler2DArray seafloor_maps;

vec4 sample_seafloor_level(sampler2DArray maps, int first_layer, int level, vec2 point, float width_m)
{
	vec2 uv = point / get_level_width_m(level) + 0.5;
	float lod = log2(max(width_m, 1e-4) * float(textureSize(maps, 0).x) / get_level_width_m(level));
	return textureLod(maps, vec3(1.0 - abs(mod(uv, 2.0) - 1.0), first_layer + level), lod);
}

vec4 sample_seafloor_levels(sampler2DArray maps, int first_layer, vec2 point, float width_m)
{
	float normalized_radius = length(point) / (0.47 * SEAFLOOR_FINEST_WIDTH_M);
	int level = int(normalized_radius > 1.0) + int(normalized_radius > 4.0);
	float next_weight = level == 2 ? 0.0 : saturate(5.0 * normalized_radius / float(1 + 3 * level) - 4.0);
	vec4 value = sample_seafloor_level(maps, first_layer, level, point, width_m);
	if (next_weight > 0.0)
		value = mix(value, sample_seafloor_level(maps, first_layer, level + 1, point, width_m), next_weight);
	return value;
}

// `first_layer` is SEAFLOOR_SHAPE or SEAFLOOR_MATERIAL.
vec4 sample_seafloor(int first_layer, vec2 point, float width_m)
{
	return sample_seafloor_levels(seafloor_maps, first_layer, point, width_m);
}

// Includes objects. It is relative to the mean seafloor level.
float sample_seafloor_top_m(vec2 point, float width_m)
{
	return sample_seafloor(SEAFLOOR_SHAPE, point, width_m).w;
}
