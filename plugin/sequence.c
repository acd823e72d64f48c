#include "sequence.h"

#include "settings/presets.h"
#include "tasks.h"
#include "text.h"

#include <math.h>
#include <time.h>

static constexpr double interactive_transition_s = 0.12;
static constexpr double stream_poll_period_s = 0.5;
/* For a playlist with a skipped entry. Any other is checked for changed files as each entry starts. */
static constexpr double reload_period_s = 30;

struct sequence {
	obs_source_t *source;
	struct timeline *timeline;
	struct contents *contents;
	struct worker *worker;
	struct sound *sound;
	atomic_uint report_revision;

	pthread_mutex_t mutex; /* guards this group; never held over anything slow */
	struct ocean_sequencer *sequencer;
	struct ocean_settings *settings; /* the user's */
	struct ocean_playlist *playlist;
	struct ocean_error playlist_warning;
	double preset_digest; /* of the files that the playlist was read from; NaN forces the next reload */
	uint64_t shown_revision;
	double loaded_s, loaded_entry_start_s, polled_s;
	bool is_active;
	bool was_stream_inactive; /* no stream was running at the last poll */
};

/* Caller holds sequence->mutex. */
static struct ocean_sequencer_update advance_sequencer(struct sequence *sequence)
{
	double time_s = timeline_get_time_s(sequence->timeline);
	const struct ocean_sequencer_update update = ocean_sequencer_advance(
		sequence->sequencer, (struct ocean_sequencer_input){time_s, (double)time(nullptr) - time_s,
								    get_monotonic_time_s(), sequence->shown_revision});
	if (sequence->contents && update.settings)
		contents_configure(sequence->contents, update.settings);
	if (sequence->worker && (update.settings || update.next_settings))
		worker_apply_update(sequence->worker, &update);
	if (sequence->sound && update.settings)
		sound_start_transition(sequence->sound, update.settings, update.duration_s);
	return update;
}

static void advance_and_unlock(struct sequence *sequence)
{
	advance_sequencer(sequence);
	pthread_mutex_unlock(&sequence->mutex);
}

static bool read_preset(void *context, const char *name, struct ocean_settings *settings, struct ocean_error *error)
{
	struct preset preset;
	return presets_find(name, &preset, error) && preset_apply(&preset, &(struct named_settings){settings}, error);
}

/* Caller holds sequence->mutex. Returns the playlist that it replaces. */
[[nodiscard]] static struct ocean_playlist *swap_playlist(struct sequence *sequence, struct ocean_playlist *playlist,
							  double preset_digest)
{
	struct ocean_error warning = {};
	if (playlist)
		ocean_playlist_check(playlist, &warning);
	if (strcmp(warning.message, sequence->playlist_warning.message) != 0) {
		sequence->playlist_warning = warning;
		sequence->report_revision++;
	}
	struct ocean_playlist *old_playlist = sequence->playlist;
	sequence->playlist = playlist;
	sequence->preset_digest = warning.status ? NAN : preset_digest;
	sequence->loaded_s = get_monotonic_time_s();
	ocean_sequencer_set_playlist(sequence->sequencer, playlist);
	return old_playlist;
}

static bool has_same_playlist(const struct ocean_settings *a, const struct ocean_settings *b)
{
	return get_setting(a, "playlist") == get_setting(b, "playlist");
}

/* The store calls it on one thread at a time, so it reads sequence->settings with no lock. It returns holding
 * sequence->mutex, with the playlist to destroy after unlocking. */
[[nodiscard]] static struct ocean_playlist *configure_and_lock(struct sequence *sequence,
							       const struct ocean_settings *settings,
							       struct ocean_clock clock, double duration_s)
{
	bool has_new_playlist = !has_same_playlist(settings, sequence->settings);
	struct ocean_playlist *playlist =
		has_new_playlist ? ocean_playlist_create(settings, read_preset, nullptr, nullptr) : nullptr;
	struct ocean_error warning;
	if (playlist && !ocean_playlist_check(playlist, &warning))
		log_message(LOG_WARNING, "'%s': %s", get_source_name(sequence->source), warning.message);
	pthread_mutex_lock(&sequence->mutex);
	ocean_settings_copy(sequence->settings, settings);
	ocean_sequencer_configure(sequence->sequencer, settings, clock, duration_s);
	return has_new_playlist ? swap_playlist(sequence, playlist, NAN) : nullptr;
}

