#include "moments.h"

struct band_moments compute_lobe_moments(const SeaState *sea, int lobe, struct band band)
{
	struct band_moments sum = {};
	if (sea->lobes[lobe].alpha == 0)
		return sum;
	int steps = (int)ceil(16 * log(band.high_k / band.low_k));
	double step = log(band.high_k / band.low_k) / steps;
	for (int i = 0; i < steps; i++) {
		double k = band.low_k * exp((i + 0.5) * step);
		double variance = evaluate_lobe_density(*sea, lobe, k) * k * step;
		/* For a wave midway between an axis and a diagonal. */
		variance /= compute_bilinear_variance_gain(0.92 * k * band.texel_m, 0.38 * k * band.texel_m);
		double compression =
			variance * square(k * compute_orbit_aspect_ratio(k, sea->depth_m) + band.compression_per_m);
		sum.height_m2 += variance;
		sum.slope += variance * k * k;
		sum.compression += compression;
		sum.compression_rate_s2 += compression * square(compute_frequency_rad_s(k, sea->depth_m));
	}
	return sum;
}

struct band_moments compute_band_moments(const SeaState *sea, struct band band)
{
	struct band_moments sum = {};
	for (int lobe = 0; lobe < LOBE_COUNT; lobe++) {
		struct band_moments part = compute_lobe_moments(sea, lobe, band);
		sum.height_m2 += part.height_m2;
		sum.slope += part.slope;
		sum.compression += part.compression;
		sum.compression_rate_s2 += part.compression_rate_s2;
	}
	return sum;
}
