#version 460
#extension GL_GOOGLE_include_directive : require

// Averages the occlusion over 4 x 4 texels, leaving out those at another depth.
#include "render/frame.glsl"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
layout(PASS_SET) uniform writeonly image2D occlusion;
layout(PASS_SET) uniform sampler2D raw_occlusion;

const int TILE_SIDE = GPU_TILE + 3;
shared vec2 visibilities[TILE_SIDE][TILE_SIDE];
shared float depths[TILE_SIDE][TILE_SIDE];

void main()
{
	ivec2 texel = ivec2(gl_GlobalInvocationID.xy), local = ivec2(gl_LocalInvocationID.xy),
	      size = imageSize(occlusion);
	for (int i = int(gl_LocalInvocationIndex); i < TILE_SIDE * TILE_SIDE; i += GPU_TILE * GPU_TILE) {
		ivec2 coord = ivec2(i % TILE_SIDE, i / TILE_SIDE);
		vec3 value = texelFetch(raw_occlusion, clamp(texel - local + coord - 2, ivec2(0), size - 1), 0).xyz;
		visibilities[coord.y][coord.x] = value.xy;
		depths[coord.y][coord.x] = 16.0 * frame.mesh.depth_octaves * value.z;
	}
	barrier();
	float depth = depths[local.y + 2][local.x + 2];
	vec3 sum = vec3(0.0);
	unrolled_for (int i = 0; i < 16; i++) {
		ivec2 coord = local + ivec2(i & 3, i >> 2);
		sum += vec3(visibilities[coord.y][coord.x], 1.0) *
		       saturate(1.5 - abs(depths[coord.y][coord.x] - depth));
	}
	if (all(lessThan(texel, size)))
		imageStore(occlusion, texel, vec4(sum.xy / sum.z, 0.0, 0.0));
}
