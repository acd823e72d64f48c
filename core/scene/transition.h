/* Removes discontinuities from the frame parameters. When a target value jumps, the jump becomes an offset that decays
 * to zero. */
#pragma once

#include "frame_params.h"

struct transition {
	/* One for each interpolated double of the frame parameters. */
	struct decaying_offset {
		double start_s, duration_s;
		double value, rate_per_s; /* at start_s */
	} offsets[offsetof(struct frame_params, outgoing_seed) / sizeof(double)];
	double end_s;
};

/* The target jumps from `from` to `to` at `time_s`. Values that are equal in both keep their current offsets. */
void transition_retarget(struct transition *transition, const struct frame_params *from, const struct frame_params *to,
			 double time_s, double duration_s);
/* Speeds up whatever would end later than `max_duration_s` after `time_s`. */
void transition_limit_duration(struct transition *transition, double time_s, double max_duration_s);
/* Adds the offsets at `time_s` to the target values in `params`. */
void transition_apply(const struct transition *transition, struct frame_params *params, double time_s);

/* For state that cannot be interpolated. */
struct cross_fade {
	double start_s, duration_s;
};

/* From 1 down to 0. */
double cross_fade_get_outgoing_weight(struct cross_fade fade, double time_s);
void cross_fade_limit_duration(struct cross_fade *fade, double time_s, double max_duration_s);
