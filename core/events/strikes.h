/* Triggered lightning, and how it shares the limit of three flashes a second with natural lightning: it waits for a
 * natural strike that has begun, and hides one that would follow too soon. */
#pragma once

#include "event_list.h"
#include "weather/lightning.h"

/* False during a triggered strike, and while a natural one is lit or began under a second ago. A slowed sea's
 * strikes are lit for longer. */
bool can_trigger_strike(const struct event_list *list, const struct lightning *lightning,
			const struct lightning_params *params, double time_s, double sea_s);
/* `start_s` is when the natural strike begins, in the caller's time. */
bool is_natural_strike_hidden(const struct ocean_event events[OCEAN_MAX_EVENTS], double start_s);
/* As seen from a camera. */
struct strike get_triggered_strike(const struct ocean_event *event, struct camera_settings camera, double time_s);
/* The triggered or the natural strike that lights the frame. */
Lightning compute_lightning_uniforms(const struct event_list *list, const struct lightning *lightning,
				     const struct lightning_params *params, double time_s, double sea_s);
