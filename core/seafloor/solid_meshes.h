/* The meshes of the seafloor's objects. Each is scaled by its half width, its height and its half length. */
#pragma once

#include "meshes/builder.h"

#define ROCK_VARIANT_COUNT 4u

extern const struct mesh_definition boulder_mesh, rock_mesh, box_mesh, cylinder_mesh, mine_mesh;

/* The variant of rock_mesh for a superellipsoid's exponent. */
uint32_t get_rock_variant(double exponent);
