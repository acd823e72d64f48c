#include "store.h"

#include "capture_timer.h"
#include "clock.h"
#include "input.h"
#include "publisher.h"
#include "resolve.h"

#include <jansson.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

static constexpr size_t max_queued_edit_count = 1024;

struct settings_store {
	obs_source_t *source;
	double source_id; /* saved in the settings, so that a duplicate can find its origin */
	struct store_listener listener;
	pthread_t thread;
	bool has_thread;
	struct capture_timer capture_timer;
	atomic_uint report_revision;
	atomic_uint callback_count, handled_callback_count; /* of libobs's update callbacks */
	atomic_bool is_slow; /* the transaction in progress may take longer than a frame */

	pthread_mutex_t transaction_mutex; /* guards this group, and is also held to change `state` */
	struct publisher publisher;
	struct rejections rejections;
	struct settings_draft draft;
	bool needs_seafloor_check;

	pthread_mutex_t mutex; /* guards this group; never held over anything slow */
	pthread_cond_t wake;
	struct store_state state;
	struct data_snapshot capture; /* the arrays, as the graphics thread last copied them */
	json_t *queued_edits;         /* an array of settings objects, oldest first */
	bool has_update, has_capture, has_clock_request, is_stopping;
};

static struct render_feedback get_feedback(const struct settings_store *store)
{
	if (store->listener.get_feedback)
		return store->listener.get_feedback(store->listener.context);
	return (struct render_feedback){store->state.clock.time_s, store->state.clock, NAN};
}

static struct ocean_clock get_current_clock(const struct settings_store *store)
{
	const struct render_feedback feedback = get_feedback(store);
	return merge_clocks(feedback.clock, store->state.clock, store->state.settings.values, feedback.time_s);
}

/* Our own saved clock continues as if it had never been interrupted. Another source's continues from where it was. */
static struct ocean_clock get_draft_clock(const struct settings_store *store, struct ocean_clock clock)
{
	const struct data_snapshot *input = &store->publisher.snapshot;
	struct ocean_clock automation_clock = store->draft.restores_clock ? input->clock : clock;
	if (input->source_id != store->source_id || automation_clock.time_s > clock.time_s)
		automation_clock.time_s = clock.time_s;
	const struct settings_draft *draft = &store->draft;
	clock = merge_clocks(clock, automation_clock, draft->settings.values, clock.time_s);
	if (!isnan(draft->playlist_s))
		clock.playlist_s = draft->playlist_s;
	else if (!draft->restores_clock && get_setting(draft->settings.values, "playlist") !=
						   get_setting(store->state.settings.values, "playlist"))
		clock.playlist_s = 0;
	return clock;
}

/* Whether the clock decides more than the phases of the waves. */
static bool is_automated(const struct ocean_settings *settings)
{
	return has_choice(settings, "day_mode", "cycle") || has_choice(settings, "weather_mode", "dynamic") ||
	       is_playlist_on(settings);
}

static bool are_lists_equal(struct rejection_list a, struct rejection_list b)
{
	return a.count == b.count && (a.count == 0 || memcmp(a.items, b.items, a.count * sizeof(*a.items)) == 0);
}

static void update_report(struct settings_store *store, bool checks_seafloor)
{
	struct store_state *state = &store->state;
	const struct rejection_list rejections = rejections_list(&store->rejections),
				    old_rejections = state->rejections;
	struct ocean_error warning = checks_seafloor ? (struct ocean_error){} : state->seafloor_warning;
	if (checks_seafloor && !ocean_settings_check_groups(state->settings.values, &warning) &&
	    log_limiter_take(&store->rejections.log_limiter))
		log_message(LOG_WARNING, "'%s': %s", get_source_name(store->source), warning.message);
	bool has_changed = !are_lists_equal(rejections, old_rejections) ||
			   strcmp(warning.message, state->seafloor_warning.message) != 0;
	pthread_mutex_lock(&store->mutex);
	state->rejections = rejections;
	state->seafloor_warning = warning;
	pthread_mutex_unlock(&store->mutex);
	store->report_revision += has_changed;
	bfree(old_rejections.items);
}

