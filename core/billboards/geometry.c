#include "geometry.h"

#include "base/compass.h"

struct billboard_rectangle compute_billboard_rectangle(const struct billboard_pose *pose, enum ocean_mount mount,
						       double aspect_ratio, const Coast *coast, double wave_height_m)
{
	double height_m = fmin(pose->width_m / aspect_ratio, pose->max_height_m);
	struct billboard_rectangle rectangle = {.ground_m = -1e4, .opacity = pose->opacity * pose->presence};
	get_compass_direction(pose->bearing_deg - 90, 0, rectangle.right.raw);
	get_compass_direction(pose->bearing_deg, 90 + pose->tilt_deg, rectangle.up.raw);
	rectangle.right = scale_vec3s(rectangle.right, 0.5 * height_m * aspect_ratio);
	rectangle.up = scale_vec3s(rectangle.up, 0.5 * height_m);
	if (coast->kind != SHORE_NONE)
		rectangle.ground_m =
			-compute_sand_depth_m(*coast, convert_to_shore_point(*coast, pose->x_m, pose->z_m));

	double y_m = pose->y_m;
	if (mount == OCEAN_MOUNT_STANDING) {
		y_m += fmax(rectangle.ground_m, 0) + 0.5 * height_m -
		       (1 - pose->presence) * (height_m + fmax(pose->y_m, 0) + 0.5 * wave_height_m);
		rectangle.opacity = pose->opacity * smoothstep(0, 0.1, pose->presence);
	} else if (mount == OCEAN_MOUNT_SUBMERGED) {
		y_m -= rectangle.up.y;
	}
	rectangle.center = make_vec3s(pose->x_m, y_m, pose->z_m);
	return rectangle;
}
