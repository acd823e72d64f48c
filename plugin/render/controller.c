#include "controller.h"

#include "cached_frame.h"
#include "globals.h"

#include <math.h>
#include <time.h>

static constexpr double min_retry_delay_s = 0.25;
static constexpr double max_retry_delay_s = 30;

void controller_reset_governor(void)
{
	pthread_mutex_lock(&globals.governor_mutex);
	globals.governor = (struct ocean_governor)OCEAN_GOVERNOR_INITIALIZER;
	pthread_mutex_unlock(&globals.governor_mutex);
}

bool controller_init(struct render_controller *controller, struct contents *contents,
		     const struct ocean_settings *settings, struct ocean_clock clock)
{
	*controller = (struct render_controller){
		.requested = ocean_settings_create(),
		.effective = ocean_settings_create(),
		.next = ocean_settings_create(),
		.building_since_s = INFINITY,
		.status = {.sharing.handle_type = "", .render_scale = 1, .metered_ev100 = NAN, .clock = clock},
	};
	source_renderer_init(&controller->renderer, contents, clock);
	if (controller->requested)
		ocean_settings_copy(controller->requested, settings);
	return controller->requested && controller->effective && controller->next;
}

static void save_frame(struct render_controller *controller)
{
	gs_texture_t *frame =
		controller->is_frame_current ? source_renderer_get_last_frame(&controller->renderer) : nullptr;
	if (frame)
		cached_frame_save(frame, controller->effective);
}

void controller_destroy(struct render_controller *controller)
{
	save_frame(controller);
	source_renderer_destroy(&controller->renderer);
	ocean_settings_destroy(controller->requested);
	ocean_settings_destroy(controller->effective);
	ocean_settings_destroy(controller->next);
}

void controller_suspend(struct render_controller *controller)
{
	save_frame(controller);
	source_renderer_release_gpu_resources(&controller->renderer);
	controller->memory_level = 0;
}

static bool is_auto(const struct render_controller *controller)
{
	return has_choice(controller->requested, "quality", "auto");
}

static int get_requested_level(const struct render_controller *controller)
{
	if (!is_auto(controller))
		return (int)get_setting(controller->requested, "quality");
	pthread_mutex_lock(&globals.governor_mutex);
	if (controller->was_manual)
		ocean_governor_adopt_level(&globals.governor, controller->level, get_monotonic_time_s());
	int level = globals.governor.level;
	pthread_mutex_unlock(&globals.governor_mutex);
	return level;
}

/* Returns whether the effective settings have changed. */
static bool update_effective_settings(struct render_controller *controller, bool has_update)
{
	const struct ocean_settings *requested = controller->requested;
	struct ocean_settings *effective = controller->effective;
	if (has_update && (get_setting(requested, "width") != get_setting(effective, "width") ||
			   get_setting(requested, "height") != get_setting(effective, "height")))
		controller->memory_level = 0;
	int level = (int)fmax(get_requested_level(controller), controller->memory_level);
	controller->was_manual = !is_auto(controller);
	if (!has_update && level == controller->level)
		return false;
	controller->level = level;
	ocean_settings_copy(effective, requested);
	ocean_settings_apply_level(effective, level);
	return true;
}

static void record_failure(struct render_controller *controller, const struct ocean_error *error)
{
	struct render_status *status = &controller->status;
	double now_s = get_monotonic_time_s();
	bool had_recovered = now_s - controller->retry_s > 2 * max_retry_delay_s && !status->failure.status;
	controller->retry_delay_s =
		had_recovered ? min_retry_delay_s
			      : fmin(fmax(2 * controller->retry_delay_s, min_retry_delay_s), max_retry_delay_s);
	controller->failed_s = now_s;
	controller->retry_s = now_s + controller->retry_delay_s;
	if (error->is_out_of_memory)
		controller->memory_level = (int)fmin(controller->level + 1, OCEAN_LEVEL_SMALLEST);
	source_renderer_release_gpu_resources(&controller->renderer);
	status->revision += strcmp(error->message, status->failure.message) != 0;
	status->failure = status->last_failure = *error;
	status->failure_count++;
}

