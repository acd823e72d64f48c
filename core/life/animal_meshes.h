/* The animals' meshes. They face +z. */
#pragma once

#include "life/uniforms.h"
#include "meshes/builder.h"

/* The variant is the species, and the length is 1. */
extern const struct mesh_definition fish_mesh;
/* Their span is 1. */
extern const struct mesh_definition ray_mesh, gull_mesh;
