/* The shape of the land and of the bed, in closed form, so that it has no edge and the CPU knows it too. */
#ifndef SHORE_TERRAIN_H
#define SHORE_TERRAIN_H

#include "uniforms.h"

#define PROFILE_OFFSET_M 10.0 /* shifts Dean's profile, so that its slope at the waterline is finite */
#define MAX_ROCK_OFFSHORE_M 230.0
#define MAX_LAND_HEIGHT_M 110.0

/* Value noise in [-1, 1], with a deviation of 0.5. */
SHARED real evaluate_line_noise(real coordinate, uint seed)
{
	real cell = floor(coordinate);
	uint index = TO_UINT(cell) + seed * 7919u;
	real weight = smoothstep(0.0, 1.0, coordinate - cell);
	return 2.0 * mix(hash_to_unit_float(index), hash_to_unit_float(index + 1u), weight) - 1.0;
}

SHARED real evaluate_plane_noise(real x, real y, uint seed)
{
	real row = floor(y);
	uint row_seed = TO_UINT(row) + seed * 613u;
	return mix(evaluate_line_noise(x, row_seed), evaluate_line_noise(x, row_seed + 1u),
		   smoothstep(0.0, 1.0, y - row));
}

/* Coordinates that follow the coastline. */
STRUCT(ShorePoint)
{
	real along_m, offshore_m;
};

/* How far seaward of the origin the still waterline lies. It is straight near the origin. */
SHARED real compute_coastline_m(Coast coast, real along_m)
{
	real far_weight = square(along_m) / (square(along_m) + 4e5);
	return far_weight * (0.07 * fabs(along_m) + 70.0 * evaluate_line_noise(along_m / 900.0, coast.seed)) +
	       2.0 * evaluate_line_noise(along_m / 83.0, coast.seed + 1u);
}

SHARED ShorePoint convert_to_shore_point(Coast coast, real x_m, real z_m)
{
	ShorePoint point;
	point.along_m = z_m * coast.seaward[0] - x_m * coast.seaward[1];
	point.offshore_m = x_m * coast.seaward[0] + z_m * coast.seaward[1] - compute_coastline_m(coast, point.along_m);
	return point;
}

/* 1 in a rip channel, and 0 on the bar between two. */
SHARED real compute_rip_weight(Coast coast, real along_m)
{
	const real spacing_m = 135.0;
	real position = along_m / spacing_m + 0.4 * evaluate_line_noise(along_m / 190.0, coast.seed + 2u);
	return 1.0 - smoothstep(0.0, 0.15, fabs(position - floor(position) - 0.5));
}

/* Dean's equilibrium profile, with a bar and a trough. It steepens far out, and levels off at the offshore depth. */
SHARED real compute_profile_depth_m(Coast coast, real offshore_m, real rip_weight)
{
	if (offshore_m <= 0.0)
		return coast.slope * offshore_m;
	real depth_m =
		1.5 * coast.slope * PROFILE_OFFSET_M * (pow(1.0 + offshore_m / PROFILE_OFFSET_M, 2.0 / 3.0) - 1.0) +
		1.2e-5 * square(offshore_m);
	real from_bar = fmin(offshore_m / coast.bar_m - 1.0, 1.0);
	depth_m *= 1.0 + (0.36 * rip_weight - 0.27) * exp(-20.0 * square(from_bar)) +
		   0.1 * exp(-24.0 * square(from_bar + 0.4));
	return -compute_smooth_max(-depth_m, -coast.depth_m, 0.4 * coast.depth_m);
}

/* The still water's depth over the sand, which is negative on land: cusps, a berm, and dunes behind a beach. */
SHARED real compute_sand_depth_m(Coast coast, ShorePoint point)
{
	real depth_m = compute_profile_depth_m(coast, point.offshore_m, compute_rip_weight(coast, point.along_m));
	if (depth_m >= 0.0)
		return depth_m;
	real cusp_phase = point.along_m / 21.0 + 0.5 * evaluate_line_noise(point.along_m / 37.0, coast.seed + 3u);
	real cusp = square(2.0 * (cusp_phase - floor(cusp_phase)) - 1.0) - 0.33;
	real face_m = -depth_m + 2.2 * coast.slope * cusp * smoothstep(0.0, 0.9, -depth_m);
	real behind_berm_m = -point.offshore_m - coast.berm_height_m / coast.slope;
	real height_m = -compute_smooth_max(-face_m, -coast.berm_height_m - 0.01 * fmax(behind_berm_m, 0.0), 0.5);
	if (behind_berm_m < 10.0 || coast.kind != SHORE_BEACH)
		return -fmin(height_m, 30.0);
	real ridges = 1.0 - fabs(evaluate_plane_noise(point.along_m / 47.0, behind_berm_m / 31.0, coast.seed + 4u));
	real hummocks = evaluate_plane_noise((point.along_m + 0.5 * behind_berm_m) / 11.0, behind_berm_m / 8.0,
					     coast.seed + 5u);
	real hills = evaluate_plane_noise(point.along_m / 610.0, behind_berm_m / 430.0, coast.seed + 6u);
	return -fmin(height_m, 30.0) -
	       smoothstep(10.0, 30.0, behind_berm_m + 6.0 * hummocks * smoothstep(10.0, 25.0, behind_berm_m)) *
		       (1.5 + 4.5 * ridges * ridges + 0.9 * hummocks) -
	       smoothstep(80.0, 900.0, behind_berm_m) * (32.0 + 30.0 * hills);
}

