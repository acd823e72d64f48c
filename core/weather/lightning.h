/* When and where lightning strikes, as a function of the sea's clock.
 *
 * Time is divided into slots, each with at most one strike of two flashes. A slot takes at least 1 s of real time
 * whatever time_scale is, and strikes are at least 1 s apart, which keeps the limit of three flashes a second. */
#pragma once

#include "scene/phase_accumulator.h"
#include "settings/sections.h"
#include "weather/uniforms.h"

struct lightning {
	struct phase_accumulator slots;
	double loop_s, time_scale;
};

struct lightning_params {
	struct lightning_settings settings;
	struct camera_settings camera;
	double cloud_base_m, seed;
};

/* From `time_s`. `loop_s` is on the sea's clock, and 0 for none. */
void lightning_set_clock(struct lightning *lightning, double loop_s, double time_scale, double time_s);

struct strike {
	double age_s;  /* negative before it; in real time, or on the sea's clock if that is slower */
	double weight; /* 0 in a slot with none */
	double distance_m, bearing_deg;
	bool has_bolt;
	uint32_t seed;
};

/* The strike of the slot that is `slot_offset` before the one at `time_s`. */
struct strike lightning_get_strike(const struct lightning *lightning, const struct lightning_params *params,
				   double time_s, int slot_offset);
double lightning_get_max_distance_m(const struct lightning_params *params);
/* The brightness of one return stroke, which peaks at 1. */
double evaluate_lightning_flash(double age_s);
Lightning lightning_convert_strike(struct strike strike, double brightness);
Lightning lightning_get_uniforms(const struct lightning *lightning, const struct lightning_params *params,
				 double time_s);
