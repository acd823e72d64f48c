#version 460
#extension GL_GOOGLE_include_directive : require

// Bakes the residual foam texture. Channels: a cellular field with mean 0 and variance 1 that peaks on cell edges, its
// square, lump relief, and streaks with a mean of 1.
#include "noise.glsl"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
layout(PASS_SET) uniform writeonly image2DArray noise_textures;

float evaluate_cell_edges(vec2 uv, int cell_count, uint seed_offset)
{
	vec2 warp = vec2(evaluate_fractal_noise(uv, cell_count, 3, 0.5, seed_offset),
			 evaluate_fractal_noise(uv, cell_count, 3, 0.5, seed_offset + 1u));
	vec2 nearest = compute_worley_distances(uv + 0.13 * warp / float(cell_count), cell_count, seed_offset);
	return (square(square(nearest.x / nearest.y)) - 0.278) / 0.285;
}

// The relief of whitewater: rounded lumps of several sizes with creases between them. Mean 0 and variance about 1.
float evaluate_foam_lumps(vec2 uv)
{
	float sum = 0.0, amplitude = 4.3;
	rolled_for (int octave = 0; octave < 4; octave++, amplitude *= 0.7)
		sum += amplitude * (0.215 - square(compute_worley_distances(uv, 13 << octave, 9u).x));
	return sum;
}

void main()
{
	vec2 uv = (vec2(gl_GlobalInvocationID.xy) + 0.5) / vec2(imageSize(noise_textures).xy);
	float field = 0.5 * evaluate_cell_edges(uv, 11, 1u) + 0.57 * evaluate_cell_edges(uv, 29, 3u) +
		      0.5 * evaluate_cell_edges(uv, 71, 5u) + 0.42 * evaluate_fractal_noise(uv, 4, 6, 0.85, 7u);
	float streak_noise = 0.75 * evaluate_cell_edges(uv, 12, 41u) + 0.45 * evaluate_cell_edges(uv, 31, 43u) +
			     0.48 * evaluate_fractal_noise(uv, 6, 6, 0.9, 45u);
	float streaks = square(max(streak_noise + 0.2, 0.0)) / 0.68;
	imageStore(noise_textures, ivec3(gl_GlobalInvocationID.xy, 0),
		   vec4(field, field * field, evaluate_foam_lumps(uv), streaks));
}
