#include "faults.h"

#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>
#include <vulkan/vk_layer.h>

#define EXPORT __attribute__((visibility("default")))

EXPORT struct faults faults;

static _Atomic PFN_vkGetInstanceProcAddr next_get_instance_proc_addr;
static _Atomic PFN_vkGetDeviceProcAddr next_get_device_proc_addr;
static _Atomic PFN_vkQueueSubmit next_queue_submit;
static _Atomic PFN_vkCmdDispatch next_dispatch;
static _Atomic PFN_vkCmdDispatchBase next_dispatch_base;
static _Atomic PFN_vkGetPhysicalDeviceProperties next_get_properties;
static _Atomic PFN_vkGetPhysicalDeviceProperties2 next_get_properties2;
static _Atomic PFN_vkGetPhysicalDeviceMemoryProperties next_get_memory_properties;
static _Atomic PFN_vkGetPhysicalDeviceImageFormatProperties2 next_get_format_properties;
static _Atomic PFN_vkDestroyInstance next_destroy_instance;
static atomic_uint bar_memory_types;   /* device-local and mappable */
static atomic_bool has_simulated_type; /* memory type 1 is an alias of the driver's only one */
static _Thread_local VkMemoryAllocateInfo last_allocation, last_shared_allocation;
static _Thread_local bool was_submission_dropped;

#define GET_NEXT_DEVICE_PROC(device, name) ((PFN_##name)next_get_device_proc_addr(device, #name))
#define GET_NEXT_INSTANCE_PROC(instance, name) ((PFN_##name)next_get_instance_proc_addr(instance, #name))

static bool should_fail_allocation(void)
{
	long remaining_count = faults.failure_countdown;
	while (remaining_count > 0 &&
	       !atomic_compare_exchange_weak(&faults.failure_countdown, &remaining_count, remaining_count - 1))
		;
	return remaining_count == 1;
}

#define FOR_EACH_OBJECT_TYPE(X) \
	X(Buffer)               \
	X(Image)                \
	X(ImageView)            \
	X(Sampler)              \
	X(Fence) X(QueryPool) X(CommandPool) X(DescriptorPool) X(ShaderModule) X(DescriptorSetLayout) X(PipelineLayout)

#define DEFINE_COUNTING_HOOKS(Type)                                                                              \
	static VkResult create_##Type(VkDevice device, const Vk##Type##CreateInfo *info,                         \
				      const VkAllocationCallbacks *allocator, Vk##Type *handle)                  \
	{                                                                                                        \
		VkResult result =                                                                                \
			should_fail_allocation()                                                                 \
				? VK_ERROR_OUT_OF_HOST_MEMORY                                                    \
				: GET_NEXT_DEVICE_PROC(device, vkCreate##Type)(device, info, allocator, handle); \
		faults.object_count += result == VK_SUCCESS;                                                     \
		return result;                                                                                   \
	}                                                                                                        \
	static void destroy_##Type(VkDevice device, Vk##Type handle, const VkAllocationCallbacks *allocator)     \
	{                                                                                                        \
		faults.object_count -= handle != VK_NULL_HANDLE;                                                 \
		GET_NEXT_DEVICE_PROC(device, vkDestroy##Type)(device, handle, allocator);                        \
	}
FOR_EACH_OBJECT_TYPE(DEFINE_COUNTING_HOOKS)

static bool should_fail_pipeline(VkPipeline *handle)
{
	long request_index = faults.pipeline_request_count++;
	*handle = VK_NULL_HANDLE;
	return should_fail_allocation() || (faults.fails_new_pipelines && request_index % 2 == 0);
}

static VkResult create_compute_pipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
					 const VkComputePipelineCreateInfo *info,
					 const VkAllocationCallbacks *allocator, VkPipeline *handle)
{
	return should_fail_pipeline(handle) ? VK_ERROR_OUT_OF_HOST_MEMORY
					    : GET_NEXT_DEVICE_PROC(device, vkCreateComputePipelines)(
						      device, cache, count, info, allocator, handle);
}

static VkResult create_graphics_pipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
					  const VkGraphicsPipelineCreateInfo *info,
					  const VkAllocationCallbacks *allocator, VkPipeline *handle)
{
	return should_fail_pipeline(handle) ? VK_ERROR_OUT_OF_HOST_MEMORY
					    : GET_NEXT_DEVICE_PROC(device, vkCreateGraphicsPipelines)(
						      device, cache, count, info, allocator, handle);
}

