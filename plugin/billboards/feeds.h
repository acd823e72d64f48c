/* Carries the frames of the sources that billboards show from OBS's graphics thread to an ocean. Only the worker calls
 * these functions, unless a comment says otherwise. */
#pragma once

#include "contents.h"
#include "interop/input_ring.h"
#include "text.h"

struct feed;

struct feed_job {
	struct ocean_device *device;
	struct interop_method method; /* that the ocean's own frames use */
	bool is_live;                 /* otherwise billboards keep the frames that they have */
	bool is_blocking;             /* a source that has delivered nothing yet gets a few of OBS's frames to do so */
};

struct feeds {
	struct contents *contents;
	struct feed *first;  /* changed only inside the graphics context */
	bool is_verified;    /* a test pattern has passed through shared memory */
	bool is_cpu_copy;    /* that test has failed */
	double retry_time_s; /* no ring is created before it */

	bool is_frame_complete; /* the last render had a frame from every source that has one */
	struct log_limiter log_limiter;
	struct feed_job job; /* of the render in progress */
};

/* ocean_render, with the sources' newest frames. */
[[nodiscard]] bool feeds_render_frame(struct feeds *feeds, struct feed_job job, struct ocean *ocean,
				      struct ocean_target *target, double time_s, struct ocean_error *error);
/* Before the device is destroyed. */
void feeds_clear(struct feeds *feeds);

/* In the graphics context; neither waits. */
void feeds_poll(struct feeds *feeds);
/* A source's first frame is captured even if it is not due. */
void feeds_capture_source(struct feeds *feeds, const char *name, obs_source_t *source, bool is_due);
