#version 460
#extension GL_GOOGLE_include_directive : require

// Bakes one layer of the material textures.
#include "noise.glsl"
#include "uniforms.h"

#include "life/skins.glsl"
#include "shore/textures.glsl"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
layout(PASS_SET) uniform writeonly image2DArray material_textures;
PUSH(int); // the layer

shared float heights[GPU_TILE + 1][GPU_TILE + 1];

// Eroded rock: lumps, pits and cracks. Heights have a mean near 0 and a deviation near 1.
float evaluate_rock_height(vec2 uv)
{
	float noise = evaluate_fractal_noise(uv, 5, 7, 0.72, 101u);
	float height = 0.75 * noise, amplitude = 1.5;
	rolled_for (int cell_count = 11; cell_count < 90; cell_count = 5 * cell_count / 2, amplitude *= 0.7)
		height += amplitude *
			  (min(compute_worley_distances(uv + 0.005 * noise, cell_count, 102u).x, 0.5) - 0.39) * 1.8;
	return height;
}

// Domes with a mouth at the top, which serve as coral polyps and as barnacles.
float evaluate_polyp_height(vec2 uv)
{
	vec2 nearest = compute_worley_distances(uv, 29, 103u);
	float radius = nearest.x / nearest.y;
	return 2.9 * (1.0 - radius * radius) - 2.2 * (1.0 - smoothstep(0.1, 0.4, radius)) - 1.2;
}

vec4 evaluate_growth(vec2 uv)
{
	// Turf algae, brown algae, two coralline crusts, two sponges and bare skeleton.
	const vec3 ALBEDOS[] = {{0.17, 0.14, 0.07}, {0.14, 0.085, 0.04}, {0.36, 0.18, 0.16}, {0.22, 0.11, 0.12},
				{0.55, 0.2, 0.04},  {0.36, 0.27, 0.11},  {0.45, 0.39, 0.3}};
	const float THRESHOLDS[] = {-9.0, 0.2, 0.75, 1.1, 1.75, 1.6, 1.25};
	float grain = evaluate_fractal_noise(uv, 64, 3, 0.9, 110u);
	vec3 albedo = vec3(0.0);
	rolled_for (int i = 0; i < ALBEDOS.length(); i++) {
		float noise = evaluate_fractal_noise(uv, 7 + 3 * i, 3, 0.62, 111u + uint(i)) + 0.35 * grain;
		albedo = mix(albedo, ALBEDOS[i], smoothstep(-0.15, 0.4, noise - THRESHOLDS[i]));
	}
	return vec4(albedo * max(1.2 + 0.25 * grain, 0.2), evaluate_fractal_noise(uv, 6, 5, 0.75, 120u));
}

void main()
{
	ivec2 texel = ivec2(gl_GlobalInvocationID.xy), local = ivec2(gl_LocalInvocationID.xy);
	vec2 uv = (vec2(texel) + 0.5) / float(MATERIAL_TEXELS);
	if (push > TEXTURE_JOINTS) {
		imageStore(material_textures, ivec3(texel, push),
			   push == TEXTURE_GROWTH  ? evaluate_growth(uv)
			   : push == TEXTURE_SKINS ? evaluate_skin(uv)
						   : evaluate_lace(uv));
		return;
	}
	rolled_for (int i = int(gl_LocalInvocationIndex); i < (GPU_TILE + 1) * (GPU_TILE + 1);
		    i += GPU_TILE * GPU_TILE) {
		ivec2 corner = ivec2(i % (GPU_TILE + 1), i / (GPU_TILE + 1));
		vec2 corner_uv = uv + vec2(corner - local) / float(MATERIAL_TEXELS);
		heights[corner.y][corner.x] = push == TEXTURE_RELIEF   ? evaluate_rock_height(corner_uv)
					      : push == TEXTURE_POLYPS ? evaluate_polyp_height(corner_uv)
								       : evaluate_joints(corner_uv).x;
	}
	barrier();
	float height = heights[local.y][local.x];
	vec2 slope = vec2(heights[local.y][local.x + 1], heights[local.y + 1][local.x]) - height;
	imageStore(material_textures, ivec3(texel, push),
		   vec4(height, slope * (push == TEXTURE_POLYPS ? 1.5 : 2.5),
			push == TEXTURE_JOINTS ? evaluate_joints(uv).y
					       : evaluate_fractal_noise(uv, 4, 4, 0.65, 104u + uint(push))));
}
