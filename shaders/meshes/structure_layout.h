/* Where the buoy, the mast and the pier are, for lamps, wash and the animals that avoid them. */
#ifndef MESHES_STRUCTURE_LAYOUT_H
#define MESHES_STRUCTURE_LAYOUT_H

#include "shared.h"

#define BUOY_RADIUS_M 1.04
#define BUOY_KEEL_M 2.3
#define BUOY_LAMP_M 3.13
#define MAST_HEIGHT_M 6.5
#define MAST_RADIUS_M 0.12
#define MAST_LAMP_M 6.25
#define PIER_HALF_WIDTH_M 2.2
#define PIER_DECK_M 2.8
#define PIER_BAY_M 4.0
#define PIER_LAMP_M 5.7
#define PIER_LAMP_SPACING_M 12.0
#define PILE_OFFSET_M 1.85 /* from the pier's centre line */
#define PILE_RADIUS_M 0.19

STRUCT(Structures)
{
	uint has_buoy, has_mast;
	vec2 buoy_anchor, mast_position;
	vec2 pier_center, pier_heading;
	float pier_half_length_m; /* 0 if there is no pier */
	float lamp_weight;        /* 0 by day, or with no structure */
};

SHARED real compute_distance_m(real x_m, real z_m)
{
	return sqrt(x_m * x_m + z_m * z_m);
}

/* To the nearest pile or the mast, horizontally. */
SHARED real compute_pile_distance_m(Structures structures, real x_m, real z_m)
{
	real distance_m = 1e4, half_m = structures.pier_half_length_m;
	if (structures.has_mast != 0u)
		distance_m = compute_distance_m(x_m - structures.mast_position[0], z_m - structures.mast_position[1]) -
			     MAST_RADIUS_M;
	if (half_m == 0.0)
		return distance_m;
	x_m -= structures.pier_center[0];
	z_m -= structures.pier_center[1];
	real along_m = x_m * structures.pier_heading[0] + z_m * structures.pier_heading[1] + half_m;
	real across_m = z_m * structures.pier_heading[0] - x_m * structures.pier_heading[1];
	along_m -= clamp(PIER_BAY_M * round(along_m / PIER_BAY_M), 0.0, 2.0 * half_m);
	return fmin(distance_m, compute_distance_m(along_m, fmax(across_m, -across_m) - PILE_OFFSET_M) - PILE_RADIUS_M);
}

#endif
