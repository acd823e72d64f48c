/* Chooses an event's position, bearing and size, so that the camera sees it. */
#pragma once

#include "ocean.h"
#include "scene/uniforms.h"
#include "shore/uniforms.h"

struct event_view {
	Camera camera;
	Coast coast;
	double depth_m;
	double wave_height_m;     /* significant */
	double extinction_per_m;  /* of the water, for the colour that goes furthest */
	double obstacle_height_m; /* of the seafloor's relief and objects, above its mean level */
};

/* The position is the middle of an animal's path, where a wave breaks, or where lightning meets the sea. `y_m` is
 * negative for animals that stay under water. `size_m` is an animal's length, or a wave's or a channel's height. */
struct ocean_event place_event(const struct event_view *view, enum ocean_event_type type, uint32_t seed,
			       double start_s);

/* 1 for an event that crosses the view from left to right, and otherwise -1. */
static inline double get_crossing_sign(uint32_t seed)
{
	return hash_uint(seed) & 1 ? 1 : -1;
}
