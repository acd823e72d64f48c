/* Built-in presets, and the user's, which are a file each. Any thread but OBS's graphics thread may call these. */
#pragma once

#include "plugin.h"

struct preset_name {
	char text[OCEAN_PRESET_NAME_BYTES];
};

/* Settings, and the name of the preset that they started from, which replaces their own `preset` value. */
struct named_settings {
	struct ocean_settings *values;
	struct preset_name preset;
	/* Each value that a user's preset has replaced and no built-in one sets, such as dimming. Not saved. */
	struct preset_override {
		double original_value, preset_value;
	} overrides[OCEAN_MAX_PARAMS];
};

struct preset_list {
	struct preset_name *names; /* for bfree */
	size_t count, built_in_count;
};

/* In the order of a menu: the built-in presets, then the user's readable ones. Rereads only files that changed. */
struct preset_list presets_list(void);
const char *get_preset_label(const struct preset_list *list, size_t index);
void presets_free_cache(void);
/* Changes whenever a user's preset is added, modified or deleted. It opens no file. Returns NaN if a file is so recent
 * that a second write might not change its timestamp. */
double presets_compute_digest(void);

struct preset {
	struct preset_name name; /* as it is spelled in the list */
	char path[4096];         /* "" for a built-in preset */
};

/* Finds a preset by its name or its display name, without regard to letter case or outer spaces. */
[[nodiscard]] bool presets_find(const char *name, struct preset *preset, struct ocean_error *error);
/* The user's preset that saving under `name` would replace, or else a new one. Fails if `name` is not a file name on
 * every system. */
[[nodiscard]] bool presets_find_for_saving(const char *name, struct preset *preset, struct ocean_error *error);

/* Writes the preset's values and name. A file also writes those of defocus, speed and the like that it holds. The next
 * preset reverts them, unless they have been changed since. */
[[nodiscard]] bool preset_apply(const struct preset *preset, struct named_settings *settings,
				struct ocean_error *error);
/* Writes only the name. */
void set_preset_name(struct named_settings *settings, const char *name);