/* About the horizontal distance into the cliffs, which is negative outside them. There is a cove at the origin. */
SHARED real compute_headland_distance_m(Coast coast, ShorePoint point)
{
	real headland =
		smoothstep(-0.35, 0.9,
			   evaluate_plane_noise(point.along_m / 170.0, point.offshore_m / 260.0, coast.seed + 7u) +
				   0.9 * exp(-fmin(square(point.along_m / 190.0), 9.0)));
	real cove = smoothstep(25.0, 140.0, fabs(point.along_m));
	return 0.6 * (190.0 * headland * cove - point.offshore_m - 85.0 + 40.0 * cove) +
	       13.0 * evaluate_plane_noise((point.along_m + 0.6 * point.offshore_m) / 37.0, point.offshore_m / 31.0,
					   coast.seed + 8u);
}

/* The same with buttresses and gullies. */
SHARED real compute_cliff_distance_m(Coast coast, ShorePoint point)
{
	real x = 0.8 * point.along_m + 0.6 * point.offshore_m, y = 0.8 * point.offshore_m - 0.6 * point.along_m;
	return compute_headland_distance_m(coast, point) +
	       13.0 * (fabs(evaluate_plane_noise(x / 13.0, y / 15.0, coast.seed + 9u)) - 0.35);
}

/* Rock rises from a wave-cut platform, as a cliff, to a sloping top. The result is relative to still water. */
SHARED real compute_cliff_height_m(real inside_m)
{
	return 0.35 * fmin(inside_m + 6.0, 6.0) + 19.0 * smoothstep(-3.0, 26.0, inside_m) +
	       0.3 * fmax(inside_m, 0.0) / (1.0 + fmax(inside_m, 0.0) / 220.0);
}

SHARED real compute_rock_height_m(Coast coast, ShorePoint point)
{
	real inside_m = compute_cliff_distance_m(coast, point);
	real x = 0.45 * point.along_m - 0.89 * point.offshore_m, y = 0.45 * point.offshore_m + 0.89 * point.along_m;
	real crags = fabs(evaluate_plane_noise(x / 5.3, y / 4.1, coast.seed + 10u)) - 0.35;
	real relief = evaluate_plane_noise(y / 71.0, x / 59.0, coast.seed + 11u);
	real height_m = compute_cliff_height_m(inside_m + 2.5 * crags);
	return height_m * (1.0 + 0.55 * relief * saturate(0.3 * height_m)) - 1.6 * crags;
}

/* The top of the sand or of the cliffs, relative to still water. */
SHARED real compute_ground_height_m(Coast coast, ShorePoint point)
{
	real sand_m = -compute_sand_depth_m(coast, point);
	return coast.kind == SHORE_ROCKY ? fmax(sand_m, compute_rock_height_m(coast, point)) : sand_m;
}

/* The weight of a seafloor's recipe. Waves keep the sand bare in shallower water. */
SHARED real compute_recipe_weight(Coast coast, real depth_m)
{
	return smoothstep(0.5, 0.95, depth_m / fmin(coast.depth_m, 4.2));
}

/* Stacks and boulders stand on grids in shore coordinates, at most one in a cell. */
#define STACK_CELL_M 52.0
#define BOULDER_CELL_M 7.0

STRUCT(ShoreRock)
{
	ShorePoint center;
	real radius_m; /* 0 in an empty cell */
	real height_m; /* above the bed */
	uint seed;
};

/* The rock of the cell that contains `point`. */
SHARED ShoreRock get_shore_rock(Coast coast, ShorePoint point, real cell_m)
{
	real column = floor(point.along_m / cell_m), row = floor(point.offshore_m / cell_m);
	ShoreRock rock;
	rock.seed = hash_uint(TO_UINT(column) + hash_uint(TO_UINT(row) + coast.seed + TO_UINT(cell_m)));
	real size = square(hash_to_unit_float(rock.seed + 1u)), radius = 0.06 + 0.17 * size;
	rock.center.along_m =
		cell_m * (column + 0.5 + (0.7 - 2.0 * radius) * (hash_to_unit_float(rock.seed + 2u) - 0.5));
	rock.center.offshore_m =
		cell_m * (row + 0.5 + (0.7 - 2.0 * radius) * (hash_to_unit_float(rock.seed + 3u) - 0.5));
	real offshore_m = rock.center.offshore_m, occupancy, slenderness = hash_to_unit_float(rock.seed + 4u);
	if (cell_m == STACK_CELL_M) {
		occupancy = offshore_m > 0.0 && square(offshore_m) + square(rock.center.along_m) > square(60.0)
				    ? 0.62 * (1.0 - smoothstep(110.0, MAX_ROCK_OFFSHORE_M - cell_m, offshore_m))
				    : 0.0;
		rock.height_m = 1.1 * fmin(coast.slope * offshore_m, coast.depth_m) +
				radius * cell_m * (0.5 + 2.0 * square(slenderness));
	} else {
		occupancy = (0.3 + 1.1 * evaluate_line_noise(rock.center.along_m / 19.0,
							     coast.seed + 12u + TO_UINT(0.4 * row))) *
			    (1.0 - smoothstep(0.8, 1.7, fabs(coast.slope * offshore_m)));
		rock.height_m = radius * cell_m * (0.7 + 0.5 * slenderness);
	}
	rock.radius_m = hash_to_unit_float(rock.seed) < occupancy ? radius * cell_m : 0.0;
	return rock;
}

/* It is at most 0.15 of a cell, so that it is continuous between cells. */
SHARED real compute_rock_clearance_m(ShoreRock rock, ShorePoint point, real cell_m)
{
	real distance_m =
		sqrt(square(point.along_m - rock.center.along_m) + square(point.offshore_m - rock.center.offshore_m));
	return fmin(rock.radius_m > 0.0 ? distance_m - rock.radius_m : cell_m, 0.15 * cell_m);
}

#endif
