/* Detects new input in a source's settings object. libobs applies an update key by key with no lock, so a read can see
 * part of one. */
#pragma once

#include "data.h"

enum {
	LARGE_LIST_LENGTH = 256
};

/* `previous` is the object as we left it. */
bool has_input_arrived(const struct data_snapshot *input, const struct data_snapshot *previous);
/* Whether a key has no value, as after obs_source_reset_settings: we always write every key. */
bool is_input_incomplete(const struct data_snapshot *input);
/* Whether this may be a whole settings object whose sender is still copying a list, which is its only slow step. */
bool is_list_pending(const struct data_snapshot *input, const struct data_snapshot *previous);
/* Rereads `input` until two reads agree and no list is pending, for a bounded time. */
void wait_until_stable(obs_data_t *data, struct data_snapshot *input, const struct data_snapshot *previous);
/* Whether resolving the object as it is now may take longer than a frame: it holds or names a large recipe. */
bool has_large_recipe(obs_data_t *data);
/* The same for the settings of a request. */
struct json_t;
bool is_large_request(const struct json_t *settings);
/* `name` may be nullptr. */
bool is_large_preset(const char *name);
/* Whether the object has a playlist of many entries, other than that of `previous`. */
bool has_new_long_playlist(obs_data_t *data, const struct data_snapshot *previous);
/* Whether the playlist has many entries, or a large preset. */
bool is_playlist_slow_to_read(const struct ocean_settings *settings);
