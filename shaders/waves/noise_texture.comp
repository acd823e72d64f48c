#version 460
#extension GL_GOOGLE_include_directive : require

// Bakes two noise layers: gusts, slicks and the slope of the foam's lumps; and four white-noise channels for glints.
#include "noise.glsl"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
layout(PASS_SET, rgba16f) uniform image2DArray noise_textures;

// From the foam texture, which is baked first.
float load_lump_height(ivec2 texel)
{
	ivec2 size = imageSize(noise_textures).xy;
	return imageLoad(noise_textures, ivec3((texel + size) % size, 0)).z;
}

void main()
{
	ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
	vec2 uv = (vec2(texel) + 0.5) / vec2(imageSize(noise_textures).xy);
	// Surface films collect where currents converge: in broad slicks, and along thin lines.
	float slick = exp(-18.0 * square(evaluate_fractal_noise(uv, 9, 4, 0.45, 32u))) *
		      smoothstep(-0.6, 1.0, evaluate_fractal_noise(uv, 5, 2, 0.5, 33u));
	float current_line = exp(-min(300.0 * square(evaluate_fractal_noise(uv, 3, 4, 0.35, 36u)), 60.0));
	vec2 lump_slope = vec2(load_lump_height(texel + ivec2(1, 0)) - load_lump_height(texel - ivec2(1, 0)),
			       load_lump_height(texel + ivec2(0, 1)) - load_lump_height(texel - ivec2(0, 1)));
	imageStore(noise_textures, ivec3(texel, 1),
		   vec4(evaluate_fractal_noise(uv, 8, 5, 0.68, 31u), max(slick, current_line), lump_slope));

	vec3 magnitudes = sqrt(max(-2.0 * log(0.0005 + 0.999 * hash_to_vec3(ivec3(texel, 0), 34u)), 0.0));
	vec3 angles = TAU * hash_to_vec3(ivec3(texel, 0), 35u) - PI;
	imageStore(noise_textures, ivec3(texel, 2),
		   magnitudes.xxyy * vec4(cos(angles.x), sin(angles.x), cos(angles.y), sin(angles.y)));
}
