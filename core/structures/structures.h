/* Places the buoy, the mast and the pier. */
#pragma once

#include "meshes/instances.h"
#include "meshes/structure_layout.h"
#include "settings/sections.h"

bool has_structures(const struct structure_settings *settings);
/* The lamps are off. */
Structures compute_structure_uniforms(const struct structure_settings *settings);
void structures_add_instances(struct instance_list *list, Structures structures, double depth_m);
