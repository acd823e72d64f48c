#include "placement.h"

#include "base/compass.h"
#include "scene/coast.h"
#include "shore/terrain.h"

#include <stdlib.h>

/* Nothing is placed in shallower water. */
static constexpr double min_depth_m = 1;

struct placement_params {
	double size_m;
	double view_fraction; /* of the image's height that `size_m` should span */
	double min_range;     /* in sizes */
	double max_offset;    /* below the image's centre, as a fraction of the way to its edge */
	double max_scale;     /* of the size, for a distant camera */
	/* In sizes: the reach along the path and across it, and the preferred depth. */
	double half_length, half_width, depth;
	double underwater_size_m, underwater_view_fraction;
};

static const struct placement_params placement_table[OCEAN_EVENT_COUNT] = {
	[OCEAN_EVENT_BIG_WAVE] = {6.5, 0.23, 6, 0.1, 2.4, 0, 0.5, 0.25},
	[OCEAN_EVENT_LIGHTNING] = {300, 0.6, 0, 0.55, 1},
	[OCEAN_EVENT_FISH_SCHOOL] = {0.5, 0.062, 14, 0.55, 6, 19, 6, 3, 0.36, 0.08},
	[OCEAN_EVENT_DOLPHINS] = {2.8, 0.21, 4, 0.6, 3.3, 5, 1.6, 0.7, 2.5, 0.48},
	[OCEAN_EVENT_WHALE] = {14, 0.58, 1.6, 0.55, 2.1, 1, 0.4, 0.25, 13, 1.05},
};

static bool is_camera_submerged(const struct event_view *view)
{
	return view->camera.position[1] < -WATERLINE_HEIGHT_M;
}

static double get_yaw_deg(const Camera *camera)
{
	return atan2f(camera->right[2], camera->right[0]) / radians(1);
}

static double get_pitch_rad(const Camera *camera)
{
	return atan2f(camera->forward[1], camera->up[1]);
}

/* A view narrower than 4:3 is fitted by its width. */
static double compute_range_m(const Camera *camera, double size_m, double view_fraction)
{
	return size_m / (2 * view_fraction * fmin(camera->half_extent[1], 0.75 * camera->half_extent[0]));
}

static double get_clear_depth_m(const struct event_view *view, double x_m, double z_m)
{
	const Coast coast = view->coast;
	if (coast.kind == SHORE_NONE)
		return view->depth_m;
	const ShorePoint point = convert_to_shore_point(coast, x_m, z_m);
	if (coast.kind == SHORE_ROCKY &&
	    compute_rock_clearance_m(get_shore_rock(coast, point, STACK_CELL_M), point, STACK_CELL_M) < 5)
		return 0;
	return -compute_ground_height_m(coast, point);
}

/* The minimum over the area that the event covers. */
static double find_path_depth_m(const struct event_view *view, const struct placement_params *params,
				const struct ocean_event *event)
{
	vec2 heading;
	get_bearing_vector(event->bearing_deg, heading);
	double depth_m = INFINITY;
	for (int station = -4; station <= 4 && depth_m > 0; station++) {
		for (int side = -1; side <= 1; side++) {
			const struct map_point point =
				offset_map_point((struct map_point){event->x_m, event->z_m}, heading,
						 event->size_m * params->half_length * station / 4,
						 event->size_m * params->half_width * side);
			depth_m = fmin(depth_m, get_clear_depth_m(view, point.x_m, point.z_m));
		}
	}
	return depth_m;
}

static void move_offshore(const struct event_view *view, const struct placement_params *params,
			  struct ocean_event *event, double depth_m)
{
	for (int step = 0; step < 150 && find_path_depth_m(view, params, event) < fmin(depth_m, 0.9 * view->depth_m);
	     step++) {
		event->x_m += (2 + 0.3 * step) * view->coast.seaward[0];
		event->z_m += (2 + 0.3 * step) * view->coast.seaward[1];
	}
}

static void set_position_from_camera(struct ocean_event *event, const Camera *camera, double ahead_m, double right_m)
{
	const struct map_point point = offset_map_point((struct map_point){camera->position[0], camera->position[2]},
							(vec2){camera->right[2], -camera->right[0]}, ahead_m, right_m);
	event->x_m = point.x_m;
	event->z_m = point.z_m;
}

/* `side` is from -1 at the image's left edge to 1 at its right. Returns the range. */
static double set_surface_position(struct ocean_event *event, const Camera *camera, double height_m,
				   double depression_rad, double side)
{
	double range_m = height_m / sin(depression_rad), ahead_m = range_m * cos(depression_rad);
	double right_m = side * camera->half_extent[0] * range_m * cos(depression_rad + get_pitch_rad(camera));
	set_position_from_camera(event, camera, ahead_m, right_m);
	return hypot(range_m, right_m);
}

