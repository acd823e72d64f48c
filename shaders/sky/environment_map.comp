#version 460
#extension GL_GOOGLE_include_directive : require

// Renders the whole sky at low resolution, for reflections on rough water.
#include "cloud_composite.glsl"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
layout(PASS_SET) uniform writeonly image2DArray environment_map;
PUSH(LightPush);

void main()
{
	vec4 sum = vec4(0.0);
	unrolled_for (int i = 0; i < 2; i++) {
		vec2 subpixel = vec2(0.25 + 0.5 * float(i));
		sum += sample_sky_with_clouds(get_panorama_direction((vec2(gl_GlobalInvocationID.xy) + subpixel) /
								     vec2(imageSize(environment_map).xy)),
					      push.clouds);
	}
	imageStore(environment_map, ivec3(gl_GlobalInvocationID.xy, 0), 0.5 * sum);
}
