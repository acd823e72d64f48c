#include "rocks.h"

#include "rock_layout.h"
#include "rock_meshes.h"
#include "scene/coast.h"

static void add_rock(void *context, enum rock_kind kind, ShoreRock rock, double range_m)
{
	struct instance_list *list = context;
	double x_m, z_m;
	convert_to_world_point(&list->coast, rock.center, &x_m, &z_m);
	float radius_m = (float)rock.radius_m;
	if (instances_is_in_range(list, x_m, z_m, range_m))
		instances_add(list, kind == ROCK_STACK ? &stack_mesh : &shore_boulder_mesh,
			      rock.seed % SHORE_ROCK_VARIANT_COUNT,
			      (Instance){{(float)x_m, 0, (float)z_m},
					 {radius_m, (float)rock.height_m,
					  radius_m * (float)mix(0.7, 1, hash_to_unit_float(rock.seed + 5))},
					 .bearing_rad = (float)(TAU * hash_to_unit_float(rock.seed + 6)),
					 .range_m = (float)range_m,
					 .anchor = ANCHOR_GROUND});
}

void shore_add_instances(struct instance_list *list)
{
	visit_shore_rocks(&(struct rock_query){list->coast,
					       convert_to_shore_point(list->coast, list->center_x_m, list->center_z_m),
					       INFINITY, add_rock, list});
}
