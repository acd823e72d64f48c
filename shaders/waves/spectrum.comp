#version 460
#extension GL_GOOGLE_include_directive : require

// Generates each mode's random amplitude from the spectrum.
#include "bins.glsl"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
BUFFER(scalar, writeonly, Mode[], modes);
// Aliases `modes`, except when the tier changes.
BUFFER(scalar, readonly, Mode[], old_modes);
PUSH(SpectrumPush);

vec2 generate_amplitude(int layer, ivec2 n, float step_k)
{
	vec2 phase_step = TAU * vec2(n) / float(sea.size);
	float density = max(abs(n.x), abs(n.y)) <= LOW_BINS ? low_densities[get_low_bin_offset(layer, n)]
							    : evaluate_total_density(layer, vec2(n));
	return generate_blended_gaussians(layer, n) * 0.5 * step_k *
	       sqrt(density / compute_bilinear_variance_gain(phase_step.x, phase_step.y));
}

void main()
{
	int layer = int(gl_GlobalInvocationID.z);
	ivec2 n = ivec2(get_wave_index(int(gl_GlobalInvocationID.y), sea.size),
			get_wave_index(int(gl_GlobalInvocationID.x), sea.size));
	int offset = get_mode_offset(layer, n, sea.size);
	Mode mode = NO_MODE;
	if (is_in_band(layer, n)) {
		float step_k = TAU * sea.layers[layer].patches_per_m;
		float k = length(vec2(n)) * step_k;
		mode.amplitude = generate_amplitude(layer, n, step_k);
		mode.opposite = generate_amplitude(layer, -n, step_k) * vec2(1.0, -1.0);
		mode.horizontal_gain =
			normalize(vec2(n)) * sea.layers[layer].choppiness * compute_orbit_aspect_ratio(k, sea.depth_m);
		// At least one cycle per loop, so that no wave is stationary.
		mode.cycles = max(uint(compute_frequency_rad_s(k, sea.depth_m) * push.clock_period_s / TAU + 0.5), 1u);
		if (layer < push.old_layer_count && 2 * max(abs(n.x), abs(n.y)) < push.old_size) {
			Mode old = old_modes[get_mode_offset(layer, n, push.old_size)];
			if (old.cycles != 0u)
				mode.phase = old.phase + (old.cycles - mode.cycles) * push.clock;
		}
	}
	modes[offset] = mode;
}
