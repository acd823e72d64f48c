/* How this system shares an image's memory with another API: Linux exports it, and Windows imports it. */
#pragma once

#include "allocation.h"

extern const struct gpu_sharing {
	const char *extension;
	VkExternalMemoryHandleTypeFlags handle_types;
	VkExternalMemoryFeatureFlags feature;
} gpu_sharing;

/* Gives a shared image its memory. `chain` extends the allocation. */
bool gpu_allocate_shared(struct gpu_pool *pool, struct gpu_image *image, VkMemoryRequirements requirements,
			 const void *chain);
