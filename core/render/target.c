#include "target.h"

#include "gpu/transfers.h"
#include "render/test_pattern.comp.h"
#include "render/uniforms.h"

#include <stdlib.h>
#include <string.h>

bool target_check_size(uint32_t width, uint32_t height, struct ocean_error *error)
{
	return (width >= 1 && height >= 1 && width <= OCEAN_MAX_SIZE && height <= OCEAN_MAX_SIZE) ||
	       set_error(error, OCEAN_BAD_INPUT, "an image's width and height must be from 1 to %d", OCEAN_MAX_SIZE);
}

static VkExternalMemoryHandleTypeFlagBits get_handle_type(const struct ocean_target_desc *desc,
							  const struct ocean_import *import)
{
	if (!import)
		return desc->exported ? VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT : 0;
	return import->type == OCEAN_HANDLE_D3D11_NT ? VK_EXTERNAL_MEMORY_HANDLE_TYPE_D3D11_TEXTURE_BIT
						     : VK_EXTERNAL_MEMORY_HANDLE_TYPE_D3D11_TEXTURE_KMT_BIT;
}

struct ocean_target *ocean_target_create_with_options(struct ocean_device *device, const struct ocean_target_desc *desc,
						      const struct ocean_target_options *options,
						      struct ocean_error *error)
{
	if (!target_check_size(desc->width, desc->height, error))
		return nullptr;
	if (options->import && !options->import->handle) {
		set_error(error, OCEAN_BAD_INPUT, "there is no handle to import");
		return nullptr;
	}
	VkExternalMemoryHandleTypeFlagBits handle_type = get_handle_type(desc, options->import);
	void *handle = options->import ? options->import->handle : nullptr;
	bool is_hdr = desc->hdr_peak > 0;
	const struct gpu_handle_types *supported = is_hdr ? &device->hdr_handle_types : &device->sdr_handle_types;
	if (handle_type && !(handle_type & (options->copied ? supported->transfer : supported->storage))) {
		set_error(error, OCEAN_MACHINE_FAILED, "the Vulkan driver of %s cannot share %s", device->info.name,
			  options->copied ? "images" : "storage images");
		return nullptr;
	}
	struct ocean_target *target = allocate_zeroed(sizeof(*target), error);
	if (!target)
		return nullptr;
	target->pool.device = device;
	target->hdr_peak = is_hdr ? fminf(fmaxf(desc->hdr_peak, 1), 100) : 0;
	target->is_premultiplied = options->premultiplied;
	VkFormat format = is_hdr ? GPU_HALF_FORMAT : VK_FORMAT_R8G8B8A8_UNORM;
	if (handle_type)
		target->shared_image = gpu_image_create(
			&target->pool, (struct gpu_image_desc){format, desc->width, desc->height,
							       .use = options->copied ? GPU_TRANSFER : GPU_STORAGE,
							       .handle_type = handle_type, .handle = handle});
	else
		target->pixels = gpu_buffer_create(&target->pool, (size_t)desc->width * desc->height * (is_hdr ? 8 : 4),
						   GPU_READBACK);
	target->image =
		handle_type && !options->copied
			? target->shared_image
			: gpu_image_create(&target->pool, (struct gpu_image_desc){format, desc->width, desc->height,
										  .is_copy_destination = handle_type});
	if (gpu_pool_check(&target->pool, error))
		return target;
	ocean_target_destroy(target);
	return nullptr;
}

struct ocean_target *ocean_target_create(struct ocean_device *device, const struct ocean_target_desc *desc,
					 struct ocean_error *error)
{
	return ocean_target_create_with_options(device, desc, &(struct ocean_target_options){}, error);
}

struct ocean_target *ocean_target_import(struct ocean_device *device, const struct ocean_target_desc *desc,
					 const struct ocean_import *import, struct ocean_error *error)
{
	return ocean_target_create_with_options(device, desc, &(struct ocean_target_options){.import = import}, error);
}

void ocean_target_destroy(struct ocean_target *target)
{
	if (target)
		gpu_pool_clear(&target->pool);
	free(target);
}

