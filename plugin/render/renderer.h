/* Renders a source's frames into its swapchain. It blocks, so only the worker calls it, unless a comment says so. */
#pragma once

#include "billboards/feeds.h"
#include "shared_device.h"

#include <pthread.h>
#include <stdatomic.h>

struct source_renderer {
	struct shared_device *shared_device;
	struct sharing_report sharing;
	struct feeds feeds;
	struct ocean_clock clock; /* of the last frame; a new ocean resumes from it */

	pthread_mutex_t ocean_mutex; /* held to change `ocean`, and to cancel it */
	struct ocean *ocean;
	atomic_bool is_cancelled;

	/* Changed only inside the graphics context, where OBS reads them. */
	struct swapchain *swapchain;
	gs_texture_t *kept_frame; /* displayed while there is no swapchain */
	atomic_bool is_hdr;

	atomic_bool has_frame; /* of its own, with all of its billboards */
};

enum update_mode : uint8_t {
	UPDATE_NONE,
	UPDATE_TRANSITION,
	UPDATE_IMMEDIATE
};

/* By ocean_event_type. Stops come first. */
struct event_requests {
	uint32_t seeds[OCEAN_EVENT_COUNT]; /* above 0 to start one */
	bool stops[OCEAN_EVENT_COUNT];
};

struct render_job {
	const struct ocean_settings *settings;
	enum update_mode update_mode;
	double transition_s; /* 0 takes the setting */
	struct ocean_clock automation_clock;
	const struct ocean_settings *next_settings; /* optional; to prepare */
	struct event_requests events;
	double time_s, date_s;
	float hdr_peak;
};

enum render_result : uint8_t {
	RENDER_DONE,
	RENDER_DEFERRED, /* OBS still holds every image, or the renderer was cancelled */
	RENDER_FAILED
};

void source_renderer_init(struct source_renderer *renderer, struct contents *contents, struct ocean_clock clock);
void source_renderer_destroy(struct source_renderer *renderer);

/* Takes ownership of a texture to display until the first frame. */
void source_renderer_set_kept_frame(struct source_renderer *renderer, gs_texture_t *texture);
[[nodiscard]] enum render_result source_renderer_render(struct source_renderer *renderer, const struct render_job *job,
							struct ocean_error *error);
/* Any thread. Ends the frame in progress at its next submission, and every later one at once. */
void source_renderer_cancel(struct source_renderer *renderer);
/* Frees everything on the Vulkan device. The last frame stays on display. */
void source_renderer_release_gpu_resources(struct source_renderer *renderer);
/* The last frame that this renderer drew, or nullptr. It lasts until the next call of another function here. */
gs_texture_t *source_renderer_get_last_frame(struct source_renderer *renderer);
/* Whether a Direct3D reset has blanked the frame. */
bool source_renderer_has_lost_frame(const struct source_renderer *renderer);

/* In the graphics context. Moves on to the newest frame, and is false if there is none. */
bool source_renderer_advance(struct source_renderer *renderer);
/* In the graphics context. The frame to display, or nullptr. */
gs_texture_t *source_renderer_get_texture(struct source_renderer *renderer);

/* How many renderers hold an ocean. */
int get_ocean_count(void);
