#include "capture_timer.h"

#include "input.h"

static constexpr double debounce_s = 0.25;
static constexpr double max_debounce_s = 5;

bool capture_timer_handle_update(struct capture_timer *timer, obs_data_t *data)
{
	obs_data_array_t *array = obs_data_get_array(data, "floor_features");
	size_t count = obs_data_array_count(array);
	bool defers = count > LARGE_LIST_LENGTH && array == timer->array && count == timer->element_count;
	double now_s = get_monotonic_time_s();
	*timer =
		(struct capture_timer){array, count, defers, timer->is_deferred ? timer->first_update_s : now_s, now_s};
	obs_data_array_release(array);
	return !defers;
}

bool capture_timer_handle_tick(struct capture_timer *timer)
{
	double now_s = get_monotonic_time_s();
	bool is_due = timer->is_deferred &&
		      (now_s - timer->last_update_s >= debounce_s || now_s - timer->first_update_s >= max_debounce_s);
	timer->is_deferred &= !is_due;
	return is_due;
}
