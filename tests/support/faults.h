/* A Vulkan layer that injects driver faults and counts resources. Tests control it through `faults`. */
#pragma once

#include <stdatomic.h>

struct VkPhysicalDeviceLimits;

struct faults {
	atomic_int fence_delay_ms; /* added to every wait for a fence */
	atomic_bool fails_export;
	atomic_bool exports_wrong_memory;     /* the import succeeds, but maps a different allocation */
	atomic_bool exports_invalid_fd;       /* a file descriptor for /dev/null */
	atomic_bool lacks_shared_storage;     /* reports that a shared image cannot be a storage image */
	atomic_bool fails_shared_allocations; /* with VK_ERROR_OUT_OF_DEVICE_MEMORY */
	atomic_bool fails_all_allocations;
	/* Set before the device is created: device-local mappable memory is exhausted, and host memory is not. */
	atomic_bool has_full_bar_heap;
	atomic_bool fails_bar_mapping; /* with has_full_bar_heap: vkMapMemory fails instead of vkAllocateMemory */
	void (*_Atomic on_create_instance)(void);
	void (*_Atomic on_get_limits)(struct VkPhysicalDeviceLimits *limits); /* may modify `limits` */
	atomic_bool drops_dispatches;
	atomic_bool loses_device;
	atomic_bool drops_submissions; /* so their fences never signal, as on a hung GPU */
	atomic_bool resets_hung_gpu;   /* vkGetFenceStatus returns VK_ERROR_DEVICE_LOST */
	atomic_bool reports_vulkan_1_1, reports_different_uuid;
	/* Each creation call decrements this. The call that reaches 0 fails with an out-of-memory error. */
	atomic_long failure_countdown;
	atomic_bool fails_new_pipelines; /* every second pipeline creation fails */
	atomic_long timestamp_step_us;   /* overrides the interval between GPU timestamps; 0 disables */

	/* Counters. A fixture clears only the fields above. */
	atomic_long submission_count;
	atomic_long pipeline_request_count;
	atomic_long destroyed_instance_count;
	atomic_long allocation_count; /* of GPU memory, not yet freed */
	atomic_long object_count;     /* of the types in FOR_EACH_OBJECT_TYPE, not yet destroyed */
};

extern struct faults faults;
