/* The land on the CPU: its parameters and its coordinates. */
#pragma once

#include "settings/sections.h"
#include "shore/terrain.h"

/* All zero without a shore. */
Coast compute_coast(const struct shore_settings *settings, double depth_m);
void convert_to_world_point(const Coast *coast, ShorePoint point, double *x_m, double *z_m);
void compute_sand_albedo(const struct shore_settings *settings, vec3 albedo);