void sequence_configure(struct sequence *sequence, const struct ocean_settings *settings, struct ocean_clock clock,
			bool is_interactive)
{
	struct ocean_playlist *old_playlist =
		configure_and_lock(sequence, settings, clock, is_interactive ? interactive_transition_s : 0);
	advance_and_unlock(sequence);
	ocean_playlist_destroy(old_playlist);
}

struct sequence *sequence_create(obs_source_t *source, struct timeline *timeline, struct sequence *origin,
				 const struct ocean_settings *settings, struct ocean_clock clock,
				 const struct ocean_settings **composed_settings)
{
	struct sequence *sequence = bzalloc(sizeof(*sequence));
	*sequence = (struct sequence){source, timeline, .sequencer = ocean_sequencer_create(nullptr),
				      .settings = ocean_settings_create()};
	pthread_mutex_init(&sequence->mutex, nullptr);
	if (!sequence->sequencer || !sequence->settings) {
		sequence_destroy(sequence);
		return nullptr;
	}
	ocean_playlist_destroy(configure_and_lock(sequence, settings, clock, 0));
	if (origin) {
		pthread_mutex_lock(&origin->mutex);
		ocean_sequencer_inherit(sequence->sequencer, origin->sequencer);
		sequence->is_active = origin->is_active;
		pthread_mutex_unlock(&origin->mutex);
	}
	*composed_settings = advance_sequencer(sequence).settings;
	pthread_mutex_unlock(&sequence->mutex);
	return sequence;
}

void sequence_start(struct sequence *sequence, struct contents *contents, struct worker *worker, struct sound *sound)
{
	sequence->contents = contents;
	sequence->worker = worker;
	sequence->sound = sound;
}

void sequence_destroy(struct sequence *sequence)
{
	if (!sequence)
		return;
	ocean_sequencer_destroy(sequence->sequencer);
	ocean_playlist_destroy(sequence->playlist);
	ocean_settings_destroy(sequence->settings);
	pthread_mutex_destroy(&sequence->mutex);
	bfree(sequence);
}

static void reload_playlist(obs_source_t *source, void *context)
{
	struct sequence *sequence = context;
	struct ocean_settings *settings = ocean_settings_create();
	if (!settings)
		return;
	double preset_digest = presets_compute_digest();
	pthread_mutex_lock(&sequence->mutex);
	ocean_settings_copy(settings, sequence->settings);
	bool is_current = preset_digest == sequence->preset_digest;
	pthread_mutex_unlock(&sequence->mutex);
	struct ocean_playlist *playlist =
		is_current ? nullptr : ocean_playlist_create(settings, read_preset, nullptr, nullptr);
	pthread_mutex_lock(&sequence->mutex);
	if (playlist && has_same_playlist(settings, sequence->settings))
		playlist = swap_playlist(sequence, playlist, preset_digest);
	advance_and_unlock(sequence);
	ocean_playlist_destroy(playlist);
	ocean_settings_destroy(settings);
}

void sequence_request_reload(struct sequence *sequence)
{
	queue_task(sequence->source, reload_playlist, sequence);
}

void sequence_restart_countdown(struct sequence *sequence)
{
	pthread_mutex_lock(&sequence->mutex);
	ocean_sequencer_restart_countdown(sequence->sequencer, timeline_get_time_s(sequence->timeline));
	advance_and_unlock(sequence);
}

static bool accumulate_stream_state(void *is_streaming, obs_output_t *output)
{
	*(bool *)is_streaming |= (obs_output_get_flags(output) & OBS_OUTPUT_SERVICE) && obs_output_active(output);
	return true;
}

/* libobs has no signal for the start of just any output. */
static void poll_stream(obs_source_t *source, void *context)
{
	struct sequence *sequence = context;
	bool is_streaming = false;
	obs_enum_outputs(accumulate_stream_state, &is_streaming);
	pthread_mutex_lock(&sequence->mutex);
	if (is_streaming && sequence->was_stream_inactive)
		ocean_sequencer_restart_countdown(sequence->sequencer, timeline_get_time_s(sequence->timeline));
	sequence->was_stream_inactive = !is_streaming;
	advance_and_unlock(sequence);
}

