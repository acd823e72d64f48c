/* The device's pipelines, which sources share. Thread-safe. */
#pragma once

#include "pipeline.h"

/* Starts the compiler threads. */
void gpu_init_pipeline_cache(struct ocean_device *device);
/* Compiles it now, or waits for the thread that is doing so. Its handle is VK_NULL_HANDLE on failure. */
[[nodiscard]] struct gpu_pipeline gpu_get_pipeline(struct ocean_device *device, const struct gpu_pass *pass,
						   uint32_t variant, struct ocean_error *error);
/* Queues it for the compiler threads. Returns true once there is nothing to wait for, after a failure too. */
[[nodiscard]] bool gpu_compile_pipeline_async(struct ocean_device *device, const struct gpu_pass *pass,
					      uint32_t variant);
/* Commands pin the pipelines while they record and run. The last unpin evicts the least recently used variants, if
 * there are too many. */
void gpu_pin_pipelines(struct ocean_device *device);
void gpu_unpin_pipelines(struct ocean_device *device);
void gpu_destroy_pipeline_cache(struct ocean_device *device);
