#include "water_optics.h"

/* Per metre, for red, green and blue. Pure water absorbs red; plankton and dissolved matter absorb blue. Backscatter
 * includes the bubbles that any wind leaves near the surface. */
static const struct {
	double absorption[3], backscatter[3], scatter;
} types[] = {
	[WATER_CLEAR] = {{0.34, 0.062, 0.018}, {0.0014, 0.0034, 0.0042}, 0.035},
	[WATER_TROPICAL] = {{0.34, 0.056, 0.034}, {0.0040, 0.0085, 0.0105}, 0.05},
	[WATER_OCEAN] = {{0.35, 0.066, 0.035}, {0.0024, 0.0050, 0.0068}, 0.075},
	[WATER_COLD] = {{0.36, 0.085, 0.075}, {0.0085, 0.0100, 0.0115}, 0.13},
	[WATER_COASTAL] = {{0.42, 0.125, 0.220}, {0.0170, 0.0200, 0.0230}, 0.28},
};

Water compute_water_optics(const struct water_settings *settings, const double type_weights[WATER_COUNT])
{
	double absorption[3] = {}, backscatter[3] = {}, scatter = 0;
	for (int type = 0; type < WATER_COUNT; type++) {
		scatter += type_weights[type] * types[type].scatter;
		for (int channel = 0; channel < 3; channel++) {
			absorption[channel] += type_weights[type] * types[type].absorption[channel];
			backscatter[channel] += type_weights[type] * types[type].backscatter[channel];
		}
	}
	double deep[3], brightest = 0;
	for (int channel = 0; channel < 3; channel++) {
		/* Gordon's reflectance, carried up through the surface. */
		deep[channel] = 0.054 * backscatter[channel] / (absorption[channel] + backscatter[channel]);
		brightest = fmax(brightest, deep[channel]);
	}
	Water water = {.scatter_per_m = (float)scatter};
	for (int channel = 0; channel < 3; channel++) {
		double hue =
			square(saturate(2 - fabs(remainder(settings->water_tint_hue_deg - 120 * channel, 360)) / 60));
		water.deep_reflectance_per_sr[channel] =
			(float)mix(deep[channel], brightest * (0.05 + hue), settings->water_tint);
		/* Not physical, but under a low sun the sea is nearly all reflection. */
		water.reflection_tint[channel] = (float)mix(1, mix(0.3, 1, hue), settings->water_tint);
		water.absorption_per_m[channel] =
			(float)mix(absorption[channel], mix(0.35, 0.04, hue), settings->water_tint);
		water.diffuse_attenuation_per_m[channel] =
			water.absorption_per_m[channel] + 0.15f * water.scatter_per_m;
		water.extinction_per_m[channel] = water.absorption_per_m[channel] + water.scatter_per_m;
	}
	return water;
}
