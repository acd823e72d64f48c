/* Only the files that implement the public header include this. */
#pragma once

#include "pending_update.h"
#include "renderer.h"

struct ocean {
	struct frame_context context;
	struct world world;
	struct pending_update update;
	struct renderer renderer;
	bool has_rendered;
	double pass_ms[OCEAN_MAX_PASSES]; /* of the last frame, in the order of the commands' timers */
};

/* Runs the commands. After a failure, everything that they were to build counts as stale. */
[[nodiscard]] bool ocean_finish_commands(struct ocean *ocean, struct ocean_error *error);
