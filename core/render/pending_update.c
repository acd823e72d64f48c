#include "pending_update.h"

#include "frame_passes.h"
#include "tiers.h"

static constexpr double max_time_s = 1e9;

void pending_update_free(struct pending_update *update)
{
	settings_clear(&update->requested);
	incoming_waves_clear(&update->incoming_waves);
}

static struct static_geometry get_target_geometry(const struct animator *animator)
{
	const struct frame_params params = animator_get_frame_params(animator, animator->now.sea_s, INFINITY);
	return get_static_geometry(&params);
}

static void set_requested(struct pending_update *update, const struct ocean_settings *settings)
{
	ocean_settings_copy(&update->requested, settings);
	update->preparation = PREPARATION_NONE;
	struct animator dry_run = {};
	animator_set_settings(&dry_run, settings);
	update->needs_seafloor =
		settings->view >= VIEW_FLOOR_HEIGHT || get_target_geometry(&dry_run).shows_seafloor != 0;
}

bool pending_update_apply_now(struct pending_update *update, struct world *world, struct frame_context *context,
			      const struct ocean_settings *settings, struct ocean_error *error)
{
	const struct wave_grid grid = get_tier(settings)->grid;
	while (!has_tested_waves(&update->incoming_waves, world, grid))
		if (!incoming_waves_run_test(&update->incoming_waves, &context->commands, grid, error))
			return false;
	if (!incoming_waves_commit(&update->incoming_waves, world, context, grid, error))
		return false;
	set_requested(update, settings);
	animator_set_settings(&context->animator, settings);
	context->params = animator_get_frame_params(&context->animator, context->animator.now.sea_s, 0);
	context->is_discontinuous = true;
	update->geometry.current = get_target_geometry(&context->animator);
	update->geometry.fade = (struct cross_fade){};
	update->is_waiting = update->uses_transition = false;
	return true;
}

void pending_update_request_transition(struct pending_update *update, const struct ocean_settings *settings,
				       const struct ocean_transition_desc *desc)
{
	set_requested(update, settings);
	update->transition = *desc;
	if (desc->automation_clock) {
		update->automation_clock = *desc->automation_clock;
		update->transition.automation_clock = &update->automation_clock;
	}
	update->is_waiting = update->uses_transition = true;
}

void pending_update_prepare(struct pending_update *update, const struct ocean_settings *settings)
{
	pending_update_request_transition(update, settings, &(struct ocean_transition_desc){});
	update->preparation = PREPARATION_COMPILING;
}

bool pending_update_compile_async(const struct pending_update *update, const struct world *world,
				  const struct frame_context *context, const struct animator *animator,
				  uint32_t event_feature_mask)
{
	struct static_geometry old_geometry = update->geometry.current, new_geometry = get_target_geometry(animator);
	old_geometry.event_feature_mask = new_geometry.event_feature_mask = event_feature_mask;
	constexpr int step_count = 32;
	double duration_s = fmax(animator->transition.end_s - animator->now.caller_s, 0);
	bool has_fade = static_geometry_differs(&old_geometry, &new_geometry) || world->seafloor.next_step >= 0;
	bool is_ready = true;
	for (int step = 0; step <= step_count; step++) {
		const struct frame_params params =
			animator_get_frame_params(animator, animator->now.sea_s, duration_s * step / step_count);
		const struct scene old_scene = compose_scene(&params, &old_geometry, true),
				   new_scene = compose_scene(&params, &new_geometry,
							     has_seafloor(&animator->target_settings));
		is_ready &= compile_frame_passes_async(context, world, &new_scene, false);
		if (has_fade)
			is_ready &= compile_frame_passes_async(context, world, &old_scene, true);
	}
	return is_ready;
}

/* Any event may end during the transition. */
static bool compile_transition_async(const struct pending_update *update, const struct world *world,
				     const struct frame_context *context)
{
	struct animator dry_run = context->animator;
	animator_start_transition(&dry_run, &update->requested, update->transition);
	uint32_t feature_mask = world->events.feature_mask;
	return pending_update_compile_async(update, world, context, &dry_run, 0) &&
	       (feature_mask == 0 || pending_update_compile_async(update, world, context, &dry_run, feature_mask));
}

