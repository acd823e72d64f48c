/* Decides when OBS's graphics thread copies the feature list. A script may edit the list in place on that thread, so no
 * other may look inside it. A large list takes a fraction of a millisecond to copy, so while it is the same array with
 * the same length, the copy waits until the updates pause. For the graphics thread only. */
#pragma once

#include "plugin.h"

struct capture_timer {
	const obs_data_array_t *array; /* only compared */
	size_t element_count;
	bool is_deferred;
	double first_update_s, last_update_s;
};

/* In the update callback. Returns whether to copy now. */
bool capture_timer_handle_update(struct capture_timer *timer, obs_data_t *data);
/* On every tick. Returns true once when a deferred copy is due. */
bool capture_timer_handle_tick(struct capture_timer *timer);
