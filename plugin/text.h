/* Localised text, error messages and the log. */
#pragma once

#include "plugin.h"

/* A locale's string with %1 to %4 replaced by the arguments, for bfree. */
#define format_localized_text(locale_key, ...) format_localized_array(locale_key, (const char *[4]){__VA_ARGS__})
[[nodiscard]] char *format_localized_array(const char *locale_key, const char *const arguments[4]);
/* The locale's string for PREFIX.NAME, or else `name`. */
const char *get_display_name(const char *prefix, const char *name);

/* Fills in `error` with a locale's string, whose %1 is `argument`, and returns false. */
bool set_localized_error(struct ocean_error *error, const char *locale_key, const char *argument);

/* Fills in `error` for bad input, and returns false. */
__attribute__((format(printf, 2, 3))) bool set_input_error(struct ocean_error *error, const char *format, ...);

/* Replaces control characters and incomplete UTF-8 sequences, which a truncated message can end in. obs-websocket
 * throws on the latter. */
void sanitize_text(char *text);

void set_sanitized_string(obs_data_t *data, const char *key, const char *text);

/* Writes one line, whatever characters the arguments hold. */
__attribute__((format(printf, 2, 3))) void log_message(int level, const char *format, ...);

/* A token bucket: a burst of lines, then one every few minutes. Zeros are a full bucket. */
struct log_limiter {
	double used_count, updated_s;
};

bool log_limiter_take(struct log_limiter *limiter);
