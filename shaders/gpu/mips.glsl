// Box-filters a 32 x 32 tile of one array layer down to a single texel.
#include "bindings.h"

layout(local_size_x = 16, local_size_y = 16) in;
layout(PASS_SET) uniform writeonly image2DArray level1;
layout(PASS_SET) uniform writeonly image2DArray level2;
layout(PASS_SET) uniform writeonly image2DArray level3;
layout(PASS_SET) uniform writeonly image2DArray level4;
layout(PASS_SET) uniform writeonly image2DArray level5;

// Defined by the including shader: returns a texel of level 0.
vec4 load_base_texel(ivec3 coord);

shared vec4 tile[16][16];

// Averages four texels `stride` apart. Returns true in the thread that owns the first of them.
bool reduce_quad(uint stride, inout vec4 mean)
{
	uvec2 coord = gl_LocalInvocationID.xy;
	barrier();
	if (((coord.x | coord.y) & (2u * stride - 1u)) != 0u)
		return false;
	mean = 0.25 * (mean + tile[coord.y][coord.x + stride] + tile[coord.y + stride][coord.x] +
		       tile[coord.y + stride][coord.x + stride]);
	tile[coord.y][coord.x] = mean;
	return true;
}

void main()
{
	ivec3 coord = ivec3(gl_GlobalInvocationID);
	ivec3 corner = ivec3(2 * coord.xy, coord.z);
	vec4 mean = 0.25 * (load_base_texel(corner) + load_base_texel(corner + ivec3(1, 0, 0)) +
			    load_base_texel(corner + ivec3(0, 1, 0)) + load_base_texel(corner + ivec3(1, 1, 0)));
	tile[gl_LocalInvocationID.y][gl_LocalInvocationID.x] = mean;
	imageStore(level1, coord, mean);
	if (reduce_quad(1u, mean))
		imageStore(level2, ivec3(coord.xy >> 1, coord.z), mean);
	if (reduce_quad(2u, mean))
		imageStore(level3, ivec3(coord.xy >> 2, coord.z), mean);
	if (reduce_quad(4u, mean))
		imageStore(level4, ivec3(coord.xy >> 3, coord.z), mean);
	if (!reduce_quad(8u, mean))
		return;
	imageStore(level5, ivec3(coord.xy >> 4, coord.z), mean);
#ifdef HANDLE_TILE_MEAN
	HANDLE_TILE_MEAN(mean);
#endif
}
