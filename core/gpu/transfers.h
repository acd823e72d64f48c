/* Uploads, clears and copies, and the ownership of images that another API shares. */
#pragma once

#include "commands.h"

/* `size_bytes` is a multiple of 4, and at most 64 KiB. */
void gpu_upload_bytes(struct gpu_commands *commands, struct gpu_buffer *buffer, size_t offset, const void *data,
		      size_t size_bytes);
void gpu_clear_buffer(struct gpu_commands *commands, struct gpu_buffer *buffer);
void gpu_copy_image_to_buffer(struct gpu_commands *commands, struct gpu_image *image, uint32_t layer,
			      struct gpu_buffer *buffer);
/* Copies the first level and layer between images of the same size and format. */
void gpu_copy_image(struct gpu_commands *commands, struct gpu_image *source, struct gpu_image *destination);

/* Takes a shared image from its importer, and discards its contents. */
void gpu_acquire_external(struct gpu_commands *commands, struct gpu_image *image);
/* The same for images that were released before, and keeps what their importer has written. */
void gpu_acquire_external_contents(struct gpu_commands *commands, struct gpu_image *const *images, size_t count);
void gpu_release_external(struct gpu_commands *commands, struct gpu_image *const *images, size_t count);

float convert_half_to_float(uint16_t half);
/* Outside gpu_begin and gpu_finish. Reads one layer of an RGBA16F image, as `channel_count` floats for each texel. */
[[nodiscard]] bool gpu_read_image(struct gpu_commands *commands, struct gpu_image *image, uint32_t layer,
				  uint32_t channel_count, float *texels, struct ocean_error *error);
