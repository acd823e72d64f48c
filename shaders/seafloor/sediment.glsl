// Sediment relief: roughness, ripples and fractal terrain.
#include "noise.glsl"

// Gradient noise whose 4096-cell period is never visible. The standard deviation is near 1.
float evaluate_unbounded_noise(vec2 coord, uint seed_offset)
{
	return evaluate_gradient_noise(fract(coord / 4096.0), 4096, seafloor.seed + seed_offset);
}

float sample_roughness_m(vec2 point, BottomProperties bottom)
{
	TilingBands bands = compute_tiling_bands(ROUGHNESS_STEEP, point);
	float lod = get_sea_lod(ROUGHNESS_STEEP, get_texel_size_m());
	float unit_height_m =
		mix(sample_banded_sea_map(ROUGHNESS_STEEP, MAP_DISPLACEMENT, bands, lod).y,
		    sample_banded_sea_map(ROUGHNESS_FLAT, MAP_DISPLACEMENT, bands, lod).y, bottom.flatness);
	return seafloor.roughness * bottom.strength * unit_height_m;
}

// Returns a value in [-0.5, 0.5]. Sums local wave trains and keeps only the phase, so the amplitude is constant and
// crests fork or end at zeros of the sum.
float evaluate_ripple_profile(vec2 point, float wavelength_m)
{
	vec2 coord = point / (5.0 * wavelength_m), sum = vec2(0.0);
	for (int i = 0; i < 9; i++) {
		ivec2 cell = ivec2(floor(coord)) + ivec2(i % 3, i / 3) - 1;
		vec3 random = hash_to_vec3(ivec3(cell, 0), seafloor.seed + 51u);
		vec2 offset = coord - vec2(cell) - 0.2 - 0.6 * random.xy;
		vec2 direction = seafloor.ripple_heading +
				 0.4 * (random.z - 0.5) * vec2(-seafloor.ripple_heading.y, seafloor.ripple_heading.x);
		float phase = TAU * (fract(5.0 * dot(offset, direction) + 7.0 * random.x) - 0.5);
		sum += square(saturate(1.0 - dot(offset, offset) / 1.44)) * vec2(cos(phase), sin(phase));
	}
	float cosine = sum.x * inversesqrt(dot(sum, sum) + 2e-3);
	// Sharp crests and round troughs. Wavelengths that the level's texels would alias fade out.
	return (0.64 - 0.72 * sqrt(1.03 - cosine) + 0.05) * saturate(wavelength_m / get_texel_size_m() - 2.2);
}

const vec2 RIPPLE_WAVELENGTHS_M = vec2(0.3, 0.8), RIPPLE_HEIGHTS_M = vec2(0.03, 0.11);

// Blends the fine and coarse ripple types.
float compute_ripple_height_m(vec2 point, float coarse_weight)
{
	vec2 weights = vec2(1.0 - coarse_weight, coarse_weight);
	return (weights.x > 0.0
			? weights.x * RIPPLE_HEIGHTS_M.x * evaluate_ripple_profile(point, RIPPLE_WAVELENGTHS_M.x)
			: 0.0) +
	       (weights.y > 0.0
			? weights.y * RIPPLE_HEIGHTS_M.y * evaluate_ripple_profile(point, RIPPLE_WAVELENGTHS_M.y)
			: 0.0);
}

float compute_fractal_height_m(vec2 point)
{
	float sum = 0.0, wavelength_m = seafloor.fractal_length_m, amplitude = 0.91;
	for (uint octave = 0u; octave < 4u; octave++, wavelength_m *= 0.47, amplitude *= 0.42)
		sum += amplitude * evaluate_unbounded_noise(point / wavelength_m, 60u + octave);
	return seafloor.fractal_m * sum;
}

// Rises from 0 at the mask boundary. A thin component gets a steeper ramp, so that it still reaches 1.
float compute_edge_ramp(int mask, uint cell, float inside_m, float sigma_m)
{
	float inradius_m = uintBitsToFloat(scratch[get_inradius_offset(mask, cell)]);
	sigma_m = max(min(sigma_m, inradius_m > 0.0 ? inradius_m / 3.0 : sigma_m), 0.5 * get_texel_size_m());
	return 1.0 - exp(-min(0.5 * square(inside_m / sigma_m), 40.0));
}
