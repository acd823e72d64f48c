/* A compiled shader and what it reads and writes. The build generates one from each GLSL file, by reflection. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum gpu_binding_type : uint8_t {
	GPU_UNIFORM,
	GPU_TEXTURE,
	GPU_STORAGE_BUFFER,
	GPU_STORAGE_IMAGE,
};

/* For each shader's own set. Device selection requires these, plus the frame's set. */
enum {
	GPU_UNIFORM_PASS_LIMIT = 0,
	GPU_TEXTURE_PASS_LIMIT =
		12, /* with more, Mesa 22.3's CPU driver applies the wrong samplers to the frame's set */
	GPU_STORAGE_BUFFER_PASS_LIMIT = 4,
	GPU_STORAGE_IMAGE_PASS_LIMIT = 6,
};

enum gpu_set : uint8_t {
	GPU_FRAME_SET,
	GPU_PASS_SET,
};

struct gpu_shader_binding {
	const char *name;
	uint32_t index;
	enum gpu_binding_type type;
	enum gpu_set set;
	bool is_written;
};

struct gpu_shader {
	const uint32_t *words;
	size_t size_bytes;
	const struct gpu_shader_binding *bindings; /* ends with a null name */
	bool uses_frame_variant;
};
