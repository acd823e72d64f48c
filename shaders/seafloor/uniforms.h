#ifndef SEAFLOOR_UNIFORMS_H
#define SEAFLOOR_UNIFORMS_H

#include "settings/seafloor_types.h"
#include "shared.h"

#define RIPPLE_TYPES (1u << BOTTOM_RIPPLES_FINE | 1u << BOTTOM_RIPPLES_COARSE)

/* The floor is held in nested squares about the origin, each four times as wide as the last, and read through
 * circles inside them. Each has two layers: shape (height, dh/dx, dh/dz, the beam's share), and
 * material (albedo, grain, protection weight, the sky's share). */
#define SEAFLOOR_LEVELS 3
#define SEAFLOOR_FINEST_WIDTH_M 40.96
#define SEAFLOOR_SHAPE 0
#define SEAFLOOR_MATERIAL SEAFLOOR_LEVELS

/* Grain runs from 0 to 1 on sediment. Objects have these. */
#define GRAIN_STONE 1.2
#define GRAIN_IRON 1.6

/* Layers of the roughness, which the waves' transform makes. */
#define ROUGHNESS_STEEP 0 /* exponent 3.25 */
#define ROUGHNESS_FLAT 1  /* exponent 3 */
#define ROUGHNESS_FINE 2
#define ROUGHNESS_FINE_PATCH_M 1.93
#define SEAFLOOR_DETAIL_TEXELS 256

/* The distance transform runs on two masks at once, and stops here. */
#define MASK_RIPPLES 0
#define MASK_FRACTAL 1
#define RAMP_MAX_DISTANCE_M 7.0

STRUCT(Feature)
{
	int kind;
	uint seed;
	vec2 position, heading;
	float bounding_radius_m; /* it is nothing beyond this */
	vec3 size_m;             /* half its length, half its width, and its height or depth */
	float exponent;          /* of a rock */
	vec3 corners[3];         /* of a triangle, from `place` */
};

STRUCT(Seafloor)
{
	int columns, rows;
	float zone_m;
	float feather_m; /* 0 gives hard, unwarped cells */
	uint seed;
	int size; /* of a level, in texels */
	int feature_count;
	float roughness, rock_density;
	vec2 ripple_heading;
	float fractal_m, fractal_length_m;
	uint fractal_types;    /* a bit a type */
	uint nonuniform_masks; /* a bit for each mask that has an edge somewhere */
	/* Each cell's type, and its connected piece of each mask. */
	uint cells[MAX_ZONES * MAX_ZONES];
};

STRUCT(SeafloorPush)
{
	int level, first_row;
	vec2 light_direction_xz; /* the level part of the way to the key light */
	int phase;               /* of lighting: -1 for every texel, or which one of each 4 x 4 */
};

SHARED real get_level_width_m(int level)
{
	return level == 0   ? SEAFLOOR_FINEST_WIDTH_M
	       : level == 1 ? 4.0 * SEAFLOOR_FINEST_WIDTH_M
			    : 16.0 * SEAFLOOR_FINEST_WIDTH_M;
}

SHARED int mirror_cell_index(int cell, int count)
{
	int folded = (cell < 0 ? -1 - cell : cell) % (2 * count);
	return folded < count ? folded : 2 * count - 1 - folded;
}

/* The warp is shears, one along each axis in turn, so it cannot fold. This is one of them, in zones, with the two
 * along each axis peaking at a quarter of a zone together. */
SHARED real compute_zone_shear(real across, uint seed, uint which)
{
	real phase = TAU * hash_to_unit_float(seed + 977u * which),
	     other = TAU * hash_to_unit_float(seed + 977u * which + 1u);
	return which < 2u ? 0.13 * sin(3.3 * across + phase) + 0.045 * sin(7.1 * across + other)
			  : 0.052 * sin(10.3 * across + phase) + 0.023 * sin(19.0 * across + other);
}

/* One coordinate of a warped point, in zones. */
SHARED real warp_zone_coordinate(real x, real z, uint seed, int axis)
{
	x += compute_zone_shear(z, seed, 0u);
	z += compute_zone_shear(x, seed, 1u);
	x += compute_zone_shear(z, seed, 2u);
	return axis == 0 ? x : z + compute_zone_shear(x, seed, 3u);
}

SHARED uint get_bottom_type(uint cell)
{
	return cell & 15u;
}

/* Where a cell keeps the 12 bits of a mask's piece. */
SHARED int get_component_shift(int mask)
{
	return 4 + 12 * mask;
}

#endif
