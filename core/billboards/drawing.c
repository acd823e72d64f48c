#include "drawing.h"

#include "billboards/billboard.vert.h"
#include "billboards/composite.comp.h"
#include "billboards/direct.frag.h"
#include "billboards/layer.frag.h"
#include "billboards/shadow.frag.h"

#define BILLBOARD_DRAW "structures", .vertex = &billboards_billboard_vert
static const struct gpu_pass shadow_pass = {BILLBOARD_DRAW, .fragment = &billboards_shadow_frag,
					    .depth_format = GPU_DEPTH_FORMAT};
static const struct gpu_pass layer_pass = {BILLBOARD_DRAW, .fragment = &billboards_layer_frag,
					   .color_format = MESH_LAYER_FORMAT, .depth_format = GPU_DEPTH_FORMAT,
					   .is_translucent = true};
static const struct gpu_pass direct_pass = {BILLBOARD_DRAW, .fragment = &billboards_direct_frag,
					    .color_format = BILLBOARD_LAYER_FORMAT, .is_translucent = true};
static const struct gpu_pass composite_pass = {"finish", &billboards_composite_comp};

static constexpr uint32_t index_count = 6 * BILLBOARD_CELLS * BILLBOARD_CELLS;

struct gpu_buffer *billboards_create_indices(struct gpu_pool *pool)
{
	constexpr uint32_t row_stride = BILLBOARD_CELLS + 1;
	static const uint32_t corner_offsets[] = {0, row_stride, 1, 1, row_stride, row_stride + 1};
	struct gpu_buffer *indices = gpu_buffer_create(pool, index_count * sizeof(uint16_t), GPU_UPLOAD);
	for (uint32_t i = 0; indices && i < index_count; i++)
		((uint16_t *)indices->mapped)[i] = (uint16_t)(i / 6 + i / 6 / BILLBOARD_CELLS + corner_offsets[i % 6]);
	return indices;
}

void billboard_draws_insert(struct billboard_draws *draws, struct billboard_draw draw)
{
	size_t index = draws->count++;
	for (; index > 0 && draws->items[index - 1].distance_m < draw.distance_m; index--)
		draws->items[index] = draws->items[index - 1];
	draws->items[index] = draw;
}

bool billboard_draws_has_path(const struct billboard_draws *draws, int path)
{
	bool has_path = false;
	for (size_t i = 0; i < draws->count; i++)
		has_path |= draws->items[i].has_path[path];
	return has_path;
}

/* With no billboard on the path, it only compiles the pipeline. */
static void draw_path(const struct billboard_draws *draws, struct gpu_commands *commands, const struct gpu_pass *pass,
		      uint32_t path, struct gpu_draw draw, struct billboard_occluders occluders)
{
	draw.indices = draws->indices;
	draw.vertex_count = index_count;
	draw.instance_count = 1;
	if (!billboard_draws_has_path(draws, (int)path))
		gpu_draw(commands, pass, draw, &(struct gpu_arguments){path, .is_skipped = true});
	for (const struct billboard_draw *item = draws->items; item < draws->items + draws->count; item++) {
		if (!item->has_path[path])
			continue;
		gpu_draw(commands, pass, draw,
			 &(struct gpu_arguments){path | (path == PATH_DIRECT && item->is_lit ? BILLBOARD_IS_LIT : 0),
						 {{"billboard_texture", item->texture},
						  {"shadow_map", occluders.shadow_map},
						  {"gbuffer_depth", occluders.depth},
						  {"particles", occluders.particles}},
						 GPU_PUSH(item->billboard)});
		draw.load_op = GPU_LOAD_KEEP;
	}
}

void billboards_draw_indirect(const struct billboard_draws *draws, struct gpu_commands *commands,
			      const struct mesh_targets *targets, const bool has_mesh_path[PATH_COUNT])
{
	const struct gpu_attachments attachments[PATH_COUNT] = {[PATH_REFRACTED] = targets->refracted,
								[PATH_REFLECTED] = targets->reflected,
								[PATH_SHADOW] = {.depth = targets->shadow_map}};
	/* Unlike a layer, the shadow map is read even if it is empty. */
	if (draws->count == 0 && !has_mesh_path[PATH_SHADOW])
		gpu_draw(commands, &shadow_pass, (struct gpu_draw){attachments[PATH_SHADOW], GPU_LOAD_CLEAR},
			 &(struct gpu_arguments){PATH_SHADOW,
						 {{"billboard_texture", draws->placeholder_texture}},
						 GPU_PUSH((Billboard){})});
	for (uint32_t path = PATH_SHADOW; path > PATH_DIRECT; path--)
		draw_path(draws, commands, path == PATH_SHADOW ? &shadow_pass : &layer_pass, path,
			  (struct gpu_draw){attachments[path], has_mesh_path[path] ? GPU_LOAD_KEEP : GPU_LOAD_CLEAR},
			  (struct billboard_occluders){.shadow_map = targets->shadow_map});
}

void billboards_draw_direct(const struct billboard_draws *draws, struct gpu_commands *commands, struct gpu_image *layer,
			    struct billboard_occluders occluders)
{
	if (commands->is_dry_run)
		gpu_draw(commands, &direct_pass, (struct gpu_draw){},
			 &(struct gpu_arguments){PATH_DIRECT | BILLBOARD_IS_LIT});
	draw_path(draws, commands, &direct_pass, PATH_DIRECT, (struct gpu_draw){{layer}, GPU_LOAD_CLEAR}, occluders);
}

void billboards_composite(const struct billboard_draws *draws, struct gpu_commands *commands, struct gpu_image *layer,
			  struct gpu_image *target, bool is_radiance)
{
	const struct gpu_image_desc size = layer ? layer->desc : (struct gpu_image_desc){};
	gpu_dispatch(commands, &composite_pass,
		     (struct gpu_groups){(size.width + COMPOSITE_TILE - 1) / COMPOSITE_TILE,
					 (size.height + COMPOSITE_TILE - 1) / COMPOSITE_TILE},
		     &(struct gpu_arguments){is_radiance,
					     {{"target", target}, {"background", target}, {"billboard_layer", layer}},
					     .is_skipped = !billboard_draws_has_path(draws, PATH_DIRECT)});
}
