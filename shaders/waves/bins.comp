#version 460
#extension GL_GOOGLE_include_directive : require

// One work group per bin, and one thread per sample.
#include "bins.glsl"

layout(local_size_x = 64) in;

shared float densities[64];

void main()
{
	int layer = int(gl_WorkGroupID.z), sample_index = int(gl_LocalInvocationID.x);
	ivec2 n = ivec2(gl_WorkGroupID.xy) - LOW_BINS;
	if (!is_in_band(layer, n))
		return;
	int samples_per_side = get_bin_sample_count(n);
	if (sample_index < samples_per_side * samples_per_side)
		densities[sample_index] = evaluate_total_density(
			layer, vec2(n) +
				       (vec2(sample_index % samples_per_side, sample_index / samples_per_side) + 0.5) /
					       float(samples_per_side) -
				       0.5);
	barrier();
	if (sample_index != 0)
		return;
	float sum = 0.0;
	for (int i = 0; i < samples_per_side * samples_per_side; i++)
		sum += densities[i];
	low_densities[get_low_bin_offset(layer, n)] = sum / float(samples_per_side * samples_per_side);
}