bool ocean_target_export(struct ocean_target *target, struct ocean_export *out, struct ocean_error *error)
{
	const struct gpu_image *image = target->shared_image;
	if (!image || image->desc.handle_type != VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT)
		return set_error(error, OCEAN_BAD_INPUT, "this target was not created for export");
	const VkMemoryGetFdInfoKHR info = {
		.sType = VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR,
		.memory = image->memory,
		.handleType = image->desc.handle_type,
	};
	out->size_bytes = image->bytes;
	return GPU_CALL(target->pool.device, error, vkGetMemoryFdKHR, &info, &out->fd);
}

const uint8_t *ocean_target_pixels(const struct ocean_target *target)
{
	return target->pixels ? target->pixels->mapped : nullptr;
}

size_t ocean_target_memory_bytes(const struct ocean_target *target)
{
	return target->pool.local_bytes;
}

void target_present(struct ocean_target *target, struct gpu_commands *commands)
{
	gpu_stop_timer(commands);
	if (target->pixels) {
		gpu_copy_image_to_buffer(commands, target->image, 0, target->pixels);
		return;
	}
	if (target->shared_image != target->image) {
		gpu_acquire_external(commands, target->shared_image);
		gpu_copy_image(commands, target->image, target->shared_image);
	}
	gpu_release_external(commands, &target->shared_image, 1);
}

struct gpu_image *target_read_shared_image(struct ocean_target *target, struct gpu_commands *commands)
{
	if (target->shared_image != target->image)
		gpu_copy_image(commands, target->shared_image, target->image);
	return target->image;
}

bool ocean_target_draw_pattern(struct ocean_target *target, struct ocean_error *error)
{
	static const struct gpu_pass pass = {.compute = &render_test_pattern_comp};
	struct gpu_commands commands;
	bool ok = gpu_commands_init(&commands, target->pool.device, error);
	if (ok) {
		gpu_begin(&commands);
		gpu_acquire_external(&commands, target->image);
		gpu_dispatch_over_image(&commands, &pass,
					&(struct gpu_arguments){.bindings = {{"target", target->image}}});
		target_present(target, &commands);
		ok = gpu_finish(&commands, error);
	}
	gpu_commands_destroy(&commands);
	return ok;
}

static uint32_t read_pixel(const struct ocean_target *target, const uint8_t *row, size_t x)
{
	uint32_t pixel = 0;
	for (size_t channel = 0; channel < 4; channel++) {
		size_t offset = 4 * x + channel;
		long level = target->hdr_peak > 0
				     ? lrintf(255 * convert_half_to_float(
							    (uint16_t)(row[2 * offset] | row[2 * offset + 1] << 8)))
				     : row[offset];
		pixel |= (uint32_t)level << 8 * channel;
	}
	return pixel;
}

bool ocean_target_matches_pattern(const struct ocean_target *target, const uint8_t *rgba, size_t row_bytes)
{
	for (uint32_t y = 0; y < target->image->desc.height; y++) {
		for (uint32_t x = 0; x < target->image->desc.width; x++) {
			if (read_pixel(target, rgba + y * row_bytes, x) != get_test_pattern_pixel(x, y))
				return false;
		}
	}
	return true;
}

bool ocean_target_check_pattern(struct ocean_target *target, struct ocean_error *error)
{
	if (!target->shared_image || target->hdr_peak > 0)
		return set_error(error, OCEAN_BAD_INPUT, "this target is not a shared SDR one");
	size_t row_bytes = 4 * (size_t)target->image->desc.width;
	struct gpu_pool pool = {.device = target->pool.device};
	struct gpu_buffer *pixels = gpu_buffer_create(&pool, row_bytes * target->image->desc.height, GPU_READBACK);
	struct gpu_commands commands;
	bool ok = gpu_commands_init(&commands, pool.device, error) && gpu_pool_check(&pool, error);
	if (ok) {
		gpu_begin(&commands);
		gpu_acquire_external_contents(&commands, &target->shared_image, 1);
		gpu_copy_image_to_buffer(&commands, target_read_shared_image(target, &commands), 0, pixels);
		gpu_release_external(&commands, &target->shared_image, 1);
		ok = gpu_finish(&commands, error) &&
		     (ocean_target_matches_pattern(target, pixels->mapped, row_bytes) ||
		      set_error(error, OCEAN_MACHINE_FAILED, "the test pattern did not reach Vulkan intact"));
	}
	gpu_commands_destroy(&commands);
	gpu_pool_clear(&pool);
	return ok;
}
