#include "worker.h"

#include "cached_frame.h"
#include "controller.h"
#include "globals.h"
#include "text.h"

#include <math.h>

/* A live source takes updates that rebuild the sky or the seafloor at most this often. A hidden one waits until they
 * have paused for this long, but no longer than max_debounce_s. Two opposite immediate updates are one flash, so over
 * 1/6 s keeps the limit of three a second. */
static constexpr double debounce_s = 0.17;
static constexpr double max_debounce_s = 3;
/* A shorter transition does not filter out flashes. */
static constexpr double min_smooth_transition_s = 1;
/* A new seafloor restarts the build, which holds up every other change. After this long, the build finishes first. */
static constexpr double max_restart_s = 0.4;
/* A source that has requested no frame in this time counts as hidden, even if OBS says that it shows. */
static constexpr double live_timeout_s = 1.5;
static constexpr double idle_poll_s = 1;
/* Hidden sources free their memory while more than this many oceans exist; if never shown, half as many. */
static constexpr int max_warm_count = 4;

struct worker {
	obs_source_t *source;
	obs_weak_source_t *weak_source;
	pthread_t thread;

	pthread_mutex_t mutex; /* guards this group; never held over anything slow */
	pthread_cond_t wake;
	struct ocean_settings *pending, *pending_next;
	uint64_t pending_revision;
	double first_update_s, last_update_s, applied_s, requested_s, wake_time_s;
	struct frame_request request;
	bool has_request, has_deferred_seafloor, is_showing, is_stopping, has_auxiliary_output;
	double preview_fps;
	struct render_status status;

	struct render_controller controller;
	struct log_limiter log_limiter;
	double outputs_checked_s;
};

enum task : uint8_t {
	TASK_RETRY_ON_TICK,
	TASK_IDLE,
	TASK_RENDER,
	TASK_SUSPEND,
	TASK_STOP
};

/* Caller holds worker->mutex. Returns whether it has moved the pending settings to the controller. */
static bool take_update(struct worker *worker, bool is_live, double now_s)
{
	struct render_controller *controller = &worker->controller;
	struct ocean_settings *requested = controller->requested;
	bool is_running = is_live && controller->renderer.ocean;
	bool defers_seafloor = is_running && now_s - controller->building_since_s > max_restart_s;
	if (!worker->request.has_update && (!worker->has_deferred_seafloor || defers_seafloor))
		return false;
	bool has_new_seafloor = ocean_settings_differ(worker->pending, requested, OCEAN_EFFECT_FLOOR);
	bool is_immediate = get_setting(worker->pending, "transition_s") < min_smooth_transition_s &&
			    worker->request.transition_s == 0;
	if (is_running && (is_immediate || has_new_seafloor) && now_s - worker->applied_s < debounce_s)
		return false;
	for_each_param (param)
		if (!defers_seafloor || param->effect != OCEAN_EFFECT_FLOOR)
			ocean_settings_copy_value(requested, worker->pending, param);
	worker->has_deferred_seafloor = defers_seafloor && has_new_seafloor;
	worker->request.has_update = false;
	worker->request.revision = worker->has_deferred_seafloor ? worker->request.revision : worker->pending_revision;
	worker->applied_s = now_s;
	return true;
}

static struct frame_request take_request(struct worker *worker, bool is_live, double now_s)
{
	bool has_update = take_update(worker, is_live, now_s);
	struct frame_request request = worker->request;
	request.is_live = is_live;
	request.has_update = has_update;
	request.has_next_settings &= !worker->request.has_update && !worker->has_deferred_seafloor;
	if (request.has_next_settings)
		ocean_settings_copy(worker->controller.next, worker->pending_next);
	worker->request.events = (struct event_requests){};
	worker->has_request = worker->request.has_next_settings = false;
	return request;
}

/* Caller holds worker->mutex. To render a frame that is not live, it also locks globals.background_render_mutex. */
static enum task choose_task(struct worker *worker, struct frame_request *request, double now_s)
{
	const struct render_controller *controller = &worker->controller;
	bool has_update = worker->request.has_update || worker->has_deferred_seafloor;
	bool was_requested = now_s - worker->requested_s < live_timeout_s,
	     is_live = worker->is_showing && was_requested;
	bool is_stale = has_update || controller->is_unsettled || source_renderer_has_lost_frame(&controller->renderer);
	/* libobs destroys released sources one at a time, so ours may be far back in its queue. */
	if (worker->is_stopping || obs_weak_source_expired(worker->weak_source))
		return TASK_STOP;
	/* New settings may remove the cause of a failure, so they shorten the retry delay. */
	if (now_s < (has_update ? fmin(controller->retry_s, controller->failed_s + 1) : controller->retry_s))
		return TASK_RETRY_ON_TICK;
	bool is_debounced =
		now_s - worker->last_update_s >= debounce_s || now_s - worker->first_update_s >= max_debounce_s;
	if (is_live ? worker->has_request
		    : is_stale && is_debounced && pthread_mutex_trylock(&globals.background_render_mutex) == 0) {
		*request = take_request(worker, is_live, now_s);
		return TASK_RENDER;
	}
	if (is_stale && !is_live)
		return TASK_RETRY_ON_TICK;
	int warm_count = isinf(worker->requested_s) ? max_warm_count / 2 : max_warm_count;
	return !worker->is_showing && !was_requested && controller->renderer.ocean && get_ocean_count() > warm_count
		       ? TASK_SUSPEND
		       : TASK_IDLE;
}

