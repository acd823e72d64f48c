#include "lightning.h"

#include "base/compass.h"

static constexpr double slot_s = 2;

void lightning_set_clock(struct lightning *lightning, double loop_s, double time_scale, double time_s)
{
	phase_set_period(&lightning->slots, fit_period_to_loop(slot_s * fmax(time_scale, 1), loop_s), time_s);
	lightning->loop_s = loop_s;
	lightning->time_scale = time_scale;
}

double evaluate_lightning_flash(double age_s)
{
	const double rise_s = 0.025, decay_s = 0.09, end_s = 0.4;
	return smoothstep(0, rise_s, age_s) * exp(-fmax(age_s - rise_s, 0) / decay_s) *
	       (1 - smoothstep(0.5 * end_s, end_s, age_s));
}

double lightning_get_max_distance_m(const struct lightning_params *params)
{
	return 9 * fmax(params->cloud_base_m, 500);
}

struct strike lightning_get_strike(const struct lightning *lightning, const struct lightning_params *params,
				   double time_s, int slot_offset)
{
	double cycles = phase_get_cycles(&lightning->slots, time_s);
	int64_t slot = wrap_cycle_index(get_whole_cycles(cycles) - slot_offset,
					llround(lightning->loop_s / lightning->slots.period_s));
	uint32_t seed = hash_uint((uint32_t)slot + hash_uint((uint32_t)params->seed));
	double duration_s = lightning->slots.period_s / fmax(lightning->time_scale, 1);
	double probability = params->settings.lightning_per_min * duration_s / 60;
	return (struct strike){
		.age_s = (get_cycle_fraction(cycles) + slot_offset) * duration_s -
			 hash_to_unit_float(seed) * fmax(duration_s - 1, 0),
		/* The threshold is soft, so that a transition fades a strike in. A sea that stops does not stay lit. */
		.weight =
			saturate((probability - hash_to_unit_float(seed + 3)) / 0.02 + fmin(probability / 0.02, 0.5)) *
			smoothstep(0, 0.1, lightning->time_scale),
		/* Far enough for the bolt to fit a usual view. */
		.distance_m = lightning_get_max_distance_m(params) * mix(4.0 / 9, 1, hash_to_unit_float(seed + 5)),
		.bearing_deg = params->camera.camera_yaw_deg +
			       1.5 * params->camera.camera_fov_deg * (hash_to_unit_float(seed + 6) - 0.5),
		.has_bolt = hash_to_unit_float(seed + 4) < 0.45,
		.seed = seed,
	};
}

Lightning lightning_convert_strike(struct strike strike, double brightness)
{
	Lightning result = {
		.brightness = (float)(strike.weight * brightness),
		.bolt_weight = strike.has_bolt,
		.distance_m = (float)strike.distance_m,
		.seed = strike.seed,
	};
	get_bearing_vector(strike.bearing_deg, result.heading);
	return result;
}

Lightning lightning_get_uniforms(const struct lightning *lightning, const struct lightning_params *params,
				 double time_s)
{
	const struct strike strike = lightning_get_strike(lightning, params, time_s, 0);
	double strength = hash_to_unit_float(strike.seed + 1);
	double flashes =
		(0.5 + 0.5 * strength) * evaluate_lightning_flash(strike.age_s) +
		hash_to_unit_float(strike.seed + 2) * evaluate_lightning_flash(strike.age_s - 0.12 - 0.1 * strength);
	return lightning_convert_strike(strike, flashes);
}
