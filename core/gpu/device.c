#include "device.h"

static const char *describe_result(VkResult result)
{
	switch (result) {
	case VK_ERROR_OUT_OF_HOST_MEMORY:
	case VK_ERROR_MEMORY_MAP_FAILED:
		return "out of memory";
	case VK_ERROR_OUT_OF_DEVICE_MEMORY:
		return "out of GPU memory";
	case VK_ERROR_DEVICE_LOST:
		return "the GPU was reset or removed";
	case VK_TIMEOUT:
		return "the GPU stopped responding";
	case VK_ERROR_INCOMPATIBLE_DRIVER:
	case VK_ERROR_INITIALIZATION_FAILED:
		return "no Vulkan driver could start; install your GPU's driver, or on Debian mesa-vulkan-drivers";
	default:
		return "the Vulkan driver refused";
	}
}

bool gpu_check_result(VkResult result, const char *call, struct ocean_error *error)
{
	if (result == VK_SUCCESS)
		return true;
	struct ocean_error cause;
	set_error(&cause, OCEAN_MACHINE_FAILED, "%s (%s returned %d)", describe_result(result), call, result);
	cause.is_out_of_memory = result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY ||
				 result == VK_ERROR_MEMORY_MAP_FAILED;
	return copy_error(error, &cause);
}

const struct ocean_device_info *ocean_device_info(const struct ocean_device *device)
{
	return &device->info;
}

bool ocean_device_is_lost(const struct ocean_device *device)
{
	return device->is_lost;
}
