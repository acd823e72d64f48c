/* Compiles a pass into a Vulkan pipeline. */
#pragma once

#include "descriptors.h"

enum {
	GPU_MAX_PUSH_BYTES = 128,
	GPU_FRAME_VARIANT_SHIFT = 24,
	GPU_MAX_SHADER_BINDINGS = 2 * (FRAME_BINDING_COUNT + GPU_MAX_PASS_BINDINGS),
};

/* Declares a pass. It must have static storage, since its address identifies its pipelines. Its shaders' bindings say
 * what it reads and writes. */
struct gpu_pass {
	const char *timer_name; /* in ocean_stats; nullptr counts it with the preceding pass */
	const struct gpu_shader *compute;
	/* Or triangles. With a depth format the greatest depth wins; without one, colours add. With no colour
	 * format, it writes only the depth. */
	const struct gpu_shader *vertex, *fragment;
	VkFormat color_format, depth_format;
	VkFormat second_color_format; /* optional */
	bool is_banded;               /* for gpu_dispatch_in_bands */
	bool culls_back_faces;
	bool is_translucent; /* premultiplied colours are blended over the target, and any depth is not written */
};

struct gpu_pipeline {
	VkPipeline handle;
	VkPipelineLayout layout;
	VkDescriptorSetLayout pass_set_layout;
};

/* Writes the bindings of all of the pass's shaders, and returns their count. */
uint32_t gpu_list_bindings(const struct gpu_pass *pass, struct gpu_shader_binding bindings[GPU_MAX_SHADER_BINDINGS]);

/* `variant` holds the shaders' specialization constant 0, and constant 1 from GPU_FRAME_VARIANT_SHIFT up. Leaves
 * `pipeline` empty on failure. */
[[nodiscard]] bool gpu_pipeline_create(struct ocean_device *device, const struct gpu_pass *pass, uint32_t variant,
				       struct gpu_pipeline *pipeline, struct ocean_error *error);
void gpu_pipeline_destroy(struct ocean_device *device, struct gpu_pipeline *pipeline);
