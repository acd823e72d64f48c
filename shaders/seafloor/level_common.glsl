// Common code of the passes that build a seafloor level.
#include "zones.glsl"

PUSH(SeafloorPush);
layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;

// Layout: each connected component's inradius as float bits; then, per level and texel, the interior distance of both
// masks as packed halves; then one more level for the distance transform's column pass.
BUFFER(std430, restrict, uint[], scratch);

ivec2 get_invocation_texel()
{
	return ivec2(gl_GlobalInvocationID.xy) + ivec2(0, push.first_row);
}

float get_texel_size_m()
{
	return get_level_width_m(push.level) / float(seafloor.size);
}

vec2 get_texel_position(ivec2 texel)
{
	return (vec2(texel) + 0.5 - 0.5 * float(seafloor.size)) * get_texel_size_m();
}

int get_inradius_offset(int mask, uint cell)
{
	return mask * MAX_ZONES * MAX_ZONES + int(bitfieldExtract(cell, get_component_shift(mask), 12));
}

int get_distance_offset(int level, ivec2 texel)
{
	return 2 * MAX_ZONES * MAX_ZONES + (level * seafloor.size + texel.y) * seafloor.size + texel.x;
}
