/* The shapes and positions of rocks, for both their meshes and the seafloor's height map. */
#ifndef SEAFLOOR_ROCKS_H
#define SEAFLOOR_ROCKS_H

#include "settings/seafloor_types.h"
#include "shared.h"

/* A boulder is a unit sphere cut by planes. Its centre is at this fraction of its height, so its sides overhang. */
#define BOULDER_CENTER_HEIGHT 0.32
#define BOULDER_PLANE_COUNT 15u
#define BOULDER_VARIANT_COUNT 8u

STRUCT(BoulderPlane)
{
	real x, y, z; /* the unit normal */
	real offset;
};

SHARED BoulderPlane get_boulder_plane(uint variant, uint index)
{
	uint seed = 3u * (variant * BOULDER_PLANE_COUNT + index);
	real angle = 2.39996 * index + variant + 1.1 * hash_to_unit_float(seed);
	BoulderPlane plane;
	plane.y = 1.0 - 1.75 * (index + hash_to_unit_float(seed + 1u)) / BOULDER_PLANE_COUNT;
	plane.x = sqrt(1.0 - square(plane.y)) * cos(angle);
	plane.z = sqrt(1.0 - square(plane.y)) * sin(angle);
	plane.offset = 0.66 + 0.26 * hash_to_unit_float(seed + 2u) + 0.08 * fmax(plane.y, 0.0);
	return plane;
}

/* The rocks that a bottom type implies: at most one in each cell of two grids. */
#define LARGE_ROCK_CELL_M 2.3
#define SMALL_ROCK_CELL_M 0.7

STRUCT(ScatteredRock)
{
	real x, z; /* in its cell, from 0 to 1 */
	real angle_rad;
	real radius, width_ratio, height_ratio; /* the radius is in cells */
	real min_density;                       /* of rocks, for it to exist */
	real probe_x, probe_z; /* the offset of the point whose bottom type counts, in feather widths */
	uint seed;
};

SHARED real get_rock_density(uint bottom_type)
{
	return bottom_type == BOTTOM_ROCK ? 0.75 : bottom_type == BOTTOM_GRAVEL ? 0.06 : 0.0;
}

SHARED real unpack_fraction(uint bits, uint index)
{
	return (bits >> (10u * index) & 1023u) / 1023.0;
}

SHARED ScatteredRock get_scattered_rock(uint column, uint row, bool is_large, uint seafloor_seed)
{
	uint grid_seed = is_large ? 80u : 81u, seed = hash_uint(seafloor_seed + grid_seed);
	uint position_bits = hash_uint(column + hash_uint(row + hash_uint(seed)));
	uint shape_bits = hash_uint(column + hash_uint(row + hash_uint(seed + 1u)));
	ScatteredRock rock;
	rock.seed = hash_uint(column + hash_uint(row + grid_seed));
	rock.x = 0.1 + 0.8 * unpack_fraction(position_bits, 0u);
	rock.z = 0.1 + 0.8 * unpack_fraction(position_bits, 1u);
	rock.min_density = unpack_fraction(position_bits, 2u);
	rock.radius = 0.2 + 0.4 * square(unpack_fraction(shape_bits, 0u));
	rock.width_ratio = 0.65 + 0.3 * unpack_fraction(shape_bits, 1u);
	rock.height_ratio = 0.55 + 0.4 * unpack_fraction(shape_bits, 1u);
	rock.angle_rad = PI * unpack_fraction(shape_bits, 2u);
	rock.probe_x = 3.0 * unpack_fraction(rock.seed, 0u) - 1.5;
	rock.probe_z = 3.0 * unpack_fraction(rock.seed, 1u) - 1.5;
	return rock;
}

#endif