/* Searches the image, outwards from the best point, for water that is deep enough. */
static void place_on_surface(const struct event_view *view, const struct placement_params *params,
			     struct ocean_event *event, double preferred_side)
{
	const Camera *camera = &view->camera;
	/* An event in a trough is still in view. */
	double height_m = fmax(camera->position[1], 0.5) + 0.3 * view->wave_height_m,
	       half_fov_rad = atanf(camera->half_extent[1]);
	/* A small animal would be lost among the waves. */
	double min_scale = clamp(0.45 * view->wave_height_m / params->size_m, 1, 3);
	double center_rad = -get_pitch_rad(camera),
	       range_m = fmax(compute_range_m(camera, params->size_m, params->view_fraction),
			      params->min_range * min_scale * params->size_m);
	double best_rad = asin(fmin(height_m / range_m, 1));
	/* A camera that sees no water keeps that range. */
	if (center_rad + 0.8 * half_fov_rad > 0.01)
		best_rad = clamp(best_rad, center_rad - 0.3 * half_fov_rad,
				 fmax(center_rad + params->max_offset * half_fov_rad,
				      fmin(center_rad + 0.8 * half_fov_rad, 0.4 * half_fov_rad)));
	struct ocean_event candidate = *event;
	double best_range_m = set_surface_position(event, camera, height_m, best_rad, preferred_side);
	double best_scale = fmax(pow(best_range_m / range_m, 0.68), min_scale);
	/* Where waves do not break. */
	double preferred_depth_m = fmin(fmax(params->depth * params->size_m, 1.3 * view->wave_height_m), view->depth_m);
	double min_cost = INFINITY;
	for (int row = 0; row < 70; row++) {
		int step = row < 64 ? row : 63 - row;
		double depression_rad = best_rad * pow(0.95, step);
		if (step != 0 && fabs(depression_rad - center_rad) > 0.8 * half_fov_rad)
			continue;
		for (int column = 0; column < 7; column++) {
			double offset = (column % 2 ? 0.1 : -0.1) * (column + column % 2);
			double cost = 0.05 * abs(step) + fabs(offset);
			if (cost >= min_cost)
				break;
			double ratio = set_surface_position(&candidate, camera, height_m, depression_rad,
							    preferred_side + offset) /
				       best_range_m;
			candidate.size_m =
				params->size_m * fmin(best_scale * pow(clamp(ratio, 1, 4), 0.4), params->max_scale);
			double depth_m = params->depth > 0 ? find_path_depth_m(view, params, &candidate) : INFINITY;
			cost += 2.5 * saturate(1 - depth_m / preferred_depth_m);
			if (cost < min_cost && depth_m >= fmin(min_depth_m, 0.9 * view->depth_m)) {
				min_cost = cost;
				*event = candidate;
			}
		}
	}
	if (isinf(min_cost))
		move_offshore(view, params, event, preferred_depth_m);
}

/* Near the view's axis, between the seafloor and the troughs. */
static void place_under_water(const struct event_view *view, const struct placement_params *params,
			      struct ocean_event *event)
{
	const Camera *camera = &view->camera;
	double depth_m = get_clear_depth_m(view, camera->position[0], camera->position[2]);
	/* In shallow or turbid water, or close under the surface, a whale is a calf. */
	double max_range_m = fmin(1.1 / view->extinction_per_m, -camera->position[1] / fmax(camera->forward[1], 1e-3));
	event->size_m =
		clamp(1.25 * fmin(depth_m, max_range_m), 0.4 * params->underwater_size_m, params->underwater_size_m);
	/* A wide lens would bring them so close that they would be in view only briefly. */
	double range_m = fmin(fmax(compute_range_m(camera, event->size_m, params->underwater_view_fraction),
				   0.7 * event->size_m / params->underwater_view_fraction),
			      max_range_m);
	double margin_m = 0.6 + 0.12 * event->size_m, max_y_m = -margin_m - 0.5 * view->wave_height_m;
	double min_y_m = fmin(view->obstacle_height_m, 0.36 * depth_m) + margin_m - depth_m;
	event->y_m = fmin(fmax(camera->position[1] + range_m * camera->forward[1], min_y_m), max_y_m);
	double rise_m = event->y_m - camera->position[1], pitch_rad = get_pitch_rad(camera);
	double elevation_rad =
		clamp(asin(clamp(rise_m / range_m, -1, 1)), pitch_rad - 0.35 * atanf(camera->half_extent[1]),
		      pitch_rad + 0.6 * atanf(camera->half_extent[1]));
	double ahead_m =
		fmin(fabs(rise_m) / fmax(fabs(tan(elevation_rad)), 1e-6), fmin(1.6 * range_m, 1.3 * max_range_m));
	ahead_m = fabs(rise_m) < 0.1 * range_m ? range_m : ahead_m;
	/* The camera is never inside an animal. */
	ahead_m = fmax(ahead_m, sqrt(fmax(square(1.5 + 0.42 * event->size_m) - square(rise_m), 0)));
	set_position_from_camera(event, camera, ahead_m, 0);
	move_offshore(view, params, event, margin_m - event->y_m);
}

