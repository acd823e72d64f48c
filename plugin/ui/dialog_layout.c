#include "dialog_layout.h"

#include <util/crc32.h>

/* A setting whose key starts with `prefix` shows only while `key` has one of the values in the mask. */
static const struct visibility_rule {
	const char *prefix, *key;
	unsigned value_mask;
} rules[] = {
	{"weather_min", "weather_mode", 2},
	{"weather_max", "weather_mode", 2},
	{"weather_period", "weather_mode", 2},
	{"weather_seed", "weather_mode", 2},
	{"wind_speed", "weather_mode", 1},
	{"cloud_cover", "weather_mode", 1},
	{"cloud_thickness", "weather_mode", 1},
	{"cirrus", "weather_mode", 1},
	{"rain_", "weather_mode", 1},
	{"lightning_", "weather_mode", 1},
	{"countdown_", "countdown", 2 | 4},
	{"countdown_end", "countdown_uses_clock", 2},
	{"fetch_km", "fetch_limited", 2},
	{"sun_", "day_mode", 1},
	{"moon_elevation", "day_mode", 1},
	{"moon_azimuth", "day_mode", 1},
	{"moon_phase", "day_mode", 1 | 2 | 4},
	{"time_of_day", "day_mode", 2 | 4},
	{"sunset_", "day_mode", 2 | 4},
	{"day_length", "day_mode", 4},
	{"latitude", "day_mode", 8},
	{"longitude", "day_mode", 8},
	{"audio_", "audio", 2},
	{"shore_", "shore", 2 | 4},
	{"buoy_", "buoy", 2},
	{"mast_", "mast", 2},
	{"pier_", "pier", 2},
	{"motion_", "camera_motion", 4 | 8},
	{"camera_pitch", "horizon_placed", 1},
	{"horizon_height", "horizon_placed", 2},
	{"locked_", "exposure_lock", 2},
	{"gpu_budget", "quality", 8},
};

static bool is_rule_met(const struct visibility_rule *rule, const struct ocean_settings *settings)
{
	return rule->value_mask >> (int)get_setting(settings, rule->key) & 1;
}

static bool has_any_prefix(const char *key, const char *const *prefixes)
{
	while (*prefixes && strncmp(key, *prefixes, strlen(*prefixes)) != 0)
		prefixes++;
	return *prefixes;
}

static bool is_day_param(const struct ocean_param *param)
{
	return has_any_prefix(param->key,
			      (const char *[]){"day_", "time_of_day", "sunset_", "latitude", "longitude", nullptr});
}

bool is_param_replaced_by_playlist(const struct ocean_param *param, const struct ocean_settings *settings)
{
	return ocean_param_is_in_preset(param) && !is_day_param(param) && is_playlist_on(settings);
}

bool is_param_applicable(const struct ocean_param *param, const struct ocean_settings *settings)
{
	if ((is_day_param(param) || has_any_prefix(param->key, (const char *[]){"sun_", "moon_", nullptr})) &&
	    !has_choice(settings, "countdown", "none"))
		return false;
	if (has_any_prefix(param->key, (const char *[]){"playlist_", nullptr}))
		return get_setting(settings, "playlist") != 0;
	for (size_t i = 0; i < COUNT_OF(rules); i++)
		if (has_any_prefix(param->key, (const char *[]){rules[i].prefix, nullptr}) &&
		    !is_rule_met(&rules[i], settings))
			return false;
	return param->effect != OCEAN_EFFECT_FLOOR || has_seafloor(settings);
}

struct dialog_hashes get_dialog_hashes(const struct ocean_settings *settings)
{
	static const char *const note_keys[] = {"wind_speed_mps", "swell_height_m", "fetch_limited", "fetch_km",
						"depth_m",        "loop_s",         "billboards"};
	const double items[] = {has_choice(settings, "view", "final"), get_setting(settings, "playlist"),
				get_setting(settings, "triggers"), is_playlist_on(settings)};
	struct dialog_hashes hashes = {calc_crc32(0, items, sizeof(items))};
	for_each_param (param)
		hashes.layout = calc_crc32(hashes.layout, &(bool){is_param_applicable(param, settings)}, sizeof(bool));
	const struct ocean_billboard *billboard;
	for (size_t i = 0; (billboard = ocean_settings_get_billboard(settings, i)); i++)
		hashes.layout = calc_crc32(hashes.layout, billboard->name, strlen(billboard->name) + 1);
	for (size_t i = 0; i < COUNT_OF(note_keys); i++)
		hashes.notes = calc_crc32(hashes.notes, &(double){get_setting(settings, note_keys[i])}, sizeof(double));
	if (get_setting(settings, "loop_s") > 0)
		hashes.notes += (uint32_t)get_setting(settings, "day_length_s");
	return hashes;
}
