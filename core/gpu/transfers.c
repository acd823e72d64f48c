#include "transfers.h"

#include <math.h>

/* A source or a destination: an image or a buffer. */
struct endpoint {
	struct gpu_image *image;
	struct gpu_buffer *buffer;
};

static void add_endpoint(struct gpu_operation *operation, struct endpoint endpoint, bool is_write)
{
	if (endpoint.image)
		gpu_operation_add_image(operation, (struct gpu_transition){endpoint.image, VK_IMAGE_LAYOUT_GENERAL},
					is_write);
	if (endpoint.buffer)
		gpu_operation_add_buffer(operation, endpoint.buffer, is_write);
}

/* Returns whether the transfer is to be recorded. */
static bool begin_transfer(struct gpu_commands *commands, struct endpoint source, struct endpoint destination)
{
	if (!gpu_is_recording(commands))
		return false;
	struct gpu_operation operation = {VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT};
	add_endpoint(&operation, source, false);
	add_endpoint(&operation, destination, true);
	gpu_begin_operation(commands, &operation, nullptr);
	return true;
}

void gpu_upload_bytes(struct gpu_commands *commands, struct gpu_buffer *buffer, size_t offset, const void *data,
		      size_t size_bytes)
{
	if (size_bytes && begin_transfer(commands, (struct endpoint){}, (struct endpoint){.buffer = buffer}))
		commands->device->vk.vkCmdUpdateBuffer(commands->buffer, buffer->handle, offset, size_bytes, data);
}

void gpu_clear_buffer(struct gpu_commands *commands, struct gpu_buffer *buffer)
{
	if (begin_transfer(commands, (struct endpoint){}, (struct endpoint){.buffer = buffer}))
		commands->device->vk.vkCmdFillBuffer(commands->buffer, buffer->handle, 0, VK_WHOLE_SIZE, 0);
}

void gpu_copy_image_to_buffer(struct gpu_commands *commands, struct gpu_image *image, uint32_t layer,
			      struct gpu_buffer *buffer)
{
	const VkBufferImageCopy region = {
		.imageSubresource = {.aspectMask = image->range.aspectMask, .baseArrayLayer = layer, .layerCount = 1},
		.imageExtent = {image->desc.width, image->desc.height, 1},
	};
	if (begin_transfer(commands, (struct endpoint){image}, (struct endpoint){.buffer = buffer}))
		commands->device->vk.vkCmdCopyImageToBuffer(commands->buffer, image->handle, image->layout,
							    buffer->handle, 1, &region);
}

void gpu_copy_image(struct gpu_commands *commands, struct gpu_image *source, struct gpu_image *destination)
{
	const VkImageSubresourceLayers subresource = {.aspectMask = source->range.aspectMask, .layerCount = 1};
	const VkImageCopy region = {
		.srcSubresource = subresource,
		.dstSubresource = subresource,
		.extent = {source->desc.width, source->desc.height, 1},
	};
	if (begin_transfer(commands, (struct endpoint){source}, (struct endpoint){destination}))
		commands->device->vk.vkCmdCopyImage(commands->buffer, source->handle, source->layout,
						    destination->handle, destination->layout, 1, &region);
}

/* Vulkan requires no ownership transfer when the contents are discarded. */
void gpu_acquire_external(struct gpu_commands *commands, struct gpu_image *image)
{
	image->layout = VK_IMAGE_LAYOUT_UNDEFINED;
	gpu_barriers_defer_transition(&commands->barriers, image);
}

/* In one barrier. */
static void transfer_ownership(struct gpu_commands *commands, struct gpu_image *const *images, size_t count,
			       bool is_released)
{
	struct gpu_operation operation = {};
	for (size_t i = 0; i < count; i++)
		gpu_operation_add_image(&operation,
					(struct gpu_transition){images[i], VK_IMAGE_LAYOUT_GENERAL,
								.is_acquired = !is_released, is_released},
					false);
	if (count > 0 && gpu_is_recording(commands))
		gpu_begin_operation(commands, &operation, nullptr);
}

void gpu_acquire_external_contents(struct gpu_commands *commands, struct gpu_image *const *images, size_t count)
{
	transfer_ownership(commands, images, count, false);
}

void gpu_release_external(struct gpu_commands *commands, struct gpu_image *const *images, size_t count)
{
	transfer_ownership(commands, images, count, true);
}

float convert_half_to_float(uint16_t half)
{
	int exponent = half >> 10 & 31, mantissa = half & 1023;
	float magnitude = exponent ? ldexpf((float)(1024 + mantissa), exponent - 25) : ldexpf((float)mantissa, -24);
	if (exponent == 31)
		magnitude = mantissa ? NAN : INFINITY;
	return half >> 15 ? -magnitude : magnitude;
}

bool gpu_read_image(struct gpu_commands *commands, struct gpu_image *image, uint32_t layer, uint32_t channel_count,
		    float *texels, struct ocean_error *error)
{
	size_t count = (size_t)image->desc.width * image->desc.height;
	struct gpu_pool pool = {.device = commands->device};
	struct gpu_buffer *staging = gpu_buffer_create(&pool, count * 4 * sizeof(uint16_t), GPU_READBACK);
	bool ok = gpu_pool_check(&pool, error);
	if (ok) {
		gpu_begin(commands);
		gpu_copy_image_to_buffer(commands, image, layer, staging);
		ok = gpu_finish(commands, error);
	}
	for (size_t i = 0; ok && i < count; i++)
		for (uint32_t channel = 0; channel < channel_count; channel++)
			texels[i * channel_count + channel] =
				convert_half_to_float(((const uint16_t *)staging->mapped)[i * 4 + channel]);
	gpu_pool_clear(&pool);
	return ok;
}
