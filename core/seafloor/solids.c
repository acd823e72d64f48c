#include "solids.h"

#include "seafloor/rocks.h"
#include "solid_meshes.h"
#include "wreck.h"

static constexpr double feature_range_m = 300;

/* The widest level repeats by mirroring. In one of its copies, world = offset + sign * map. */
struct map_tile {
	double offsets_m[2], signs[2];
};

static struct map_tile get_map_tile(long column, long row)
{
	double width_m = get_level_width_m(SEAFLOOR_LEVELS - 1);
	return (struct map_tile){{width_m * (double)column, width_m * (double)row},
				 {column % 2 ? -1 : 1, row % 2 ? -1 : 1}};
}

static long get_tile_index(double coordinate_m)
{
	return lround(coordinate_m / get_level_width_m(SEAFLOOR_LEVELS - 1));
}

static double convert_to_map(const struct map_tile *tile, int axis, double world_m)
{
	return (world_m - tile->offsets_m[axis]) * tile->signs[axis];
}

uint32_t seafloor_get_substrate_type(const struct seafloor_layout *layout, double x_m, double z_m)
{
	const struct map_tile tile = get_map_tile(get_tile_index(x_m), get_tile_index(z_m));
	x_m = convert_to_map(&tile, 0, x_m);
	z_m = convert_to_map(&tile, 1, z_m);
	for (const Feature *wreck = layout->solids; wreck < layout->solids + layout->wreck_count; wreck++) {
		double east_m = x_m - wreck->position[0], south_m = z_m - wreck->position[1];
		double along_m = east_m * wreck->heading[0] + south_m * wreck->heading[1];
		double across_m = south_m * wreck->heading[0] - east_m * wreck->heading[1];
		if (hypot(along_m, 3.3 * across_m) < wreck->size_m[0])
			return BOTTOM_ROCK;
	}
	return seafloor_get_bottom_type(&layout->plan, x_m, z_m);
}

static void add_solid(struct instance_list *list, const struct map_tile *tile, const Feature *solid, double range_m)
{
	static const struct mesh_definition *const meshes[] = {
		[FEATURE_BOX] = &box_mesh,   [FEATURE_CYLINDER] = &cylinder_mesh, [FEATURE_MINE] = &mine_mesh,
		[FEATURE_ROCK] = &rock_mesh, [FEATURE_BOULDER] = &boulder_mesh,   [FEATURE_WRECK] = &wreck_mesh,
	};
	double x_m = tile->offsets_m[0] + tile->signs[0] * solid->position[0];
	double z_m = tile->offsets_m[1] + tile->signs[1] * solid->position[1];
	if (!instances_is_in_range(list, x_m, z_m, range_m) ||
	    !instances_is_offshore(list, x_m, z_m, solid->size_m[0], 0))
		return;
	const float *size_m = solid->size_m;
	Instance instance = {
		{(float)x_m, 0, (float)z_m},
		{size_m[1], solid->kind == FEATURE_CYLINDER ? size_m[1] : size_m[2], size_m[0]},
		.bearing_rad = (float)atan2(tile->signs[0] * solid->heading[0], -tile->signs[1] * solid->heading[1]),
		.tint = pack_tint(scale_vec3s(glms_vec3_one(), 0.67 + 0.67 * hash_to_unit_float(solid->seed))),
		.range_m = (float)range_m,
		.anchor = ANCHOR_GROUND,
	};
	if (solid->kind == FEATURE_WRECK)
		glm_vec3_broadcast(size_m[0], instance.scale);
	/* It stands above the bottom of its scour, as far as its buried part allows. */
	instance.position[1] = fminf(solid->scour_m, -0.8f * meshes[solid->kind]->min_y * instance.scale[1]);
	uint32_t variant = solid->kind == FEATURE_BOULDER ? solid->seed % BOULDER_VARIANT_COUNT
			   : solid->kind == FEATURE_ROCK  ? get_rock_variant(solid->exponent)
							  : 0;
	instances_add(list, meshes[solid->kind], variant, instance);
}

static void add_scattered_rock(struct instance_list *list, const struct map_tile *tile, const Seafloor *plan,
			       const long cell[2], bool is_large, double range_m)
{
	const ScatteredRock rock = get_scattered_rock((uint32_t)cell[0], (uint32_t)cell[1], is_large, plan->seed);
	double cell_m = is_large ? LARGE_ROCK_CELL_M : SMALL_ROCK_CELL_M, radius_m = rock.radius * cell_m;
	double x_m = ((double)cell[0] + rock.x) * cell_m, z_m = ((double)cell[1] + rock.z) * cell_m;
	if (get_tile_index(x_m) != 0 || get_tile_index(z_m) != 0 ||
	    rock.min_density >= plan->rock_density * get_rock_density(BOTTOM_ROCK))
		return;
	uint32_t bottom_type = seafloor_get_bottom_type(plan, x_m + plan->feather_m * rock.probe_x,
							z_m + plan->feather_m * rock.probe_z);
	if (rock.min_density >= plan->rock_density * get_rock_density(bottom_type))
		return;
	const Feature boulder = {
		FEATURE_BOULDER,
		rock.seed,
		{(float)x_m, (float)z_m},
		{(float)cos(rock.angle_rad), (float)sin(rock.angle_rad)},
		.size_m = {(float)radius_m, (float)(radius_m * rock.width_ratio),
			   (float)(radius_m * rock.height_ratio)},
	};
	add_solid(list, tile, &boulder, range_m);
}

static void add_scattered_rocks(struct instance_list *list, const struct map_tile *tile, const Seafloor *plan,
				bool is_large)
{
	double cell_m = is_large ? LARGE_ROCK_CELL_M : SMALL_ROCK_CELL_M, range_m = is_large ? 60 : 20;
	long radius = lround((range_m + INSTANCE_MARGIN_M) / cell_m) + 1;
	long center_column = lround(convert_to_map(tile, 0, list->center_x_m) / cell_m);
	long center_row = lround(convert_to_map(tile, 1, list->center_z_m) / cell_m);
	for (long row = -radius; row <= radius; row++)
		for (long column = -radius; column <= radius; column++)
			if (row * row + column * column <= radius * radius)
				add_scattered_rock(list, tile, plan, (long[]){center_column + column, center_row + row},
						   is_large, range_m);
}

void seafloor_add_instances(struct instance_list *list, const struct seafloor_layout *layout)
{
	for (long row = get_tile_index(list->center_z_m - feature_range_m);
	     row <= get_tile_index(list->center_z_m + feature_range_m); row++) {
		for (long column = get_tile_index(list->center_x_m - feature_range_m);
		     column <= get_tile_index(list->center_x_m + feature_range_m); column++) {
			const struct map_tile tile = get_map_tile(column, row);
			for (size_t i = 0; i < layout->solid_count; i++)
				add_solid(list, &tile, &layout->solids[i], feature_range_m);
			for (int is_large = 1; layout->plan.rock_density > 0 && is_large >= 0; is_large--)
				add_scattered_rocks(list, &tile, &layout->plan, is_large);
		}
	}
}
