/* Draws billboards along the meshes' light paths. Each is blended with a texture of its own, so it takes its own draws.
 * The direct path goes into a layer at the output's resolution, which is composited last. */
#pragma once

#include "meshes/meshes.h"
#include "scene/billboard_slots.h"
#include "textures.h"

#define BILLBOARD_LAYER_FORMAT VK_FORMAT_R8G8B8A8_UNORM

struct billboard_draws {
	struct gpu_buffer *indices;
	struct gpu_image *placeholder_texture;
	struct billboard_draw {
		Billboard billboard;
		struct gpu_image *texture;
		double distance_m;
		bool has_path[PATH_COUNT];
		bool is_lit;           /* see BILLBOARD_IS_LIT */
	} items[BILLBOARD_SLOT_COUNT]; /* the farthest first */
	size_t count;
};

[[nodiscard]] struct gpu_buffer *billboards_create_indices(struct gpu_pool *pool);
void billboard_draws_insert(struct billboard_draws *draws, struct billboard_draw draw);
bool billboard_draws_has_path(const struct billboard_draws *draws, int path);

/* Adds them to the shadow map and to the layers that are seen in the surface. `has_mesh_path` says which of those the
 * meshes have cleared. */
void billboards_draw_indirect(const struct billboard_draws *draws, struct gpu_commands *commands,
			      const struct mesh_targets *targets, const bool has_mesh_path[PATH_COUNT]);

struct billboard_occluders {
	struct gpu_image *depth, *particles, *shadow_map;
};

void billboards_draw_direct(const struct billboard_draws *draws, struct gpu_commands *commands, struct gpu_image *layer,
			    struct billboard_occluders occluders);
/* `target` is finished, and has the layer's size. With `is_radiance`, it holds exposed radiance. */
void billboards_composite(const struct billboard_draws *draws, struct gpu_commands *commands, struct gpu_image *layer,
			  struct gpu_image *target, bool is_radiance);
