/* What scripts and obs-websocket can read. The caller releases each result. */
#pragma once

#include "source.h"

/* Neither waits, so neither reads an update that is still pending. */
[[nodiscard]] obs_data_t *create_status_data(struct source *source);
[[nodiscard]] obs_data_t *create_settings_data(struct source *source);
/* The presets, events and keys that requests accept. */
[[nodiscard]] obs_data_t *create_catalog_data(void);
