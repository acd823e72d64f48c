#version 460
#extension GL_GOOGLE_include_directive : require

// Accumulates the optical depth of a clump of spray: a soft core that frays into jets and fine droplets.
#include "render/frame.glsl"

#include "particles/depth_fade.glsl"
#include "waves/noise_textures.glsl"

layout(location = 0) in vec2 local_position;
layout(location = 1) flat in vec4 sprite_params;

void main()
{
	vec4 pattern = texture(noise_textures, vec3(sprite_params.xy + vec2(0.12, 0.1) * local_position, 0.0));
	float droplets = texture(noise_textures, vec3(sprite_params.yx + 0.3 * local_position, 0.0), -1.0).z;
	float falloff = max(1.0 - dot(local_position, local_position), 0.0), dispersion = sprite_params.w;
	if (falloff == 0.0)
		discard;
	float density =
		square(falloff) * exp(mix(0.9, 0.35, smoothstep(1.0, 2.0, dispersion)) *
				      (0.8 * pattern.z + 0.5 * pattern.x + min(dispersion, 1.0) * droplets - 0.9));
	write_optical_depth(0.4 * sprite_params.z * compute_depth_fade(40.0) * min(density, 3.0));
}
