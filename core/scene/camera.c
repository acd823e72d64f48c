#include "camera.h"

#include "base/compass.h"
#include "coast.h"
#include "phase_accumulator.h"

static void translate_camera(struct ocean_settings *settings, double bearing_deg, double distance_m)
{
	settings->camera_x_m += distance_m * sin(radians(bearing_deg));
	settings->camera_z_m -= distance_m * cos(radians(bearing_deg));
}

/* A loop shorter than motion_period_s shrinks the path, so that the camera's speed stays the same. */
static void apply_motion(struct ocean_settings *settings, double cycles)
{
	double angle_rad = TAU * get_cycle_fraction(cycles), radius_m = settings->motion_radius_m;
	double scale = settings->loop_s > 0 ? fmin(settings->loop_s / settings->motion_period_s, 1) : 1;
	if (settings->camera_motion == MOTION_DRIFT) {
		translate_camera(settings, settings->camera_yaw_deg + 90, scale * radius_m * sin(angle_rad));
		translate_camera(settings, settings->camera_yaw_deg, scale * 0.4 * radius_m * sin(2 * angle_rad));
		settings->camera_yaw_deg -= scale * 3 * sin(3 * angle_rad);
	} else if (settings->camera_motion == MOTION_ORBIT) {
		translate_camera(settings, settings->camera_yaw_deg, radius_m);
		settings->camera_yaw_deg += (scale < 1 ? scale * sin(angle_rad) : angle_rad) / radians(1);
		translate_camera(settings, settings->camera_yaw_deg, -radius_m);
	}
}

/* Deep water with no seafloor is featureless, so such a camera rises and turns to the surface. */
static void resolve_floor_relative_height(struct ocean_settings *settings)
{
	const double nominal_depth_m = 40, max_depth_m = 10, tilt_deg = 45;
	double weight = settings->camera_from_floor;
	const struct shore_settings shore = get_shore_settings(settings);
	const Coast coast = compute_coast(&shore, settings->depth_m);
	if (coast.kind != SHORE_NONE) {
		settings->camera_height_m -=
			weight * compute_sand_depth_m(coast, convert_to_shore_point(coast, settings->camera_x_m,
										    settings->camera_z_m));
		return;
	}
	if (has_seafloor(settings)) {
		settings->camera_height_m =
			fmax(settings->camera_height_m - weight * settings->depth_m, 0.5 - settings->depth_m);
		return;
	}
	settings->camera_height_m -= weight * nominal_depth_m;
	double rise_m = weight * fmax(-max_depth_m - settings->camera_height_m, 0);
	settings->camera_height_m += rise_m;
	settings->camera_pitch_deg = fmin(settings->camera_pitch_deg + tilt_deg * smoothstep(0, 28, rise_m), 90);
}

void resolve_camera(struct ocean_settings *settings, double motion_cycles)
{
	resolve_floor_relative_height(settings);
	if (settings->horizon_placed != 0) {
		double dip_rad = sqrt(2 * fmax(settings->camera_height_m, 0) / EARTH_RADIUS_M);
		double offset_rad =
			atan((2 * settings->horizon_height - 1) * tan(radians(0.5 * settings->camera_fov_deg)));
		settings->camera_pitch_deg = -(offset_rad + dip_rad) / radians(1);
	}
	apply_motion(settings, motion_cycles);
}

Camera compute_camera(const struct ocean_settings *settings, int width, int height)
{
	float half_height = (float)tan(radians(0.5 * settings->camera_fov_deg));
	Camera camera = {
		.position = {(float)settings->camera_x_m, (float)settings->camera_height_m,
			     (float)settings->camera_z_m},
		.half_extent = {half_height * (float)width / (float)height, half_height},
		.pixel_rad = 2 * half_height / (float)height,
	};
	get_compass_direction(settings->camera_yaw_deg, settings->camera_pitch_deg, camera.forward);
	get_compass_direction(settings->camera_yaw_deg, settings->camera_pitch_deg + 90, camera.up);
	get_compass_direction(settings->camera_yaw_deg + 90, 0, camera.right);
	return camera;
}

Exposure compute_exposure(const struct ocean_settings *settings)
{
	return (Exposure){(float)exp2(settings->exposure_ev), (float)settings->exposure_lock,
			  (float)settings->locked_ev100};
}
