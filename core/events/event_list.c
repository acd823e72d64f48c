#include "event_list.h"

#include "shared.h"

static constexpr double stop_duration_s = 0.9;
/* A caller's sum of a start and a duration may be rounded down. */
static constexpr double time_tolerance_s = 1e-6;

/* How much longer an event can be heard than seen. */
static double get_sound_tail_s(enum ocean_event_type type)
{
	return type == OCEAN_EVENT_LIGHTNING ? 27 : 3;
}

uint32_t get_event_feature(enum ocean_event_type type)
{
	return type == OCEAN_EVENT_LIGHTNING ? EVENT_NEEDS_LIGHTNING : EVENT_NEEDS_SURFACE;
}

double get_event_stop_weight(const struct ocean_event *event, double time_s)
{
	return 1 - smoothstep(0, stop_duration_s, fmax(time_s - event->stop_s, 0));
}

static bool is_event_active(const struct ocean_event *event, double time_s, double tail_s)
{
	return event->type != OCEAN_EVENT_NONE && time_s >= event->start_s &&
	       time_s < event->start_s + ocean_event_get_duration_s(event->type) + tail_s - time_tolerance_s;
}

const struct ocean_event *event_list_find(const struct event_list *list, enum ocean_event_type type, double time_s)
{
	for (const struct ocean_event *event = list->events; event < list->events + OCEAN_MAX_EVENTS; event++)
		if (event->type == type && is_event_active(event, time_s, 0) &&
		    get_event_stop_weight(event, time_s) > 0)
			return event;
	return nullptr;
}

bool event_list_is_compiling(const struct event_list *list)
{
	for (int type = 0; type < OCEAN_EVENT_COUNT; type++)
		if (list->requests[type].is_waiting && !list->requests[type].has_pipelines)
			return true;
	return false;
}

void event_list_advance(struct event_list *list, double time_s)
{
	/* A stopped strike stays, since it decides which natural strikes are left out. */
	for (struct ocean_event *event = list->events; event < list->events + OCEAN_MAX_EVENTS; event++)
		if (!is_event_active(event, time_s, get_sound_tail_s(event->type)) ||
		    (event->type != OCEAN_EVENT_LIGHTNING && get_event_stop_weight(event, time_s) == 0))
			*event = (struct ocean_event){};
	bool is_any_visible = false;
	for (enum ocean_event_type type = OCEAN_EVENT_BIG_WAVE; type < OCEAN_EVENT_COUNT; type++)
		is_any_visible |= event_list_find(list, type, time_s) != nullptr;
	if (!is_any_visible)
		list->feature_mask = 0;
}

void event_list_start(struct event_list *list, struct ocean_event event)
{
	/* In a full list, the oldest event is one that can only be heard. */
	struct ocean_event *slot = list->events;
	for (struct ocean_event *other = list->events; slot->type && other < list->events + OCEAN_MAX_EVENTS; other++)
		if (other->type == OCEAN_EVENT_NONE || other->start_s < slot->start_s)
			slot = other;
	*slot = event;
	list->requests[event.type].is_waiting = false;
	list->feature_mask |= get_event_feature(event.type);
}

void event_list_stop(struct event_list *list, enum ocean_event_type type, double time_s)
{
	list->requests[type].is_waiting = false;
	for (struct ocean_event *event = list->events; event < list->events + OCEAN_MAX_EVENTS; event++)
		if (event->type == type)
			event->stop_s = fmin(event->stop_s, time_s);
}
