/* Maintains the simulation clock, and computes each frame's parameters from the settings. */
#pragma once

#include "phase_accumulator.h"
#include "transition.h"

struct animator {
	struct ocean_settings target_settings; /* without text */
	struct transition transition;
	double duration_s; /* of the last transition to start, which its cross-fades follow */
	double seed, outgoing_seed;
	struct cross_fade seed_fade;
	double shadow_blur, transition_blur; /* before easing */
	struct billboard_slot billboards[BILLBOARD_SLOT_COUNT];

	/* Simulation time is sea_s at caller time caller_s, and advances at time_scale from the anchor. */
	struct time_point {
		double caller_s, sea_s;
	} anchor, now;
	double time_scale;
	double loop_s; /* in simulation time; 0 for none */
	double date_s; /* Unix time at a caller_s of 0 */
	/* In caller time, so that a time_scale transition shifts none of them. The last two count seconds. */
	struct phase_accumulator day, weather, playlist, countdown;
	struct phase_accumulator camera; /* in simulation time */
};

/* Both take effect from `now`. The first ends any transition. */
void animator_set_settings(struct animator *animator, const struct ocean_settings *settings);
void animator_start_transition(struct animator *animator, const struct ocean_settings *settings,
			       struct ocean_transition_desc desc);

/* Neither reads or writes the clock's cloud position. Setting the clock ends any transition. */
struct ocean_clock animator_get_clock(const struct animator *animator);
void animator_set_clock(struct animator *animator, const struct ocean_clock *clock);

/* Sets `now` to time_s. During a transition the anchor follows it, so that rates can change from there. */
void animator_advance(struct animator *animator, double time_s);
bool animator_is_in_transition(const struct animator *animator);

/* Returns the parameters at simulation time sea_s, with transitions evaluated lookahead_s after `now`. */
struct frame_params animator_get_frame_params(const struct animator *animator, double sea_s, double lookahead_s);