static struct settings_draft *reset_draft(struct settings_store *store)
{
	struct settings_draft *draft = &store->draft;
	obs_data_release(draft->rejections);
	struct ocean_settings *values = draft->settings.values;
	*draft = (struct settings_draft){store->state.settings, .rejections = obs_data_create(), .playlist_s = NAN};
	draft->settings.values = values;
	ocean_settings_copy(draft->settings.values, store->state.settings.values);
	return draft;
}

/* Returns whether the settings object now holds values that the sender did not write. */
static bool commit_draft(struct settings_store *store, bool preserves_rejections)
{
	struct settings_draft *draft = &store->draft;
	struct ocean_settings *values = draft->settings.values;
	struct store_state *state = &store->state;
	/* The name that is already selected could not be chosen again. */
	if (!draft->is_restored)
		draft_relabel_seafloor(draft);
	rejections_update(&store->rejections, draft, &state->settings, &store->publisher.snapshot, store->source);
	if (preserves_rejections)
		rejections_preserve_all(&store->rejections);
	if (get_setting(values, "playlist") != get_setting(state->settings.values, "playlist") &&
	    is_playlist_slow_to_read(values))
		store->is_slow = true;
	bool has_new_seafloor = ocean_settings_differ(values, state->settings.values, OCEAN_EFFECT_FLOOR);
	const struct ocean_clock old_clock = get_current_clock(store), clock = get_draft_clock(store, old_clock);
	struct store_commit commit = {
		.settings = values,
		.clock = clock,
		.has_changed = !are_settings_equal(values, state->settings.values) ||
			       fabs(clock.day_cycles - old_clock.day_cycles) > 1e-6 ||
			       (is_automated(values) && fabs(clock.weather_cycles - old_clock.weather_cycles) +
									fabs(clock.playlist_s - old_clock.playlist_s) >
								1e-6),
		.is_interactive = draft->is_interactive,
	};

	pthread_mutex_lock(&store->mutex);
	struct ocean_settings *old_values = state->settings.values;
	state->settings = draft->settings;
	draft->settings.values = old_values;
	state->clock = clock;
	pthread_mutex_unlock(&store->mutex);

	commit.has_rewritten_values = publisher_write_settings(&store->publisher, &state->settings, &store->rejections);
	publisher_write_clock(&store->publisher, store->source_id, clock);
	if (store->listener.handle_commit)
		store->listener.handle_commit(store->listener.context, &commit);
	store->needs_seafloor_check |= has_new_seafloor;
	update_report(store, false);
	return commit.has_rewritten_values;
}

/* Caller holds transaction_mutex. Only the store's thread, which has a `capture`, looks inside an array that it has
 * seen before. With `skips_partial_input`, an update that may still be arriving is left for its callback. */
static void read_update(struct settings_store *store, struct data_snapshot *capture, bool skips_partial_input)
{
	struct publisher *publisher = &store->publisher;
	struct data_snapshot input;
	if (capture)
		data_read_captured_snapshot(publisher->data, &input, capture);
	else
		data_read_snapshot(publisher->data, &input, &publisher->snapshot);
	if (!has_input_arrived(&input, &publisher->snapshot) ||
	    (skips_partial_input && is_list_pending(&input, &publisher->snapshot))) {
		data_snapshot_free(&input);
		return;
	}
	wait_until_stable(publisher->data, &input, &publisher->snapshot);
	resolve_input(&input,
		      (struct resolve_context){&publisher->snapshot, &store->state.settings,
					       get_feedback(store).metered_ev100, &publisher->history},
		      reset_draft(store));
	data_snapshot_free(&publisher->snapshot);
	publisher->snapshot = input;
	/* The sender's own "update" signal carried the unresolved values. */
	if (commit_draft(store, false))
		obs_source_update(store->source, nullptr);
}

