/* Places kelp, algae, seagrass, corals and sponges on the bottom types where they grow. */
#pragma once

#include "habitat.h"

void plants_add_instances(struct instance_list *list, const struct habitat *habitat);
