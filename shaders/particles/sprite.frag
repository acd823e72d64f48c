#version 460
#extension GL_GOOGLE_include_directive : require

// Accumulates a sprite's optical depth, with a soft depth fade against the sea.
#include "render/frame.glsl"

#include "depth_fade.glsl"
#include "waves/noise_textures.glsl"

layout(location = 0) in vec2 local_position;
layout(location = 1) flat in vec4 sprite_params;

void main()
{
	vec4 pattern = texture(noise_textures, vec3(sprite_params.xy + vec2(0.26, 0.15) * local_position, 0.0), -0.5);
	float falloff = max(1.0 - dot(local_position, local_position), 0.0), dispersion = sprite_params.w;
	if (falloff == 0.0)
		discard;
	// A rising threshold erodes a lump until only droplets are left, and those spread into mist.
	float excess = 1.1 * pattern.z + 0.7 * pattern.x + 2.6 * falloff * falloff - 0.6 - 1.2 * min(dispersion, 1.0);
	float density = saturate(0.45 * excess) * saturate(2.0 * falloff);
	write_optical_depth(sprite_params.z * compute_depth_fade(40.0) *
			    mix(density, 0.6 * falloff * falloff, smoothstep(0.6, 2.0, dispersion)));
}
