/* How a source's rendering is going, for its dialog, the log and obs-websocket. */
#pragma once

#include "interop/swapchain.h"

struct render_status {
	unsigned revision;             /* counts the changes that are worth reporting */
	struct sharing_report sharing; /* SHARING_NONE until the first frame */
	char gpu_name[sizeof(((struct ocean_device_info *)nullptr)->name)];
	bool is_cpu_driver;

	int quality; /* in use */
	double render_scale, max_fps;
	bool is_short_of_memory;
	double frame_ms;            /* on the GPU; 0 until it has been showing for a second */
	double metered_ev100;       /* NaN until the first frame */
	struct ocean_clock clock;   /* of the last frame */
	struct ocean_phases phases; /* likewise */
	uint64_t shown_revision;    /* of the last update whose transition has started */

	struct ocean_error failure; /* what is wrong now */
	struct ocean_error last_failure;
	long failure_count;
};

static inline const char *get_quality_name(const struct render_status *status)
{
	return ocean_param_find("quality")->names[status->quality];
}
