/* What every stage of a frame receives. */
#pragma once

#include "gpu/commands.h"
#include "scene/animator.h"

struct frame_context {
	struct gpu_commands commands;
	struct animator animator;
	struct frame_params params;
	uint32_t width, height; /* of the output */
	float hdr_peak;         /* 0 for SDR */
	bool is_discontinuous;  /* nothing of the previous frame may carry over */
};
