/* The rocks of a rocky coast, with a radius and a height of about 1. */
#pragma once

#include "meshes/builder.h"

enum {
	SHORE_ROCK_VARIANT_COUNT = 5
};

extern const struct mesh_definition stack_mesh, shore_boulder_mesh;
