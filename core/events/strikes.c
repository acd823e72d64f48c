#include "strikes.h"

/* A triggered strike is lit for less than this. */
static constexpr double exclusion_s = 1.3;

bool can_trigger_strike(const struct event_list *list, const struct lightning *lightning,
			const struct lightning_params *params, double time_s, double sea_s)
{
	for (int slot_offset = 0; slot_offset < 2; slot_offset++) {
		const struct strike strike = lightning_get_strike(lightning, params, sea_s, slot_offset);
		if (strike.weight > 0 && strike.age_s >= 0 && strike.age_s < clamp(lightning->time_scale, 0.65, 1))
			return false;
	}
	return !event_list_find(list, OCEAN_EVENT_LIGHTNING, time_s);
}

bool is_natural_strike_hidden(const struct ocean_event events[OCEAN_MAX_EVENTS], double start_s)
{
	for (const struct ocean_event *event = events; event < events + OCEAN_MAX_EVENTS; event++)
		if (event->type == OCEAN_EVENT_LIGHTNING && start_s > event->start_s - 0.5 &&
		    start_s < event->start_s + exclusion_s)
			return true;
	return false;
}

struct strike get_triggered_strike(const struct ocean_event *event, struct camera_settings camera, double time_s)
{
	double east_m = event->x_m - camera.camera_x_m, north_m = camera.camera_z_m - event->z_m;
	return (struct strike){
		.age_s = time_s - event->start_s,
		.weight = get_event_stop_weight(event, time_s),
		.distance_m = fmax(hypot(east_m, north_m), 0.1),
		.bearing_deg = atan2(east_m, north_m) / radians(1),
		.has_bolt = true,
		.seed = hash_uint(event->seed),
	};
}

/* Two return strokes. The second has a continuing current, which keeps the channel lit for long enough to be seen. */
static double evaluate_triggered_flashes(double age_s)
{
	return evaluate_lightning_flash(age_s) + evaluate_lightning_flash((age_s - 0.2) / 2.2);
}

Lightning compute_lightning_uniforms(const struct event_list *list, const struct lightning *lightning,
				     const struct lightning_params *params, double time_s, double sea_s)
{
	const struct ocean_event *event = event_list_find(list, OCEAN_EVENT_LIGHTNING, time_s);
	if (event && time_s < event->start_s + exclusion_s) {
		const struct strike strike = get_triggered_strike(event, params->camera, time_s);
		Lightning result = lightning_convert_strike(strike, evaluate_triggered_flashes(strike.age_s));
		result.channel_height_m = (float)event->size_m;
		return result;
	}
	const struct strike strike = lightning_get_strike(lightning, params, sea_s, 0);
	if (strike.weight > 0 &&
	    is_natural_strike_hidden(list->events, time_s - strike.age_s / fmin(lightning->time_scale, 1)))
		return (Lightning){};
	return lightning_get_uniforms(lightning, params, sea_s);
}
