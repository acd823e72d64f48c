/* PNG and NPY writers. */
#include "file.h"

#include <libdeflate.h>
#include <stdlib.h>

static bool validate_image_size(uint32_t width, uint32_t height, struct ocean_error *error)
{
	/* The pixels must fit one PNG chunk, whose length is at most INT32_MAX. */
	return (width > 0 && height > 0 && (uint64_t)width * height <= INT32_MAX / 8) ||
	       set_error(error, OCEAN_BAD_INPUT, "an image of width %u and height %u cannot be written", width, height);
}

#define BIG_ENDIAN_BYTES(value) \
	(uint8_t)((value) >> 24), (uint8_t)((value) >> 16), (uint8_t)((value) >> 8), (uint8_t)(value)

static void write_png_chunk(FILE *file, const char type[4], const void *data, size_t size_bytes)
{
	uint32_t checksum = libdeflate_crc32(libdeflate_crc32(0, type, 4), data, size_bytes);
	fwrite((uint8_t[]){BIG_ENDIAN_BYTES(size_bytes)}, 1, 4, file);
	fwrite(type, 1, 4, file);
	fwrite(data, 1, size_bytes, file);
	fwrite((uint8_t[]){BIG_ENDIAN_BYTES(checksum)}, 1, 4, file);
}

/* PNG's Sub filter, which compresses the sea better than Average or Paeth. `filtered` has row_bytes + 1 bytes. */
static void filter_png_row(uint8_t *restrict filtered, const uint8_t *restrict row, size_t row_bytes)
{
	constexpr uint8_t sub_filter_type = 1;
	*filtered++ = sub_filter_type;
	memcpy(filtered, row, 4);
	for (size_t i = 4; i < row_bytes; i++)
		filtered[i] = (uint8_t)(row[i] - row[i - 4]);
}

/* The encoders that are built on zlib take three times as long, for larger files. Higher levels save only 5 %. */
bool ocean_write_png(const char *path, const uint8_t *rgba, uint32_t width, uint32_t height, struct ocean_error *error)
{
	if (!validate_image_size(width, height, error))
		return false;
	constexpr int compression_level = 1;
	constexpr uint8_t bit_depth = 8;
	constexpr uint8_t rgba_color_type = 6;
	const uint8_t header[13] = {BIG_ENDIAN_BYTES(width), BIG_ENDIAN_BYTES(height), bit_depth, rgba_color_type};
	size_t row_bytes = (size_t)4 * width, filtered_bytes = (row_bytes + 1) * height,
	       max_compressed_bytes = libdeflate_zlib_compress_bound(nullptr, filtered_bytes);
	struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(compression_level);
	uint8_t *filtered = compressor ? malloc(filtered_bytes + max_compressed_bytes) : nullptr;
	struct atomic_file output;
	bool ok = filtered ? atomic_file_open(&output, path, error) : set_out_of_memory_error(error);
	if (filtered && ok) {
		for (size_t y = 0; y < height; y++)
			filter_png_row(filtered + y * (row_bytes + 1), rgba + y * row_bytes, row_bytes);
		uint8_t *compressed = filtered + filtered_bytes;
		size_t compressed_bytes = libdeflate_zlib_compress(compressor, filtered, filtered_bytes, compressed,
								   max_compressed_bytes);
		fputs("\x89PNG\r\n\x1a\n", output.file);
		write_png_chunk(output.file, "IHDR", header, sizeof(header));
		write_png_chunk(output.file, "IDAT", compressed, compressed_bytes);
		write_png_chunk(output.file, "IEND", "", 0);
		ok = atomic_file_close(&output, compressed_bytes > 0, error);
	}
	free(filtered);
	libdeflate_free_compressor(compressor);
	return ok;
}

bool ocean_write_npy(const char *path, const float *values, uint32_t width, uint32_t height, uint32_t channels,
		     struct ocean_error *error)
{
	if (channels != 1 && channels != 3)
		return set_error(error, OCEAN_BAD_INPUT, "channels: %u is not allowed; use 1 or 3", channels);
	struct atomic_file output;
	if (!validate_image_size(width, height, error) || !atomic_file_open(&output, path, error))
		return false;
	char header[96];
	snprintf(header, sizeof(header), "{'descr': '<f4', 'fortran_order': False, 'shape': (%u, %u%s)}", height, width,
		 channels == 3 ? ", 3" : "");
	/* Version 1.0, padded so that the data starts at byte 128. */
	fprintf(output.file, "\x93NUMPY%c%c%c%c%-117s\n", 1, 0, 118, 0, header);
	size_t value_count = (size_t)width * height * channels;
	return atomic_file_close(&output, fwrite(values, sizeof(float), value_count, output.file) == value_count,
				 error);
}
