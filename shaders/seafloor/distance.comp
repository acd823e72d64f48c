#version 460
#extension GL_GOOGLE_include_directive : require

// Exact Euclidean distance transform: a column pass, then a row pass. Masks are clamped at a level's border, so the
// border causes no fade.
#include "level_common.glsl"

layout(constant_id = 0) const int IS_ROW_PASS = 0;

// Returns the previous pass's distance for each mask.
vec2 load_distance_texels(ivec2 texel, float max_distance)
{
	vec2 stored = unpackHalf2x16(scratch[get_distance_offset(IS_ROW_PASS != 0 ? SEAFLOOR_LEVELS : push.level,
								 clamp(texel, 0, seafloor.size - 1))]);
	return IS_ROW_PASS != 0 ? stored : stored * max_distance;
}

void main()
{
	ivec2 texel = get_invocation_texel(), direction = ivec2(IS_ROW_PASS, 1 - IS_ROW_PASS);
	float max_distance = ceil(RAMP_MAX_DISTANCE_M / get_texel_size_m()) + 1.0;
	vec2 initial_distance = load_distance_texels(texel, max_distance),
	     min_squared_distance = initial_distance * initial_distance,
	     is_nonuniform = vec2(uvec2(seafloor.nonuniform_masks) >> uvec2(0u, 1u) & 1u);
	for (int i = 1;
	     float(i * i) < max(min_squared_distance.x * is_nonuniform.x, min_squared_distance.y * is_nonuniform.y);
	     i++) {
		vec2 neighbor_distance = min(load_distance_texels(texel + i * direction, max_distance),
					     load_distance_texels(texel - i * direction, max_distance));
		min_squared_distance = min(min_squared_distance, neighbor_distance * neighbor_distance + float(i * i));
	}
	if (IS_ROW_PASS == 0) {
		scratch[get_distance_offset(SEAFLOOR_LEVELS, texel)] = packHalf2x16(sqrt(min_squared_distance));
		return;
	}
	// The mask boundary lies midway between two texels.
	vec2 inside_m = clamp((sqrt(min_squared_distance) - 0.5) * get_texel_size_m(), 0.0, RAMP_MAX_DISTANCE_M),
	     point = get_texel_position(texel);
	scratch[get_distance_offset(push.level, texel)] = packHalf2x16(inside_m);

	// A connected component's inradius comes from the finest level that contains each point.
	float center_offset = max(abs(point.x), abs(point.y)) / get_level_width_m(push.level);
	if (center_offset > 0.4 || (push.level > 0 && center_offset < 0.1))
		return;
	uint cell = sample_zone_cell(point);
	unrolled_for (int mask = 0; mask < 2; mask++)
		if (floatBitsToUint(inside_m[mask]) > scratch[get_inradius_offset(mask, cell)])
			atomicMax(scratch[get_inradius_offset(mask, cell)], floatBitsToUint(inside_m[mask]));
}
