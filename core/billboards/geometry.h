/* Where a billboard's rectangle is in the world. */
#pragma once

#include "base/point.h"
#include "scene/billboard_slots.h"
#include "shore/terrain.h"

/* In still water. */
struct billboard_rectangle {
	vec3s center;
	vec3s right, up; /* from the centre to the content's right and top edges */
	double ground_m; /* the height of the sand under it; far below without a shore */
	double opacity;
};

/* `aspect_ratio` is its content's. A standing one arrives from below the troughs of waves of `wave_height_m`. */
struct billboard_rectangle compute_billboard_rectangle(const struct billboard_pose *pose, enum ocean_mount mount,
						       double aspect_ratio, const Coast *coast, double wave_height_m);
