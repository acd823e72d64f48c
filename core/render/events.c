#include "events.h"

#include "events/strikes.h"
#include "frame_passes.h"
#include "frame_uniforms.h"
#include "scene/camera.h"
#include "tiers.h"
#include "underwater/water_optics.h"

struct event_view get_event_view(const struct scene *scene, const struct seafloor_layout *seafloor,
				 double wave_height_m, uint32_t width, uint32_t height)
{
	const struct water_settings settings = get_water_settings(&scene->params.settings);
	const Water water = compute_water_optics(&settings, scene->params.water_weights);
	return (struct event_view){
		compute_camera(&scene->params.settings, (int)width, (int)height),
		scene->coast,
		scene->geometry.depth_m,
		wave_height_m,
		fminf(water.extinction_per_m[1], water.extinction_per_m[2]),
		seafloor ? seafloor->relief_m + seafloor->max_object_height_m : 0,
	};
}

static bool compile_event_async(const struct pending_update *update, const struct world *world,
				const struct frame_context *context, uint32_t feature_mask)
{
	bool is_fading = cross_fade_get_outgoing_weight(update->geometry.fade, context->animator.now.caller_s) > 0;
	bool is_ready = pending_update_compile_async(update, world, context, &context->animator, feature_mask);
	/* The scenes that show now may differ from those: by a cross-fade, or by a seafloor that is being built. */
	for (int is_outgoing = 0; is_outgoing <= is_fading; is_outgoing++) {
		struct static_geometry geometry = is_outgoing ? update->geometry.outgoing : update->geometry.current;
		geometry.event_feature_mask = feature_mask;
		const struct scene scene =
			compose_scene(&context->params, &geometry, is_outgoing || world->seafloor.current.has_seafloor);
		is_ready &= compile_frame_passes_async(context, world, &scene, is_fading);
	}
	return is_ready;
}

static void start_event_if_ready(const struct pending_update *update, struct world *world,
				 const struct frame_context *context, enum ocean_event_type type)
{
	struct event_list *list = &world->events;
	struct event_request *request = &list->requests[type];
	const struct time_point now = context->animator.now;
	const struct scene scene =
		compose_scene(&context->params, &update->geometry.current, world->seafloor.current.has_seafloor);
	const struct lightning_params lightning = get_lightning_params(&scene.params.settings);
	bool is_blocked = type == OCEAN_EVENT_LIGHTNING
				  ? !can_trigger_strike(list, &world->lightning, &lightning, now.caller_s, now.sea_s)
				  : event_list_find(list, type, now.caller_s) != nullptr;
	if (is_blocked && request->has_pipelines)
		return;
	/* Placement needs the wave height, which the first frame computes. */
	request->has_pipelines =
		compile_event_async(update, world, context, list->feature_mask | get_event_feature(type)) &&
		world->waves.has_spectrum;
	if (is_blocked || !request->has_pipelines)
		return;
	const struct event_view view =
		get_event_view(&scene, scene.shows_seafloor ? world->seafloor.current.layout : nullptr,
			       world->waves.sea.height_m, context->width, context->height);
	event_list_start(list, place_event(&view, type, request->seed, now.caller_s));
}

void advance_events(struct pending_update *update, struct world *world, const struct frame_context *context)
{
	event_list_advance(&world->events, context->animator.now.caller_s);
	for (enum ocean_event_type type = OCEAN_EVENT_BIG_WAVE; type < OCEAN_EVENT_COUNT; type++)
		if (world->events.requests[type].is_waiting)
			start_event_if_ready(update, world, context, type);
	update->geometry.current.event_feature_mask = update->geometry.outgoing.event_feature_mask =
		world->events.feature_mask;
}

void set_event_uniforms(Frame *frame, const struct scene *scene, const struct visible_events *events, double time_s)
{
	compute_event_uniforms(&frame->events, events, scene->has_shore, get_tier(&scene->params.settings)->mesh_detail,
			       time_s);
	/* The whitewater's textures are aligned with this, even in the open sea. */
	if (!scene->has_shore)
		frame->shore_uniforms.coast.seaward[1] = -1;
}
