/* The surf on the CPU: how each train of waves shoals, refracts and breaks on its way to the beach. */
#pragma once

#include "scene/coast.h"
#include "scene/phase_accumulator.h"
#include "waves/uniforms.h"

struct surf_clock {
	struct phase_accumulator trains[SURF_TRAIN_COUNT], drift;
	double loop_s;
};

/* Keeps the phases at `time_s`. */
void surf_clock_set_sea(struct surf_clock *clock, const SeaState *sea, double loop_s, double time_s);

/* Leaves out the camera's fields, the sand's albedo and the time. All zero without a shore. */
Shore compute_surf(const Coast *coast, const SeaState *sea);
void surf_set_time(Shore *shore, const struct surf_clock *clock, double time_s);

struct breaker {
	double delay_s; /* from the time of `shore`; negative if it has broken */
	double x_m, z_m, height_m;
	double plunging_weight;
	double bore_duration_s; /* from there to the mean waterline */
};

/* When and where a crest begins to break, at `along_m`. `crest_offset` is from the train's current crest. */
struct breaker predict_breaker(const Shore *shore, int train_index, int crest_offset, double along_m);
