#version 460
#extension GL_GOOGLE_include_directive : require

// Bakes the clouds' 3D detail noise: billows in R and wisps in G, each with a mean near 0.5.
#include "noise.glsl"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
layout(PASS_SET) uniform writeonly image3D volume;

void main()
{
	vec3 uvw = (vec3(gl_GlobalInvocationID) + 0.5) / vec3(imageSize(volume));
	float billows = 0.58 * evaluate_worley_noise(uvw, 5, 21u) + 0.3 * evaluate_worley_noise(uvw, 11, 22u) +
			0.12 * evaluate_worley_noise(uvw, 21, 23u);
	vec3 warped = uvw + 0.16 * vec3(evaluate_value_noise(uvw, 5, 24u), evaluate_value_noise(uvw, 5, 25u),
					evaluate_value_noise(uvw, 5, 26u));
	float wisps = 0.6 * evaluate_value_noise(warped, 6, 27u) + 0.45 * evaluate_value_noise(warped, 13, 28u) +
		      0.35 * evaluate_value_noise(warped, 26, 29u);
	imageStore(volume, ivec3(gl_GlobalInvocationID), vec4(1.5 * billows - 0.54, 0.5 + wisps, 0.0, 0.0));
}
