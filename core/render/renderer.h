/* Owns a frame's images and uniforms, and renders its one or two scenes. */
#pragma once

#include "frame_passes.h"
#include "target.h"

struct renderer {
	struct gpu_pool pool;
	struct gpu_buffer *uniforms, *legend;
	struct surface_meshes meshes;
	struct gbuffer gbuffer, secondary_gbuffer; /* the second is empty except during a cross-fade */
	struct intermediate_targets intermediate_targets;
};

struct render_request {
	struct frame_context *context;
	struct world *world;
	const struct geometry_fade *geometry;
	struct ocean_target *target; /* nullptr leaves linear radiance in the primary intermediate target */
};

/* Destroy it even after a failure. */
[[nodiscard]] bool renderer_create(struct renderer *renderer, struct ocean_device *device, struct ocean_error *error);
void renderer_destroy(struct renderer *renderer);
size_t renderer_get_memory_bytes(const struct renderer *renderer);

/* Before gpu_begin. Allocates what the frame needs, in the world too, and frees the rest. */
[[nodiscard]] bool renderer_allocate(struct renderer *renderer, const struct render_request *request,
				     struct ocean_error *error);
/* After world_update. */
void renderer_record(struct renderer *renderer, const struct render_request *request);
