/* Finds the ocean in an OBS scene collection. */
#pragma once

#include "base/error.h"

#include <jansson.h>

/* Returns the source object of the topmost ocean that is visible on Program, through nested scenes and groups. Falls
 * back to a hidden one on Program, and then to the first in the collection. */
[[nodiscard]] const json_t *collection_find_ocean(const json_t *collection, struct ocean_error *error);
