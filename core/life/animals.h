/* Places groups of fish, and gulls. The GPU moves their members. */
#pragma once

#include "habitat.h"

void fish_add_instances(struct instance_list *list, const struct habitat *habitat);
void birds_add_instances(struct instance_list *list, const struct habitat *habitat);