static void record_cost(struct render_controller *controller, const struct ocean_stats *stats, double deadline_s)
{
	double now_s = get_monotonic_time_s(), gpu_ms = 0;
	for (size_t pass = 0; pass < stats->pass_count; pass++)
		gpu_ms += stats->passes[pass].ms;
	/* A transition costs up to twice as much, and is soon over. */
	struct ocean_frame_cost cost = {
		.gpu_ms = stats->is_gliding ? 0.5 * gpu_ms : gpu_ms,
		.is_auto = is_auto(controller),
		.budget_fraction = get_setting(controller->requested, "gpu_budget_percent") / 100,
		.is_late = now_s > deadline_s,
	};
	pthread_mutex_lock(&globals.governor_mutex);
	cost.is_unsettled =
		stats->is_building || controller->level != (int)fmax(globals.governor.level, controller->memory_level);
	ocean_governor_add_frame(&globals.governor, cost, now_s);
	pthread_mutex_unlock(&globals.governor_mutex);

	if (controller->cost_frame_count++ == 0)
		controller->cost_start_s = now_s;
	controller->cost_sum_ms += gpu_ms;
	if (now_s - controller->cost_start_s < 1)
		return;
	controller->status.revision += controller->status.frame_ms == 0;
	controller->status.frame_ms = controller->cost_sum_ms / controller->cost_frame_count;
	controller->cost_sum_ms = controller->cost_frame_count = 0;
}

static void record_frame(struct render_controller *controller, const struct ocean_stats *stats)
{
	const struct source_renderer *renderer = &controller->renderer;
	struct render_status *status = &controller->status;
	const struct render_status old = *status;
	const struct ocean_device_info *info = ocean_device_info(renderer->shared_device->device);
	memcpy(status->gpu_name, info->name, sizeof(status->gpu_name));
	status->is_cpu_driver = info->is_cpu;
	status->sharing = renderer->sharing;
	status->failure = (struct ocean_error){};
	status->metered_ev100 = stats->metered_ev100;
	status->clock = renderer->clock;
	status->phases = ocean_get_phases(renderer->ocean);
	if (!stats->is_building || old.sharing.mode == SHARING_NONE) {
		status->quality = (int)get_setting(controller->effective, "quality");
		status->render_scale = get_setting(controller->effective, "render_scale");
		status->max_fps = get_setting(controller->effective, "max_fps");
		status->is_short_of_memory = controller->memory_level > get_requested_level(controller);
	}
	if (status->quality != old.quality)
		status->frame_ms = controller->cost_sum_ms = controller->cost_frame_count = 0;
	status->revision += old.failure.status || status->sharing.mode != old.sharing.mode ||
			    status->sharing.handle_type != old.sharing.handle_type || status->quality != old.quality ||
			    status->render_scale != old.render_scale || status->max_fps != old.max_fps;
}

void controller_render(struct render_controller *controller, const struct frame_request *request)
{
	/* The source's time stops while it is hidden, and the date does not. */
	double date_s = (double)time(nullptr) - request->time_s;
	if (fabs(date_s - controller->date_s) > 2)
		controller->date_s = date_s;
	bool has_changed = update_effective_settings(controller, request->has_update);
	if (request->has_next_settings)
		ocean_settings_apply_level(controller->next, controller->level);
	bool is_first_frame = !controller->renderer.ocean;
	const struct render_job job = {
		.settings = controller->effective,
		.update_mode = !request->is_live ? UPDATE_IMMEDIATE
			       : has_changed     ? UPDATE_TRANSITION
						 : UPDATE_NONE,
		.transition_s = request->transition_s,
		.next_settings = request->has_next_settings && request->is_live ? controller->next : nullptr,
		.events = request->events,
		.automation_clock = request->automation_clock,
		.time_s = request->time_s,
		.date_s = controller->date_s,
		.hdr_peak = request->hdr_peak,
	};
	struct ocean_error error;
	enum render_result result = source_renderer_render(&controller->renderer, &job, &error);
	controller->is_unsettled = true;
	controller->is_frame_current &= !has_changed;
	if (result == RENDER_FAILED)
		record_failure(controller, &error);
	if (result != RENDER_DONE)
		return;

	const struct ocean_stats stats = ocean_stats(controller->renderer.ocean);
	controller->is_unsettled = stats.is_building || stats.is_gliding;
	controller->is_frame_current = !controller->is_unsettled;
	controller->building_since_s =
		stats.is_building ? fmin(controller->building_since_s, get_monotonic_time_s()) : INFINITY;
	if (!stats.is_building)
		controller->status.shown_revision = request->revision;
	record_frame(controller, &stats);
	if (request->is_live && !is_first_frame)
		record_cost(controller, &stats, request->deadline_s);
}
