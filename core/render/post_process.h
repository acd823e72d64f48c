/* From a shaded image to the target, for whatever the shading pass cannot write there itself. */
#pragma once

#include "gpu/passes.h"
#include "settings/settings.h"

struct intermediate_desc {
	uint32_t width, height;
	VkFormat format;                            /* undefined while shading writes the target directly */
	uint32_t secondary_width, secondary_height; /* 0 except during a cross-fade */
	uint32_t billboard_width, billboard_height; /* the output's; 0 without billboards */
	uint32_t has_defocus;                       /* not a bool, so that the struct has no padding */
};

struct intermediate_targets {
	struct gpu_pool pool;
	struct intermediate_desc desc;
	struct gpu_image *primary, *secondary, *defocus[2], *billboard_layer;
};

/* Whether the settings require more than scaling. */
bool has_post_effects(const struct ocean_settings *settings);
[[nodiscard]] bool intermediate_targets_resize(struct intermediate_targets *targets, struct intermediate_desc desc,
					       struct ocean_error *error);

struct post_process_output {
	struct gpu_image *image;
	uint32_t width, height;
};

/* Without `has_effects`, it only scales the primary target. With `has_billboards`, their layer has been drawn. */
void run_post_process(const struct intermediate_targets *targets, struct gpu_commands *commands,
		      struct post_process_output output, struct gpu_buffer *legend, bool has_effects,
		      bool has_billboards);
