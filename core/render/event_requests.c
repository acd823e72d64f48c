/* The public functions that start and stop events. */
#include "ocean_internal.h"

void ocean_start_event(struct ocean *ocean, enum ocean_event_type type, uint32_t seed)
{
	if (ocean_event_get_duration_s(type) > 0 && !ocean->world.events.requests[type].is_waiting)
		ocean->world.events.requests[type] = (struct event_request){true, .seed = seed};
}

void ocean_stop_event(struct ocean *ocean, enum ocean_event_type type)
{
	if (ocean_event_get_duration_s(type) > 0)
		event_list_stop(&ocean->world.events, type, ocean->context.animator.now.caller_s);
}
