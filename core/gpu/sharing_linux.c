#include "sharing.h"

const struct gpu_sharing gpu_sharing = {
	.extension = VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME,
	.handle_types = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT,
	.feature = VK_EXTERNAL_MEMORY_FEATURE_EXPORTABLE_BIT,
};

bool gpu_allocate_shared(struct gpu_pool *pool, struct gpu_image *image, VkMemoryRequirements requirements,
			 const void *chain)
{
	const VkExportMemoryAllocateInfo export = {
		.sType = VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
		.pNext = chain,
		.handleTypes = image->desc.handle_type,
	};
	return gpu_allocate(pool, requirements, &export, &image->memory);
}
