/* The lines of text that describe a source, in the user's language. */
#pragma once

#include "render/status.h"

/* Adds a line of plain text to the dialog, and frees `text`. */
void add_note(obs_properties_t *group, const char *name, enum obs_text_info_type type, char *text);

/* For bfree. */
[[nodiscard]] char *format_status(const struct render_status *status);
/* What loop_s does to the time of day, for bfree; nullptr if nothing. */
[[nodiscard]] char *format_loop_day_warning(const struct ocean_settings *settings);
/* `name` is also the key of its label. Without a `source` it is hidden. */
struct source;
void add_button(obs_properties_t *group, struct source *source, const char *name, obs_property_clicked_t handler,
		bool is_visible);
