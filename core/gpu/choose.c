#include "choose.h"

#include "descriptors.h"
#include "sharing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
	MAX_GPUS = 32,
	MAX_QUEUE_FAMILIES = 16
};

struct candidate {
	VkPhysicalDevice physical;
	VkPhysicalDeviceProperties properties;
	struct ocean_device_info info;
	struct gpu_handle_types sdr_handle_types, hdr_handle_types;
	uint32_t queue_family, timestamp_bits;
	int rank;
	char limit_description[96];
};

static bool has_extension(VkPhysicalDevice physical, const char *name)
{
	uint32_t count = 0;
	vkEnumerateDeviceExtensionProperties(physical, nullptr, &count, nullptr);
	VkExtensionProperties *extensions = calloc(count + 1, sizeof(*extensions));
	bool found = false;
	if (extensions && vkEnumerateDeviceExtensionProperties(physical, nullptr, &count, extensions) >= VK_SUCCESS)
		for (uint32_t i = 0; i < count; i++)
			found |= strcmp(extensions[i].extensionName, name) == 0;
	free(extensions);
	return found;
}

static bool can_share(VkPhysicalDevice physical, VkFormat format, VkImageUsageFlags usage,
		      VkExternalMemoryHandleTypeFlagBits handle_type)
{
	const VkPhysicalDeviceImageFormatInfo2 image = {
		.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_IMAGE_FORMAT_INFO_2,
		.pNext =
			&(VkPhysicalDeviceExternalImageFormatInfo){
				.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_IMAGE_FORMAT_INFO,
				.handleType = handle_type},
		.format = format,
		.type = VK_IMAGE_TYPE_2D,
		.usage = usage,
		.flags = VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT,
	};
	VkExternalImageFormatProperties external = {.sType = VK_STRUCTURE_TYPE_EXTERNAL_IMAGE_FORMAT_PROPERTIES};
	VkImageFormatProperties2 support = {.sType = VK_STRUCTURE_TYPE_IMAGE_FORMAT_PROPERTIES_2, .pNext = &external};
	return vkGetPhysicalDeviceImageFormatProperties2(physical, &image, &support) == VK_SUCCESS &&
	       (external.externalMemoryProperties.externalMemoryFeatures & gpu_sharing.feature);
}

/* A driver can list the extension and still refuse a handle type. */
static struct gpu_handle_types find_handle_types(VkPhysicalDevice physical, VkFormat format)
{
	VkExternalMemoryHandleTypeFlags types =
		has_extension(physical, gpu_sharing.extension) ? gpu_sharing.handle_types : 0;
	struct gpu_handle_types supported = {};
	for (uint32_t type = 1; type <= types; type <<= 1) {
		if ((types & type) && can_share(physical, format, GPU_SHARED_USAGE, type))
			supported.storage |= type;
		if ((types & type) && can_share(physical, format, GPU_TRANSFER_USAGE, type))
			supported.transfer |= type;
	}
	return supported;
}

static bool find_queue_family(struct candidate *gpu)
{
	const VkQueueFlags requested = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
	VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
	uint32_t count = MAX_QUEUE_FAMILIES;
	vkGetPhysicalDeviceQueueFamilyProperties(gpu->physical, &count, families);
	for (uint32_t i = 0; i < count; i++) {
		if ((families[i].queueFlags & requested) == requested && families[i].timestampValidBits > 0) {
			gpu->queue_family = i;
			gpu->timestamp_bits = families[i].timestampValidBits;
			return true;
		}
	}
	return false;
}

/* Describes the first limit that is too low, or returns nullptr. */
static const char *find_insufficient_limit(struct candidate *gpu)
{
	const struct {
		const char *name;
		uint32_t actual, minimum;
	} limits[] = {
#define LIMIT(member, minimum) {#member, gpu->properties.limits.member, minimum},
#include "required_limits.def"
#undef LIMIT
	};
	for (size_t i = 0; i < COUNT_OF(limits); i++) {
		if (limits[i].actual < limits[i].minimum) {
			snprintf(gpu->limit_description, sizeof(gpu->limit_description), "%s of %u; it has %u",
				 limits[i].name, limits[i].minimum, limits[i].actual);
			return gpu->limit_description;
		}
	}
	return nullptr;
}

