/* Gives the events to the GPU: their uniforms, their animals' instances, and their spray. */
#pragma once

#include "event_list.h"
#include "events/uniforms.h"
#include "meshes/instances.h"
#include "particles/sprites.h"

/* The events that show, by type. The others are all zero. */
struct visible_events {
	struct ocean_event events[OCEAN_EVENT_COUNT];
};

struct visible_events get_visible_events(const struct event_list *list, double time_s);
/* `uniforms` is zeroed. `sprite_density` is from 0 to 1. */
void compute_event_uniforms(Events *uniforms, const struct visible_events *visible, bool has_shore,
			    double sprite_density, double time_s);
/* `list` is empty. The bounds hold for the whole of each event. */
void events_add_instances(struct instance_list *list, const struct visible_events *visible);
/* Moves those instances. */
void events_update_instances(const struct instance_list *list, const struct visible_events *visible, double time_s);
void events_draw_spray(struct gpu_commands *commands, struct sprite_target *target, uint32_t sprite_count);
