#ifndef STRUCTURES_REFRACTION_H
#define STRUCTURES_REFRACTION_H

#include "fresnel.h"

/* Finds by bisection where light between two points crosses a flat surface. Returns the distance along the surface from
 * the submerged point. The critical angle bounds the search for any `separation_m`. */
SHARED real solve_refraction_offset_m(real submerged_depth_m, real elevation_m, real separation_m)
{
	real lower_bound = 0.0, upper_bound = fmin(separation_m, submerged_depth_m / sqrt(WATER_IOR * WATER_IOR - 1.0));
	for (int i = 0; i < 18; i++) {
		real midpoint = 0.5 * (lower_bound + upper_bound), remainder_m = separation_m - midpoint;
		/* Snell's law, squared and multiplied out. */
		if (square(WATER_IOR * midpoint) * (remainder_m * remainder_m + elevation_m * elevation_m) <
		    remainder_m * remainder_m * (midpoint * midpoint + submerged_depth_m * submerged_depth_m))
			lower_bound = midpoint;
		else
			upper_bound = midpoint;
	}
	return 0.5 * (lower_bound + upper_bound);
}

#endif
