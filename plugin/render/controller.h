/* Decides how much work a source's frames are, and when to retry after a failure. For the worker. */
#pragma once

#include "renderer.h"
#include "status.h"

struct render_controller {
	struct source_renderer renderer;
	struct ocean_settings *requested; /* by the user, the playlist and the triggers */
	struct ocean_settings *effective; /* after the governor and any shortage of memory */
	struct ocean_settings *next;      /* of the playlist, to prepare */
	int level, memory_level;
	bool was_manual;
	bool is_unsettled;       /* the last frame did not yet show the settings */
	bool is_frame_current;   /* it showed them, whatever has happened since */
	double building_since_s; /* INFINITY unless a transition is waiting for its resources */
	double date_s;

	double failed_s, retry_s, retry_delay_s;
	double cost_start_s, cost_sum_ms; /* of the frames so far in this second */
	int cost_frame_count;
	struct render_status status;
};

struct frame_request {
	bool has_update; /* in `requested` */
	bool has_next_settings;
	bool is_live;
	uint64_t revision;   /* of `requested` */
	double transition_s; /* of the last update; 0 takes the setting */
	struct ocean_clock automation_clock;
	struct event_requests events;
	double time_s, deadline_s;
	float hdr_peak;
};

/* False when memory runs out. Destroy it either way. */
[[nodiscard]] bool controller_init(struct render_controller *controller, struct contents *contents,
				   const struct ocean_settings *settings, struct ocean_clock clock);
void controller_destroy(struct render_controller *controller);

/* Renders one frame, and brings the status up to date. */
void controller_render(struct render_controller *controller, const struct frame_request *request);
/* Caches the frame on disk, and frees the GPU's memory. */
void controller_suspend(struct render_controller *controller);
/* Forgets the governor's measurements. */
void controller_reset_governor(void);
