#include "children.h"

/* For a source that is missing, and for a scene that has come to contain the ocean. */
static constexpr double search_period_s = 0.25;

bool is_video_source(obs_source_t *child)
{
	enum obs_source_type type = obs_source_get_type(child);
	return (type == OBS_SOURCE_TYPE_INPUT || type == OBS_SOURCE_TYPE_SCENE) &&
	       obs_source_get_output_flags(child) & OBS_SOURCE_VIDEO && !obs_source_removed(child);
}

/* `child` is nullptr once it has been destroyed, with its counts. */
static void update_activation_refs(struct content *content, obs_source_t *child, bool is_showing, bool is_active)
{
	if (child && is_showing != content->has_showing_ref)
		(is_showing ? obs_source_inc_showing : obs_source_dec_showing)(child);
	if (child && is_active != content->has_active_ref)
		(is_active ? obs_source_inc_active : obs_source_dec_active)(child);
	content->has_showing_ref = child && is_showing;
	content->has_active_ref = child && is_active;
}

static void replace_child(struct content *content, obs_source_t *child)
{
	obs_source_t *old_child = obs_weak_source_get_source(content->child);
	update_activation_refs(content, old_child, false, false);
	obs_source_release(old_child);
	obs_weak_source_release(content->child);
	content->child = obs_source_get_weak_source(child);
	content->is_cyclic = false;
}

static void append_ocean(obs_source_t *parent, obs_source_t *child, void *context)
{
	struct source_list *oceans = context;
	struct source *ocean = get_ocean_source(child);
	for (size_t i = 0; ocean && i < oceans->count; i++)
		if (oceans->items[i] == ocean)
			return;
	if (ocean)
		source_list_append(oceans, ocean);
}

static void append_oceans_in_tree(struct source_list *oceans, obs_source_t *root)
{
	append_ocean(nullptr, root, oceans);
	obs_source_enum_full_tree(root, append_ocean, oceans);
}

/* Also through other oceans' billboards. Such a child would keep the ocean showing for ever. Studio Mode's copy of an
 * ocean shares its timeline. */
static bool contains_ocean(obs_source_t *child, const struct source *ocean)
{
	struct source_list oceans = {};
	append_oceans_in_tree(&oceans, child);
	bool is_found = false;
	for (size_t i = 0; !is_found && i < oceans.count; i++) {
		is_found = oceans.items[i]->timeline == ocean->timeline;
		const struct contents *contents = oceans.items[i]->contents;
		for (size_t k = 0; !is_found && k < contents->count; k++) {
			obs_source_t *descendant = contents->items[k]->is_cyclic
							   ? nullptr
							   : obs_weak_source_get_source(contents->items[k]->child);
			if (descendant)
				append_oceans_in_tree(&oceans, descendant);
			obs_source_release(descendant);
		}
	}
	source_list_free(&oceans);
	return is_found;
}

/* If none has the name, a source that has been renamed stays. */
static void search_for_child(struct content *content, const struct source *ocean)
{
	obs_source_t *named = obs_get_source_by_name(content->billboard.name);
	if (named && is_video_source(named) && !obs_weak_source_references_source(content->child, named))
		replace_child(content, named);
	obs_source_release(named);
	obs_source_t *child = obs_weak_source_get_source(content->child);
	content->is_cyclic = child && contains_ocean(child, ocean);
	obs_source_release(child);
}

static void update_child(struct content *content, const struct source *ocean)
{
	obs_source_t *child = obs_weak_source_get_source(content->child);
	bool is_present = child && !obs_source_removed(child), is_usable = is_present && !content->is_cyclic;
	bool was_showing = content->has_showing_ref;
	bool is_needed = is_usable && !obs_source_removed(ocean->handle);
	update_activation_refs(content, child, is_needed && ocean->is_showing,
			       is_needed && obs_source_active(ocean->handle));
	struct content_status status = {is_present ? CONTENT_CYCLIC : CONTENT_MISSING};
	if (is_usable) {
		status = (struct content_status){CONTENT_READY, obs_source_get_width(child),
						 obs_source_get_height(child)};
		/* Many sources have no size until they show. */
		if (status.width == 0 || status.height == 0)
			status.state = was_showing ? CONTENT_EMPTY : CONTENT_PENDING;
		else
			status.aspect_ratio = (double)status.width / status.height;
	}
	contents_set_status(ocean->contents, content, status);
	obs_source_release(child);
}

