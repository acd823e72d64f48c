#include "rock_layout.h"

static constexpr double min_offshore_m = -150;
static constexpr double crag_cell_m = 7.5;
static constexpr double max_overhang_m = 17; /* of a rock, beyond its cell */

/* A standing rock, and the fragments that have fallen around it. */
static void visit_rock_and_debris(const struct rock_query *query, ShorePoint cell_center, double cell_m, double range_m)
{
	const ShoreRock rock = get_shore_rock(query->coast, cell_center, cell_m);
	if (rock.radius_m == 0 || compute_rock_height_m(query->coast, rock.center) > rock.height_m)
		return;
	bool is_stack = cell_m == STACK_CELL_M;
	query->visit(query->context, is_stack ? ROCK_STACK : ROCK_BOULDER, rock, range_m);
	for (uint32_t i = 1; i <= 5; i++) {
		uint32_t seed = hash_uint(rock.seed + 16 * i);
		double size = mix(0.12, 0.6, square(hash_to_unit_float(seed))),
		       angle_rad = TAU * hash_to_unit_float(seed + 1);
		double distance_m = rock.radius_m * (0.8 + (0.8 - size) * hash_to_unit_float(seed + 2));
		const ShorePoint center = {rock.center.along_m + distance_m * cos(angle_rad),
					   rock.center.offshore_m + distance_m * sin(angle_rad)};
		double submerged_m = is_stack ? fmax(compute_sand_depth_m(query->coast, center), 0) : 0;
		query->visit(query->context, ROCK_BOULDER,
			     (ShoreRock){center, size * rock.radius_m, submerged_m + 0.9 * size * rock.radius_m, seed},
			     0.5 * range_m);
	}
}

/* Crags stand in the cliffs' faces, which gives them overhangs and a broken skyline. Boulders lie at their feet. */
static void visit_crag(const struct rock_query *query, ShorePoint cell_center, double cell_m, double range_m)
{
	const Coast coast = query->coast;
	uint32_t seed =
		hash_uint(TO_UINT(cell_center.along_m) + hash_uint(TO_UINT(cell_center.offshore_m) + coast.seed));
	const ShorePoint center = {cell_center.along_m + cell_m * (hash_to_unit_float(seed) - 0.5),
				   cell_center.offshore_m + cell_m * (hash_to_unit_float(seed + 1) - 0.5)};
	double inside_m = compute_cliff_distance_m(coast, center), size = hash_to_unit_float(seed + 2);
	if (inside_m < -11 || inside_m > 30)
		return;
	double base_m = fmax(fmax(compute_rock_height_m(coast, center), 0) + compute_sand_depth_m(coast, center), 0);
	double rise_m = mix(3, 10, hash_to_unit_float(seed + 3)) * (1 - 0.75 * smoothstep(14, 26, inside_m));
	if (inside_m < 1)
		query->visit(query->context, ROCK_BOULDER,
			     (ShoreRock){center, mix(1.2, 4.5, square(size)), base_m + mix(0.6, 3, square(size)), seed},
			     0.5 * range_m);
	else
		query->visit(query->context, ROCK_STACK, (ShoreRock){center, mix(6, 10, size), base_m + rise_m, seed},
			     range_m);
}

typedef void cell_visitor(const struct rock_query *query, ShorePoint cell_center, double cell_m, double range_m);

static void visit_cells(const struct rock_query *query, cell_visitor *visit_cell, double cell_m, double range_m)
{
	const ShorePoint center = query->center;
	double reach_m = fmin(query->max_distance_m, 1.1 * range_m) + max_overhang_m;
	long first_row = lround(floor(fmax(center.offshore_m - reach_m, min_offshore_m) / cell_m));
	long first_column = lround(floor((center.along_m - reach_m) / cell_m));
	for (long row = first_row; (double)row * cell_m < fmin(center.offshore_m + reach_m, MAX_ROCK_OFFSHORE_M); row++)
		for (long column = first_column; (double)column * cell_m < center.along_m + reach_m; column++)
			visit_cell(query, (ShorePoint){((double)column + 0.5) * cell_m, ((double)row + 0.5) * cell_m},
				   cell_m, range_m);
}

void visit_shore_rocks(const struct rock_query *query)
{
	if (query->coast.kind != SHORE_ROCKY)
		return;
	visit_cells(query, visit_rock_and_debris, STACK_CELL_M, 3000);
	visit_cells(query, visit_rock_and_debris, BOULDER_CELL_M, 220);
	visit_cells(query, visit_crag, crag_cell_m, 700);
}
