/* The dialog's controls for files: the user's presets, and seafloor recipes. */
#pragma once

#include "source.h"

/* `source` may be nullptr in both. */
void add_preset_controls(obs_properties_t *group, struct source *source, bool has_user_preset);
void add_recipe_note(obs_properties_t *group, struct source *source);

/* Each takes the path that the user has chosen, and reports the result in a note. */
void import_preset(struct source *source, const char *path);
void export_preset(struct source *source, const char *path);
void load_recipe(struct source *source, const char *path);
/* Also cancels any question, and closes the page that asks for a path. */
void clear_file_note(struct source *source);
