/* What a source's settings should be after any operation. It is built on the settings file reader, and shares no code
 * with the plugin. */
#pragma once

#include <jansson.h>
#include <ocean.h>

enum {
	USER_PRESET_COUNT = 3
};

struct settings_model {
	struct ocean_settings *values;
	char preset[32];
	bool is_rejected[OCEAN_MAX_PARAMS];
	double values_before_preset[OCEAN_MAX_PARAMS], values_after_preset[OCEAN_MAX_PARAMS];
};

/* The contents of "user 0" and so on; nullptr until each has been saved. */
extern struct ocean_settings *user_presets[USER_PRESET_COUNT];

void model_copy(struct settings_model *to, const struct settings_model *from);
/* Drops what a source does not save. */
void model_clear_transient_state(struct settings_model *model);
/* Restores a snapshot that was sent with `preset` as its name. */
void model_restore(struct settings_model *model, const struct settings_model *snapshot, const char *preset);
/* Applies valid settings as a file would be. A merge ignores a preset, camera or floor that is already selected. */
void model_apply(struct settings_model *model, json_t *settings, bool is_merge);
/* Applies the current preset again. */
void model_restore_preset(struct settings_model *model);

/* New references. */
json_t *model_get_value(const struct settings_model *model, const struct ocean_param *param);
/* The first key whose value in `settings` is not the model's, or nullptr. */
const char *model_find_difference(const struct settings_model *model, const json_t *settings);
