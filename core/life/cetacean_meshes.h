/* A dolphin and a humpback whale. They face +z, and their length is 1. */
#pragma once

#include "meshes/builder.h"

extern const struct mesh_definition dolphin_mesh, humpback_mesh;
