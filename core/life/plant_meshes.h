/* The meshes of plants and of fixed animals. Each is about 1 high, with its root at the origin. */
#pragma once

#include "meshes/builder.h"

#define PLANT_VARIANT_COUNT 3u

extern const struct mesh_definition kelp_mesh, understory_mesh, algae_mesh, seagrass_mesh;
extern const struct mesh_definition branching_coral_mesh, finger_coral_mesh, massive_coral_mesh, plate_coral_mesh,
	sea_rod_mesh, sponge_mesh;

/* The variant whose blades have their natural size at this height. */
uint32_t get_kelp_variant(double height_m);
