#include "memory.h"

#include "allocation.h"
#include "hang.h"
#include "sharing.h"

#include <stdlib.h>

struct gpu_buffer *gpu_buffer_create(struct gpu_pool *pool, size_t bytes, enum gpu_memory_usage usage)
{
	struct ocean_device *device = pool->device;
	struct ocean_error *error = &pool->error;
	struct gpu_buffer *buffer = error->status ? nullptr : allocate_zeroed(sizeof(*buffer), error);
	if (!buffer)
		return nullptr;
	*buffer = (struct gpu_buffer){.bytes = bytes, .next = pool->buffers};
	pool->buffers = buffer;

	const VkBufferCreateInfo info = {
		.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
		.size = bytes,
		.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
			 VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
			 VK_BUFFER_USAGE_TRANSFER_DST_BIT,
	};
	if (!GPU_CALL(device, error, vkCreateBuffer, &info, nullptr, &buffer->handle))
		return nullptr;
	VkMemoryRequirements requirements;
	device->vk.vkGetBufferMemoryRequirements(device->handle, buffer->handle, &requirements);
	bool ok = gpu_allocate_memory(pool, requirements, usage, nullptr, &buffer->memory,
				      usage == GPU_LOCAL ? nullptr : &buffer->mapped) &&
		  GPU_CALL(device, error, vkBindBufferMemory, buffer->handle, buffer->memory, 0);
	return ok ? buffer : nullptr;
}

static VkImageUsageFlags get_image_usage(const struct gpu_image *image)
{
	if (image->desc.use == GPU_TRANSFER)
		return GPU_TRANSFER_USAGE;
	if (image->desc.handle_type)
		return GPU_SHARED_USAGE;
	if (image->desc.use == GPU_STORAGE)
		return GPU_IMAGE_USAGE | VK_IMAGE_USAGE_STORAGE_BIT |
		       (image->desc.is_copy_destination ? VK_IMAGE_USAGE_TRANSFER_DST_BIT : 0);
	bool is_depth = image->range.aspectMask == VK_IMAGE_ASPECT_DEPTH_BIT;
	return GPU_IMAGE_USAGE |
	       (is_depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
}

static bool create_views(struct gpu_pool *pool, struct gpu_image *image)
{
	VkImageViewType type_2d = image->desc.layers ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
	VkImageViewCreateInfo info = {
		.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
		.image = image->handle,
		.viewType = image->desc.depth ? VK_IMAGE_VIEW_TYPE_3D : type_2d,
		.format = image->desc.format,
		.subresourceRange = image->range,
	};
	bool ok = GPU_CALL(pool->device, &pool->error, vkCreateImageView, &info, nullptr, &image->view);
	info.subresourceRange.levelCount = 1;
	for (uint32_t level = 0; ok && level < image->range.levelCount; level++) {
		info.subresourceRange.baseMipLevel = level;
		ok = GPU_CALL(pool->device, &pool->error, vkCreateImageView, &info, nullptr,
			      &image->level_views[level]);
	}
	return ok;
}

struct gpu_image *gpu_image_create(struct gpu_pool *pool, struct gpu_image_desc desc)
{
	struct ocean_device *device = pool->device;
	struct ocean_error *error = &pool->error;
	struct gpu_image *image = error->status ? nullptr : allocate_zeroed(sizeof(*image), error);
	if (!image)
		return nullptr;
	bool is_depth = desc.format == VK_FORMAT_D32_SFLOAT || desc.format == VK_FORMAT_D16_UNORM;
	*image = (struct gpu_image){
		.desc = desc,
		.range = {.aspectMask = is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
			  .levelCount = desc.mips ? GPU_MIP_LEVELS : 1,
			  .layerCount = desc.layers ? desc.layers : 1},
		.next = pool->images,
	};
	pool->images = image;

	const VkExternalMemoryImageCreateInfo external = {
		.sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO,
		.handleTypes = desc.handle_type,
	};
	const VkImageCreateInfo info = {
		.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
		.pNext = desc.handle_type ? &external : nullptr,
		.flags = desc.handle_type ? VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT : 0,
		.imageType = desc.depth ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
		.format = desc.format,
		.extent = {desc.width, desc.height, desc.depth ? desc.depth : 1},
		.mipLevels = image->range.levelCount,
		.arrayLayers = image->range.layerCount,
		.samples = VK_SAMPLE_COUNT_1_BIT,
		.usage = get_image_usage(image),
	};
	if (!GPU_CALL(device, error, vkCreateImage, &info, nullptr, &image->handle))
		return nullptr;

	VkMemoryRequirements requirements;
	device->vk.vkGetImageMemoryRequirements(device->handle, image->handle, &requirements);
	image->bytes = requirements.size;
	const VkMemoryDedicatedAllocateInfo dedicated = {
		.sType = VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO,
		.image = image->handle,
	};
	bool ok = (desc.handle_type ? gpu_allocate_shared(pool, image, requirements, &dedicated)
				    : gpu_allocate(pool, requirements, &dedicated, &image->memory)) &&
		  GPU_CALL(device, error, vkBindImageMemory, image->handle, image->memory, 0) &&
		  (desc.use == GPU_TRANSFER || create_views(pool, image));
	return ok ? image : nullptr;
}

bool gpu_pool_check(const struct gpu_pool *pool, struct ocean_error *error)
{
	return !pool->error.status || copy_error(error, &pool->error);
}

void gpu_pool_clear(struct gpu_pool *pool)
{
	struct ocean_device *device = pool->device;
	gpu_retain_pool_if_hung(pool);
	while (pool->buffers) {
		struct gpu_buffer *buffer = pool->buffers;
		pool->buffers = buffer->next;
		device->vk.vkDestroyBuffer(device->handle, buffer->handle, nullptr);
		device->vk.vkFreeMemory(device->handle, buffer->memory, nullptr);
		free(buffer);
	}
	while (pool->images) {
		struct gpu_image *image = pool->images;
		pool->images = image->next;
		for (int level = 0; level < GPU_MIP_LEVELS; level++)
			device->vk.vkDestroyImageView(device->handle, image->level_views[level], nullptr);
		device->vk.vkDestroyImageView(device->handle, image->view, nullptr);
		device->vk.vkDestroyImage(device->handle, image->handle, nullptr);
		device->vk.vkFreeMemory(device->handle, image->memory, nullptr);
		free(image);
	}
	*pool = (struct gpu_pool){.device = device};
}
