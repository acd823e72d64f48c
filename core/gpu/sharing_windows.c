#include "sharing.h"

const struct gpu_sharing gpu_sharing = {
	.extension = VK_KHR_EXTERNAL_MEMORY_WIN32_EXTENSION_NAME,
	.handle_types =
		VK_EXTERNAL_MEMORY_HANDLE_TYPE_D3D11_TEXTURE_BIT | VK_EXTERNAL_MEMORY_HANDLE_TYPE_D3D11_TEXTURE_KMT_BIT,
	.feature = VK_EXTERNAL_MEMORY_FEATURE_IMPORTABLE_BIT,
};

/* The driver ignores the size, and asks the system instead. */
bool gpu_allocate_shared(struct gpu_pool *pool, struct gpu_image *image, VkMemoryRequirements requirements,
			 const void *chain)
{
	const VkImportMemoryWin32HandleInfoKHR import = {
		.sType = VK_STRUCTURE_TYPE_IMPORT_MEMORY_WIN32_HANDLE_INFO_KHR,
		.pNext = chain,
		.handleType = image->desc.handle_type,
		.handle = image->desc.handle,
	};
	VkMemoryWin32HandlePropertiesKHR allowed = {.sType = VK_STRUCTURE_TYPE_MEMORY_WIN32_HANDLE_PROPERTIES_KHR};
	VkResult result = pool->device->vk.vkGetMemoryWin32HandlePropertiesKHR(pool->device->handle, import.handleType,
									       import.handle, &allowed);
	/* Some drivers fail this query or name no usable type, and still import the handle. */
	if (result == VK_SUCCESS && (requirements.memoryTypeBits & allowed.memoryTypeBits))
		requirements.memoryTypeBits &= allowed.memoryTypeBits;
	return gpu_allocate(pool, requirements, &import, &image->memory);
}