static VkResult allocate_command_buffers(VkDevice device, const VkCommandBufferAllocateInfo *info,
					 VkCommandBuffer *buffers)
{
	return should_fail_allocation() ? VK_ERROR_OUT_OF_HOST_MEMORY
					: GET_NEXT_DEVICE_PROC(device, vkAllocateCommandBuffers)(device, info, buffers);
}

/* A driver with one memory type gets a second, in a heap of host memory. */
static void get_memory_properties(VkPhysicalDevice physical_device, VkPhysicalDeviceMemoryProperties *memory)
{
	next_get_memory_properties(physical_device, memory);
	has_simulated_type = faults.has_full_bar_heap && memory->memoryTypeCount == 1;
	if (has_simulated_type) {
		memory->memoryTypes[memory->memoryTypeCount++] = (VkMemoryType){
			memory->memoryTypes[0].propertyFlags & ~(VkFlags)VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
			memory->memoryHeapCount};
		memory->memoryHeaps[memory->memoryHeapCount++] = (VkMemoryHeap){memory->memoryHeaps[0].size};
	}
	const VkFlags bar_flags = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
	uint32_t types = 0;
	for (uint32_t type = 0; type < memory->memoryTypeCount; type++)
		types |= (uint32_t)((memory->memoryTypes[type].propertyFlags & bar_flags) == bar_flags) << type;
	bar_memory_types = types;
}

static void get_buffer_requirements(VkDevice device, VkBuffer buffer, VkMemoryRequirements *requirements)
{
	GET_NEXT_DEVICE_PROC(device, vkGetBufferMemoryRequirements)(device, buffer, requirements);
	if (has_simulated_type)
		requirements->memoryTypeBits |= 1u << 1;
}

static bool is_in_full_heap(const VkMemoryAllocateInfo *info)
{
	return faults.has_full_bar_heap && (bar_memory_types >> info->memoryTypeIndex & 1);
}

static VkResult map_memory(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size,
			   VkMemoryMapFlags flags, void **mapped)
{
	if (faults.fails_bar_mapping && is_in_full_heap(&last_allocation))
		return VK_ERROR_MEMORY_MAP_FAILED;
	return should_fail_allocation()
		       ? VK_ERROR_OUT_OF_HOST_MEMORY
		       : GET_NEXT_DEVICE_PROC(device, vkMapMemory)(device, memory, offset, size, flags, mapped);
}

/* Returns the loader's link for this layer from a pNext chain. Instance and device links share their first fields. */
static void *find_layer_link(const void *chain, VkStructureType type)
{
	const VkLayerInstanceCreateInfo *link = chain;
	while (link->sType != type || link->function != VK_LAYER_LINK_INFO)
		link = link->pNext;
	return (void *)link;
}

static VkResult create_instance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator,
				VkInstance *instance)
{
	VkLayerInstanceCreateInfo *link = find_layer_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
	next_get_instance_proc_addr = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
	link->u.pLayerInfo = link->u.pLayerInfo->pNext;
	if (faults.on_create_instance)
		faults.on_create_instance();
	VkResult result = should_fail_allocation() ? VK_ERROR_OUT_OF_HOST_MEMORY
						   : ((PFN_vkCreateInstance)next_get_instance_proc_addr(
							     nullptr, "vkCreateInstance"))(info, allocator, instance);
	if (result == VK_SUCCESS) {
		next_get_properties = GET_NEXT_INSTANCE_PROC(*instance, vkGetPhysicalDeviceProperties);
		next_get_properties2 = GET_NEXT_INSTANCE_PROC(*instance, vkGetPhysicalDeviceProperties2);
		next_get_memory_properties = GET_NEXT_INSTANCE_PROC(*instance, vkGetPhysicalDeviceMemoryProperties);
		next_get_format_properties =
			GET_NEXT_INSTANCE_PROC(*instance, vkGetPhysicalDeviceImageFormatProperties2);
		next_destroy_instance = GET_NEXT_INSTANCE_PROC(*instance, vkDestroyInstance);
	}
	return result;
}

