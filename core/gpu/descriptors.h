/* The frame's descriptor set, and the descriptors of a pass's own set. */
#pragma once

#include "resources.h"
#include "shader.h"

#define GPU_STAGES (VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT)

enum {
	FRAME_UNIFORM_COUNT = 0
/* NOLINTNEXTLINE(bugprone-macro-parentheses): the terms of a sum */
#define BINDING(index, name, type, sampler) +(GPU_##type == GPU_UNIFORM)
#include "gpu/frame_set.def"
#undef BINDING
		,
	FRAME_TEXTURE_COUNT = FRAME_BINDING_COUNT - FRAME_UNIFORM_COUNT,
	GPU_MAX_PASS_BINDINGS = GPU_TEXTURE_PASS_LIMIT + GPU_STORAGE_BUFFER_PASS_LIMIT + GPU_STORAGE_IMAGE_PASS_LIMIT,
};

static_assert(FRAME_UNIFORM_COUNT <= 3, "see frame_set.def");

/* An image or a buffer, for the shader variable `name`. */
struct gpu_binding {
	const char *name;
	struct gpu_image *image;
	struct gpu_buffer *buffer;
	uint32_t level;       /* of a storage image */
	bool is_single_level; /* a texture of `level` alone, so that the others can be written meanwhile */
};

/* What a VkWriteDescriptorSet points to. */
struct gpu_descriptor {
	VkDescriptorImageInfo image;
	VkDescriptorBufferInfo buffer;
};

VkDescriptorType gpu_get_descriptor_type(enum gpu_binding_type type);
/* The layout in which shaders access the image. */
VkImageLayout gpu_get_shader_layout(const struct gpu_image *image);
VkWriteDescriptorSet gpu_describe_binding(const struct ocean_device *device, uint32_t index, enum gpu_binding_type type,
					  const struct gpu_binding *binding, struct gpu_descriptor *descriptor);

[[nodiscard]] bool gpu_create_frame_set_layout(struct ocean_device *device, struct ocean_error *error);
[[nodiscard]] bool gpu_create_frame_set_pool(struct ocean_device *device, VkDescriptorPool *pool,
					     struct ocean_error *error);
/* Allocates a set, and writes the bindings that hold a resource. Returns VK_NULL_HANDLE on failure. */
[[nodiscard]] VkDescriptorSet gpu_create_frame_set(struct ocean_device *device, VkDescriptorPool pool,
						   const struct gpu_binding bindings[FRAME_BINDING_COUNT],
						   struct ocean_error *error);
