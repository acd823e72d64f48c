/* Creates and destroys a device. */
#include "base/platform.h"
#include "choose.h"
#include "commands.h"
#include "hang.h"
#include "implicit_layers.h"
#include "pipeline_cache.h"
#include "sharing.h"

#include <stdlib.h>

/* Guards every use of an instance function, since volk keeps those in globals. */
static pthread_mutex_t loader_mutex = PTHREAD_MUTEX_INITIALIZER;

static VKAPI_ATTR VkBool32 VKAPI_CALL forward_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
						      VkDebugUtilsMessageTypeFlagsEXT types,
						      const VkDebugUtilsMessengerCallbackDataEXT *data, void *context)
{
	const struct ocean_device_desc *desc = context;
	desc->log(desc->log_context, data->pMessage);
	return VK_FALSE;
}

static bool create_instance(struct ocean_device *device, struct ocean_error *error)
{
	if (volkInitialize() != VK_SUCCESS)
		return set_error(error, OCEAN_MACHINE_FAILED,
				 "the Vulkan loader is missing; install your GPU's driver, or on Debian libvulkan1");

	const VkInstanceCreateInfo info = {
		.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
		.pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
							 .pApplicationName = "Spectral Ocean",
							 .apiVersion = VK_API_VERSION_1_3},
		.enabledExtensionCount = 1,
		.ppEnabledExtensionNames = (const char *[]){VK_EXT_DEBUG_UTILS_EXTENSION_NAME},
	};
	if (!gpu_check_result(gpu_create_instance_without_implicit_layers(&info, &device->instance), "vkCreateInstance",
			      error))
		return false;
	volkLoadInstanceOnly(device->instance);

	const VkDebugUtilsMessengerCreateInfoEXT messenger = {
		.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
		.messageSeverity =
			VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
		.messageType =
			VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
		.pfnUserCallback = forward_message,
		.pUserData = &device->desc,
	};
	return !device->desc.log || gpu_check_result(vkCreateDebugUtilsMessengerEXT(device->instance, &messenger,
										    nullptr, &device->messenger),
						     "vkCreateDebugUtilsMessengerEXT", error);
}

static bool create_logical_device(struct ocean_device *device, struct ocean_error *error)
{
	VkPhysicalDeviceVulkan13Features features13 = {
		.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
		.synchronization2 = VK_TRUE,
		.dynamicRendering = VK_TRUE,
		.maintenance4 = VK_TRUE,
	};
	const VkPhysicalDeviceVulkan12Features features12 = {
		.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
		.pNext = &features13,
		.scalarBlockLayout = VK_TRUE,
	};
	bool can_share = device->sdr_handle_types.storage | device->sdr_handle_types.transfer |
			 device->hdr_handle_types.storage | device->hdr_handle_types.transfer;
	const VkDeviceCreateInfo info = {
		.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
		.pNext = &features12,
		.pEnabledFeatures = &(VkPhysicalDeviceFeatures){.shaderStorageImageWriteWithoutFormat = VK_TRUE,
								.shaderClipDistance = VK_TRUE},
		.queueCreateInfoCount = 1,
		.pQueueCreateInfos = &(VkDeviceQueueCreateInfo){.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
								.queueFamilyIndex = device->queue_family,
								.queueCount = 1,
								.pQueuePriorities = &(float){0.5f}},
		.enabledExtensionCount = can_share ? 2 : 1,
		.ppEnabledExtensionNames =
			(const char *[]){VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME, gpu_sharing.extension},
	};
	if (!gpu_check_result(vkCreateDevice(device->physical, &info, nullptr, &device->handle), "vkCreateDevice",
			      error))
		return false;
	volkLoadDeviceTable(&device->vk, device->handle);
	device->vk.vkGetDeviceQueue(device->handle, device->queue_family, 0, &device->queue);
	vkGetPhysicalDeviceMemoryProperties(device->physical, &device->memory);
	return true;
}

