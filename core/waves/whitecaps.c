#include "whitecaps.h"

#include "moments.h"

/* From the first foam to the thickest, in standard deviations of 1 - J. */
static const double break_width = 0.45;

double compute_monahan_coverage(double wind_mps)
{
	return 3.84e-6 * pow(wind_mps, 3.41);
}

static double compute_normal_tail(double deviations)
{
	return 0.5 * erfc(deviations / sqrt(2));
}

/* The mean cover when 1 - J is Gaussian. The history is under a level if the crest is not breaking that hard now, and
 * never broke hard enough to be still above it; Rice's formula gives the rate of such crests. */
static double compute_expected_coverage(int layer, double sharpness, double start, double crests_per_s)
{
	const int steps = 32;
	double coverage = 0;
	for (int i = 0; i < steps; i++) {
		double now = compute_normal_tail(start + break_width * (i + 0.5) / steps);
		double earlier = crests_per_s * get_foam_lifetime_s(layer) * sqrt(TAU) / break_width *
				 (now - compute_normal_tail(start + break_width));
		double above = 1 - (1 - now) * exp(-earlier);
		coverage += above * (compute_foam_coverage((i + 1.0) / steps, sharpness) -
				     compute_foam_coverage((double)i / steps, sharpness));
	}
	return coverage;
}

/* 1 - J where its linear, Gaussian part is `linear`. Water compressed along both axes adds their product back. */
static double compute_nonlinear_compression(int layer, double linear)
{
	return linear / (1 + (layer == 0 ? 0.07 : 0.17) * fabs(linear));
}

static void calibrate_layer(SeaState *sea, int index, double coverage)
{
	Layer *layer = &sea->layers[index];
	struct band band = {layer->band_low, layer->band_high, (double)layer->patch_m / sea->size, 0};
	struct band_moments moments = compute_band_moments(sea, band);
	if (index == 0 && moments.height_m2 > 0) {
		band.compression_per_m = 0.6 * sqrt(moments.compression / moments.height_m2);
		layer->break_per_m = (float)(layer->choppiness * band.compression_per_m);
		moments = compute_band_moments(sea, band);
	}
	double deviation = layer->choppiness * sqrt(moments.compression);
	if (coverage == 0 || deviation < 1e-5)
		return;
	double crests_per_s = sqrt(moments.compression_rate_s2 / moments.compression) / TAU;
	double low = -2, high = 6;
	for (int i = 0; i < 16; i++) {
		double middle = 0.5 * (low + high);
		*(compute_expected_coverage(index, layer->foam_sharpness, middle, crests_per_s) > coverage ? &low
													   : &high) =
			middle;
	}
	layer->break_start = (float)compute_nonlinear_compression(index, low * deviation);
	layer->break_gain = (float)(1 / (compute_nonlinear_compression(index, (low + break_width) * deviation) -
					 layer->break_start));
	layer->mean_foam = (float)coverage;
}

void whitecaps_calibrate(SeaState *sea)
{
	/* Nothing breaks below force 3, and the fit overshoots in a hurricane. */
	double fitted = compute_monahan_coverage(sea->wind_mps) * smoothstep(3, 4.3, sea->wind_mps);
	double coverage = fitted / hypot(1, fitted / 0.38);
	double gale = smoothstep(9, 23, sea->wind_mps), short_coverage = pow(coverage, 0.66);
	/* Streaks too faint to see would still cost every pixel a read. */
	sea->streak_coverage = (float)fmax(0.35 * smoothstep(12, 24, sea->wind_mps) * coverage - 2e-4, 0);
	sea->foam_base_fraction = (float)(0.3 * short_coverage + 0.6 * gale);
	/* In a breeze the short crests break, where long ones lift them. In a gale the long ones do. */
	sea->layers[0].foam_sharpness = (float)gale;
	sea->layers[1].foam_sharpness = (float)(1 - 0.8 * gale);
	double fresh_coverage = (coverage - sea->streak_coverage) / (1 - sea->streak_coverage);
	calibrate_layer(sea, 0, fresh_coverage / fmax(mix(short_coverage, 1, sea->foam_base_fraction), 1e-9));
	calibrate_layer(sea, 1, short_coverage);
}
