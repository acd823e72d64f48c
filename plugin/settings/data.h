/* Reads and writes a source's obs_data settings.
 *
 * libobs has no lock on that object: the dialog, scripts and obs-websocket read and write it on their own threads. So
 * these functions never unset a setting, never make an item move in memory, and never overwrite a value that they have
 * not read. One thread at a time may call them for one object. */
#pragma once

#include "presets.h"

struct data_value {
	enum obs_data_type type; /* OBS_DATA_NULL if the key has no value */
	double number;           /* also for a boolean */
	char *text;
	obs_data_array_t *array;
	obs_data_array_t *array_copy; /* shallow; the one to iterate, since a script may resize `array` */
	obs_data_t *object;           /* never valid, but other threads may be reading it */
	uint64_t digest;              /* of the content, an array's elements included */
	bool is_written;              /* by someone else since data_write_value, whether or not it changed */
	double list_value;            /* what ocean_settings_get returns for this array, or NaN if that is unknown */
};

struct data_snapshot {
	struct data_value values[OCEAN_MAX_PARAMS];
	struct data_value checksums;
	double format, source_id; /* 0 if absent */
	struct ocean_clock clock;
	bool has_clock;
	obs_data_t *unknown_keys; /* the first few, each with the value true */
};

/* Once, before other threads can see the object. Reserves each item's memory, and removes its default. */
void data_prepare(obs_data_t *data);

/* With `previous`, an array that is the same object as there is taken to be unchanged. */
void data_read_snapshot(obs_data_t *data, struct data_snapshot *snapshot, const struct data_snapshot *previous);
/* For the update callback, which OBS runs on the thread of scripts' timers. Fills only the arrays, with no digest. */
void data_capture_arrays(obs_data_t *data, struct data_snapshot *capture);
/* Reads a snapshot whose arrays are as they were captured, unless they have been replaced. Frees `capture`. */
void data_read_captured_snapshot(obs_data_t *data, struct data_snapshot *snapshot, struct data_snapshot *capture);
[[nodiscard]] struct data_value data_read_value(obs_data_t *data, const char *key);
double data_read_source_id(obs_data_t *data);
void data_snapshot_free(struct data_snapshot *snapshot);
void data_value_free(struct data_value *value);
/* Whether someone has set the key between the two reads. */
bool data_value_has_arrived(const struct data_value *value, const struct data_value *previous);

struct data_value data_value_create_text(const char *text);
struct data_value data_value_create_setting(const struct named_settings *settings, const struct ocean_param *param);
/* An array's JSON, for bfree. */
[[nodiscard]] char *data_value_get_json(const struct data_value *value);

enum write_result : uint8_t {
	WRITE_DONE,
	WRITE_SKIPPED, /* someone has set the key since it was read */
	WRITE_ABORTED, /* someone is resetting the whole object */
};

/* Stores `value` if the key still holds `previous`, and clears its write mark. Both may be the same. */
[[nodiscard]] enum write_result data_write_value(obs_data_t *data, const char *key, const struct data_value *previous,
						 const struct data_value *value, bool is_integer);
/* Returns the value that the key had. */
[[nodiscard]] struct data_value data_remove_key(obs_data_t *data, const char *key);
void data_write_metadata(obs_data_t *data, double source_id, struct ocean_clock clock);

extern const char checksums_key[];
