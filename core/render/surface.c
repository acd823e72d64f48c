#include "surface.h"

#include "render/ground.frag.h"
#include "render/ground.vert.h"
#include "render/surface.frag.h"
#include "render/surface.vert.h"
#include "render/two_sided_surface.vert.h"
#include "tiers.h"

#include <stdlib.h>

#define GBUFFER_FORMATS .color_format = GPU_GBUFFER_FORMAT, .depth_format = GPU_DEPTH_FORMAT
#define GBUFFER_OUTPUT .fragment = &render_surface_frag, GBUFFER_FORMATS
static const struct gpu_pass sea_pass = {"surface", .vertex = &render_surface_vert, GBUFFER_OUTPUT,
					 .culls_back_faces = true};
static const struct gpu_pass two_sided_sea_pass = {"surface", .vertex = &render_two_sided_surface_vert, GBUFFER_OUTPUT};
static const struct gpu_pass ground_pass = {"floor", .vertex = &render_ground_vert, .fragment = &render_ground_frag,
					    GBUFFER_FORMATS, .culls_back_faces = true};

void surface_meshes_create(struct surface_meshes *meshes, struct gpu_pool *pool)
{
	meshes->list = allocate_zeroed(sizeof(*meshes->list), &pool->error);
	meshes->patches = gpu_buffer_create(pool, sizeof(meshes->list->patches), GPU_UPLOAD);
	meshes->indices = gpu_buffer_create(pool, PATCH_INDICES * sizeof(uint16_t), GPU_UPLOAD);
	if (meshes->indices)
		get_patch_indices(meshes->indices->mapped);
}

void surface_meshes_destroy(struct surface_meshes *meshes)
{
	free(meshes->list);
}

static bool has_ground_mesh(const struct scene *scene)
{
	return scene->has_shore || (scene->shows_seafloor && scene->is_underwater);
}

void surface_meshes_update(struct surface_meshes *meshes, const struct scene *scene, struct surface_detail detail,
			   Frame *frame)
{
	struct patch_list *list = meshes->list;
	double cells = get_tier(&scene->params.settings)->mesh_cells * detail.fraction;
	select_sea_patches(frame, cells, detail.wave_height_m, scene->needs_full_shading, list);
	meshes->sea_patch_count = list->count;
	if (has_ground_mesh(scene))
		select_ground_patches(frame, (scene->coast.kind == SHORE_ROCKY ? 2 : 1.2) * cells, detail.depth_m,
				      detail.relief_m, list);
	meshes->ground_patch_count = list->count - meshes->sea_patch_count;
	meshes->first_row = (uint32_t)frame->mesh.first_row;
	meshes->is_sea_hidden = frame->mesh.first_row == frame->height;
	memcpy(meshes->patches->mapped, list->patches, list->count * sizeof(Patch));
}

void surface_meshes_draw(const struct surface_meshes *meshes, struct gpu_commands *commands, const struct scene *scene,
			 struct gpu_attachments gbuffer)
{
	const struct gpu_arguments arguments = {.bindings = {{"patches", .buffer = meshes->patches}}};
	if (!meshes->is_sea_hidden)
		gpu_draw(commands, scene->is_underwater ? &two_sided_sea_pass : &sea_pass,
			 (struct gpu_draw){gbuffer, scene->has_meshes ? GPU_LOAD_KEEP : GPU_LOAD_CLEAR_DEPTH,
					   meshes->first_row, meshes->indices, PATCH_INDICES, meshes->sea_patch_count},
			 &arguments);
	if (has_ground_mesh(scene))
		gpu_draw(commands, &ground_pass,
			 (struct gpu_draw){gbuffer, GPU_LOAD_KEEP, .indices = meshes->indices, PATCH_INDICES,
					   meshes->ground_patch_count, .first_instance = meshes->sea_patch_count},
			 &arguments);
}
