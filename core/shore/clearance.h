/* Heights that keep a camera or a bird out of the land. */
#pragma once

#include "settings/sections.h"
#include "shore/terrain.h"

/* Clear of the bed, the land and its rocks. It is continuous in the position, and -INFINITY without a shore. */
double compute_min_camera_height_m(const Coast *coast, double x_m, double z_m);
/* The camera's height, or that minimum if it is greater. */
double clamp_camera_height_m(const Coast *coast, struct camera_settings camera);
/* A generous bound for everything within `radius_m`. It is 0 over the open sea, and without a shore. */
double estimate_max_land_height_m(const Coast *coast, double x_m, double z_m, double radius_m);
