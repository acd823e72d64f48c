#include "source.h"

struct source *get_ocean_source(obs_source_t *handle)
{
	return handle && strcmp(obs_source_get_id(handle), SOURCE_ID) == 0 ? obs_obj_get_data(handle) : nullptr;
}

void source_list_append(struct source_list *list, struct source *source)
{
	if (!obs_source_get_ref(source->handle))
		return;
	list->items = brealloc(list->items, (list->count + 1) * sizeof(struct source *));
	list->items[list->count++] = source;
}

/* A source that libobs is about to destroy has no reference left to take, and its data may not be read. */
static bool append_if_ocean(void *list, obs_source_t *handle)
{
	if (get_ocean_source(handle) && !obs_source_removed(handle) && obs_source_get_ref(handle)) {
		source_list_append(list, get_ocean_source(handle));
		obs_source_release(handle);
	}
	return true;
}

/* OBS's graphics thread needs the lock that the enumeration holds, so nothing slow runs inside it. */
struct source_list list_ocean_sources(void)
{
	struct source_list list = {};
	obs_enum_all_sources(append_if_ocean, &list);
	return list;
}

void source_list_free(struct source_list *list)
{
	for (size_t i = 0; i < list->count; i++)
		obs_source_release(list->items[i]->handle);
	bfree(list->items);
	*list = (struct source_list){};
}

/* libobs duplicates a source by copying its settings, with no callback, so the copy has to find the original. Returns
 * it with a reference. */
static struct source *find_origin(obs_source_t *handle)
{
	obs_data_t *data = obs_source_get_settings(handle);
	struct source_list list = list_ocean_sources();
	struct source *origin = nullptr;
	for (size_t i = 0; !origin && i < list.count; i++)
		if (store_is_origin_of(list.items[i]->store, data) && obs_source_get_ref(list.items[i]->handle))
			origin = list.items[i];
	source_list_free(&list);
	obs_data_release(data);
	return origin;
}

static struct render_feedback get_feedback(void *context)
{
	struct source *source = context;
	const struct render_status status = worker_get_status(source->worker);
	return (struct render_feedback){timeline_get_time_s(source->timeline), status.clock, status.metered_ev100};
}

static void update_size(struct source *source, const struct ocean_settings *settings)
{
	source->width = (unsigned)get_setting(settings, "width");
	source->height = (unsigned)get_setting(settings, "height");
}

static void handle_commit(void *context, const struct store_commit *commit)
{
	struct source *source = context;
	update_size(source, commit->settings);
	source->settings_revision += commit->has_changed;
	if (commit->has_changed) {
		sequence_configure(source->sequence, commit->settings, commit->clock, commit->is_interactive);
		sound_configure(source->sound, commit->settings);
	}
	dialog_state_record_settings(&source->dialog, commit->settings, commit->has_rewritten_values,
				     commit->is_interactive);
}

static bool has_same_settings(struct source *source, const struct ocean_settings *settings)
{
	struct store_state state;
	if (!store_get_state(source->store, &state))
		return false;
	bool are_equal = are_settings_equal(state.settings.values, settings);
	store_state_free(&state);
	return are_equal;
}

static void origin_fallback_init(struct origin_fallback *fallback, struct source *origin)
{
	fallback->origin = obs_source_get_weak_source(origin->handle);
	fallback->settings_revision = origin->settings_revision;
	fallback->is_hdr = worker_get_renderer(origin->worker)->is_hdr;
}

static void origin_fallback_free(struct origin_fallback *fallback)
{
	obs_weak_source_release(fallback->origin);
	if (fallback->frozen_frame) {
		obs_enter_graphics();
		gs_texture_destroy(fallback->frozen_frame);
		obs_leave_graphics();
	}
}

static bool start_source(struct source *source, struct source *origin)
{
	struct store_state state;
	source->store = store_create(source->handle, origin ? origin->store : nullptr);
	if (!source->store || !store_get_state(source->store, &state))
		return false;
	const struct ocean_settings *settings = state.settings.values;
	bool is_private_copy = origin && obs_obj_is_private(source->handle);
	source->timeline = is_private_copy ? timeline_get_ref(origin->timeline) : timeline_create(state.clock.time_s);
	if (origin && has_same_settings(origin, settings))
		origin_fallback_init(&source->fallback, origin);
	update_size(source, settings);
	dialog_state_record_settings(&source->dialog, settings, false, false);
	const struct ocean_settings *composed_settings;
	source->sequence =
		sequence_create(source->handle, source->timeline, is_private_copy ? origin->sequence : nullptr,
				settings, state.clock, &composed_settings);
	source->contents = source->sequence ? contents_create(composed_settings) : nullptr;
	source->worker = source->contents
				 ? worker_create(source->handle, source->contents, composed_settings, state.clock)
				 : nullptr;
	source->sound = source->worker ? sound_create(source->handle, source->worker, composed_settings) : nullptr;
	store_state_free(&state);
	if (!source->sound)
		return false;
	sequence_start(source->sequence, source->contents, source->worker, source->sound);
	return store_start(source->store, (struct store_listener){source, get_feedback, handle_commit});
}

struct source *source_create(obs_source_t *handle)
{
	struct source *source = bzalloc(sizeof(*source)), *origin = find_origin(handle);
	source->handle = handle;
	dialog_state_init(&source->dialog);
	bool has_started = start_source(source, origin);
	if (origin)
		obs_source_release(origin->handle);
	if (has_started)
		return source;
	source_destroy(source);
	return nullptr;
}

void source_destroy(struct source *source)
{
	store_destroy(source->store);
	sequence_destroy(source->sequence);
	sound_destroy(source->sound);
	worker_destroy(source->worker);
	contents_destroy(source->contents);
	timeline_release(source->timeline);
	origin_fallback_free(&source->fallback);
	dialog_state_free(&source->dialog);
	bfree(source);
}

gs_texture_t *source_advance_frame(struct source *source)
{
	struct source_renderer *renderer = worker_get_renderer(source->worker);
	if ((source->is_first_draw || !source->is_showing) && source_renderer_advance(renderer))
		source->is_frame_pending = false;
	gs_texture_t *texture = source_renderer_get_texture(renderer);
	if (source->is_first_draw && ++source->frames_since_request >= source->frame_stride) {
		source->repeated_frame_count += source->is_frame_pending && texture;
		source->is_frame_pending = true;
		source->frames_since_request = 0;
		worker_request_frame(source->worker, source->frame_stride * (double)obs_get_frame_interval_ns() * 1e-9);
	}
	source->is_first_draw = false;
	return texture;
}
