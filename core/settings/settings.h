#pragma once

#include "base/error.h"

enum quality {
	QUALITY_HIGH,
	QUALITY_MEDIUM,
	QUALITY_LOW,
	QUALITY_AUTO,
};

enum day_mode {
	DAY_MANUAL,
	DAY_STILL,
	DAY_CYCLE,
	DAY_CLOCK,
};

enum weather_mode {
	WEATHER_FIXED,
	WEATHER_DYNAMIC,
};

enum countdown {
	COUNTDOWN_NONE,
	COUNTDOWN_SUNRISE,
	COUNTDOWN_SUNSET,
};

enum motion {
	MOTION_FIXED,
	MOTION_FLOAT,
	MOTION_DRIFT,
	MOTION_ORBIT,
};

enum water {
	WATER_CLEAR,
	WATER_TROPICAL,
	WATER_OCEAN,
	WATER_COLD,
	WATER_COASTAL,
	WATER_COUNT,
};

enum view {
#define VIEW(number, id, ...) VIEW_##id = (number),
#include "settings/views.def"
#undef VIEW
};

/* Indices of the TEXT and LIST rows. */
enum text_index {
#define NUMBER(...)
#define INTEGER NUMBER
#define SWITCH NUMBER
#define CHOICE NUMBER
#define TEXT(key, ...) TEXT_##key,
#define LIST TEXT
#include "params.def"
	TEXT_COUNT
};

/* One field per parameter, in table order. A choice stores its index, and a text its digest.
 * Zero-initialize, copy with ocean_settings_copy, and release with settings_clear. */
struct ocean_settings {
#define NUMBER(key, ...) double key;
#define INTEGER NUMBER
#define SWITCH NUMBER
#define CHOICE NUMBER
#define TEXT NUMBER
#define LIST NUMBER
#include "params.def"
	struct text_value *texts[TEXT_COUNT]; /* nullptr if empty */
};

#define PARAM(key) ocean_param_at(offsetof(struct ocean_settings, key) / sizeof(double))

/* Returns a copy without text references, which can be assigned and needs no settings_clear. */
static inline struct ocean_settings settings_strip_text(const struct ocean_settings *settings)
{
	struct ocean_settings numbers = *settings;
	memset(numbers.texts, 0, sizeof(numbers.texts));
	return numbers;
}

static inline bool has_seafloor(const struct ocean_settings *settings)
{
	return settings->floor_zones != 0 || settings->floor_features != 0;
}

/* Copies the values that `partial` holds, except billboards: see merge_billboards. */
void settings_overlay(struct ocean_settings *settings, const struct ocean_settings *partial);
void settings_clear(struct ocean_settings *settings);
/* Returns the parsed value, which `settings` owns, or nullptr if the value is empty. */
const void *settings_get_parsed(const struct ocean_settings *settings, enum text_index index);
/* For a TEXT row with a JSON string, or a LIST row with an array. */
struct json_t;
[[nodiscard]] bool settings_set_json(struct ocean_settings *settings, const struct ocean_param *param,
				     const struct json_t *value, struct ocean_error *error);
double *settings_get_field(struct ocean_settings *settings, const struct ocean_param *param);
const struct ocean_param *param_find_ignoring_case(const char *key);
/* Appends the valid values of `param` to error->message, and returns false. */
bool append_allowed_values(struct ocean_error *error, const struct ocean_param *param);
/* Returns the JSON of choice `index` of `preset`, `camera` or `floor`, or nullptr if it sets no values. */
const char *settings_get_choice_json(const struct ocean_param *param, size_t index);
