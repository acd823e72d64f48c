/* The Vulkan objects that GPU work uses. */
#pragma once

#include "device.h"

#define GPU_HALF_FORMAT VK_FORMAT_R16G16B16A16_SFLOAT
/* The attachments that the sea, the ground and the meshes share. */
#define GPU_GBUFFER_FORMAT VK_FORMAT_R32_UINT
#define GPU_DEPTH_FORMAT VK_FORMAT_D16_UNORM

#define GPU_TRANSFER_USAGE (VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT)
#define GPU_IMAGE_USAGE (VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT)
/* OpenGL assumes every usage when it lays out an imported image. */
#define GPU_SHARED_USAGE                                                                  \
	(GPU_IMAGE_USAGE | VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_STORAGE_BIT | \
	 VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT)

enum gpu_memory_usage {
	GPU_LOCAL,
	GPU_UPLOAD,   /* mapped, for the host to write between submissions; on the GPU where it can be */
	GPU_READBACK, /* mapped, and cached where it can be */
};

/* The serial numbers of a resource's last accesses. "Other" is a draw or a transfer. */
struct gpu_access_history {
	uint64_t compute_read, compute_write, other_read, other_write;
};

struct gpu_buffer {
	VkBuffer handle;
	VkDeviceMemory memory;
	size_t bytes;
	void *mapped;
	struct gpu_access_history history;
	struct gpu_buffer *next;
};

enum gpu_image_use {
	GPU_STORAGE,
	GPU_ATTACHMENT,
	GPU_TRANSFER, /* and nothing else, so the image has no views */
};

struct gpu_image_desc {
	VkFormat format;
	uint32_t width, height;
	uint32_t depth;  /* 0: two-dimensional */
	uint32_t layers; /* 0: not an array */
	bool mips;       /* GPU_MIP_LEVELS levels of an array whose sides are multiples of 32 */
	bool is_copy_destination;
	enum gpu_image_use use;
	enum gpu_sampler sampler;                       /* in a pass's own set; frame_set.def gives the frame's */
	VkExternalMemoryHandleTypeFlagBits handle_type; /* 0: not shared with another API */
	void *handle;                                   /* to import */
};

struct gpu_image {
	struct gpu_image_desc desc;
	VkImage handle;
	VkDeviceMemory memory;
	size_t bytes;
	VkImageSubresourceRange range;
	VkImageView view, level_views[GPU_MIP_LEVELS];
	VkImageLayout layout;
	struct gpu_access_history top_level_history, lower_levels_history;
	struct gpu_image *next;
};

/* Errors are sticky: later calls return nullptr, so a caller creates everything and checks once. */
struct gpu_pool {
	struct ocean_device *device;
	struct gpu_buffer *buffers;
	struct gpu_image *images;
	size_t local_bytes;
	struct ocean_error error;
};

/* What a submission holds until it has finished. */
struct gpu_submission {
	VkCommandPool pool;
	VkFence fence;
	VkQueryPool timestamps;
	VkDescriptorPool frame_sets;
	struct gpu_submission *next;
};
