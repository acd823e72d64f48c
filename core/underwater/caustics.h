/* The pattern of sunlight that the waves focus under the surface, at a few depths. */
#pragma once

#include "gpu/passes.h"

struct caustics {
	struct gpu_pool pool;
	uint32_t size; /* texels a side; 0 holds no memory */
	struct gpu_buffer *flux_sums;
	struct gpu_image *image;
	bool are_sums_clear;
};

[[nodiscard]] bool caustics_resize(struct caustics *caustics, uint32_t size, struct ocean_error *error);
void caustics_bind(const struct caustics *caustics, struct gpu_commands *commands);
/* After the waves' mips. It renders the `slice_count` shallowest depths. */
void caustics_render(struct caustics *caustics, struct gpu_commands *commands, uint32_t slice_count);
/* Prepares for the next frame. Beside a draw, that costs no barrier. */
void caustics_clear_sums(struct caustics *caustics, struct gpu_commands *commands);
