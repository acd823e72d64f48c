/* Runs passes. Their barriers, timestamps and descriptors follow from their declarations. */
#pragma once

#include "commands.h"
#include "pipeline.h"

/* What one run of a pass receives. Bindings that its shaders do not use are ignored. */
struct gpu_arguments {
	uint32_t variant;
	struct gpu_binding bindings[GPU_MAX_PASS_BINDINGS];
	const void *push;
	uint32_t push_bytes;
	const char *timer_name; /* replaces the pass's, for one that serves several jobs */
	bool is_skipped;        /* only compiles the pipeline, so that a later frame does not wait for it */
};

#define GPU_PUSH(constants) .push = &(constants), .push_bytes = sizeof(constants)

/* A count of 0 means 1. */
struct gpu_groups {
	uint32_t x, y, z;
};

static inline uint32_t gpu_count_tiles(uint32_t item_count)
{
	return (item_count + GPU_TILE - 1) / GPU_TILE;
}

void gpu_dispatch(struct gpu_commands *commands, const struct gpu_pass *pass, struct gpu_groups groups,
		  const struct gpu_arguments *arguments);
/* One thread for each texel of the first binding's image, in square tiles. */
void gpu_dispatch_over_image(struct gpu_commands *commands, const struct gpu_pass *pass,
			     const struct gpu_arguments *arguments);
/* The same for a long pass with `is_banded`: each band of rows is a submission of its own. */
void gpu_dispatch_in_bands(struct gpu_commands *commands, const struct gpu_pass *pass, uint32_t band_count,
			   const struct gpu_arguments *arguments);

/* Fills the smaller levels of the first `layer_count` layers. */
void gpu_generate_mips(struct gpu_commands *commands, struct gpu_image *image, uint32_t layer_count);
/* The same with a shader that includes mips.glsl, and so can write the top level too. Adds the bindings `level0` and
 * up. */
void gpu_dispatch_over_mips(struct gpu_commands *commands, const struct gpu_pass *pass, struct gpu_image *image,
			    uint32_t layer_count, const struct gpu_arguments *arguments);

enum gpu_load_op : uint8_t {
	GPU_LOAD_CLEAR,
	GPU_LOAD_CLEAR_DEPTH, /* the colour is then defined only where drawn */
	GPU_LOAD_KEEP,
};

struct gpu_attachments {
	struct gpu_image *color, *depth; /* either may be nullptr */
	struct gpu_image *second_color;  /* only with `color` */
};

struct gpu_draw {
	struct gpu_attachments attachments;
	enum gpu_load_op load_op;
	uint32_t first_row;         /* those above it are left undefined */
	struct gpu_buffer *indices; /* 16-bit; optional */
	uint32_t vertex_count, instance_count, first_instance;
	/* With indices, these replace the three counts. */
	const VkDrawIndexedIndirectCommand *batches;
	uint32_t batch_count;
};

void gpu_draw(struct gpu_commands *commands, const struct gpu_pass *pass, struct gpu_draw draw,
	      const struct gpu_arguments *arguments);
