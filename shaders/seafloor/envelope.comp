#version 460
#extension GL_GOOGLE_include_directive : require

// Computes a smooth surface above the seafloor and its objects, for animals to swim over. Pass 0 takes the maximum
// of each block of heights. Passes 1 and 2 dilate it by a paraboloid, along x and then z.
#include "uniforms.h"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
PUSH(int);
layout(PASS_SET) uniform sampler2DArray source;
layout(PASS_SET) uniform writeonly image2DArray envelope;

void main()
{
	const int RADIUS_TEXELS = 24;
	const float CURVATURE_RADIUS_M = 4.0;
	ivec3 texel = ivec3(gl_GlobalInvocationID);
	int block_size = textureSize(source, 0).x / ENVELOPE_TEXELS;
	float height_m = -1e4, texel_m = get_level_width_m(texel.z) / float(ENVELOPE_TEXELS);
	for (int i = 0; push == 0 && i < block_size * block_size; i++) {
		ivec2 source_texel = block_size * texel.xy + ivec2(i % block_size, i / block_size);
		height_m = max(height_m, texelFetch(source, ivec3(source_texel, texel.z), 0).x);
	}
	for (int i = -RADIUS_TEXELS; push > 0 && i <= RADIUS_TEXELS; i++) {
		ivec2 source_texel = clamp(texel.xy + i * ivec2(2 - push, push - 1), 0, ENVELOPE_TEXELS - 1);
		// Adjacent texels get the full height, so that interpolation stays above it.
		float distance_m = texel_m * float(max(abs(i) - 1, 0));
		height_m = max(height_m, texelFetch(source, ivec3(source_texel, texel.z), 0).x -
						 square(distance_m) / (2.0 * CURVATURE_RADIUS_M));
	}
	imageStore(envelope, texel, vec4(height_m));
}
