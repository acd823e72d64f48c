#include "controls.h"

#include "billboards/placement.h"

#include <math.h>

static void set_clamped(struct ocean_settings *settings, const char *key, double value)
{
	set_setting(settings, key, clamp_to_param(ocean_param_find(key), value));
}

/* The image follows the pointer. `delta_x` and `delta_y` are fractions of its height. */
static void pan_and_zoom_camera(struct source *source, double delta_x, double delta_y, double zoom)
{
	struct settings_draft *draft = store_begin_edit(source->store);
	struct ocean_settings *settings = draft->settings.values;
	double fov_deg = get_setting(settings, "camera_fov_deg");
	double yaw_deg = get_setting(settings, "camera_yaw_deg") - delta_x * fov_deg;
	set_clamped(settings, "camera_yaw_deg", yaw_deg - 360 * floor(yaw_deg / 360));
	set_clamped(settings, "camera_fov_deg", fov_deg / zoom);
	if (get_setting(settings, "horizon_placed") != 0)
		set_clamped(settings, "horizon_height", get_setting(settings, "horizon_height") - delta_y);
	else
		set_clamped(settings, "camera_pitch_deg",
			    get_setting(settings, "camera_pitch_deg") + delta_y * fov_deg);
	draft->is_interactive = true;
	store_commit_edit(source->store);
}

/* The dialog edits the billboard that was last picked. */
static bool select_billboard(struct source *source, const struct obs_mouse_event *event,
			     struct ocean_billboard *billboard)
{
	int index = pick_billboard(source, event->x, event->y, billboard);
	if (index >= 0 && atomic_exchange(&source->dialog.billboard_index, (size_t)index) != (size_t)index)
		source->dialog.needs_rebuild = true;
	return index >= 0;
}

void controls_handle_click(void *context, const struct obs_mouse_event *event, int32_t button, bool is_up,
			   uint32_t click_count)
{
	struct source *source = context;
	source->drag_target = button != MOUSE_LEFT || is_up                                 ? DRAG_NONE
			      : select_billboard(source, event, &source->dragged_billboard) ? DRAG_BILLBOARD
											    : DRAG_CAMERA;
	source->drag_x = event->x;
	source->drag_y = event->y;
}

void controls_handle_move(void *context, const struct obs_mouse_event *event, bool has_left)
{
	struct source *source = context;
	double offset_x_px = (double)event->x - source->drag_x, offset_y_px = (double)event->y - source->drag_y;
	if (has_left)
		source->drag_target = DRAG_NONE;
	if (source->drag_target == DRAG_BILLBOARD) {
		struct ocean_billboard billboard = source->dragged_billboard;
		drag_billboard(source, &billboard, offset_x_px, offset_y_px, event->modifiers & INTERACT_SHIFT_KEY);
		update_selected_billboard(source, source->dragged_billboard.name, &billboard, true);
	} else if (source->drag_target == DRAG_CAMERA) {
		pan_and_zoom_camera(source, offset_x_px / source->height, offset_y_px / source->height, 1);
		source->drag_x = event->x;
		source->drag_y = event->y;
	}
}

void controls_handle_wheel(void *source, const struct obs_mouse_event *event, int delta_x, int delta_y)
{
	constexpr double units_per_notch = 120;
	double zoom = pow(1.06, delta_y / units_per_notch);
	struct ocean_billboard billboard;
	if (!select_billboard(source, event, &billboard)) {
		pan_and_zoom_camera(source, 0, 0, zoom);
		return;
	}
	set_billboard_width(&billboard, zoom * ocean_billboard_get_value(&billboard, OCEAN_BILLBOARD_WIDTH));
	update_selected_billboard(source, billboard.name, &billboard, true);
}
