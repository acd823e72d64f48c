#include "png_reader.h"

#include "base/file.h"
#include "base/platform.h"

#include <errno.h>
#include <libdeflate.h>

#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#ifndef __clang__
/* A false positive for the transparent colour, which has at most three channels. */
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif
#include <stb_image.h>

static constexpr int max_file_mib = 64;
static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};

static uint32_t read_big_endian(const uint8_t *bytes)
{
	return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* stb_image ignores checksums, and would decode a damaged file into a wrong image. A chunk is its data's length, its
 * type, the data, and the CRC of the last two. */
static bool has_intact_chunks(const uint8_t *bytes, size_t size_bytes)
{
	constexpr size_t framing_bytes = 12;
	for (const uint8_t *chunk = bytes + sizeof(signature), *end = bytes + size_bytes;;) {
		size_t remaining_bytes = (size_t)(end - chunk);
		if (remaining_bytes < framing_bytes || read_big_endian(chunk) > remaining_bytes - framing_bytes)
			return false;
		size_t length = read_big_endian(chunk);
		if (libdeflate_crc32(0, chunk + 4, 4 + length) != read_big_endian(chunk + 8 + length))
			return false;
		if (memcmp(chunk + 4, "IEND", 4) == 0)
			return true;
		chunk += framing_bytes + length;
	}
}

[[nodiscard]] static bool decode_png(struct png_reader *reader, const uint8_t *bytes, size_t size_bytes,
				     struct ocean_error *error)
{
	constexpr size_t width_offset = 16;
	constexpr size_t height_offset = 20;
	if (size_bytes < height_offset + 4 || memcmp(bytes, signature, sizeof(signature)) != 0)
		return set_error(error, OCEAN_BAD_INPUT, "not a PNG file");
	if (!has_intact_chunks(bytes, size_bytes))
		return set_error(error, OCEAN_BAD_INPUT, "the PNG file is damaged or incomplete");
	uint32_t width = read_big_endian(bytes + width_offset), height = read_big_endian(bytes + height_offset);
	if (width > OCEAN_MAX_BILLBOARD_SIZE || height > OCEAN_MAX_BILLBOARD_SIZE)
		return set_error(error, OCEAN_BAD_INPUT, "%u x %u pixels exceed the limit of %d on each side", width,
				 height, OCEAN_MAX_BILLBOARD_SIZE);
	reader->rgba = stbi_load_from_memory(bytes, (int)size_bytes, &reader->width, &reader->height, nullptr, 4);
	return reader->rgba || set_error(error, OCEAN_BAD_INPUT, "the PNG file is invalid: %s", stbi_failure_reason());
}

[[nodiscard]] static bool read_png(struct png_reader *reader, FILE *file, struct ocean_error *error)
{
	size_t size_bytes;
	uint8_t *bytes = read_whole_file(file, max_file_mib, &size_bytes, error);
	bool ok = bytes && decode_png(reader, bytes, size_bytes, error);
	free(bytes);
	return ok;
}

static void *run_thread(void *context)
{
	struct png_reader *reader = context;
	struct ocean_error cause;
	FILE *file = platform_open_file(reader->path, "rb");
	if (!(file ? read_png(reader, file, &cause) : set_error(&cause, OCEAN_BAD_INPUT, "%s", strerror(errno))))
		set_error(&reader->error, cause.status, "%.600s: %s", reader->path, cause.message);
	if (file)
		fclose(file);
	reader->is_finished = true;
	return nullptr;
}

struct png_reader *png_reader_start(const char *path, struct ocean_error *error)
{
	struct png_reader *reader = allocate_zeroed(sizeof(*reader), error);
	if (!reader)
		return nullptr;
	snprintf(reader->path, sizeof(reader->path), "%s", path);
	reader->has_thread = pthread_create(&reader->thread, nullptr, run_thread, reader) == 0;
	if (reader->has_thread)
		return reader;
	free(reader);
	set_error(error, OCEAN_MACHINE_FAILED, "cannot start a thread to read %s", path);
	return nullptr;
}

void png_reader_wait(struct png_reader *reader)
{
	if (reader->has_thread)
		pthread_join(reader->thread, nullptr);
	reader->has_thread = false;
}

void png_reader_destroy(struct png_reader *reader)
{
	if (!reader)
		return;
	png_reader_wait(reader);
	stbi_image_free(reader->rgba);
	free(reader);
}
