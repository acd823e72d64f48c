/* Integrals of the wave spectrum. */
#pragma once

#include "waves/spectrum.h"

struct band {
	double low_k, high_k;
	double texel_m;           /* 0 for the sea as it is read; otherwise as texels this wide hold it */
	double compression_per_m; /* of height, added to what the orbits compress */
};

/* Integrals of the spectrum over a band. */
struct band_moments {
	double height_m2, slope;
	double compression;         /* the variance of 1 - J, per unit of choppiness squared */
	double compression_rate_s2; /* and of its rate of change */
};

struct band_moments compute_band_moments(const SeaState *sea, struct band band);
/* Of one lobe alone. */
struct band_moments compute_lobe_moments(const SeaState *sea, int lobe, struct band band);
