/* The Vulkan device that all sources share. Any worker may call these. */
#pragma once

#include <ocean.h>

struct shared_device {
	struct ocean_device *device;
	int user_count;
};

/* A reference to the current device, which is created if there is none or it was lost. */
[[nodiscard]] struct shared_device *shared_device_acquire(struct ocean_error *error);
/* Accepts nullptr. A lost device lasts until its last user has noticed. */
void shared_device_release(struct shared_device *shared);
