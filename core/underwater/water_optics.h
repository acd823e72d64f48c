/* The optical properties of the water. */
#pragma once

#include "settings/sections.h"
#include "underwater/uniforms.h"

/* `type_weights` blend the water types, in place of settings->water. */
Water compute_water_optics(const struct water_settings *settings, const double type_weights[WATER_COUNT]);
