/* Every mesh's vertices and indices, in two buffers. A level of detail is built when it is first drawn. */
#pragma once

#include "builder.h"
#include "gpu/resources.h"

enum {
	MESH_MAX_SLOTS = 96,
	MESH_MAX_LODS = 4,
	MESH_MAX_POINTS = 1 << 15, /* in one level */
	MESH_MAX_INDICES = 6 * MESH_MAX_POINTS,
};

/* One variant of a definition. */
struct mesh_slot {
	const struct mesh_definition *definition;
	uint32_t variant;
	VkDrawIndexedIndirectCommand lods[MESH_MAX_LODS]; /* with no indices until it is built */
};

struct mesh_library {
	struct gpu_buffer *vertices, *indices;
	uint32_t vertex_count, index_count, slot_count;
	struct mesh_slot slots[MESH_MAX_SLOTS];
	bool has_overflowed; /* a mesh is missing or incomplete; the built-in ones all fit */
	struct mesh_point scratch_points[MESH_MAX_POINTS];
	uint16_t scratch_indices[MESH_MAX_INDICES];
};

/* `library` is zeroed. */
void mesh_library_create(struct mesh_library *library, struct gpu_pool *pool);
uint32_t mesh_library_get_slot(struct mesh_library *library, const struct mesh_definition *definition,
			       uint32_t variant);
/* Returns a draw of no instances. */
VkDrawIndexedIndirectCommand mesh_library_get_draw(struct mesh_library *library, uint32_t slot_index, int lod);
