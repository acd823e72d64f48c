#pragma once

#include "device.h"

/* Picks the physical device and its queue family, and fills in what is known about them. */
[[nodiscard]] bool gpu_choose_physical_device(struct ocean_device *device, struct ocean_error *error);