/* Makes the items match `settings`, which may be nullptr. Returns those that are left over in `removed`. */
static size_t replace_items(struct contents *contents, const struct ocean_settings *settings,
			    struct content *removed[OCEAN_MAX_BILLBOARDS])
{
	struct contents listed = {};
	const struct ocean_billboard *billboard;
	for (size_t i = 0; settings && (billboard = ocean_settings_get_billboard(settings, i)); i++) {
		struct content *content = contents_find(contents, billboard->name, billboard->is_image);
		if (!contents_find(&listed, billboard->name, billboard->is_image))
			listed.items[listed.count++] =
				content ? content : bmemdup(&(struct content){*billboard}, sizeof(*content));
	}
	size_t removed_count = 0;
	for (size_t i = 0; i < contents->count; i++) {
		struct content *content = contents->items[i];
		if (!contents_find(&listed, content->billboard.name, content->billboard.is_image)) {
			removed[removed_count++] = content;
			contents->revision += content->status.state > CONTENT_READY;
		}
	}
	memcpy(contents->items, listed.items, sizeof(listed.items));
	contents->count = listed.count;
	return removed_count;
}

static void release_contents(struct content **items, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		replace_child(items[i], nullptr);
		bfree(items[i]);
	}
}

static void capture_children(void *context, uint32_t canvas_width, uint32_t canvas_height)
{
	struct source *source = context;
	struct contents *contents = source->contents;
	/* OBS calls this once for each of its views. */
	if (!source->is_showing || contents->last_capture_time_ns == obs_get_video_frame_time())
		return;
	contents->last_capture_time_ns = obs_get_video_frame_time();
	struct feeds *feeds = &worker_get_renderer(source->worker)->feeds;
	feeds_poll(feeds);
	/* A capture reaches the frame that is requested one OBS frame later. */
	bool is_due = source->frame_stride <= 1 || source->frames_since_request + 2 == source->frame_stride;
	for (size_t i = 0; i < contents->count; i++) {
		struct content *content = contents->items[i];
		obs_source_t *child = content->has_showing_ref ? obs_weak_source_get_source(content->child) : nullptr;
		/* From 32.1, libobs does not tick a removed source. */
		if (obs_source_removed(source->handle))
			update_activation_refs(content, child, false, false);
		else if (child)
			feeds_capture_source(feeds, content->billboard.name, child, is_due);
		obs_source_release(child);
	}
}

void children_tick(struct source *source)
{
	struct contents *contents = source->contents;
	struct content *removed[OCEAN_MAX_BILLBOARDS];
	size_t removed_count = 0;
	bool has_new_list = atomic_exchange(&contents->has_new_list, false);
	if (has_new_list) {
		pthread_mutex_lock(&contents->mutex);
		removed_count = replace_items(contents, contents->settings, removed);
		pthread_mutex_unlock(&contents->mutex);
	}
	bool is_search_due = contents->count > 0 &&
			     (has_new_list || get_monotonic_time_s() - contents->last_search_time_s >= search_period_s);
	if (is_search_due)
		contents->last_search_time_s = get_monotonic_time_s();
	for (size_t i = 0; i < contents->count; i++) {
		if (contents->items[i]->billboard.is_image)
			continue;
		if (is_search_due)
			search_for_child(contents->items[i], source);
		update_child(contents->items[i], source);
	}
	/* Not when the ocean is created: a collection loads under a lock that scripts take inside this list's lock. */
	if (contents->count > 0 && !contents->has_render_callback) {
		obs_add_main_render_callback(capture_children, source);
		contents->has_render_callback = true;
	}
	/* Last, so that a source that was renamed never stops showing. */
	release_contents(removed, removed_count);
}

void children_stop(struct source *source)
{
	if (source->contents->has_render_callback)
		obs_remove_main_render_callback(capture_children, source);
	struct content *removed[OCEAN_MAX_BILLBOARDS];
	pthread_mutex_lock(&source->contents->mutex);
	size_t removed_count = replace_items(source->contents, nullptr, removed);
	pthread_mutex_unlock(&source->contents->mutex);
	release_contents(removed, removed_count);
}
