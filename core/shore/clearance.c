#include "clearance.h"

#include "rock_layout.h"

static constexpr double ramp_m = 3; /* over which a camera rises onto a rock */

struct clearance {
	const struct rock_query *query;
	double ground_m, top_m;
};

static void raise_over_rock(void *context, enum rock_kind, ShoreRock rock, double)
{
	struct clearance *clearance = context;
	const ShorePoint point = clearance->query->center;
	double gap_m = hypot(point.along_m - rock.center.along_m, point.offshore_m - rock.center.offshore_m) -
		       1.25 * rock.radius_m;
	if (gap_m < ramp_m)
		clearance->top_m =
			fmax(clearance->top_m,
			     mix(1.2 * rock.height_m - compute_sand_depth_m(clearance->query->coast, rock.center),
				 clearance->ground_m, smoothstep(0.1, ramp_m, gap_m)));
}

double compute_min_camera_height_m(const Coast *coast, double x_m, double z_m)
{
	if (coast->kind == SHORE_NONE)
		return -INFINITY;
	const ShorePoint point = convert_to_shore_point(*coast, x_m, z_m);
	double ground_m = compute_ground_height_m(*coast, point);
	struct clearance clearance = {.ground_m = ground_m, .top_m = ground_m};
	clearance.query = &(struct rock_query){*coast, point, ramp_m, raise_over_rock, &clearance};
	visit_shore_rocks(clearance.query);
	return clearance.top_m + mix(0.5, 0.9, smoothstep(-0.6, 0, clearance.top_m));
}

double clamp_camera_height_m(const Coast *coast, struct camera_settings camera)
{
	return fmax(camera.camera_height_m, compute_min_camera_height_m(coast, camera.camera_x_m, camera.camera_z_m));
}

double estimate_max_land_height_m(const Coast *coast, double x_m, double z_m, double radius_m)
{
	const double max_stack_height_m = 35, dune_relief_m = 6;
	if (coast->kind == SHORE_NONE)
		return 0;
	ShorePoint point = convert_to_shore_point(*coast, x_m, z_m);
	if (coast->kind == SHORE_ROCKY && point.offshore_m - radius_m < MAX_ROCK_OFFSHORE_M)
		return fmax(1.55 * compute_cliff_height_m(compute_headland_distance_m(*coast, point) + 1.5 * radius_m) +
				    10,
			    max_stack_height_m);
	point.offshore_m -= radius_m;
	double height_m = -compute_sand_depth_m(*coast, point);
	return height_m > coast->berm_height_m ? 1.2 * height_m + dune_relief_m : fmax(height_m, 0);
}
