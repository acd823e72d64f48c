#include "placement.h"

#include <math.h>

/* Returns false when memory runs out; otherwise follow it with free_view. */
static bool get_view(struct source *source, const struct ocean_billboard *billboard, struct ocean_billboard_view *view)
{
	struct ocean_settings *settings = ocean_settings_create();
	if (settings)
		contents_copy_settings(source->contents, settings);
	*view = (struct ocean_billboard_view){
		settings, worker_get_status(source->worker).clock,
		contents_get_status(source->contents, billboard->name, billboard->is_image).aspect_ratio};
	return settings;
}

static void free_view(const struct ocean_billboard_view *view)
{
	ocean_settings_destroy((struct ocean_settings *)view->settings);
}

void place_billboard_in_view(struct source *source, struct ocean_billboard *billboard)
{
	struct ocean_billboard_view view;
	if (!get_view(source, billboard, &view))
		return;
	obs_source_t *child = billboard->is_image ? nullptr : obs_get_source_by_name(billboard->name);
	if (child && obs_source_get_height(child) > 0)
		view.aspect_ratio = (double)obs_source_get_width(child) / obs_source_get_height(child);
	obs_source_release(child);
	ocean_billboard_place_in_view(billboard, &view);
	free_view(&view);
}

static double get_picked_distance_m(struct source *source, const struct ocean_billboard *billboard, int32_t x,
				    int32_t y)
{
	struct ocean_billboard_view view;
	double distance_m =
		get_view(source, billboard, &view) && view.aspect_ratio > 0
			? ocean_billboard_pick(billboard, &view, (double)x / source->width, (double)y / source->height)
			: INFINITY;
	free_view(&view);
	return distance_m;
}

int pick_billboard(struct source *source, int32_t x, int32_t y, struct ocean_billboard *billboard)
{
	struct store_state state;
	if (!store_get_state(source->store, &state))
		return -1;
	int index = -1;
	double min_distance_m = INFINITY;
	const struct ocean_billboard *item;
	for (size_t i = 0; (item = ocean_settings_get_billboard(state.settings.values, i)); i++) {
		double distance_m = get_picked_distance_m(source, item, x, y);
		if (distance_m < min_distance_m) {
			min_distance_m = distance_m;
			index = (int)i;
			*billboard = *item;
		}
	}
	store_state_free(&state);
	return index;
}

void drag_billboard(struct source *source, struct ocean_billboard *billboard, double offset_x_px, double offset_y_px,
		    bool changes_height)
{
	struct ocean_billboard_view view;
	if (get_view(source, billboard, &view))
		ocean_billboard_drag(billboard, &view, offset_x_px / source->width, offset_y_px / source->height,
				     changes_height);
	free_view(&view);
}

void set_billboard_width(struct ocean_billboard *billboard, double width_m)
{
	double factor = width_m / ocean_billboard_get_value(billboard, OCEAN_BILLBOARD_WIDTH);
	billboard->values[OCEAN_BILLBOARD_WIDTH] =
		clamp_to_param(ocean_billboard_get_field(OCEAN_BILLBOARD_WIDTH), width_m);
	double *max_height_m = &billboard->values[OCEAN_BILLBOARD_MAX_HEIGHT];
	if (!isnan(*max_height_m))
		*max_height_m =
			clamp_to_param(ocean_billboard_get_field(OCEAN_BILLBOARD_MAX_HEIGHT), factor * *max_height_m);
}

void update_selected_billboard(struct source *source, const char *name, const struct ocean_billboard *billboard,
			       bool is_interactive)
{
	struct settings_draft *draft = store_begin_edit(source->store);
	size_t index = source->dialog.billboard_index;
	const struct ocean_billboard *selected = ocean_settings_get_billboard(draft->settings.values, index);
	draft->is_interactive = is_interactive;
	store_finish_edit(source->store, "billboards",
			  selected && strcmp(selected->name, name) == 0 &&
				  ocean_settings_set_billboard(draft->settings.values, index, billboard, nullptr));
}

bool append_billboard(struct source *source, const struct ocean_billboard *billboard, struct ocean_error *error)
{
	struct settings_draft *draft = store_begin_edit(source->store);
	size_t count = 0;
	while (ocean_settings_get_billboard(draft->settings.values, count))
		count++;
	bool ok = ocean_settings_set_billboard(draft->settings.values, count, billboard, error);
	if (ok)
		source->dialog.billboard_index = count;
	store_finish_edit(source->store, "billboards", ok);
	return ok;
}