/* Caller holds transaction_mutex. The edits have been validated, except for the contents of a user's preset. */
static void apply_queued_edits(struct settings_store *store)
{
	pthread_mutex_lock(&store->mutex);
	json_t *edits = store->queued_edits, *edit;
	store->queued_edits = nullptr;
	if (edits)
		store->is_slow = true;
	pthread_mutex_unlock(&store->mutex);
	size_t index;
	json_array_foreach (edits, index, edit) {
		struct ocean_error error;
		if (!draft_apply_json(reset_draft(store), edit, &error))
			obs_data_set_string(reset_draft(store)->rejections, "preset", error.message);
		commit_draft(store, false);
		obs_source_update(store->source, nullptr);
	}
	json_decref(edits);
}

/* Caller holds transaction_mutex. It places every member of every group, which can take a second. */
static void check_seafloor(struct settings_store *store)
{
	if (!store->needs_seafloor_check)
		return;
	store->is_slow = true;
	store->needs_seafloor_check = false;
	update_report(store, true);
}

static void begin_transaction(struct settings_store *store, struct data_snapshot *capture, bool skips_partial_input)
{
	pthread_mutex_lock(&store->transaction_mutex);
	read_update(store, capture, skips_partial_input);
	apply_queued_edits(store);
	check_seafloor(store);
}

static void end_transaction(struct settings_store *store, bool writes_clock)
{
	if (writes_clock)
		publisher_write_clock(&store->publisher, store->source_id, get_current_clock(store));
	store->is_slow = false;
	pthread_mutex_unlock(&store->transaction_mutex);
}

static bool has_queued_edits(struct settings_store *store)
{
	pthread_mutex_lock(&store->mutex);
	bool has_edits = store->queued_edits;
	pthread_mutex_unlock(&store->mutex);
	return has_edits;
}

/* For a caller that holds up OBS's graphics thread. It gives up on anything slow, so it takes a few milliseconds at
 * most. */
static bool begin_quick_transaction(struct settings_store *store)
{
	if (has_large_recipe(store->publisher.data))
		return false;
	while (pthread_mutex_trylock(&store->transaction_mutex) != 0) {
		if (store->is_slow)
			return false;
		os_sleep_ms(1);
	}
	if (has_queued_edits(store) || has_new_long_playlist(store->publisher.data, &store->publisher.snapshot)) {
		end_transaction(store, false);
		return false;
	}
	read_update(store, nullptr, false);
	return true;
}

static bool is_graphics_thread(void)
{
	return obs_in_task_thread(OBS_TASK_GRAPHICS);
}

void store_flush(struct settings_store *store)
{
	begin_transaction(store, nullptr, false);
	end_transaction(store, false);
}

void store_prepare_read(struct settings_store *store)
{
	if (!is_graphics_thread())
		begin_transaction(store, nullptr, store->callback_count == store->handled_callback_count);
	else if (!begin_quick_transaction(store))
		return;
	end_transaction(store, false);
}

/* What is left unresolved still loads correctly, since the checksums identify the edited keys. */
void store_prepare_save(struct settings_store *store, bool writes_clock)
{
	if (begin_quick_transaction(store) || pthread_mutex_trylock(&store->transaction_mutex) == 0)
		end_transaction(store, writes_clock);
}

struct settings_draft *store_begin_edit(struct settings_store *store)
{
	begin_transaction(store, nullptr, false);
	store->is_slow = true;
	return reset_draft(store);
}

void store_cancel_edit(struct settings_store *store)
{
	end_transaction(store, false);
}

void store_commit_edit(struct settings_store *store)
{
	commit_draft(store, false);
	end_transaction(store, false);
	/* For the "update" signal, which obs-websocket and scripts listen to. */
	obs_source_update(store->source, nullptr);
}

