/* The sources and images that one ocean's billboards show now, including those of its triggers, and the state of each.
 * Any thread may call these functions, and none waits. */
#pragma once

#include "plugin.h"

#include <pthread.h>
#include <stdatomic.h>

enum content_state : uint8_t {
	CONTENT_PENDING,
	CONTENT_READY,
	CONTENT_MISSING,
	CONTENT_CYCLIC, /* it contains this ocean */
	CONTENT_EMPTY,
	CONTENT_UNREADABLE,
};

struct content_status {
	enum content_state state;
	uint32_t width, height; /* of a source */
	double aspect_ratio;    /* 0 unless it is ready */
};

struct content {
	struct ocean_billboard billboard; /* the first that shows it */
	struct content_status status;
	struct ocean_error error; /* of an image */

	/* For a source. Only the graphics thread uses these. */
	obs_weak_source_t *child;
	bool is_cyclic, has_showing_ref, has_active_ref;
};

struct contents {
	pthread_mutex_t mutex; /* guards this group; only the graphics thread adds and removes items */
	struct ocean_settings *settings;
	struct content *items[OCEAN_MAX_BILLBOARDS];
	size_t count;

	atomic_bool has_new_list;
	atomic_uint revision; /* counts the changes of the warnings */

	/* Only the graphics thread uses these. */
	double last_search_time_s;
	uint64_t last_capture_time_ns;
	bool has_render_callback;
};

/* Returns nullptr when memory runs out. */
[[nodiscard]] struct contents *contents_create(const struct ocean_settings *settings);
/* Accepts nullptr. Its items must have been removed. */
void contents_destroy(struct contents *contents);
/* `settings` include any playlist and triggers. */
void contents_configure(struct contents *contents, const struct ocean_settings *settings);
void contents_copy_settings(struct contents *contents, struct ocean_settings *settings);

/* Caller holds contents->mutex, or is the graphics thread. Returns nullptr if there is none. */
struct content *contents_find(const struct contents *contents, const char *name, bool is_image);
/* One that is not listed is pending. */
struct content_status contents_get_status(struct contents *contents, const char *name, bool is_image);
void contents_set_status(struct contents *contents, struct content *content, struct content_status status);
/* Records how the images of `settings` have loaded. */
void contents_record_images(struct contents *contents, const struct ocean *ocean,
			    const struct ocean_settings *settings);
/* Returns the warning for the item at `index`, for bfree, or nullptr if it has none. */
[[nodiscard]] char *contents_format_warning(struct contents *contents, size_t index);
