/* Edits an ocean's billboards for the dialog and the Interact window, in the view that it now shows. */
#pragma once

#include "source.h"

void place_billboard_in_view(struct source *source, struct ocean_billboard *billboard);
/* Returns the index of the nearest of the user's billboards at a pixel, and copies it; or returns -1. */
int pick_billboard(struct source *source, int32_t x, int32_t y, struct ocean_billboard *billboard);
void drag_billboard(struct source *source, struct ocean_billboard *billboard, double offset_x_px, double offset_y_px,
		    bool changes_height);
/* Keeps its proportions. */
void set_billboard_width(struct ocean_billboard *billboard, double width_m);
/* Replaces the dialog's selected billboard, or with `billboard` nullptr removes it. It does nothing if a script has
 * changed the list, so that the selected one no longer shows `name`. */
void update_selected_billboard(struct source *source, const char *name, const struct ocean_billboard *billboard,
			       bool is_interactive);
/* Also selects it. */
[[nodiscard]] bool append_billboard(struct source *source, const struct ocean_billboard *billboard,
				    struct ocean_error *error);
