/* A change of a source's settings that has not been committed yet. */
#pragma once

#include "presets.h"

struct settings_draft {
	struct named_settings settings;
	bool is_accepted[OCEAN_MAX_PARAMS]; /* a valid value was given, whether or not it differs */
	obs_data_t *rejections;             /* the message for each key whose value was invalid */
	bool has_applied_preset;            /* which gives a valid value to every key that it writes */
	bool skips_preset_file;   /* only to validate a request quickly: a user's preset is found, but not read */
	bool is_restored;         /* it holds a saved state, with nothing edited */
	bool discards_rejections; /* and removes the unknown keys */
	bool restores_clock; /* the day, the weather and the playlist follow the clock that came with the settings */
	double playlist_s;   /* where to move the playlist; NaN leaves it */
	bool is_interactive; /* one step of a drag or the like, which ignores transition_s */
};

/* The defaults, with the canvas's size and automatic quality. */
double get_initial_value(const struct ocean_param *param);
void set_initial_values(struct named_settings *settings);

[[nodiscard]] bool draft_apply_preset(struct settings_draft *draft, const struct preset *preset,
				      struct ocean_error *error);
/* Sets `floor` to `custom` if the zones or the features are not those of the floor that it names. */
void draft_relabel_seafloor(struct settings_draft *draft);

/* Applies a JSON object as a settings file is applied, with the user's presets and display names too. After a failure,
 * the draft must be discarded. */
struct json_t;
[[nodiscard]] bool draft_apply_json(struct settings_draft *draft, struct json_t *object, struct ocean_error *error);
/* Whether draft_apply_json would succeed, without reading a user's preset. */
[[nodiscard]] bool draft_check_json(struct json_t *object, struct ocean_error *error);
