/* Adds the import of Direct3D handles to the Vulkan driver, and checks its arguments. */
#include "mock_internal.h"

#include "gpu/sharing.h"
#include "gpu/transfers.h"
#include "render/target.h"

#include "harness.h"

static struct VolkDeviceTable driver_functions;

static bool has_unordered_access(const struct gs_texture *texture)
{
	return texture->desc.BindFlags & D3D11_BIND_UNORDERED_ACCESS;
}

static VkResult create_image(VkDevice handle, const VkImageCreateInfo *info, const VkAllocationCallbacks *allocator,
			     VkImage *image)
{
	const VkExternalMemoryImageCreateInfo *external = info->pNext;
	if (external) {
		ck_assert(external->handleTypes == (newest_shared_texture->type == OCEAN_HANDLE_D3D11_NT
							    ? VK_EXTERNAL_MEMORY_HANDLE_TYPE_D3D11_TEXTURE_BIT
							    : VK_EXTERNAL_MEMORY_HANDLE_TYPE_D3D11_TEXTURE_KMT_BIT));
		ck_assert(info->extent.width == newest_shared_texture->width &&
			  info->extent.height == newest_shared_texture->height);
		ck_assert((info->format == VK_FORMAT_R8G8B8A8_UNORM) == (newest_shared_texture->format == GS_RGBA));
		ck_assert_uint_eq(info->usage,
				  has_unordered_access(newest_shared_texture) ? GPU_SHARED_USAGE : GPU_TRANSFER_USAGE);
	}
	VkImageCreateInfo driver_info = *info;
	driver_info.pNext = nullptr;
	return driver_functions.vkCreateImage(handle, &driver_info, allocator, image);
}

static VkResult get_handle_properties(VkDevice handle, VkExternalMemoryHandleTypeFlagBits type, HANDLE shared_handle,
				      VkMemoryWin32HandlePropertiesKHR *properties)
{
	ck_assert(shared_handle == newest_shared_texture->handle);
	properties->memoryTypeBits = mock.handle_memory_types;
	return mock.handle_query_result;
}

static VkResult allocate_memory(VkDevice handle, const VkMemoryAllocateInfo *info,
				const VkAllocationCallbacks *allocator, VkDeviceMemory *memory)
{
	const VkImportMemoryWin32HandleInfoKHR *import = info->pNext;
	VkMemoryAllocateInfo driver_info = *info;
	if (import && import->sType == VK_STRUCTURE_TYPE_IMPORT_MEMORY_WIN32_HANDLE_INFO_KHR) {
		const VkMemoryDedicatedAllocateInfo *dedicated = driver_info.pNext = import->pNext;
		ck_assert(dedicated && dedicated->image);
		ck_assert(import->handle == newest_shared_texture->handle &&
			  GetHandleInformation(import->handle, &(DWORD){0}));
		enum mock_fault fault = mock.faults[newest_shared_texture->type];
		if (fault == FAULT_INVALID_HANDLE ||
		    (fault == FAULT_NO_STORAGE && has_unordered_access(newest_shared_texture)))
			return VK_ERROR_INVALID_EXTERNAL_HANDLE;
		if (fault == FAULT_OUT_OF_MEMORY)
			return VK_ERROR_OUT_OF_DEVICE_MEMORY;
	}
	return driver_functions.vkAllocateMemory(handle, &driver_info, allocator, memory);
}

/* NOLINTNEXTLINE(readability-redundant-parentheses): typeof requires them */
typeof(ocean_target_create_with_options) __real_ocean_target_create_with_options,
	__wrap_ocean_target_create_with_options;

struct ocean_target *__wrap_ocean_target_create_with_options(struct ocean_device *importer,
							     const struct ocean_target_desc *desc,
							     const struct ocean_target_options *options,
							     struct ocean_error *import_error)
{
	ck_assert_int_eq(graphics_depth, 0);
	struct ocean_target *target = __real_ocean_target_create_with_options(importer, desc, options, import_error);
	if (!options->import)
		return target;
	newest_shared_texture->target = target;
	if (mock.resets_at_next_import) {
		mock.resets_at_next_import = false;
		mock_reset_device();
	}
	return target;
}

bool was_written_by_vulkan(const struct gs_texture *texture)
{
	return texture->target && texture->target->shared_image->layout != VK_IMAGE_LAYOUT_UNDEFINED;
}

void update_shared_pixels(struct gs_texture *texture)
{
	if (!was_written_by_vulkan(texture) || !texture->is_cleared || texture->was_cleared_late ||
	    mock.faults[texture->type] == FAULT_WRONG_MEMORY)
		return;
	struct gpu_pool pool = {.device = get_test_device()};
	struct gpu_buffer *buffer =
		gpu_buffer_create(&pool, (size_t)get_row_bytes(texture) * texture->height, GPU_READBACK);
	struct gpu_commands commands;
	assert_ok(gpu_commands_init(&commands, get_test_device(), &error));
	gpu_begin(&commands);
	gpu_copy_image_to_buffer(&commands, texture->target->shared_image, 0, buffer);
	assert_ok(gpu_finish(&commands, &error));
	gpu_commands_destroy(&commands);
	memcpy(texture->pixels, buffer->mapped, buffer->bytes);
	gpu_pool_clear(&pool);
}

void hook_vulkan_device(struct ocean_device *importer)
{
	if (!driver_functions.vkCreateImage)
		driver_functions = importer->vk;
	importer->sdr_handle_types = importer->hdr_handle_types =
		(struct gpu_handle_types){gpu_sharing.handle_types, gpu_sharing.handle_types};
	importer->info.is_preferred = true;
	importer->vk.vkCreateImage = create_image;
	importer->vk.vkAllocateMemory = allocate_memory;
	importer->vk.vkGetMemoryWin32HandlePropertiesKHR = get_handle_properties;
}
