#include "library.h"

#include "gpu/memory.h"

static constexpr uint32_t max_vertex_count = 300000;
static constexpr uint32_t max_index_count = 4 * max_vertex_count;

void mesh_library_create(struct mesh_library *library, struct gpu_pool *pool)
{
	library->vertices = gpu_buffer_create(pool, max_vertex_count * sizeof(Vertex), GPU_UPLOAD);
	library->indices = gpu_buffer_create(pool, max_index_count * sizeof(uint16_t), GPU_UPLOAD);
}

uint32_t mesh_library_get_slot(struct mesh_library *library, const struct mesh_definition *definition, uint32_t variant)
{
	for (uint32_t i = 0; i < library->slot_count; i++)
		if (library->slots[i].definition == definition && library->slots[i].variant == variant)
			return i;
	library->has_overflowed |= library->slot_count == MESH_MAX_SLOTS;
	if (library->slot_count < MESH_MAX_SLOTS)
		library->slots[library->slot_count++] = (struct mesh_slot){definition, variant};
	return library->slot_count - 1;
}

static uint32_t quantize_unorm(double value, uint32_t max_value)
{
	return (uint32_t)(saturate(value) * max_value + 0.5);
}

static Vertex pack_vertex(const struct mesh_point *point)
{
	Vertex vertex = {
		.color = quantize_unorm(1 - point->paint.occlusion, 255) << 24,
		.surface = quantize_unorm(point->u, 4095) | quantize_unorm(point->v, 4095) << 12 |
			   point->paint.material << 24,
	};
	for (int axis = 0; axis < 3; axis++) {
		vertex.position[axis] = point->position.raw[axis];
		vertex.normal |= (uint32_t)(uint8_t)lroundf(127 * point->normal.raw[axis]) << 8 * axis;
		vertex.color |= quantize_unorm(sqrt(fmax(point->paint.albedo.raw[axis], 0)), 255) << 8 * axis;
	}
	return vertex;
}

static VkDrawIndexedIndirectCommand build_mesh(struct mesh_library *library, const struct mesh_slot *slot, int lod)
{
	struct mesh_builder builder = {slot->variant,           lod,
				       library->scratch_points, library->scratch_indices,
				       MESH_MAX_POINTS,         MESH_MAX_INDICES};
	slot->definition->build(&builder);
	if (builder.has_overflowed || library->vertex_count + builder.point_count > max_vertex_count ||
	    library->index_count + builder.index_count > max_index_count) {
		library->has_overflowed = true;
		return (VkDrawIndexedIndirectCommand){};
	}
	const VkDrawIndexedIndirectCommand draw = {builder.index_count, .firstIndex = library->index_count,
						   .vertexOffset = (int32_t)library->vertex_count};
	for (uint32_t i = 0; i < builder.point_count; i++)
		((Vertex *)library->vertices->mapped)[library->vertex_count++] = pack_vertex(&builder.points[i]);
	memcpy((uint16_t *)library->indices->mapped + library->index_count, builder.indices,
	       builder.index_count * sizeof(uint16_t));
	library->index_count += builder.index_count;
	return draw;
}

VkDrawIndexedIndirectCommand mesh_library_get_draw(struct mesh_library *library, uint32_t slot_index, int lod)
{
	struct mesh_slot *slot = &library->slots[slot_index];
	if (slot->lods[lod].indexCount == 0 && !library->has_overflowed)
		slot->lods[lod] = build_mesh(library, slot, lod);
	return slot->lods[lod];
}