void store_finish_edit(struct settings_store *store, const char *key, bool is_valid)
{
	store->draft.is_accepted[get_param_index(ocean_param_find(key))] = true;
	(is_valid ? store_commit_edit : store_cancel_edit)(store);
}

static void unlock_and_wake_thread(struct settings_store *store)
{
	pthread_mutex_unlock(&store->mutex);
	pthread_cond_signal(&store->wake);
}

static bool queue_edit(struct settings_store *store, json_t *settings, struct ocean_error *error)
{
	if (!draft_check_json(settings, error))
		return false;
	json_t *copy = json_deep_copy(settings);
	pthread_mutex_lock(&store->mutex);
	if (!store->queued_edits)
		store->queued_edits = json_array();
	bool is_full = json_array_size(store->queued_edits) == max_queued_edit_count;
	bool ok = !is_full && json_array_append(store->queued_edits, copy) == 0;
	json_decref(copy);
	unlock_and_wake_thread(store);
	return ok || set_localized_error(error, is_full ? "status.queue_full" : "status.out_of_memory", "");
}

bool store_apply_json(struct settings_store *store, json_t *settings, struct ocean_error *error)
{
	if (!is_graphics_thread())
		store_begin_edit(store);
	else if (is_large_request(settings) || !begin_quick_transaction(store))
		return queue_edit(store, settings, error);
	bool ok = draft_apply_json(reset_draft(store), settings, error);
	(ok ? store_commit_edit : store_cancel_edit)(store);
	return ok;
}

static void *run_thread(void *context)
{
	struct settings_store *store = context;
	pthread_mutex_lock(&store->mutex);
	while (!store->is_stopping) {
		if (!store->has_update && !store->has_clock_request && !store->queued_edits) {
			pthread_cond_wait(&store->wake, &store->mutex);
			continue;
		}
		bool has_update = store->has_update, has_capture = store->has_capture, has_edits = store->queued_edits;
		bool has_clock_request = store->has_clock_request;
		unsigned callback_count = store->callback_count;
		struct data_snapshot capture = store->capture;
		store->capture = (struct data_snapshot){};
		store->has_update = store->has_capture = store->has_clock_request = false;
		pthread_mutex_unlock(&store->mutex);
		if (has_update || has_edits)
			begin_transaction(store, has_capture ? &capture : nullptr, false);
		else
			pthread_mutex_lock(&store->transaction_mutex);
		store->handled_callback_count = callback_count;
		end_transaction(store, has_clock_request && is_automated(store->state.settings.values));
		pthread_mutex_lock(&store->mutex);
	}
	pthread_mutex_unlock(&store->mutex);
	return nullptr;
}

static void request_read(struct settings_store *store, bool captures_arrays)
{
	struct data_snapshot capture = {}, unread_capture = {};
	if (captures_arrays)
		data_capture_arrays(store->publisher.data, &capture);
	pthread_mutex_lock(&store->mutex);
	if (captures_arrays) {
		unread_capture = store->capture;
		store->capture = capture;
		store->has_capture = true;
	}
	store->has_update = true;
	unlock_and_wake_thread(store);
	data_snapshot_free(&unread_capture);
}

void store_request_update(struct settings_store *store)
{
	store->callback_count++;
	request_read(store, capture_timer_handle_update(&store->capture_timer, store->publisher.data));
}

void store_tick(struct settings_store *store)
{
	if (capture_timer_handle_tick(&store->capture_timer))
		request_read(store, true);
}

void store_request_clock_write(struct settings_store *store)
{
	pthread_mutex_lock(&store->mutex);
	store->has_clock_request = true;
	unlock_and_wake_thread(store);
}

/* Unique enough, and exact in a double for JSON clients. */
static double create_source_id(void)
{
	uint64_t bits = (os_gettime_ns() ^ (uint64_t)time(nullptr) << 32) * 0x9e3779b97f4a7c15u;
	return (double)(bits >> 12 | 1);
}

