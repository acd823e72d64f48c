/* A Vulkan device with one queue, which threads share. */
#pragma once

#include "base/error.h"
#include "gpu/bindings.h"

#include <pthread.h>
#include <stdatomic.h>
#include <volk.h>

enum gpu_sampler {
	GPU_CLAMP,
	GPU_REPEAT,
	GPU_REPEAT_X, /* for panoramas */
	GPU_NEAREST,
	GPU_SAMPLER_COUNT,
};

/* What work that never finished may still be using. */
struct gpu_hang {
	struct gpu_submission *submissions;
	struct gpu_buffer *buffers;
	struct gpu_image *images;
	struct ocean_device *next;
};

/* The handle types through which the driver shares an image of one format. */
struct gpu_handle_types {
	VkExternalMemoryHandleTypeFlags storage, transfer; /* for GPU_STORAGE and GPU_TRANSFER */
};

enum {
	GPU_MAX_COMPILERS = 4
};

struct gpu_pipeline_cache {
	pthread_t compilers[GPU_MAX_COMPILERS];
	size_t compiler_count;
	pthread_mutex_t mutex; /* guards the fields below */
	pthread_cond_t entry_queued, entry_compiled;
	struct gpu_cache_entry *entries;
	size_t variant_count, pin_count;
	uint64_t use_serial;
	bool is_stopping;
};

struct ocean_device {
	struct VolkDeviceTable vk;
	VkInstance instance;
	VkDebugUtilsMessengerEXT messenger;
	VkPhysicalDevice physical;
	VkDevice handle;
	VkPhysicalDeviceMemoryProperties memory;
	struct ocean_device_desc desc;
	struct ocean_device_info info;
	struct gpu_handle_types sdr_handle_types, hdr_handle_types;
	double timestamp_ms;
	uint64_t timestamp_mask;

	uint32_t queue_family;
	VkQueue queue;
	pthread_mutex_t queue_mutex;
	atomic_bool is_lost;
	struct gpu_hang hang;
	_Atomic uint64_t access_serial; /* counts dispatches, draws and transfers */

	VkSampler samplers[GPU_SAMPLER_COUNT];
	VkDescriptorSetLayout frame_set_layout;
	struct gpu_pipeline_cache pipeline_cache;
};

[[nodiscard]] bool gpu_check_result(VkResult result, const char *call, struct ocean_error *error);

/* Calls a device function. False, with the call and the cause in `error`, if it fails. */
#define GPU_CALL(device, error, function, ...) \
	gpu_check_result((device)->vk.function((device)->handle, __VA_ARGS__), #function, error)
