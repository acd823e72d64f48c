#version 460
#extension GL_GOOGLE_include_directive : require

#include "uniforms.h"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
layout(PASS_SET) uniform writeonly image2D target;

void main()
{
	uvec2 pixel = gl_GlobalInvocationID.xy;
	if (all(lessThan(pixel, uvec2(imageSize(target)))))
		imageStore(target, ivec2(pixel), unpackUnorm4x8(get_test_pattern_pixel(pixel.x, pixel.y)));
}
