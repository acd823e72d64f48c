/* The seafloor on the GPU. A new one is built in slices while the old one stays in use. */
#pragma once

#include "plan.h"
#include "waves/waves.h"

struct seafloor_maps {
	struct gpu_pool pool;
	struct gpu_buffer *plan;
	struct gpu_image *maps, *detail, *envelope;
	struct seafloor_layout *layout; /* nullptr without a seafloor */
	bool has_seafloor;              /* otherwise they are tiny and blank */
};

struct seafloor {
	struct seafloor_maps current, outgoing; /* the second is empty except while it fades out */
	uint32_t build_count;

	struct seafloor_settings planned_settings;
	int planned_size; /* 0 for no seafloor */
	int next_step;    /* -1 unless `next` is in use */
	struct seafloor_maps next;
	struct gpu_pool scratch_pool;
	struct gpu_buffer *features, *scratch;
	struct gpu_image *height_maps, *envelope_scratch;
	struct waves roughness;
};

/* Destroy it even after a failure. */
[[nodiscard]] bool seafloor_create(struct seafloor *seafloor, struct ocean_device *device, struct ocean_error *error);
void seafloor_destroy(struct seafloor *seafloor);
size_t seafloor_get_memory_bytes(const struct seafloor *seafloor);
/* After the commands have failed. */
void seafloor_invalidate(struct seafloor *seafloor);

/* Starts to build `recipe`, with levels of `size` texels a side, unless that one has been built or begun. */
[[nodiscard]] bool seafloor_configure(struct seafloor *seafloor, const struct seafloor_recipe *recipe, int size,
				      struct ocean_error *error);
bool seafloor_is_building(const struct seafloor *seafloor);
/* While building. Starts compiling the remaining steps, and returns true once that has finished. */
[[nodiscard]] bool seafloor_compile_async(const struct seafloor *seafloor);
/* Runs the next slice of the build, or all that remains, and clears the frame set. */
void seafloor_build(struct seafloor *seafloor, struct gpu_commands *commands, bool completes);

bool seafloor_has_next_maps(const struct seafloor *seafloor);
/* Makes the finished maps current, and the old ones outgoing. The GPU must have finished with both. */
void seafloor_swap_maps(struct seafloor *seafloor);
void seafloor_free_outgoing_maps(struct seafloor *seafloor);

void seafloor_bind(const struct seafloor_maps *maps, struct gpu_commands *commands);
