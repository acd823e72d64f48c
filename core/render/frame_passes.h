/* A frame's passes, in order. The same function renders a frame and, as a dry run, finds the pipelines that it needs.
 */
#pragma once

#include "post_process.h"
#include "shading.h"
#include "surface.h"
#include "world.h"

/* One scene, and everything that it is rendered with. */
struct scene_job {
	struct shading_job shading;
	struct world *world;
	const struct surface_meshes *meshes;
	const struct mesh_set *mesh_set; /* nullptr with no meshes, and in a dry run */
	struct billboard_draws billboards;
	struct gpu_image *billboard_layer; /* nullptr for the secondary scene of a cross-fade */
	bool has_mesh_path[PATH_COUNT];
	struct gpu_buffer *uniforms;
	double sea_s;
	uint32_t event_sprite_count;
	bool has_wave_maps, has_caustics; /* from the other scene of this frame's cross-fade */

	/* nullptr if the shading pass's target is the result. */
	const struct intermediate_targets *intermediate_targets;
	struct post_process_output output;
	struct gpu_buffer *legend;
	bool has_post_effects;
};

/* The sky must be bound. */
void record_frame_passes(struct gpu_commands *commands, const struct scene_job *job);
/* Starts compiling all that `scene` needs. Returns true once that has finished. */
[[nodiscard]] bool compile_frame_passes_async(const struct frame_context *context, const struct world *world,
					      const struct scene *scene, bool is_cross_fading);
