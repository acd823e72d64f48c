/* Asks the user for the path of a preset, a seafloor recipe or an image. OBS crashes if the dialog is rebuilt while one
 * of its file browsers is open. So a path is requested on a page of its own, which is not rebuilt while it shows. */
#pragma once

#include "source.h"

/* `button_name` is that of a row of `choosers`. `source` may be nullptr. */
void add_chooser_button(obs_properties_t *group, struct source *source, const char *button_name);
/* Returns false, and adds nothing, if no path is being requested. */
bool add_chooser_page(obs_properties_t *properties, struct source *source);
