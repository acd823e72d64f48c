/* The structures' meshes, in metres, with y = 0 at the mean sea level. */
#pragma once

#include "meshes/builder.h"
#include "meshes/structure_layout.h"

#define CHAIN_SEGMENT_M 2.4
#define PIER_VARIANT_COUNT 3u
/* Below this depth, a pile is a separate mesh of length 1. Its variant n has the edges for 2^n times SHORTEST_PILE_M.
 */
#define PILE_JOINT_M 0.9
#define SHORTEST_PILE_M 4.5

extern const struct mesh_definition buoy_mesh, chain_mesh, mast_mesh, steel_pile_mesh;
extern const struct mesh_definition pier_deck_mesh, pier_bent_mesh, pier_lamp_mesh, pile_head_mesh, timber_pile_mesh;

/* Hangs from `from` to `to`, `sag_m` below the straight line at its middle. */
void add_chain(struct mesh_builder *builder, vec3s from, vec3s to, double sag_m);
uint32_t count_pile_rings(const struct mesh_builder *builder);
