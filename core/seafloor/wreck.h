/* A small steamer, heeled over and half sunk in the sand. Its mesh is 2 long, with the bow at +z. */
#pragma once

#include "meshes/builder.h"
#include "seafloor/uniforms.h"

extern const struct mesh_definition wreck_mesh;

/* Writes a coarse mesh of `wreck`, for the height map. Returns the triangle count, under WRECK_FEATURE_COUNT. */
int build_wreck_triangles(const Feature *wreck, Feature *triangles);
