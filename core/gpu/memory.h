/* Buffers and images. A pool owns them and frees them together. */
#pragma once

#include "resources.h"

struct gpu_buffer *gpu_buffer_create(struct gpu_pool *pool, size_t bytes, enum gpu_memory_usage usage);
struct gpu_image *gpu_image_create(struct gpu_pool *pool, struct gpu_image_desc desc);
[[nodiscard]] bool gpu_pool_check(const struct gpu_pool *pool, struct ocean_error *error);
/* Leaves the pool empty and usable. The GPU must have finished with it. */
void gpu_pool_clear(struct gpu_pool *pool);
