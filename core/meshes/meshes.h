/* The one path that draws every mesh: poses, shadows, the G-buffer, the layers seen through the surface, and occlusion.
 */
#pragma once

#include "culling.h"
#include "gpu/passes.h"

#define MESH_LAYER_FORMAT VK_FORMAT_R8G8B8A8_UNORM

/* One scene's instances, and those of them that are drawn. */
struct mesh_set {
	struct instance_list instances;
	struct draw_list draws;
};

/* Too large for the stack, and absent from a scene with no meshes. */
struct mesh_workspace {
	struct mesh_library library;
	struct mesh_set sets[2]; /* one for each scene of a cross-fade */
};

struct meshes {
	struct gpu_pool pool;
	struct mesh_workspace *workspace;
	struct gpu_buffer *poses;
	struct gpu_image *textures;
	bool has_textures;
};

struct mesh_targets_desc {
	uint32_t shadow_texels; /* 0 leaves only placeholders */
	float layer_scale;
	uint32_t occlusion_texel_px; /* 0 with billboards alone, which are not in the G-buffer */
};

struct mesh_targets {
	struct gpu_image *albedo, *shadow_map, *raw_occlusion, *occlusion;
	struct gpu_attachments refracted, reflected;
};

/* `meshes` is empty but for its pool's device. Destroy it even after a failure, which leaves it empty again. */
[[nodiscard]] bool meshes_create(struct meshes *meshes, struct ocean_error *error);
void meshes_destroy(struct meshes *meshes);
struct mesh_targets mesh_targets_create(struct gpu_pool *pool, uint32_t width, uint32_t height,
					struct mesh_targets_desc desc);

/* Bakes the material textures, unless `has_textures` is set. */
void meshes_generate_textures(struct meshes *meshes, struct gpu_commands *commands);
/* `set` is nullptr in a dry run, here and below. `envelope` is the seafloor's. */
void meshes_compute_poses(const struct meshes *meshes, struct gpu_commands *commands, const struct mesh_set *set,
			  struct gpu_image *envelope, bool has_life);
/* Clears the depth of `gbuffer` first. */
void meshes_draw(const struct meshes *meshes, struct gpu_commands *commands, const struct mesh_set *set,
		 const struct mesh_targets *targets, struct gpu_attachments gbuffer);
void meshes_compute_occlusion(struct gpu_commands *commands, const struct mesh_targets *targets,
			      struct gpu_attachments gbuffer);
void meshes_blur_occlusion(struct gpu_commands *commands, const struct mesh_targets *targets);
