/* The one owner of a source's last valid settings and of their clock.
 *
 * Every change is a transaction: read whatever has arrived in OBS's settings object, validate it, commit it, and write
 * the result back. A transaction can take as long as a large recipe takes to parse, so OBS's callbacks on the
 * graphics thread use only the functions marked "never waits". */
#pragma once

#include "draft.h"
#include "rejections.h"

struct settings_store;

struct render_feedback {
	double time_s;            /* the source's time now */
	struct ocean_clock clock; /* of the last frame */
	double metered_ev100;     /* NaN before the first frame */
};

struct store_commit {
	const struct ocean_settings *settings;
	struct ocean_clock clock;
	bool has_changed; /* in a way that can change the image */
	bool is_interactive;
	bool has_rewritten_values; /* an open dialog shows stale ones */
};

/* Both are called inside a transaction, on any thread but the graphics thread. */
struct store_listener {
	void *context;
	struct render_feedback (*get_feedback)(void *context);
	void (*handle_commit)(void *context, const struct store_commit *commit);
};

/* A copy of what has been committed. */
struct store_state {
	struct named_settings settings;
	struct ocean_clock clock; /* at the last commit */
	struct rejection_list rejections;
	struct ocean_error seafloor_warning;
};

/* Reads the source's settings. With `origin`, the store that they were copied from, it continues from that one's clock.
 * Returns nullptr when memory runs out. */
[[nodiscard]] struct settings_store *store_create(obs_source_t *source, struct settings_store *origin);
/* Starts the thread that reads updates. */
[[nodiscard]] bool store_start(struct settings_store *store, struct store_listener listener);
/* Accepts nullptr. */
void store_destroy(struct settings_store *store);

/* Whether `data` is a copy of this store's settings object. Never waits. */
bool store_is_origin_of(const struct settings_store *store, obs_data_t *data);

/* Schedules a transaction on the store's thread. Never waits. */
void store_request_update(struct settings_store *store);
/* On every tick. Never waits. */
void store_tick(struct settings_store *store);
/* Schedules writing the clock of a day, weather or playlist, so that a copy of the settings has it. Never waits. */
void store_request_clock_write(struct settings_store *store);
/* Runs a transaction now, so that the settings object is resolved. */
void store_flush(struct settings_store *store);
/* Lets store_get_state see an update that the caller has just sent. On the graphics thread, only if that is quick. */
void store_prepare_read(struct settings_store *store);
/* Resolves the settings object unless that would be slow: a save holds a lock that the graphics thread needs. */
void store_prepare_save(struct settings_store *store, bool writes_clock);
/* Applies all of `settings` or nothing. On the graphics thread, a slow edit is validated and queued. */
[[nodiscard]] bool store_apply_json(struct settings_store *store, struct json_t *settings, struct ocean_error *error);

/* Starts a transaction, and returns a draft of the current settings. End it with one of the next three. */
struct settings_draft *store_begin_edit(struct settings_store *store);
void store_commit_edit(struct settings_store *store);
void store_cancel_edit(struct settings_store *store);
/* Commits an edit of the setting `key`, which clears its rejection. Without `is_valid`, cancels it. */
void store_finish_edit(struct settings_store *store, const char *key, bool is_valid);

/* Never waits. False when memory runs out; otherwise follow it with store_state_free. */
[[nodiscard]] bool store_get_state(struct settings_store *store, struct store_state *state);
void store_state_free(struct store_state *state);
/* Counts the changes of the rejections and the seafloor warning. Never waits. */
unsigned store_get_report_revision(const struct settings_store *store);
