#ifndef FRESNEL_H
#define FRESNEL_H

#include "shared.h"

#define WATER_IOR 1.333

/* Exact reflectance for unpolarised light. `relative_ior` is the transmitted medium's index over the incident one's. */
SHARED real compute_fresnel_reflectance(real cosine, real relative_ior)
{
	real ior_term = relative_ior * relative_ior - 1.0, g2 = ior_term + cosine * cosine;
	if (g2 <= 0.0)
		return 1.0;
	/* Cook and Torrance's form, with (g - c) / (g + c) as (g - c)^2 / (n^2 - 1). */
	real g = sqrt(g2), perpendicular = square(g - cosine) / ior_term;
	return 0.5 * perpendicular * perpendicular *
	       (1.0 + square((cosine * (g + cosine) - 1.0) / (cosine * (g - cosine) + 1.0)));
}

/* The same from air to water, within 0.4 %, for a cosine in [0, 1]. */
SHARED real approximate_water_reflectance(real cosine)
{
	real x = square(1.0 - cosine);
	return 0.0204413 + x * (0.0497787 + x * (0.4275915 + x * (-0.1415102 + x * 0.640155)));
}

#endif
