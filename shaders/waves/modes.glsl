// The spectrum on each layer's grid of wavenumbers.
#include "spectrum.h"

UNIFORM(SEA_STATE, SeaState, sea);

const Mode NO_MODE = Mode(vec2(0.0), vec2(0.0), vec2(0.0), 0u, 0u);

vec2 multiply_complex(vec2 a, vec2 b)
{
	return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// Grids are stored in FFT order, with k = 0 first, so the result needs no shift.
int get_wave_index(int cell, int size)
{
	return cell < size / 2 ? cell : cell - size;
}

int get_mode_offset(int layer, ivec2 n, int size)
{
	ivec2 cell = n & (size - 1);
	return (layer * size + cell.x) * size + cell.y;
}

// Bands are half-open, so no bin is in two. No band includes k = 0 or the Nyquist row or column.
bool is_in_band(int layer, ivec2 n)
{
	float k = length(vec2(n)) * TAU * sea.layers[layer].patches_per_m;
	return k >= sea.layers[layer].band_low && k < sea.layers[layer].band_high;
}

// Hashed by wavenumber index, so that every tier generates the same waves.
vec2 generate_gaussian_pair(uint seed, int layer, ivec2 n)
{
	uint first = hash_uint(uint(n.x) + hash_uint(uint(n.y) + hash_uint(uint(layer) + hash_uint(seed))));
	vec2 uniform_random = (vec2(uvec2(first, hash_uint(first)) >> 9u) + 0.5) / 8388608.0;
	float angle = TAU * uniform_random.y - PI;
	return sqrt(max(-2.0 * log(uniform_random.x), 0.0)) * vec2(cos(angle), sin(angle));
}

vec2 generate_blended_gaussians(int layer, ivec2 n)
{
	return sqrt(1.0 - sea.outgoing_weight) * generate_gaussian_pair(sea.seed, layer, n) +
	       sqrt(sea.outgoing_weight) * generate_gaussian_pair(sea.outgoing_seed, layer, n);
}

// Variance per unit area of wavenumber, in m^4, for nonzero k.
float evaluate_directional_density(int index, vec2 k)
{
	Lobe lobe = sea.lobes[index];
	float size = length(k);
	float angle = acos(clamp(dot(k, lobe.heading) / size, -1.0, 1.0));
	float ratio = compute_frequency_rad_s(size, sea.depth_m) / lobe.peak_rad_s;
	return evaluate_lobe_density(sea, index, size) *
	       evaluate_directional_spreading(angle, ratio, lobe.directionality) / size;
}

// h(k, t) = h0(k) e^(-i omega t) + conj(h0(-k)) e^(i omega t). Integer phases never lose precision.
vec2 evolve_mode(Mode mode, uint clock)
{
	float phase = float(int(mode.phase + mode.cycles * clock)) * (TAU / 4294967296.0);
	vec2 phasor = vec2(cos(phase), sin(phase));
	return multiply_complex(mode.amplitude, vec2(phasor.x, -phasor.y)) + multiply_complex(mode.opposite, phasor);
}