static void read_initial_settings(struct settings_store *store, struct settings_store *origin)
{
	struct data_snapshot *input = &store->publisher.snapshot;
	struct store_state *state = &store->state;
	data_prepare(store->publisher.data);
	data_read_snapshot(store->publisher.data, input, nullptr);
	bool keeps_id = !origin && input->source_id >= 1 && input->source_id < 0x1p53;
	store->source_id = keeps_id ? floor(input->source_id) : create_source_id();
	if (origin) {
		store_begin_edit(origin);
		ocean_settings_copy(state->settings.values, origin->state.settings.values);
		state->clock = get_current_clock(origin);
		state->clock.countdown_s = 0;
		store_cancel_edit(origin);
	} else if (input->has_clock) {
		state->clock = input->clock;
	}
	resolve_input(input, (struct resolve_context){nullptr, origin ? &state->settings : nullptr, NAN},
		      reset_draft(store));
	store->draft.restores_clock = false;
	/* The clock is for these settings, not for the defaults that they replace. */
	ocean_settings_copy(state->settings.values, store->draft.settings.values);
	commit_draft(store, input->checksums.type != OBS_DATA_NULL && !origin);
	store->needs_seafloor_check = false;
	update_report(store, true);
	store->is_slow = false;
}

struct settings_store *store_create(obs_source_t *source, struct settings_store *origin)
{
	struct settings_store *store = bzalloc(sizeof(*store));
	store->source = source;
	store->publisher.data = obs_source_get_settings(source);
	store->state.settings.values = ocean_settings_create();
	store->draft.settings.values = ocean_settings_create();
	rejections_init(&store->rejections);
	pthread_mutex_init(&store->transaction_mutex, nullptr);
	pthread_mutex_init(&store->mutex, nullptr);
	pthread_cond_init(&store->wake, nullptr);
	if (!store->state.settings.values || !store->draft.settings.values) {
		store_destroy(store);
		return nullptr;
	}
	read_initial_settings(store, origin);
	return store;
}

bool store_start(struct settings_store *store, struct store_listener listener)
{
	store->listener = listener;
	store->has_thread = pthread_create(&store->thread, nullptr, run_thread, store) == 0;
	return store->has_thread;
}

void store_destroy(struct settings_store *store)
{
	if (!store)
		return;
	if (store->has_thread) {
		pthread_mutex_lock(&store->mutex);
		store->is_stopping = true;
		unlock_and_wake_thread(store);
		pthread_join(store->thread, nullptr);
	}
	json_decref(store->queued_edits);
	data_snapshot_free(&store->capture);
	publisher_free(&store->publisher);
	rejections_free(&store->rejections);
	ocean_settings_destroy(store->draft.settings.values);
	obs_data_release(store->draft.rejections);
	store_state_free(&store->state);
	pthread_cond_destroy(&store->wake);
	pthread_mutex_destroy(&store->mutex);
	pthread_mutex_destroy(&store->transaction_mutex);
	bfree(store);
}

bool store_is_origin_of(const struct settings_store *store, obs_data_t *data)
{
	return data_read_source_id(data) == store->source_id;
}

bool store_get_state(struct settings_store *store, struct store_state *state)
{
	struct ocean_settings *values = ocean_settings_create();
	if (!values)
		return false;
	pthread_mutex_lock(&store->mutex);
	*state = store->state;
	ocean_settings_copy(values, state->settings.values);
	if (state->rejections.count)
		state->rejections.items =
			bmemdup(state->rejections.items, state->rejections.count * sizeof(struct rejection));
	pthread_mutex_unlock(&store->mutex);
	state->settings.values = values;
	return true;
}

void store_state_free(struct store_state *state)
{
	ocean_settings_destroy(state->settings.values);
	bfree(state->rejections.items);
}

unsigned store_get_report_revision(const struct settings_store *store)
{
	return store->report_revision;
}
