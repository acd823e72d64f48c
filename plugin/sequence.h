/* A source's playlist, countdown and triggers. It layers them over the user's settings, and sends the result to the
 * billboards, the worker and the sound. Any thread may call it, and only sequence_create and sequence_configure read
 * files. */
#pragma once

#include "sound.h"
#include "timeline.h"

struct sequence;

/* Sets `*composed_settings` to those of the first frame, which are valid until sequence_start. `timeline` must outlive
 * it. With an `origin`, it continues that one's countdown and triggers. Returns nullptr when memory runs out. */
[[nodiscard]] struct sequence *sequence_create(obs_source_t *source, struct timeline *timeline, struct sequence *origin,
					       const struct ocean_settings *settings, struct ocean_clock clock,
					       const struct ocean_settings **composed_settings);
/* They must outlive it. */
void sequence_start(struct sequence *sequence, struct contents *contents, struct worker *worker, struct sound *sound);
/* Accepts nullptr. */
void sequence_destroy(struct sequence *sequence);

/* An interactive edit, such as a drag, takes a short transition in place of transition_s. */
void sequence_configure(struct sequence *sequence, const struct ocean_settings *settings, struct ocean_clock clock,
			bool is_interactive);
/* On every OBS frame. */
void sequence_tick(struct sequence *sequence, uint64_t shown_revision, bool is_active);
/* Rereads the playlist's presets in the background, if a file has changed or an entry is skipped. */
void sequence_request_reload(struct sequence *sequence);
void sequence_restart_countdown(struct sequence *sequence);
/* Returns the start of the next entry with a `step` of 1, and of the previous with -1; NaN if none is playing. */
double sequence_find_playlist_step_s(struct sequence *sequence, int step);

/* See the ocean_sequencer functions of these names. */
[[nodiscard]] bool sequence_check_trigger(struct sequence *sequence, const struct ocean_trigger *trigger,
					  struct ocean_error *error);
void sequence_add_trigger(struct sequence *sequence, const struct ocean_trigger *trigger);
size_t sequence_cancel_trigger(struct sequence *sequence, uint64_t id);
bool sequence_pop_notification(struct sequence *sequence, struct ocean_trigger_notification *notification);

struct sequence_status {
	size_t trigger_count;
	double countdown_s;                            /* left; NaN without one */
	char playlist_preset[OCEAN_PRESET_NAME_BYTES]; /* empty if none is playing */
	struct ocean_error playlist_warning;
};

struct sequence_status sequence_get_status(struct sequence *sequence);
/* Counts the changes of the warning. */
unsigned sequence_get_report_revision(const struct sequence *sequence);
