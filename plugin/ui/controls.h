/* The mouse in the Interact window. It changes the saved settings, as the dialog would. */
#pragma once

#include <obs.h>

void controls_handle_click(void *source, const struct obs_mouse_event *event, int32_t button, bool is_up,
			   uint32_t click_count);
void controls_handle_move(void *source, const struct obs_mouse_event *event, bool has_left);
void controls_handle_wheel(void *source, const struct obs_mouse_event *event, int delta_x, int delta_y);
