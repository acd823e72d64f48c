#include "meshes.h"

#include "meshes/direct.frag.h"
#include "meshes/layer.frag.h"
#include "meshes/mesh.vert.h"
#include "meshes/occlusion.comp.h"
#include "meshes/occlusion_blur.comp.h"
#include "meshes/poses.comp.h"
#include "meshes/textures.comp.h"

#include <stdlib.h>

#define MESH_DRAW "structures", .vertex = &meshes_mesh_vert, .depth_format = GPU_DEPTH_FORMAT
#define DIRECT_DRAW                                                                     \
	MESH_DRAW, .fragment = &meshes_direct_frag, .color_format = GPU_GBUFFER_FORMAT, \
		.second_color_format = VK_FORMAT_R8G8B8A8_UNORM
static const struct gpu_pass one_sided_shadow_pass = {MESH_DRAW, .culls_back_faces = true};
static const struct gpu_pass two_sided_shadow_pass = {MESH_DRAW};
static const struct gpu_pass one_sided_pass = {DIRECT_DRAW, .culls_back_faces = true};
static const struct gpu_pass two_sided_pass = {DIRECT_DRAW};
static const struct gpu_pass layer_pass = {MESH_DRAW, .fragment = &meshes_layer_frag,
					   .color_format = MESH_LAYER_FORMAT};
static const struct gpu_pass textures_pass = {"rebuilds", &meshes_textures_comp, .is_banded = true};
/* It runs concurrently with the caustics, which a timestamp between them would prevent. */
static const struct gpu_pass poses_pass = {"caustics", &meshes_poses_comp};
static const struct gpu_pass occlusion_pass = {"shade", &meshes_occlusion_comp};
static const struct gpu_pass occlusion_blur_pass = {"shade", &meshes_occlusion_blur_comp};

static constexpr uint32_t poses_per_group = 64;

bool meshes_create(struct meshes *meshes, struct ocean_error *error)
{
	struct gpu_pool *pool = &meshes->pool;
	struct mesh_workspace *workspace = meshes->workspace = allocate_zeroed(sizeof(*workspace), error);
	if (!workspace)
		return false;
	mesh_library_create(&workspace->library, pool);
	for (struct mesh_set *set = workspace->sets; set < workspace->sets + COUNT_OF(workspace->sets); set++) {
		set->instances.library = &workspace->library;
		set->instances.buffer = gpu_buffer_create(pool, MAX_INSTANCES * sizeof(Instance), GPU_UPLOAD);
		set->draws.sources = gpu_buffer_create(pool, MAX_POSES * sizeof(uint32_t), GPU_UPLOAD);
	}
	meshes->poses = gpu_buffer_create(pool, MAX_POSES * sizeof(Pose), GPU_LOCAL);
	meshes->textures = gpu_image_create(pool, (struct gpu_image_desc){GPU_HALF_FORMAT, MATERIAL_TEXELS,
									  MATERIAL_TEXELS, .layers = TEXTURE_COUNT,
									  .mips = true, .sampler = GPU_REPEAT});
	return gpu_pool_check(pool, error);
}

void meshes_destroy(struct meshes *meshes)
{
	gpu_pool_clear(&meshes->pool);
	free(meshes->workspace);
	*meshes = (struct meshes){meshes->pool};
}

static struct gpu_image *create_target(struct gpu_pool *pool, struct gpu_image_desc desc, double scale)
{
	desc.width = (uint32_t)fmax(ceil(scale * desc.width), 1);
	desc.height = (uint32_t)fmax(ceil(scale * desc.height), 1);
	return gpu_image_create(pool, desc);
}

static struct gpu_attachments create_layer(struct gpu_pool *pool, uint32_t width, uint32_t height, double scale)
{
	struct gpu_image_desc desc = {layer_pass.color_format, width, height, .use = GPU_ATTACHMENT};
	struct gpu_image *color = create_target(pool, desc, scale);
	desc.format = layer_pass.depth_format;
	return (struct gpu_attachments){color, create_target(pool, desc, scale)};
}

struct mesh_targets mesh_targets_create(struct gpu_pool *pool, uint32_t width, uint32_t height,
					struct mesh_targets_desc desc)
{
	bool has_meshes = desc.occlusion_texel_px > 0;
	const struct gpu_image_desc occlusion = {GPU_HALF_FORMAT, width, height};
	double occlusion_scale = has_meshes ? 1.0 / desc.occlusion_texel_px : 0;
	struct mesh_targets targets;
	targets.albedo = create_target(pool,
				       (struct gpu_image_desc){two_sided_pass.second_color_format, width, height,
							       .use = GPU_ATTACHMENT, .sampler = GPU_NEAREST},
				       has_meshes);
	targets.shadow_map =
		create_target(pool,
			      (struct gpu_image_desc){GPU_DEPTH_FORMAT, desc.shadow_texels, desc.shadow_texels,
						      .use = GPU_ATTACHMENT, .sampler = GPU_NEAREST},
			      1);
	targets.raw_occlusion = create_target(pool, occlusion, occlusion_scale);
	targets.occlusion = create_target(pool, occlusion, occlusion_scale);
	targets.refracted = create_layer(pool, width, height, desc.layer_scale);
	targets.reflected = create_layer(pool, width, height, 0.5 * desc.layer_scale);
	return targets;
}

