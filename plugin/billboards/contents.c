#include "contents.h"

#include "text.h"

struct contents *contents_create(const struct ocean_settings *settings)
{
	struct contents *contents = bzalloc(sizeof(*contents));
	pthread_mutex_init(&contents->mutex, nullptr);
	contents->settings = ocean_settings_create();
	if (!contents->settings) {
		contents_destroy(contents);
		return nullptr;
	}
	contents_configure(contents, settings);
	return contents;
}

void contents_destroy(struct contents *contents)
{
	if (!contents)
		return;
	ocean_settings_destroy(contents->settings);
	pthread_mutex_destroy(&contents->mutex);
	bfree(contents);
}

void contents_configure(struct contents *contents, const struct ocean_settings *settings)
{
	pthread_mutex_lock(&contents->mutex);
	if (get_setting(settings, "billboards") != get_setting(contents->settings, "billboards"))
		contents->has_new_list = true;
	ocean_settings_copy(contents->settings, settings);
	pthread_mutex_unlock(&contents->mutex);
}

void contents_copy_settings(struct contents *contents, struct ocean_settings *settings)
{
	pthread_mutex_lock(&contents->mutex);
	ocean_settings_copy(settings, contents->settings);
	pthread_mutex_unlock(&contents->mutex);
}

struct content *contents_find(const struct contents *contents, const char *name, bool is_image)
{
	for (size_t i = 0; i < contents->count; i++)
		if (contents->items[i]->billboard.is_image == is_image &&
		    strcmp(contents->items[i]->billboard.name, name) == 0)
			return contents->items[i];
	return nullptr;
}

struct content_status contents_get_status(struct contents *contents, const char *name, bool is_image)
{
	pthread_mutex_lock(&contents->mutex);
	const struct content *content = contents_find(contents, name, is_image);
	const struct content_status status = content ? content->status : (struct content_status){};
	pthread_mutex_unlock(&contents->mutex);
	return status;
}

/* Caller holds contents->mutex. */
static void store_status(struct contents *contents, struct content *content, struct content_status status)
{
	if (status.state != content->status.state &&
	    (status.state > CONTENT_READY || content->status.state > CONTENT_READY))
		contents->revision++;
	content->status = status;
}

void contents_set_status(struct contents *contents, struct content *content, struct content_status status)
{
	pthread_mutex_lock(&contents->mutex);
	store_status(contents, content, status);
	pthread_mutex_unlock(&contents->mutex);
}

void contents_record_images(struct contents *contents, const struct ocean *ocean, const struct ocean_settings *settings)
{
	const struct ocean_billboard *billboard;
	for (size_t i = 0; (billboard = ocean_settings_get_billboard(settings, i)); i++) {
		if (!billboard->is_image)
			continue;
		struct ocean_error error = {};
		double aspect_ratio = ocean_get_billboard_aspect_ratio(ocean, billboard, &error);
		pthread_mutex_lock(&contents->mutex);
		struct content *content = contents_find(contents, billboard->name, true);
		if (content) {
			content->error = error;
			store_status(contents, content,
				     (struct content_status){error.status       ? CONTENT_UNREADABLE
							     : aspect_ratio > 0 ? CONTENT_READY
										: CONTENT_PENDING,
							     .aspect_ratio = aspect_ratio});
		}
		pthread_mutex_unlock(&contents->mutex);
	}
}

char *contents_format_warning(struct contents *contents, size_t index)
{
	static const char *const locale_keys[] = {[CONTENT_MISSING] = "billboard.missing",
						  [CONTENT_CYCLIC] = "billboard.cyclic",
						  [CONTENT_EMPTY] = "billboard.empty",
						  [CONTENT_UNREADABLE] = "billboard.unreadable"};
	pthread_mutex_lock(&contents->mutex);
	const struct content *content = index < contents->count ? contents->items[index] : nullptr;
	const char *locale_key = content ? locale_keys[content->status.state] : nullptr;
	char *warning =
		locale_key ? format_localized_text(locale_key, content->billboard.is_image ? content->error.message
											   : content->billboard.name)
			   : nullptr;
	pthread_mutex_unlock(&contents->mutex);
	return warning;
}
