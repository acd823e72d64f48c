// Caustics: a gain on the underwater direct irradiance, with a mean of 1.
#include "uniforms.h"

layout(FRAME_SET(CAUSTICS)) uniform sampler2DArray caustics;

float get_caustic_slice(float depth_m)
{
	return log2(max(depth_m, 0.01) / CAUSTIC_FIRST_DEPTH_M) / log2(CAUSTIC_DEPTH_RATIO);
}

float get_caustic_lod(float width_m)
{
	return log2(max(width_m, 1e-4) * sea.layers[CAUSTIC_LAYER].patches_per_m * float(textureSize(caustics, 0).x));
}

// Contrast is low near the surface, before the light focuses, and at depth, after it scatters.
float compute_caustic_contrast(float depth_m, float lod)
{
	return 0.95 * (1.0 - 0.75 * frame.transition_blur) * saturate(depth_m / CAUSTIC_FIRST_DEPTH_M) *
	       saturate(6.0 - lod) / (1.0 + square(depth_m / 14.0));
}

// Ripples of several sizes focus at any depth. Each size fades below its own focal depth, and all blur with depth.
vec3 sample_caustic_slices(TilingBands bands, float slice, float lod)
{
	lod = max(lod, 0.6 * slice - 0.9);
	vec4 texel = textureLod(caustics, vec3(bands.uv, 0.0), lod);
	if (bands.secondary_weight > 0.0)
		texel = mix(texel, textureLod(caustics, vec3(get_secondary_uv(bands), 0.0), lod),
			    bands.secondary_weight);
	vec3 excess = slice - vec3(0.0, 1.0, 2.0);
	vec3 weights = 0.62 * clamp(1.0 + excess, 0.0, 1.0) / (1.0 + 0.7 * max(excess, 0.0));
	if (HAS_SHORE && frame.caustic_slice_count < CAUSTIC_SLICES)
		weights.z = 0.0;
	return 1.0 + dot(weights, texel.rgb - 1.0) + vec3(1.0, 0.0, -1.0) * min(weights.x, weights.y) * texel.a;
}

// Longer waves gather the light into broad bands that pass over the finer pattern. The mean is 1. They are
// too faint to show the tile's repetition.
float sample_swell_focusing(vec2 entry, float depth_m)
{
	vec4 stretch = sample_sea_map(1, MAP_STRETCH, entry * sea.layers[1].patches_per_m, 0.0);
	float focusing = -(stretch.x + stretch.y) * min(depth_m, 6.0);
	return 0.75 * focusing * inversesqrt(0.3 + focusing * focusing) + 1.0;
}

// `entry` is where the light would cross a flat surface. Uses the same tiling bands as the waves.
vec3 sample_caustics(vec2 entry, float depth_m, float width_m)
{
	if (HAS_SHORE && frame.caustic_slice_count == 0u)
		return vec3(1.0);
	TilingBands bands = compute_tiling_bands(CAUSTIC_LAYER, entry);
	float slice = max(get_caustic_slice(depth_m), 0.0), lod = get_caustic_lod(width_m);
	vec3 value = sample_caustic_slices(bands, slice, lod);
	float focusing = sample_swell_focusing(entry, depth_m);
	vec3 excess = min(0.9 * focusing, 1.15) * (value - 1.0) + 0.22 * (focusing - 1.0);
	return max(1.0 + compute_caustic_contrast(depth_m, lod) * excess, 0.0);
}
