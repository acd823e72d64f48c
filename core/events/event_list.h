/* The events that can be seen or heard, and those that wait to start. Times are the caller's. */
#pragma once

#include "ocean.h"

/* The shader features that events need. */
enum : uint32_t {
	EVENT_NEEDS_LIGHTNING = 1,
	EVENT_NEEDS_SURFACE = 2, /* the big wave, splashes, spray and meshes */
};

struct event_list {
	struct ocean_event events[OCEAN_MAX_EVENTS]; /* a free slot has the type OCEAN_EVENT_NONE */
	struct event_request {
		bool is_waiting, has_pipelines;
		uint32_t seed;
	} requests[OCEAN_EVENT_COUNT];
	/* It only grows until no event shows, since the pipelines of a subset may not have been compiled. */
	uint32_t feature_mask;
};

uint32_t get_event_feature(enum ocean_event_type type);
/* 1 until the event is stopped, and 0 from under a second later. */
double get_event_stop_weight(const struct ocean_event *event, double time_s);
/* Returns the event of `type` that shows at `time_s`, or nullptr. */
const struct ocean_event *event_list_find(const struct event_list *list, enum ocean_event_type type, double time_s);
/* Whether a request waits for its pipelines. */
bool event_list_is_compiling(const struct event_list *list);

/* Removes the events that are over. */
void event_list_advance(struct event_list *list, double time_s);
/* Fulfils the request for the event's type. */
void event_list_start(struct event_list *list, struct ocean_event event);
void event_list_stop(struct event_list *list, enum ocean_event_type type, double time_s);
