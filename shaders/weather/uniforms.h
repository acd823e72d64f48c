#ifndef WEATHER_UNIFORMS_H
#define WEATHER_UNIFORMS_H

#include "shared.h"

#define RAIN_STREAK_COUNT 9000
#define RAIN_SPLASH_COUNT 3000

/* Terminal velocity (Atlas et al., 1973). */
SHARED real compute_drop_speed_mps(real diameter_mm)
{
	return 9.65 - 10.3 * exp(-0.6 * diameter_mm);
}

/* Every drop, ring and splash completes a whole number of cycles in `period_s`. */
STRUCT(Rain)
{
	float intensity;         /* 0 for none, approaching 1 in a downpour */
	float size_slope_per_mm; /* of the Marshall-Palmer distribution of diameters */
	float phase, period_s;
};

STRUCT(Lightning)
{
	float brightness;  /* 0 between flashes, and about 1 at a flash's peak */
	float bolt_weight; /* 0 if the strike stays inside the cloud */
	vec2 heading;      /* from the camera */
	float distance_m;
	uint seed;
	float channel_height_m; /* of a triggered strike, which is in front of the horizon; 0 for a natural one */
};

#endif
