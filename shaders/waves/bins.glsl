// A long swell's peak is narrower than a bin, so a separate pass supersamples the bins near k = 0.
#include "modes.glsl"

BUFFER(std430, restrict, float[], low_densities);

// Samples along each side of the bin.
int get_bin_sample_count(ivec2 n)
{
	return clamp(int(2.0 * LOW_BINS / length(vec2(n))), 1, 8);
}

int get_low_bin_offset(int layer, ivec2 n)
{
	return (layer * (2 * LOW_BINS + 1) + n.y + LOW_BINS) * (2 * LOW_BINS + 1) + n.x + LOW_BINS;
}

float evaluate_total_density(int layer, vec2 n)
{
	float sum = 0.0;
	rolled_for (int lobe = 0; lobe < LOBE_COUNT; lobe++)
		if (sea.lobes[lobe].alpha > 0.0)
			sum += evaluate_directional_density(lobe, n * TAU * sea.layers[layer].patches_per_m);
	return sum;
}
