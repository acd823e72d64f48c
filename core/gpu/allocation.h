/* Chooses a memory type, and allocates from it. A failure goes to the pool's error. */
#pragma once

#include "resources.h"

/* `chain` extends the allocation. The memory is mapped unless `mapped` is nullptr. */
[[nodiscard]] bool gpu_allocate_memory(struct gpu_pool *pool, VkMemoryRequirements requirements,
				       enum gpu_memory_usage usage, const void *chain, VkDeviceMemory *memory,
				       void **mapped);
/* The same for unmapped GPU_LOCAL memory. */
[[nodiscard]] bool gpu_allocate(struct gpu_pool *pool, VkMemoryRequirements requirements, const void *chain,
				VkDeviceMemory *memory);
