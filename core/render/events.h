/* Starts the events that have been requested, once their pipelines are ready, and adds them to a frame. */
#pragma once

#include "events/placement.h"
#include "pending_update.h"
#include "render/uniforms.h"

/* `seafloor` is nullptr if none shows. */
struct event_view get_event_view(const struct scene *scene, const struct seafloor_layout *seafloor,
				 double wave_height_m, uint32_t width, uint32_t height);
/* After the frame's parameters have been computed. It sets the event features of both geometries. */
void advance_events(struct pending_update *update, struct world *world, const struct frame_context *context);
void set_event_uniforms(Frame *frame, const struct scene *scene, const struct visible_events *events, double time_s);
