/* A submission that timed out may still be running, and Vulkan allows nothing that it uses to be destroyed. So a hung
 * device retains whatever its users free, and is itself retained, until the driver has ended that submission. */
#pragma once

#include "resources.h"

/* Takes ownership of a submission whose fence timed out. */
void gpu_retain_submission(struct ocean_device *device, struct gpu_submission *submission);
/* Moves the pool's resources to its device, if that is hung. */
void gpu_retain_pool_if_hung(struct gpu_pool *pool);
void gpu_retain_device(struct ocean_device *device);
/* Removes and returns the retained devices, linked by `hang.next`. */
struct ocean_device *gpu_take_retained_devices(void);
int gpu_count_retained_devices(void);
