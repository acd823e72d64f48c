#pragma once

#include "gpu/passes.h"

struct ocean_target {
	struct gpu_pool pool;
	struct gpu_image *image;        /* frames are rendered into it */
	struct gpu_image *shared_image; /* `image` itself, the destination of its copy, or nullptr if not shared */
	struct gpu_buffer *pixels;      /* nullptr if shared */
	float hdr_peak;                 /* 0 for SDR */
	bool is_premultiplied;
};

[[nodiscard]] bool target_check_size(uint32_t width, uint32_t height, struct ocean_error *error);
/* Once `shared_image` has been acquired: returns an image that shaders can read, with what the other API wrote. */
struct gpu_image *target_read_shared_image(struct ocean_target *target, struct gpu_commands *commands);
/* Hands the image to its reader. */
void target_present(struct ocean_target *target, struct gpu_commands *commands);
