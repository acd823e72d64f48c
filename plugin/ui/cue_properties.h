/* The dialog's editors for the playlist and the triggers. `source` may be nullptr. */
#pragma once

#include "source.h"

/* For the controls that describe the next item, whose keys are not settings. */
void set_cue_editor_defaults(obs_data_t *data);

void add_playlist_controls(obs_properties_t *group, struct source *source, const struct ocean_settings *settings);
void add_trigger_controls(obs_properties_t *group, struct source *source, const struct ocean_settings *settings);