/* The wave breaks where the upper part of the view meets the surface, and its troughs stay above the camera. */
static void place_wave_overhead(const struct event_view *view, const struct placement_params *params,
				struct ocean_event *event)
{
	const Camera *camera = &view->camera;
	double depth_m = -camera->position[1];
	double elevation_rad = fmax(get_pitch_rad(camera) + 0.5 * atanf(camera->half_extent[1]), 0.3);
	event->size_m = fmin(params->size_m, 0.5 + depth_m);
	double ahead_m = fmin(depth_m / tan(fmin(elevation_rad, 0.5 * PI)), 9) + 1.5 * event->size_m * camera->up[1];
	set_position_from_camera(event, camera, ahead_m, 0);
}

static void place_big_wave(const struct event_view *view, struct ocean_event *event)
{
	const Coast *coast = &view->coast;
	struct placement_params params = placement_table[OCEAN_EVENT_BIG_WAVE];
	params.size_m =
		fmin(params.size_m * (coast->kind == SHORE_NONE ? 1 : 0.6) + view->wave_height_m, 0.85 * view->depth_m);
	params.max_scale = clamp(0.85 * view->depth_m / params.size_m, 1, coast->kind == SHORE_NONE ? 2.4 : 1.2);
	bool is_submerged = is_camera_submerged(view);
	/* It comes towards the camera obliquely, which shows both its face and its lip. */
	event->bearing_deg =
		coast->kind == SHORE_NONE
			? get_yaw_deg(&view->camera) + 180 - (is_submerged ? 8 : 28) * get_crossing_sign(event->seed)
			: atan2f(-coast->seaward[0], coast->seaward[1]) / radians(1);
	event->size_m = params.size_m;
	if (is_submerged)
		place_wave_overhead(view, &params, event);
	else
		place_on_surface(view, &params, event,
				 coast->kind == SHORE_NONE ? -0.15 * get_crossing_sign(event->seed) : 0);
}

/* The channel reaches the top of the image. */
static void place_lightning(const struct event_view *view, struct ocean_event *event)
{
	const Camera *camera = &view->camera;
	place_on_surface(view, &placement_table[OCEAN_EVENT_LIGHTNING], event,
			 0.8 * hash_to_unit_float(event->seed) - 0.4);
	double distance_m = hypot(event->x_m - camera->position[0], event->z_m - camera->position[2]);
	double top_rad = clamp(get_pitch_rad(camera) + atanf(camera->half_extent[1]), 0, 1);
	event->size_m = 1.1 * (fmax(camera->position[1], 1) + distance_m * tan(top_rad));
}

static void place_animals(const struct event_view *view, struct ocean_event *event)
{
	const Coast *coast = &view->coast;
	const struct placement_params *params = &placement_table[event->type];
	double sign = get_crossing_sign(event->seed);
	event->size_m = params->size_m;
	event->bearing_deg = get_yaw_deg(&view->camera) + 90 * sign;
	if (is_camera_submerged(view)) {
		place_under_water(view, params, event);
		return;
	}
	event->bearing_deg = coast->kind == SHORE_NONE
				     ? event->bearing_deg + sign * mix(5, 22, hash_to_unit_float(event->seed + 1))
				     : atan2f(coast->seaward[0], -coast->seaward[1]) / radians(1) + 90 * sign;
	place_on_surface(view, params, event, 0);
}

struct ocean_event place_event(const struct event_view *view, enum ocean_event_type type, uint32_t seed, double start_s)
{
	struct ocean_event event = {type, seed, start_s, INFINITY};
	if (type == OCEAN_EVENT_BIG_WAVE)
		place_big_wave(view, &event);
	else if (type == OCEAN_EVENT_LIGHTNING)
		place_lightning(view, &event);
	else
		place_animals(view, &event);
	return event;
}
