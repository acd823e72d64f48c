/* Derives barriers and layout transitions from what each operation reads and writes.
 *
 * A barrier is global, and of two kinds: between dispatches, which is cheap, or full. Operations are numbered, and each
 * resource remembers its last accesses, so a hazard is an access that is newer than the last sufficient barrier. */
#pragma once

#include "descriptors.h"

enum {
	GPU_MAX_DEFERRED_IMAGES = 8
};

/* One dispatch, draw or transfer. */
struct gpu_operation {
	VkPipelineStageFlags2 stages;
	uint32_t access_count;
	struct gpu_access {
		struct gpu_access_history *history;
		bool is_write, is_uniform;
	} accesses[3 * (FRAME_BINDING_COUNT + GPU_MAX_PASS_BINDINGS)];
	uint32_t transition_count;
	struct gpu_transition {
		struct gpu_image *image;
		VkImageLayout layout;
		bool discards_contents;
		bool is_acquired, is_released; /* from and to another API */
	} transitions[FRAME_BINDING_COUNT + GPU_MAX_PASS_BINDINGS + GPU_MAX_DEFERRED_IMAGES];
};

/* The state of one command buffer. */
struct gpu_barriers {
	uint64_t last_serial;
	uint64_t compute_serial, full_serial; /* the last operation before the latest barrier of each kind */
	VkPipelineStageFlags2 pending_stages; /* since the latest full barrier */
	struct gpu_image *deferred_images[GPU_MAX_DEFERRED_IMAGES];
	uint32_t deferred_count;
};

void gpu_operation_add_buffer(struct gpu_operation *operation, struct gpu_buffer *buffer, bool is_write);
/* For an attachment or a transfer, which uses the top level. */
void gpu_operation_add_image(struct gpu_operation *operation, struct gpu_transition transition, bool is_write);
void gpu_operation_add_binding(struct gpu_operation *operation, const struct gpu_shader_binding *declaration,
			       const struct gpu_binding *binding);

/* For a new command buffer. Every earlier submission that used its resources must have finished. */
void gpu_barriers_reset(struct gpu_barriers *barriers, const struct ocean_device *device);
/* Records the barrier that must precede `operation`, if any, and notes its accesses. */
void gpu_barriers_insert(struct gpu_barriers *barriers, struct ocean_device *device, VkCommandBuffer buffer,
			 struct gpu_operation *operation);
/* A hint that shaders will access `image`. Its transition then joins the next full barrier before a dispatch, and needs
 * none of its own. */
void gpu_barriers_defer_transition(struct gpu_barriers *barriers, struct gpu_image *image);
/* Makes every write visible to the host and to later submissions. */
void gpu_barriers_finish(const struct ocean_device *device, VkCommandBuffer buffer);