static enum task wait_for_task(struct worker *worker, struct frame_request *request)
{
	pthread_mutex_lock(&worker->mutex);
	enum task task;
	while ((task = choose_task(worker, request, get_monotonic_time_s())) <= TASK_IDLE) {
		worker->wake_time_s = task == TASK_IDLE ? get_monotonic_time_s() + idle_poll_s : 0;
		pthread_cond_wait(&worker->wake, &worker->mutex);
	}
	worker->wake_time_s = INFINITY;
	pthread_mutex_unlock(&worker->mutex);
	return task;
}

static void log_status(const struct render_status *status, const char *source_name)
{
	static const char *const mode_names[] = {"", "zero-copy", "GPU copy", "CPU copy"};
	const struct sharing_report *sharing = &status->sharing;
	if (status->failure.status)
		log_message(LOG_ERROR, "'%s' cannot draw, and will try again: %s", source_name,
			    status->failure.message);
	else
		log_message(sharing->mode == SHARING_ZERO_COPY ? LOG_INFO : LOG_WARNING,
			    "'%s': %s on %s at %s quality%s%s%s%s%s", source_name, mode_names[sharing->mode],
			    status->gpu_name, get_quality_name(status),
			    status->is_short_of_memory ? " for lack of memory" : "",
			    *sharing->handle_type ? "; handle type " : "", sharing->handle_type,
			    *sharing->errors ? "; refused: " : "", sharing->errors);
}

static void publish_status(struct worker *worker)
{
	const struct render_status *status = &worker->controller.status, *old = &worker->status;
	bool has_changed = status->sharing.mode != old->sharing.mode || status->quality != old->quality ||
			   strcmp(status->failure.message, old->failure.message) != 0;
	if (has_changed && log_limiter_take(&worker->log_limiter))
		log_status(status, get_source_name(worker->source));
	pthread_mutex_lock(&worker->mutex);
	worker->status = *status;
	pthread_mutex_unlock(&worker->mutex);
}

static bool check_output(void *is_found, obs_output_t *output)
{
	video_t *video = obs_output_active(output) ? obs_output_video(output) : nullptr;
	*(bool *)is_found |= video && video != obs_get_video();
	return true;
}

/* An output with a view of its own, such as the virtual camera on a scene, shows sources without activating them. */
static void find_auxiliary_output(struct worker *worker)
{
	double now_s = get_monotonic_time_s();
	if (get_setting(worker->controller.requested, "preview_fps") == 0 || now_s - worker->outputs_checked_s < 0.25)
		return;
	worker->outputs_checked_s = now_s;
	bool is_found = false;
	obs_enum_outputs(check_output, &is_found);
	pthread_mutex_lock(&worker->mutex);
	worker->has_auxiliary_output = is_found;
	pthread_mutex_unlock(&worker->mutex);
}

static void *run_thread(void *context)
{
	struct worker *worker = context;
	struct render_controller *controller = &worker->controller;
	source_renderer_set_kept_frame(&controller->renderer, cached_frame_load(controller->requested));
	struct frame_request request;
	for (enum task task; (task = wait_for_task(worker, &request)) != TASK_STOP;) {
		if (task == TASK_SUSPEND) {
			controller_suspend(controller);
			continue;
		}
		if (request.is_live)
			find_auxiliary_output(worker);
		controller_render(controller, &request);
		if (!request.is_live)
			pthread_mutex_unlock(&globals.background_render_mutex);
		publish_status(worker);
	}
	return nullptr;
}

static void free_worker(struct worker *worker)
{
	controller_destroy(&worker->controller);
	ocean_settings_destroy(worker->pending);
	ocean_settings_destroy(worker->pending_next);
	obs_weak_source_release(worker->weak_source);
	pthread_cond_destroy(&worker->wake);
	pthread_mutex_destroy(&worker->mutex);
	bfree(worker);
}

