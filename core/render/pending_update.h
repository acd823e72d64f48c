/* Takes an ocean from one set of settings to the next: at once, or by a transition once all that it needs is ready. */
#pragma once

#include "incoming_waves.h"
#include "scene.h"

struct pending_update {
	struct ocean_settings requested;
	struct ocean_transition_desc transition;
	struct ocean_clock automation_clock; /* the copy that `transition` points to */
	bool is_waiting;                     /* the animator has not received `requested` yet */
	bool uses_transition;
	/* Other than with none, `requested` is only built, and waits for another request. */
	enum : uint8_t {
		PREPARATION_NONE,
		PREPARATION_COMPILING,
		PREPARATION_DONE
	} preparation;
	bool needs_seafloor, has_sampled_seafloor;
	struct incoming_waves incoming_waves;
	struct geometry_fade geometry;
};

void pending_update_free(struct pending_update *update);
/* These two are for use outside gpu_begin and gpu_finish. */
[[nodiscard]] bool pending_update_apply_now(struct pending_update *update, struct world *world,
					    struct frame_context *context, const struct ocean_settings *settings,
					    struct ocean_error *error);
/* Moves the clock to the caller's time, starts a transition that is ready, and computes the frame's parameters. */
[[nodiscard]] bool pending_update_advance(struct pending_update *update, struct world *world,
					  struct frame_context *context, double time_s, struct ocean_error *error);

void pending_update_request_transition(struct pending_update *update, const struct ocean_settings *settings,
				       const struct ocean_transition_desc *desc);
void pending_update_prepare(struct pending_update *update, const struct ocean_settings *settings);
/* Runs through the rest of `animator`'s transition, with the old geometry and the new, and starts compiling the
 * pipelines that it will use. Returns true once that has finished. */
[[nodiscard]] bool pending_update_compile_async(const struct pending_update *update, const struct world *world,
						const struct frame_context *context, const struct animator *animator,
						uint32_t event_feature_mask);
/* Runs the next slice of a new seafloor, or all of it. It may clear the frame set. */
void pending_update_build_seafloor(const struct pending_update *update, struct world *world,
				   struct frame_context *context, bool completes);
