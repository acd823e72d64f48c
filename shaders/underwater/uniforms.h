#ifndef UNDERWATER_UNIFORMS_H
#define UNDERWATER_UNIFORMS_H

#include "shared.h"

/* Caustics use one wave layer, which every tier has, and are computed at three depths. */
#define CAUSTIC_LAYER 2
#define CAUSTIC_SLICES 3
#define CAUSTIC_FIRST_DEPTH_M 1.2
#define CAUSTIC_DEPTH_RATIO 2.5
#define CAUSTIC_FIXED_POINT_ONE 16384.0 /* 1.0 in the fixed-point flux sums */

#define LENS_TEXELS 64
#define SHAFTS_HAVE_SHADOWS 256 /* in the variant of light_shafts.comp, beside the step count */

STRUCT(Water)
{
	vec3 deep_reflectance_per_sr; /* upwelling radiance per unit of irradiance */
	vec3 absorption_per_m;
	vec3 diffuse_attenuation_per_m; /* of downwelling light with depth */
	vec3 extinction_per_m;          /* along a view ray */
	float scatter_per_m;
	vec3 reflection_tint; /* white, except with water_tint */
};

#endif
