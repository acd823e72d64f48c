#version 460
#extension GL_GOOGLE_include_directive : require

// Spreads the glints by the lens's point spread function: a halo, and six diffraction spikes.
#include "shared.h"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
layout(PASS_SET) uniform writeonly image2D bloom;
layout(PASS_SET) uniform sampler2D glints;

void main()
{
	const int SPIKE_COUNT = 6, RING_COUNT = 4;
	ivec2 texel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(bloom);
	if (any(greaterThanEqual(texel, size)))
		return;
	vec2 center = vec2(texel) + 0.5;
	vec3 sum = 0.16 * textureLod(glints, center / vec2(size), 0.0).rgb;
	unrolled_for (int spike = 0; spike < SPIKE_COUNT; spike++) {
		float angle = TAU * float(spike) / float(SPIKE_COUNT) - 1.4;
		unrolled_for (int ring = 0; ring < RING_COUNT; ring++) {
			vec2 offset = vec2(cos(angle), sin(angle)) * (0.9 + 1.35 * float(ring));
			sum += 0.085 * pow(0.42, float(ring)) *
			       textureLod(glints, (center + offset) / vec2(size), 0.0).rgb;
		}
	}
	imageStore(bloom, texel, vec4(sum, 0.0));
}