/* What the GPU lacks, or nullptr. */
static const char *find_missing_requirement(struct candidate *gpu)
{
	if (gpu->properties.apiVersion < VK_API_VERSION_1_3)
		return "Vulkan 1.3";
	VkPhysicalDeviceVulkan12Features features12 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
	VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
					      .pNext = &features12};
	vkGetPhysicalDeviceFeatures2(gpu->physical, &features);
	if (!features12.scalarBlockLayout)
		return "scalarBlockLayout";
	if (!features.features.shaderStorageImageWriteWithoutFormat)
		return "shaderStorageImageWriteWithoutFormat";
	if (!features.features.shaderClipDistance)
		return "shaderClipDistance";
	if (!has_extension(gpu->physical, VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME))
		return VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
	return find_queue_family(gpu) ? find_insufficient_limit(gpu) : "a graphics and compute queue with timestamps";
}

static bool matches_identity(const uint8_t *requested, const uint8_t *identity, size_t bytes)
{
	static const uint8_t unset[OCEAN_UUID_BYTES];
	return memcmp(requested, unset, bytes) != 0 && memcmp(requested, identity, bytes) == 0;
}

static void identify_gpu(struct candidate *gpu, const struct ocean_device_desc *desc)
{
	VkPhysicalDeviceVulkan12Properties driver = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES};
	VkPhysicalDeviceIDProperties ids = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES, .pNext = &driver};
	VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &ids};
	vkGetPhysicalDeviceProperties2(gpu->physical, &all);

	gpu->sdr_handle_types = find_handle_types(gpu->physical, VK_FORMAT_R8G8B8A8_UNORM);
	gpu->hdr_handle_types = find_handle_types(gpu->physical, GPU_HALF_FORMAT);
	bool can_share_sdr = gpu->sdr_handle_types.storage | gpu->sdr_handle_types.transfer;
	gpu->info.can_export = can_share_sdr && gpu_sharing.feature == VK_EXTERNAL_MEMORY_FEATURE_EXPORTABLE_BIT;
	gpu->info.can_import = can_share_sdr && !gpu->info.can_export;

	VkPhysicalDeviceType type = gpu->properties.deviceType;
	bool same_adapter = ids.deviceLUIDValid && matches_identity(desc->luid, ids.deviceLUID, OCEAN_LUID_BYTES);
	bool same_gpu = same_adapter || matches_identity(desc->device_uuid, ids.deviceUUID, OCEAN_UUID_BYTES);
	/* Direct3D names no driver, and an adapter can have several. */
	bool same_driver =
		same_adapter ? gpu->info.can_import : memcmp(desc->driver_uuid, ids.driverUUID, OCEAN_UUID_BYTES) == 0;
	snprintf(gpu->info.name, sizeof(gpu->info.name), "%s", gpu->properties.deviceName);
	snprintf(gpu->info.driver, sizeof(gpu->info.driver), "%s %s", driver.driverName, driver.driverInfo);
	gpu->info.is_cpu = type == VK_PHYSICAL_DEVICE_TYPE_CPU;
	gpu->info.is_preferred = same_gpu && same_driver;
	/* Any real GPU with a copy beats sharing with a CPU driver. */
	gpu->rank = 1 + 8 * !gpu->info.is_cpu + 4 * gpu->info.is_preferred + 2 * same_gpu +
		    (type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU);
}

bool gpu_choose_physical_device(struct ocean_device *device, struct ocean_error *error)
{
	VkPhysicalDevice physicals[MAX_GPUS];
	uint32_t count = MAX_GPUS;
	VkResult result = vkEnumeratePhysicalDevices(device->instance, &count, physicals);
	if (result < VK_SUCCESS)
		return gpu_check_result(result, "vkEnumeratePhysicalDevices", error);

	struct ocean_error refusal;
	set_error(&refusal, OCEAN_MACHINE_FAILED, "no usable Vulkan device; install or update your GPU's driver");
	struct candidate best = {};
	for (uint32_t i = 0; i < count; i++) {
		struct candidate gpu = {.physical = physicals[i]};
		vkGetPhysicalDeviceProperties(gpu.physical, &gpu.properties);
		const char *lack = find_missing_requirement(&gpu);
		if (lack)
			append_error(&refusal, " (%s lacks %s)", gpu.properties.deviceName, lack);
		else
			identify_gpu(&gpu, &device->desc);
		if (gpu.rank > best.rank)
			best = gpu;
	}
	if (!best.physical)
		return copy_error(error, &refusal);
	device->physical = best.physical;
	device->info = best.info;
	device->sdr_handle_types = best.sdr_handle_types;
	device->hdr_handle_types = best.hdr_handle_types;
	device->queue_family = best.queue_family;
	device->timestamp_ms = best.properties.limits.timestampPeriod * 1e-6;
	device->timestamp_mask = UINT64_MAX >> (64 - best.timestamp_bits);
	return true;
}
