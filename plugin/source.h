/* One ocean source: its settings store, sequence, render worker and sound, and the state of OBS's callbacks. */
#pragma once

#include "sequence.h"
#include "settings/store.h"
#include "ui/dialog_state.h"

/* See origin_fallback.h. */
struct origin_fallback {
	obs_weak_source_t *origin;  /* nullptr if the source is not an exact duplicate */
	unsigned settings_revision; /* the origin's, when it was duplicated */
	atomic_bool is_hdr;
	/* Guarded by the graphics context. */
	bool is_frozen;
	gs_texture_t *frozen_frame;
};

struct source {
	obs_source_t *handle;
	struct settings_store *store;
	struct sequence *sequence;
	struct contents *contents;
	struct worker *worker;
	struct sound *sound;
	struct timeline *timeline;
	struct origin_fallback fallback;
	atomic_uint settings_revision; /* counts the updates that change the image */
	atomic_uint width, height;
	atomic_long repeated_frame_count;
	struct dialog_state dialog;

	/* The Interact window's. */
	enum : uint8_t {
		DRAG_NONE,
		DRAG_CAMERA,
		DRAG_BILLBOARD
	} drag_target;
	int32_t drag_x, drag_y;                   /* for a billboard, where the drag began */
	struct ocean_billboard dragged_billboard; /* as it was then */

	/* Shared by the tick and a draw, which a screenshot makes on another thread. */
	atomic_bool is_showing, is_first_draw, is_frame_pending, is_drawn_by_duplicate;
	atomic_int frame_stride;
	int frames_since_request; /* guarded by the graphics context */

	/* The graphics thread's. */
	uint64_t last_tick_ns, clock_written_ns, reported_ns;
	unsigned reported_revision;
	long reported_repeat_count;
};

/* Returns nullptr when memory or threads run out. */
[[nodiscard]] struct source *source_create(obs_source_t *handle);
void source_destroy(struct source *source);
/* Inside video_render. Returns the frame to display, or nullptr. The first draw of each OBS frame takes the frame that
 * was requested last time, and requests the next. */
gs_texture_t *source_advance_frame(struct source *source);
/* Returns nullptr unless `handle` is an ocean. */
struct source *get_ocean_source(obs_source_t *handle);

struct source_list {
	struct source **items;
	size_t count;
};

/* Every ocean, private ones included, with a reference to each. */
[[nodiscard]] struct source_list list_ocean_sources(void);
void source_list_append(struct source_list *list, struct source *source);
void source_list_free(struct source_list *list);
