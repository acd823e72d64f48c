// The frame's shore, and the one function that gives the water's depth.
#include "terrain.h"

layout(constant_id = 1) const int FRAME_VARIANT = 0;
const bool HAS_SHORE = (FRAME_VARIANT & FRAME_VARIANT_SHORE) != 0;
#define shore frame.shore_uniforms

ShorePoint get_shore_point(vec2 point)
{
	return convert_to_shore_point(shore.coast, point.x, point.y);
}

// The still water's depth over the mean bed. It is negative on land.
float get_water_depth_m(vec2 point)
{
	return HAS_SHORE ? compute_sand_depth_m(shore.coast, get_shore_point(point)) : sea.depth_m;
}

// The same under the camera, for what changes only slowly with the depth.
float get_local_depth_m()
{
	return HAS_SHORE ? max(shore.camera_depth_m, 1.5) : sea.depth_m;
}

float get_recipe_weight(float depth_m)
{
	return HAS_SHORE ? compute_recipe_weight(shore.coast, depth_m) : 1.0;
}