/* Caller holds sequence->mutex. */
static void queue_due_tasks(struct sequence *sequence)
{
	double now_s = get_monotonic_time_s();
	if (!sequence->is_active || has_choice(sequence->settings, "countdown", "none")) {
		sequence->was_stream_inactive = false;
	} else if (now_s - sequence->polled_s >= stream_poll_period_s) {
		sequence->polled_s = now_s;
		queue_task(sequence->source, poll_stream, sequence);
	}
	const struct ocean_playlist_entry entry = ocean_sequencer_get_status(sequence->sequencer).entry;
	if ((entry.preset && entry.start_s != sequence->loaded_entry_start_s) ||
	    (sequence->playlist_warning.status && now_s - sequence->loaded_s >= reload_period_s)) {
		sequence->loaded_entry_start_s = entry.start_s;
		sequence->loaded_s = now_s;
		sequence_request_reload(sequence);
	}
}

void sequence_tick(struct sequence *sequence, uint64_t shown_revision, bool is_active)
{
	pthread_mutex_lock(&sequence->mutex);
	sequence->shown_revision = shown_revision;
	/* On leaving Program too, so that the frame that it keeps is the countdown's first. */
	if (is_active != sequence->is_active)
		ocean_sequencer_restart_countdown(sequence->sequencer, timeline_get_time_s(sequence->timeline));
	sequence->is_active = is_active;
	advance_sequencer(sequence);
	queue_due_tasks(sequence);
	pthread_mutex_unlock(&sequence->mutex);
}

double sequence_find_playlist_step_s(struct sequence *sequence, int step)
{
	struct ocean_settings *scratch = ocean_settings_create();
	pthread_mutex_lock(&sequence->mutex);
	const struct ocean_playlist_entry entry = ocean_sequencer_get_status(sequence->sequencer).entry;
	double start_s = entry.preset ? entry.end_s : NAN;
	if (entry.preset && step < 0 && scratch) {
		ocean_settings_copy(scratch, sequence->settings);
		start_s = ocean_playlist_apply(sequence->playlist, entry.start_s - 1, scratch).start_s;
	}
	pthread_mutex_unlock(&sequence->mutex);
	ocean_settings_destroy(scratch);
	return start_s;
}

bool sequence_check_trigger(struct sequence *sequence, const struct ocean_trigger *trigger, struct ocean_error *error)
{
	pthread_mutex_lock(&sequence->mutex);
	bool ok = ocean_sequencer_check_trigger(sequence->sequencer, trigger, get_monotonic_time_s(), error);
	pthread_mutex_unlock(&sequence->mutex);
	return ok;
}

void sequence_add_trigger(struct sequence *sequence, const struct ocean_trigger *trigger)
{
	pthread_mutex_lock(&sequence->mutex);
	ocean_sequencer_add_trigger(sequence->sequencer, trigger, get_monotonic_time_s(), nullptr);
	advance_and_unlock(sequence);
}

size_t sequence_cancel_trigger(struct sequence *sequence, uint64_t id)
{
	pthread_mutex_lock(&sequence->mutex);
	size_t count = ocean_sequencer_cancel_trigger(sequence->sequencer, id);
	advance_and_unlock(sequence);
	return count;
}

bool sequence_pop_notification(struct sequence *sequence, struct ocean_trigger_notification *notification)
{
	pthread_mutex_lock(&sequence->mutex);
	bool has_notification = ocean_sequencer_pop_notification(sequence->sequencer, notification);
	pthread_mutex_unlock(&sequence->mutex);
	return has_notification;
}

struct sequence_status sequence_get_status(struct sequence *sequence)
{
	pthread_mutex_lock(&sequence->mutex);
	const struct ocean_sequencer_status current = ocean_sequencer_get_status(sequence->sequencer);
	struct sequence_status status = {current.trigger_count,
					 ocean_sequencer_get_countdown_s(sequence->sequencer,
									 timeline_get_time_s(sequence->timeline),
									 (double)time(nullptr)),
					 .playlist_warning = sequence->playlist_warning};
	snprintf(status.playlist_preset, sizeof(status.playlist_preset), "%s",
		 current.entry.preset ? current.entry.preset : "");
	pthread_mutex_unlock(&sequence->mutex);
	return status;
}

unsigned sequence_get_report_revision(const struct sequence *sequence)
{
	return sequence->report_revision;
}