static void destroy_instance(VkInstance instance, const VkAllocationCallbacks *allocator)
{
	faults.destroyed_instance_count++;
	next_destroy_instance(instance, allocator);
}

static VkResult get_format_properties(VkPhysicalDevice physical_device, const VkPhysicalDeviceImageFormatInfo2 *info,
				      VkImageFormatProperties2 *properties)
{
	if (faults.lacks_shared_storage && info->pNext && (info->usage & VK_IMAGE_USAGE_STORAGE_BIT))
		return VK_ERROR_FORMAT_NOT_SUPPORTED;
	return next_get_format_properties(physical_device, info, properties);
}

static void get_properties(VkPhysicalDevice physical_device, VkPhysicalDeviceProperties *properties)
{
	next_get_properties(physical_device, properties);
	if (faults.reports_vulkan_1_1)
		properties->apiVersion = VK_API_VERSION_1_1;
	if (faults.on_get_limits)
		faults.on_get_limits(&properties->limits);
}

static void get_properties2(VkPhysicalDevice physical_device, VkPhysicalDeviceProperties2 *properties)
{
	next_get_properties2(physical_device, properties);
	for (VkPhysicalDeviceIDProperties *link = properties->pNext; link; link = link->pNext)
		if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES)
			link->deviceUUID[0] ^= faults.reports_different_uuid;
}

static VkResult create_device(VkPhysicalDevice physical_device, const VkDeviceCreateInfo *info,
			      const VkAllocationCallbacks *allocator, VkDevice *device)
{
	VkLayerDeviceCreateInfo *link = find_layer_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
	PFN_vkCreateDevice create =
		(PFN_vkCreateDevice)link->u.pLayerInfo->pfnNextGetInstanceProcAddr(nullptr, "vkCreateDevice");
	next_get_device_proc_addr = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
	link->u.pLayerInfo = link->u.pLayerInfo->pNext;
	VkResult result = should_fail_allocation() ? VK_ERROR_OUT_OF_HOST_MEMORY
						   : create(physical_device, info, allocator, device);
	if (result == VK_SUCCESS) {
		next_queue_submit = GET_NEXT_DEVICE_PROC(*device, vkQueueSubmit);
		next_dispatch = GET_NEXT_DEVICE_PROC(*device, vkCmdDispatch);
		next_dispatch_base = GET_NEXT_DEVICE_PROC(*device, vkCmdDispatchBase);
	}
	return result;
}

static VkResult submit_to_queue(VkQueue queue, uint32_t count, const VkSubmitInfo *submits, VkFence fence)
{
	faults.submission_count++;
	was_submission_dropped = faults.drops_submissions;
	if (faults.loses_device)
		return VK_ERROR_DEVICE_LOST;
	return was_submission_dropped ? VK_SUCCESS : next_queue_submit(queue, count, submits, fence);
}

static VkResult wait_for_fences(VkDevice device, uint32_t count, const VkFence *fences, VkBool32 waits_for_all,
				uint64_t timeout_ns)
{
	usleep((useconds_t)faults.fence_delay_ms * 1000);
	/* Any finite timeout expires after 1 s. */
	if (was_submission_dropped && timeout_ns != UINT64_MAX) {
		sleep(1);
		return VK_TIMEOUT;
	}
	return GET_NEXT_DEVICE_PROC(device, vkWaitForFences)(device, count, fences, waits_for_all, timeout_ns);
}

