#version 460
#extension GL_GOOGLE_include_directive : require

// Box-filters the light shafts over 4 x 4 texels, which contain every jitter offset once.
#include "shared.h"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
layout(PASS_SET) uniform sampler2D raw_light_shafts;
layout(PASS_SET) uniform writeonly image2D light_shafts;

void main()
{
	ivec2 texel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(light_shafts);
	if (any(greaterThanEqual(texel, size)))
		return;
	vec2 center = vec2(max(min(texel, size - 2), 2));
	float sum = 0.0;
	unrolled_for (int i = 0; i < 4; i++)
		sum += textureLod(raw_light_shafts, (center + vec2(2 * (i & 1), i & 2) - 1.0) / vec2(size), 0.0).r;
	imageStore(light_shafts, texel, vec4(0.25 * sum));
}
