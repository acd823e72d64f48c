#version 460
#extension GL_GOOGLE_include_directive : require

// Stores the roughness finer than any level, for shading: slopes with a standard deviation near 1.
#include "uniforms.h"
#include "waves/sea.glsl"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
layout(PASS_SET) uniform writeonly image2DArray detail;

void main()
{
	vec2 uv = (vec2(gl_GlobalInvocationID.xy) + 0.5) / vec2(imageSize(detail).xy);
	imageStore(detail, ivec3(gl_GlobalInvocationID),
		   vec4(sample_sea_map(ROUGHNESS_FINE, MAP_SLOPES, uv, 0.0).xy / 14.0, 0.0, 0.0));
}
