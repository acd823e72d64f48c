/* Draws the sea's and the ground's meshes into the G-buffer. */
#pragma once

#include "gpu/passes.h"
#include "patches.h"
#include "scene.h"

struct surface_meshes {
	struct gpu_buffer *patches, *indices;
	struct patch_list *list;                      /* in main memory, since the GPU's is slow to read */
	uint32_t sea_patch_count, ground_patch_count; /* in that order in `patches` */
	uint32_t first_row;
	bool is_sea_hidden;
};

/* Errors go to `pool`. Destroy them even after one. */
void surface_meshes_create(struct surface_meshes *meshes, struct gpu_pool *pool);
void surface_meshes_destroy(struct surface_meshes *meshes);

struct surface_detail {
	double fraction; /* of the tier's */
	double wave_height_m;
	float depth_m, relief_m; /* of the seafloor */
};

/* Selects and uploads the patches, and fills in the frame's two meshes. */
void surface_meshes_update(struct surface_meshes *meshes, const struct scene *scene, struct surface_detail detail,
			   Frame *frame);
void surface_meshes_draw(const struct surface_meshes *meshes, struct gpu_commands *commands, const struct scene *scene,
			 struct gpu_attachments gbuffer);
