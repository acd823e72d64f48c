/* The stacks and boulders of a rocky coast, as meshes. */
#pragma once

#include "meshes/instances.h"

/* Adds those of the list's coast. */
void shore_add_instances(struct instance_list *list);