void meshes_generate_textures(struct meshes *meshes, struct gpu_commands *commands)
{
	if (meshes->has_textures)
		return;
	for (int layer = 0; layer < TEXTURE_COUNT; layer++)
		gpu_dispatch_in_bands(commands, &textures_pass, 2,
				      &(struct gpu_arguments){.bindings = {{"material_textures", meshes->textures}},
							      GPU_PUSH(layer)});
	gpu_generate_mips(commands, meshes->textures, TEXTURE_COUNT);
	meshes->has_textures = true;
}

void meshes_compute_poses(const struct meshes *meshes, struct gpu_commands *commands, const struct mesh_set *set,
			  struct gpu_image *envelope, bool has_life)
{
	uint32_t pose_count = set ? set->draws.pose_count : 0;
	gpu_dispatch(commands, &poses_pass, (struct gpu_groups){(pose_count + poses_per_group - 1) / poses_per_group},
		     &(struct gpu_arguments){has_life,
					     {{"poses", .buffer = meshes->poses},
					      {"sources", .buffer = set ? set->draws.sources : nullptr},
					      {"instances", .buffer = set ? set->instances.buffer : nullptr},
					      {"seafloor_envelope", envelope}},
					     GPU_PUSH(pose_count)});
}

void meshes_draw(const struct meshes *meshes, struct gpu_commands *commands, const struct mesh_set *set,
		 const struct mesh_targets *targets, struct gpu_attachments gbuffer)
{
	const struct gpu_attachments shadow = {.depth = targets->shadow_map};
	gbuffer.second_color = targets->albedo;
	const struct {
		const struct gpu_pass *pass;
		struct gpu_attachments attachments;
		uint32_t variant;
		enum gpu_load_op load_op;
		enum batch_group first_group, end_group;
	} steps[] = {
		{&one_sided_shadow_pass, shadow, PATH_SHADOW, GPU_LOAD_CLEAR, BATCH_ONE_SIDED, BATCH_TWO_SIDED},
		{&two_sided_shadow_pass, shadow, PATH_SHADOW, GPU_LOAD_KEEP, BATCH_TWO_SIDED, BATCH_GROUP_COUNT},
		{&one_sided_pass, gbuffer, PATH_DIRECT, GPU_LOAD_CLEAR_DEPTH, BATCH_ONE_SIDED, BATCH_TWO_SIDED},
		{&two_sided_pass, gbuffer, PATH_DIRECT, GPU_LOAD_KEEP, BATCH_TWO_SIDED, BATCH_FADING},
		{&two_sided_pass, gbuffer, PATH_DIRECT | MESH_FADES, GPU_LOAD_KEEP, BATCH_FADING, BATCH_GROUP_COUNT},
		{&layer_pass, targets->refracted, PATH_REFRACTED, GPU_LOAD_CLEAR, BATCH_ONE_SIDED, BATCH_GROUP_COUNT},
		{&layer_pass, targets->reflected, PATH_REFLECTED, GPU_LOAD_CLEAR, BATCH_ONE_SIDED, BATCH_GROUP_COUNT},
	};
	for (size_t i = 0; i < COUNT_OF(steps); i++) {
		uint32_t path = steps[i].variant & PATH_MASK;
		struct gpu_draw draw = {steps[i].attachments, steps[i].load_op};
		struct gpu_buffer *vertices = nullptr;
		if (set) {
			const struct mesh_batches *batches = &set->draws.paths[path];
			uint32_t first = batches->group_offsets[steps[i].first_group];
			draw.batches = batches->draws + first;
			draw.batch_count = batches->group_offsets[steps[i].end_group] - first;
			draw.indices = meshes->workspace->library.indices;
			vertices = meshes->workspace->library.vertices;
		}
		/* An empty layer is not read, so it needs no clear. */
		bool is_skipped =
			draw.batch_count == 0 && (draw.load_op == GPU_LOAD_KEEP || steps[i].pass == &layer_pass);
		gpu_draw(commands, steps[i].pass, draw,
			 &(struct gpu_arguments){steps[i].variant,
						 {{"vertices", .buffer = vertices},
						  {"poses", .buffer = meshes->poses},
						  {"material_textures", meshes->textures},
						  {"shadow_map", targets->shadow_map}},
						 .is_skipped = is_skipped});
	}
}

void meshes_compute_occlusion(struct gpu_commands *commands, const struct mesh_targets *targets,
			      struct gpu_attachments gbuffer)
{
	gpu_dispatch_over_image(commands, &occlusion_pass,
				&(struct gpu_arguments){.bindings = {{"occlusion", targets->raw_occlusion},
								     {"gbuffer_depth", gbuffer.depth},
								     {"gbuffer_surface", gbuffer.color},
								     {"shadow_map", targets->shadow_map}}});
}

void meshes_blur_occlusion(struct gpu_commands *commands, const struct mesh_targets *targets)
{
	gpu_dispatch_over_image(commands, &occlusion_blur_pass,
				&(struct gpu_arguments){.bindings = {{"occlusion", targets->occlusion},
								     {"raw_occlusion", targets->raw_occlusion}}});
}
