/* Bearings are degrees clockwise from north; +x is east, +y up and +z south. */
#pragma once

#include "shared.h"

static inline void get_bearing_vector(double bearing_deg, vec2 vector)
{
	vector[0] = (float)sin(radians(bearing_deg));
	vector[1] = (float)-cos(radians(bearing_deg));
}

struct map_point {
	double x_m, z_m;
};

/* Moves `along_m` in the direction of the unit vector `heading`, and `right_m` to its right. */
static inline struct map_point offset_map_point(struct map_point origin, const vec2 heading, double along_m,
						double right_m)
{
	return (struct map_point){origin.x_m + along_m * heading[0] - right_m * heading[1],
				  origin.z_m + along_m * heading[1] + right_m * heading[0]};
}

static inline void get_compass_direction(double bearing_deg, double elevation_deg, vec3 direction)
{
	vec2 horizontal;
	get_bearing_vector(bearing_deg, horizontal);
	direction[0] = horizontal[0] * (float)cos(radians(elevation_deg));
	direction[1] = (float)sin(radians(elevation_deg));
	direction[2] = horizontal[1] * (float)cos(radians(elevation_deg));
}
