/* Helpers that every part of the plugin uses. */
#pragma once

#include <math.h>
#include <obs-module.h>
#include <ocean.h>
#include <stdio.h>
#include <util/platform.h>

#define SOURCE_ID "spectral_ocean"
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Runs its body for each row of the parameter table, in order of precedence. */
/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `param` */
#define for_each_param(param)                                            \
	for (const struct ocean_param *param = ocean_param_at(0); param; \
	     param = ocean_param_at(get_param_index(param) + 1))
/* NOLINTEND(bugprone-macro-parentheses) */

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `item` */
#define for_each_item(item, data) for (obs_data_item_t *item = obs_data_first(data); item; obs_data_item_next(&item))

static inline size_t get_param_index(const struct ocean_param *param)
{
	return (size_t)(param - ocean_param_at(0));
}

/* It is the first row, so that every other takes precedence. */
static inline const struct ocean_param *get_preset_param(void)
{
	return ocean_param_at(0);
}

static inline double get_setting(const struct ocean_settings *settings, const char *key)
{
	return ocean_settings_get(settings, ocean_param_find(key));
}

static inline const char *get_choice_name(const struct ocean_settings *settings, const struct ocean_param *param)
{
	return param->names[(int)ocean_settings_get(settings, param)];
}

static inline bool has_choice(const struct ocean_settings *settings, const char *key, const char *name)
{
	return strcmp(get_choice_name(settings, ocean_param_find(key)), name) == 0;
}

/* For a value that is known to be in range. */
static inline void set_setting(struct ocean_settings *settings, const char *key, double value)
{
	ocean_settings_set(settings, ocean_param_find(key), value, nullptr);
}

/* Also rounds to three decimals, for a value that comes from the mouse. */
static inline double clamp_to_param(const struct ocean_param *param, double value)
{
	return fmin(fmax(round(1000 * value) / 1000, param->min), param->max);
}

static inline bool are_settings_equal(const struct ocean_settings *a, const struct ocean_settings *b)
{
	for_each_param (param)
		if (param->effect != OCEAN_EFFECT_SETTINGS &&
		    ocean_settings_get(a, param) != ocean_settings_get(b, param))
			return false;
	return true;
}

static inline bool has_seafloor(const struct ocean_settings *settings)
{
	return get_setting(settings, "floor_zones") != 0 || get_setting(settings, "floor_features") != 0;
}

static inline bool is_playlist_on(const struct ocean_settings *settings)
{
	return get_setting(settings, "playlist") != 0 && get_setting(settings, "playlist_enabled") != 0;
}

/* Studio Mode's private copies have no name. */
static inline const char *get_source_name(const obs_source_t *source)
{
	const char *name = obs_source_get_name(source);
	return name ? name : "";
}

static inline double get_monotonic_time_s(void)
{
	return (double)os_gettime_ns() * 1e-9;
}
