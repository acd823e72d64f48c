#version 460
#extension GL_GOOGLE_include_directive : require

// Roughness spectra K^-gamma, as modes for the wave FFT. Both exponents use the same Gaussian samples, so blending
// their fields blends the exponent.
#include "uniforms.h"
#include "waves/modes.glsl"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
BUFFER(scalar, writeonly, Mode[], modes);

void main()
{
	int layer = int(gl_GlobalInvocationID.z);
	ivec2 n = ivec2(get_wave_index(int(gl_GlobalInvocationID.y), sea.size),
			get_wave_index(int(gl_GlobalInvocationID.x), sea.size));
	Mode mode = NO_MODE;
	if (is_in_band(layer, n)) {
		float step_k = TAU * sea.layers[layer].patches_per_m;
		float amplitude = 0.5 * step_k * pow(length(vec2(n)) * step_k, layer == ROUGHNESS_FLAT ? -1.5 : -1.625);
		mode.amplitude = amplitude * generate_blended_gaussians(layer / ROUGHNESS_FINE, n);
		mode.opposite = amplitude * generate_blended_gaussians(layer / ROUGHNESS_FINE, -n) * vec2(1.0, -1.0);
	}
	modes[get_mode_offset(layer, n, sea.size)] = mode;
}
