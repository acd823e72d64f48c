/* Turns a recipe into the data from which the GPU builds a seafloor. */
#pragma once

#include "seafloor/uniforms.h"
#include "settings/seafloor_recipe.h"

/* What the CPU keeps of a plan, to place meshes. */
struct seafloor_layout {
	uint32_t id;
	Seafloor plan;
	float relief_m; /* how far the ground can be from its mean level, up or down */
	float max_object_height_m;
	size_t solid_count, wreck_count; /* the wrecks are first */
	Feature solids[];
};

/* `features` has capacity for MAX_FEATURES. Returns false, with a complete plan, if a group has too few members. */
bool seafloor_create_plan(const struct seafloor_recipe *recipe, int size, Seafloor *seafloor, Feature *features,
			  struct ocean_error *error);
/* `id` identifies it among an ocean's layouts. Free the result with free(). */
[[nodiscard]] struct seafloor_layout *seafloor_create_layout(const Seafloor *seafloor, const Feature *features,
							     uint32_t id, struct ocean_error *error);
/* The bottom type at a point, through the same warp as the GPU's. */
uint32_t seafloor_get_bottom_type(const Seafloor *seafloor, double x_m, double z_m);
