#include "allocation.h"

static const VkMemoryPropertyFlags host_access =
	VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

/* The first of `allowed_types` that has all of `flags`, or memoryTypeCount. */
static uint32_t find_memory_type(const struct ocean_device *device, uint32_t allowed_types, VkMemoryPropertyFlags flags)
{
	uint32_t type = 0;
	while (type < device->memory.memoryTypeCount &&
	       !((allowed_types >> type & 1) && (device->memory.memoryTypes[type].propertyFlags & flags) == flags))
		type++;
	return type;
}

static uint32_t choose_memory_type(const struct ocean_device *device, uint32_t allowed_types,
				   enum gpu_memory_usage usage)
{
	const VkMemoryPropertyFlags preferred = (VkMemoryPropertyFlags[]){
		[GPU_LOCAL] = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
		[GPU_UPLOAD] = host_access | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
		[GPU_READBACK] = host_access | VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
	}[usage];
	uint32_t type = find_memory_type(device, allowed_types, preferred);
	return type < device->memory.memoryTypeCount ? type
						     : find_memory_type(device, allowed_types, preferred & host_access);
}

static uint32_t get_types_in_heap(const struct ocean_device *device, uint32_t heap_index)
{
	uint32_t types = 0;
	for (uint32_t type = 0; type < device->memory.memoryTypeCount; type++)
		if (device->memory.memoryTypes[type].heapIndex == heap_index)
			types |= 1u << type;
	return types;
}

/* Maps the memory too, unless `mapped` is nullptr. Leaves nothing allocated on failure. */
static VkResult allocate_and_map(const struct ocean_device *device, const VkMemoryAllocateInfo *info,
				 VkDeviceMemory *memory, void **mapped, struct ocean_error *error)
{
	VkDeviceMemory allocation;
	VkResult result = device->vk.vkAllocateMemory(device->handle, info, nullptr, &allocation);
	if (!gpu_check_result(result, "vkAllocateMemory", error))
		return result;
	if (mapped)
		result = device->vk.vkMapMemory(device->handle, allocation, 0, VK_WHOLE_SIZE, 0, mapped);
	if (gpu_check_result(result, "vkMapMemory", error))
		*memory = allocation;
	else
		device->vk.vkFreeMemory(device->handle, allocation, nullptr);
	return result;
}

/* Without resizable BAR, the heap that is both device-local and mappable holds 256 MB for all processes together.
 * So mapped memory moves on to another heap when one is full. Other memory does not: it would be too slow there. */
bool gpu_allocate_memory(struct gpu_pool *pool, VkMemoryRequirements requirements, enum gpu_memory_usage usage,
			 const void *chain, VkDeviceMemory *memory, void **mapped)
{
	const struct ocean_device *device = pool->device;
	VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, chain, requirements.size};
	struct ocean_error error;
	set_error(&error, OCEAN_MACHINE_FAILED, "the Vulkan driver has no suitable memory type");
	while ((info.memoryTypeIndex = choose_memory_type(device, requirements.memoryTypeBits, usage)) <
	       device->memory.memoryTypeCount) {
		VkResult result = allocate_and_map(device, &info, memory, mapped, &error);
		if (result == VK_SUCCESS) {
			pool->local_bytes += usage == GPU_READBACK ? 0 : requirements.size;
			return true;
		}
		if (!mapped || (result != VK_ERROR_OUT_OF_DEVICE_MEMORY && result != VK_ERROR_MEMORY_MAP_FAILED))
			break;
		requirements.memoryTypeBits &=
			~get_types_in_heap(device, device->memory.memoryTypes[info.memoryTypeIndex].heapIndex);
	}
	pool->error = error;
	return false;
}

bool gpu_allocate(struct gpu_pool *pool, VkMemoryRequirements requirements, const void *chain, VkDeviceMemory *memory)
{
	return gpu_allocate_memory(pool, requirements, GPU_LOCAL, chain, memory, nullptr);
}