static bool start_transition_if_ready(struct pending_update *update, struct world *world, struct frame_context *context,
				      struct ocean_error *error)
{
	struct animator *animator = &context->animator;
	struct incoming_waves *incoming = &update->incoming_waves;
	const struct ocean_settings *requested = &update->requested;
	const struct wave_grid grid = get_tier(requested)->grid;
	bool is_ready = compile_transition_async(update, world, context) && !seafloor_is_building(&world->seafloor);
	if (!has_tested_waves(incoming, world, grid))
		return !waves_compile_async(context->commands.device, grid) ||
		       incoming_waves_run_test(incoming, &context->commands, grid, error);
	if (!is_ready || !incoming_waves_count_warm_up_frame(incoming, world, grid))
		return true;
	if (!incoming_waves_commit(incoming, world, context, grid, error))
		return false;
	bool is_immediate = requested->transition_s == 0 && update->transition.duration_s == 0;
	for (enum ocean_effect effect = OCEAN_EFFECT_FRAME; is_immediate && effect <= OCEAN_EFFECT_SKY; effect++)
		context->is_discontinuous |= ocean_settings_differ(requested, &animator->target_settings, effect) ||
					     animator_is_in_transition(animator);
	if (update->transition.duration_s == 0)
		cross_fade_limit_duration(&update->geometry.fade, animator->now.caller_s,
					  0.5 * requested->transition_s);
	animator_start_transition(animator, requested, update->transition);
	update->is_waiting = false;
	return true;
}

/* Only two geometries blend, so a third waits. A cross-fade renders the world twice, so it takes half the transition.
 */
static void update_geometry(struct pending_update *update, struct seafloor *seafloor, const struct animator *animator)
{
	struct geometry_fade *geometry = &update->geometry;
	double now_s = animator->now.caller_s, fade_s = 0.5 * animator->duration_s;
	if (cross_fade_get_outgoing_weight(geometry->fade, now_s) > 0)
		return;
	geometry->fade = (struct cross_fade){};
	seafloor_free_outgoing_maps(seafloor);
	if (update->is_waiting)
		return;
	const struct static_geometry target = get_target_geometry(animator);
	/* A pier appears in the second half of a transition, so that the camera is not seen to pass through its deck.
	 */
	if (target.structures.pier > geometry->current.structures.pier && now_s < animator->transition.end_s - fade_s)
		return;
	if (seafloor_has_next_maps(seafloor))
		seafloor_swap_maps(seafloor);
	bool has_new_recipe = !are_bytes_equal(&target.seafloor, &geometry->current.seafloor, sizeof(target.seafloor));
	if (update->uses_transition &&
	    (static_geometry_differs(&target, &geometry->current) || (target.shows_seafloor != 0 && has_new_recipe)))
		geometry->fade = (struct cross_fade){now_s, fade_s};
	geometry->outgoing = geometry->current;
	geometry->current = target;
}

bool pending_update_advance(struct pending_update *update, struct world *world, struct frame_context *context,
			    double time_s, struct ocean_error *error)
{
	if (!(fabs(time_s) <= max_time_s))
		return set_error(error, OCEAN_BAD_INPUT, "time: %g is not allowed; use a number from %g to %g s",
				 time_s, -max_time_s, max_time_s);
	/* A seafloor too deep to see would only take memory. */
	int size = update->needs_seafloor || update->has_sampled_seafloor ? get_tier(&update->requested)->seafloor_size
									  : 0;
	const struct seafloor_recipe recipe = get_seafloor_recipe(&update->requested);
	if (!seafloor_configure(&world->seafloor, &recipe, size, error))
		return false;
	animator_advance(&context->animator, time_s);
	if (update->preparation == PREPARATION_COMPILING && compile_transition_async(update, world, context))
		update->preparation = PREPARATION_DONE;
	if (update->is_waiting && update->preparation == PREPARATION_NONE &&
	    !start_transition_if_ready(update, world, context, error))
		return false;
	update_geometry(update, &world->seafloor, &context->animator);
	context->params = animator_get_frame_params(&context->animator, context->animator.now.sea_s, 0);
	return true;
}

void pending_update_build_seafloor(const struct pending_update *update, struct world *world,
				   struct frame_context *context, bool completes)
{
	struct seafloor *seafloor = &world->seafloor;
	if (!seafloor_is_building(seafloor) ||
	    (update->uses_transition && !completes && !seafloor_compile_async(seafloor)))
		return;
	seafloor_build(seafloor, &context->commands, completes);
	if (!update->uses_transition && seafloor_has_next_maps(seafloor) && !context->commands.error.status)
		seafloor_swap_maps(seafloor);
}
