/* The dialog's editor of `billboards`. OBS cannot bind a control to an item of an array, so one set of controls edits
 * the selected billboard. Its values are their defaults, which are not saved. A user's value is consumed at once. */
#pragma once

#include "source.h"

/* Once, before other threads can see `data`. */
void set_billboard_editor_defaults(obs_data_t *data);
/* `source` may be nullptr in both. */
void add_billboard_source_list(obs_properties_t *group, struct source *source);
void add_billboard_editor(obs_properties_t *group, struct source *source, const struct ocean_settings *settings);
/* Takes the path that the user has chosen. */
void add_image_billboard(struct source *source, const char *path);