static bool create_samplers(struct ocean_device *device, struct ocean_error *error)
{
	const VkSamplerAddressMode repeat = VK_SAMPLER_ADDRESS_MODE_REPEAT,
				   clamp = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
	for (int kind = 0; kind < GPU_SAMPLER_COUNT; kind++) {
		bool nearest = kind == GPU_NEAREST;
		const VkSamplerCreateInfo info = {
			.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
			.magFilter = nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
			.minFilter = nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
			.mipmapMode = nearest ? VK_SAMPLER_MIPMAP_MODE_NEAREST : VK_SAMPLER_MIPMAP_MODE_LINEAR,
			.addressModeU = kind == GPU_REPEAT || kind == GPU_REPEAT_X ? repeat : clamp,
			.addressModeV = kind == GPU_REPEAT ? repeat : clamp,
			.addressModeW = kind == GPU_REPEAT ? repeat : clamp,
			.maxLod = VK_LOD_CLAMP_NONE,
		};
		if (!GPU_CALL(device, error, vkCreateSampler, &info, nullptr, &device->samplers[kind]))
			return false;
	}
	return true;
}

/* Destroys the hung devices that have finished. Each of the others holds GPU memory, so only a few are allowed. */
static bool destroy_finished_devices(struct ocean_error *error)
{
	constexpr int max_hung_count = 3;
	for (struct ocean_device *device = gpu_take_retained_devices(), *next; device; device = next) {
		next = device->hang.next;
		ocean_device_destroy(device);
	}
	return gpu_count_retained_devices() < max_hung_count ||
	       set_error(error, OCEAN_MACHINE_FAILED,
			 "the GPU keeps hanging; restart the program, and update the GPU's driver");
}

struct ocean_device *ocean_device_create(const struct ocean_device_desc *desc, struct ocean_error *error)
{
	struct ocean_device *device =
		destroy_finished_devices(error) ? allocate_zeroed(sizeof(*device), error) : nullptr;
	if (!device)
		return nullptr;
	device->desc = *desc;
	pthread_mutex_init(&device->queue_mutex, nullptr);
	gpu_init_pipeline_cache(device);

	pthread_mutex_lock(&loader_mutex);
	size_t libraries = platform_count_libraries();
	bool ok = create_instance(device, error) && gpu_choose_physical_device(device, error) &&
		  create_logical_device(device, error);
	/* The loader would unload the driver with our last instance. NVIDIA's then breaks OBS's OpenGL, and OBS
	 * crashes. */
	platform_pin_libraries(libraries);
	pthread_mutex_unlock(&loader_mutex);
	if (ok && create_samplers(device, error) && gpu_create_frame_set_layout(device, error))
		return device;
	ocean_device_destroy(device);
	return nullptr;
}

static void destroy_instance(struct ocean_device *device)
{
	pthread_mutex_lock(&loader_mutex);
	/* The globals belong to the instance that was created last. */
	volkLoadInstanceOnly(device->instance);
	if (device->messenger)
		vkDestroyDebugUtilsMessengerEXT(device->instance, device->messenger, nullptr);
	vkDestroyInstance(device->instance, nullptr);
	pthread_mutex_unlock(&loader_mutex);
}

/* Returns false if a submission is still running. */
static bool destroy_retained_resources(struct ocean_device *device)
{
	struct gpu_hang *hang = &device->hang;
	for (struct gpu_submission *submission; (submission = hang->submissions);) {
		if (device->vk.vkGetFenceStatus(device->handle, submission->fence) == VK_NOT_READY)
			return false;
		hang->submissions = submission->next;
		gpu_submission_destroy(device, submission);
	}
	gpu_pool_clear(&(struct gpu_pool){device, hang->buffers, hang->images});
	return true;
}

void ocean_device_destroy(struct ocean_device *device)
{
	if (!device)
		return;
	if (!destroy_retained_resources(device)) {
		gpu_retain_device(device);
		return;
	}
	gpu_destroy_pipeline_cache(device);
	if (device->handle) {
		device->vk.vkDestroyDescriptorSetLayout(device->handle, device->frame_set_layout, nullptr);
		for (int kind = 0; kind < GPU_SAMPLER_COUNT; kind++)
			device->vk.vkDestroySampler(device->handle, device->samplers[kind], nullptr);
		device->vk.vkDestroyDevice(device->handle, nullptr);
	}
	if (device->instance)
		destroy_instance(device);
	pthread_mutex_destroy(&device->queue_mutex);
	free(device);
}
