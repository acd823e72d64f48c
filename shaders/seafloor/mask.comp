#version 460
#extension GL_GOOGLE_include_directive : require

// Marks the texels inside each mask.
#include "level_common.glsl"

void main()
{
	scratch[get_distance_offset(push.level, get_invocation_texel())] =
		packHalf2x16(vec2(get_cell_masks(sample_zone_cell(get_texel_position(get_invocation_texel())))));
}
