/* Places the meshes of a seafloor's rocks and other objects, where its height map has them. */
#pragma once

#include "meshes/instances.h"
#include "plan.h"

void seafloor_add_instances(struct instance_list *list, const struct seafloor_layout *layout);
/* The bottom type at a point, as the maps repeat it. A wreck counts as rock. */
uint32_t seafloor_get_substrate_type(const struct seafloor_layout *layout, double x_m, double z_m);
