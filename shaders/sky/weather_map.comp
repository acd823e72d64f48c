#version 460
#extension GL_GOOGLE_include_directive : require

// Channels: regional coverage, layer thickness, and two fields of cloud cells. Each has mean 0 and variance 1.
#include "noise.glsl"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
layout(PASS_SET) uniform writeonly image2D weather_map;

void main()
{
	vec2 uv = (vec2(gl_GlobalInvocationID.xy) + 0.5) / vec2(imageSize(weather_map));
	imageStore(weather_map, ivec2(gl_GlobalInvocationID.xy),
		   vec4(evaluate_fractal_noise(uv, 3, 2, 0.9, 12u), evaluate_fractal_noise(uv, 7, 5, 0.6, 15u),
			evaluate_fractal_noise(uv, 14, 4, 0.55, 11u), evaluate_fractal_noise(uv, 13, 4, 0.55, 16u)));
}