struct worker *worker_create(obs_source_t *source, struct contents *contents, const struct ocean_settings *settings,
			     struct ocean_clock clock)
{
	struct worker *worker = bzalloc(sizeof(*worker));
	*worker = (struct worker){
		.source = source,
		.weak_source = obs_source_get_weak_source(source),
		.pending = ocean_settings_create(),
		.pending_next = ocean_settings_create(),
		.requested_s = -INFINITY,
		.request.time_s = clock.time_s,
	};
	pthread_mutex_init(&worker->mutex, nullptr);
	pthread_cond_init(&worker->wake, nullptr);
	if (controller_init(&worker->controller, contents, settings, clock) && worker->pending &&
	    worker->pending_next) {
		worker->status = worker->controller.status;
		worker_apply_update(worker, &(struct ocean_sequencer_update){settings, .revision = 1, .clock = clock});
		/* The rest of the debounce lets a source that is about to show go before the hidden ones. */
		worker->last_update_s -= 0.5 * debounce_s;
		if (pthread_create(&worker->thread, nullptr, run_thread, worker) == 0)
			return worker;
	}
	free_worker(worker);
	return nullptr;
}

static void unlock_and_wake_thread(struct worker *worker)
{
	pthread_mutex_unlock(&worker->mutex);
	pthread_cond_signal(&worker->wake);
}

void worker_destroy(struct worker *worker)
{
	if (!worker)
		return;
	source_renderer_cancel(&worker->controller.renderer);
	pthread_mutex_lock(&worker->mutex);
	worker->is_stopping = true;
	unlock_and_wake_thread(worker);
	pthread_join(worker->thread, nullptr);
	free_worker(worker);
}

/* Caller holds worker->mutex. */
static void record_update(struct worker *worker)
{
	struct frame_request *request = &worker->request;
	worker->last_update_s = get_monotonic_time_s();
	if (!request->has_update)
		worker->first_update_s = worker->last_update_s;
	request->has_update = true;
}

void worker_apply_update(struct worker *worker, const struct ocean_sequencer_update *update)
{
	struct frame_request *request = &worker->request;
	pthread_mutex_lock(&worker->mutex);
	request->has_next_settings = update->next_settings;
	if (update->next_settings)
		ocean_settings_copy(worker->pending_next, update->next_settings);
	if (update->settings) {
		ocean_settings_copy(worker->pending, update->settings);
		worker->pending_revision = update->revision;
		worker->preview_fps = get_setting(update->settings, "preview_fps");
		request->automation_clock = update->clock;
		request->transition_s = update->duration_s;
		record_update(worker);
	}
	for (int type = 0; type < OCEAN_EVENT_COUNT; type++) {
		request->events.stops[type] |= update->stops_event[type];
		if (update->stops_event[type] || update->event_seeds[type] > 0)
			request->events.seeds[type] = update->event_seeds[type];
	}
	unlock_and_wake_thread(worker);
}

struct tick_output worker_tick(struct worker *worker, struct tick_input input)
{
	pthread_mutex_lock(&worker->mutex);
	bool has_new_peak = input.hdr_peak != worker->request.hdr_peak;
	bool must_wake =
		has_new_peak || input.is_showing != worker->is_showing || get_monotonic_time_s() >= worker->wake_time_s;
	if (has_new_peak)
		record_update(worker);
	worker->request.hdr_peak = input.hdr_peak;
	worker->request.time_s = input.time_s;
	worker->is_showing = input.is_showing;
	bool is_drawing = input.is_showing && get_monotonic_time_s() - worker->requested_s < live_timeout_s &&
			  !worker->status.failure.status;
	const struct tick_output output = {worker->status.revision, worker->status.max_fps,
					   worker->has_auxiliary_output ? 0 : worker->preview_fps,
					   is_drawing ? worker->status.shown_revision : UINT64_MAX};
	pthread_mutex_unlock(&worker->mutex);
	if (must_wake)
		pthread_cond_signal(&worker->wake);
	return output;
}

void worker_request_frame(struct worker *worker, double interval_s)
{
	pthread_mutex_lock(&worker->mutex);
	worker->requested_s = get_monotonic_time_s();
	worker->request.deadline_s = worker->requested_s + interval_s;
	worker->has_request = true;
	unlock_and_wake_thread(worker);
}

struct render_status worker_get_status(struct worker *worker)
{
	pthread_mutex_lock(&worker->mutex);
	const struct render_status status = worker->status;
	pthread_mutex_unlock(&worker->mutex);
	return status;
}

struct source_renderer *worker_get_renderer(struct worker *worker)
{
	return &worker->controller.renderer;
}