static VkResult get_fence_status(VkDevice device, VkFence fence)
{
	return faults.resets_hung_gpu ? VK_ERROR_DEVICE_LOST
				      : GET_NEXT_DEVICE_PROC(device, vkGetFenceStatus)(device, fence);
}

/* Assumes a timestampPeriod of 1 ns, as on both tested drivers. */
static VkResult get_query_results(VkDevice device, VkQueryPool pool, uint32_t first_query, uint32_t count,
				  size_t byte_count, void *timestamps, VkDeviceSize stride, VkQueryResultFlags flags)
{
	VkResult result = GET_NEXT_DEVICE_PROC(device, vkGetQueryPoolResults)(device, pool, first_query, count,
									      byte_count, timestamps, stride, flags);
	for (uint64_t i = 0, step_us = (uint64_t)faults.timestamp_step_us; step_us && i < count; i++)
		((uint64_t *)timestamps)[i] = i * step_us * 1000;
	return result;
}

static void record_dispatch(VkCommandBuffer buffer, uint32_t x, uint32_t y, uint32_t z)
{
	if (!faults.drops_dispatches)
		next_dispatch(buffer, x, y, z);
}

static void record_dispatch_base(VkCommandBuffer buffer, uint32_t base_x, uint32_t base_y, uint32_t base_z, uint32_t x,
				 uint32_t y, uint32_t z)
{
	if (!faults.drops_dispatches)
		next_dispatch_base(buffer, base_x, base_y, base_z, x, y, z);
}

static VkResult allocate_memory(VkDevice device, const VkMemoryAllocateInfo *info,
				const VkAllocationCallbacks *allocator, VkDeviceMemory *memory)
{
	const VkBaseInStructure *extension = info->pNext;
	bool is_shared = extension && extension->sType == VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO;
	last_allocation = *info;
	if (is_shared)
		last_shared_allocation = *info;
	if (should_fail_allocation() || faults.fails_all_allocations ||
	    (is_shared && faults.fails_shared_allocations) || (is_in_full_heap(info) && !faults.fails_bar_mapping))
		return VK_ERROR_OUT_OF_DEVICE_MEMORY;
	VkMemoryAllocateInfo driver_info = *info;
	if (has_simulated_type)
		driver_info.memoryTypeIndex = 0;
	VkResult result = GET_NEXT_DEVICE_PROC(device, vkAllocateMemory)(device, &driver_info, allocator, memory);
	faults.allocation_count += result == VK_SUCCESS;
	return result;
}

static void free_memory(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks *allocator)
{
	faults.allocation_count -= memory != VK_NULL_HANDLE;
	GET_NEXT_DEVICE_PROC(device, vkFreeMemory)(device, memory, allocator);
}

static VkResult get_memory_fd(VkDevice device, const VkMemoryGetFdInfoKHR *info, int *fd)
{
	if (faults.fails_export)
		return VK_ERROR_TOO_MANY_OBJECTS;
	if (faults.exports_invalid_fd) {
		*fd = open("/dev/null", O_RDWR);
		return VK_SUCCESS;
	}
	if (!faults.exports_wrong_memory)
		return GET_NEXT_DEVICE_PROC(device, vkGetMemoryFdKHR)(device, info, fd);

	VkMemoryAllocateInfo duplicate_info = last_shared_allocation;
	duplicate_info.pNext =
		&(VkExportMemoryAllocateInfo){VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO, nullptr, info->handleType};
	VkMemoryGetFdInfoKHR wrong_memory_info = *info;
	VkResult result = GET_NEXT_DEVICE_PROC(device, vkAllocateMemory)(device, &duplicate_info, nullptr,
									 &wrong_memory_info.memory);
	if (result == VK_SUCCESS) {
		result = GET_NEXT_DEVICE_PROC(device, vkGetMemoryFdKHR)(device, &wrong_memory_info, fd);
		GET_NEXT_DEVICE_PROC(device, vkFreeMemory)(device, wrong_memory_info.memory, nullptr);
	}
	return result;
}

static PFN_vkVoidFunction get_device_proc_addr(VkDevice device, const char *name);
static PFN_vkVoidFunction get_instance_proc_addr(VkInstance instance, const char *name);

static PFN_vkVoidFunction find_hook(const char *name)
{
	static const struct {
		const char *name;
		PFN_vkVoidFunction function;
	} hooks[] = {{"vkGetInstanceProcAddr", (PFN_vkVoidFunction)get_instance_proc_addr},
		     {"vkGetDeviceProcAddr", (PFN_vkVoidFunction)get_device_proc_addr},
		     {"vkCreateInstance", (PFN_vkVoidFunction)create_instance},
		     {"vkCreateDevice", (PFN_vkVoidFunction)create_device},
		     {"vkQueueSubmit", (PFN_vkVoidFunction)submit_to_queue},
		     {"vkWaitForFences", (PFN_vkVoidFunction)wait_for_fences},
		     {"vkCmdDispatch", (PFN_vkVoidFunction)record_dispatch},
		     {"vkCmdDispatchBase", (PFN_vkVoidFunction)record_dispatch_base},
		     {"vkAllocateMemory", (PFN_vkVoidFunction)allocate_memory},
		     {"vkFreeMemory", (PFN_vkVoidFunction)free_memory},
		     {"vkGetMemoryFdKHR", (PFN_vkVoidFunction)get_memory_fd},
		     {"vkGetPhysicalDeviceProperties", (PFN_vkVoidFunction)get_properties},
		     {"vkGetPhysicalDeviceProperties2", (PFN_vkVoidFunction)get_properties2},
		     {"vkGetFenceStatus", (PFN_vkVoidFunction)get_fence_status},
		     {"vkGetQueryPoolResults", (PFN_vkVoidFunction)get_query_results},
		     {"vkCreateComputePipelines", (PFN_vkVoidFunction)create_compute_pipelines},
		     {"vkCreateGraphicsPipelines", (PFN_vkVoidFunction)create_graphics_pipelines},
		     {"vkAllocateCommandBuffers", (PFN_vkVoidFunction)allocate_command_buffers},
		     {"vkDestroyInstance", (PFN_vkVoidFunction)destroy_instance},
		     {"vkGetPhysicalDeviceMemoryProperties", (PFN_vkVoidFunction)get_memory_properties},
		     {"vkGetPhysicalDeviceImageFormatProperties2", (PFN_vkVoidFunction)get_format_properties},
		     {"vkGetBufferMemoryRequirements", (PFN_vkVoidFunction)get_buffer_requirements},
		     {"vkMapMemory", (PFN_vkVoidFunction)map_memory},
#define LIST_HOOKS(Type) \
	{"vkCreate" #Type, (PFN_vkVoidFunction)create_##Type}, {"vkDestroy" #Type, (PFN_vkVoidFunction)destroy_##Type},
		     FOR_EACH_OBJECT_TYPE(LIST_HOOKS)};
	for (size_t i = 0; i < sizeof(hooks) / sizeof(hooks[0]); i++)
		if (strcmp(hooks[i].name, name) == 0)
			return hooks[i].function;
	return nullptr;
}

static PFN_vkVoidFunction get_device_proc_addr(VkDevice device, const char *name)
{
	return find_hook(name) ? find_hook(name) : next_get_device_proc_addr(device, name);
}

static PFN_vkVoidFunction get_instance_proc_addr(VkInstance instance, const char *name)
{
	return find_hook(name) ? find_hook(name) : next_get_instance_proc_addr(instance, name);
}

EXPORT VkResult vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct)
{
	pVersionStruct->pfnGetInstanceProcAddr = get_instance_proc_addr;
	pVersionStruct->pfnGetDeviceProcAddr = get_device_proc_addr;
	pVersionStruct->pfnGetPhysicalDeviceProcAddr = nullptr;
	return VK_SUCCESS;
}
