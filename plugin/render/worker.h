/* A source's render thread, which decides when to draw. No call here waits, except worker_destroy. */
#pragma once

#include "renderer.h"
#include "status.h"

struct worker;

/* It renders one frame soon, and keeps it. Returns nullptr if no thread can be created. */
[[nodiscard]] struct worker *worker_create(obs_source_t *source, struct contents *contents,
					   const struct ocean_settings *settings, struct ocean_clock clock);
/* Accepts nullptr. */
void worker_destroy(struct worker *worker);

void worker_apply_update(struct worker *worker, const struct ocean_sequencer_update *update);

struct tick_input {
	double time_s;
	float hdr_peak; /* as in a target */
	bool is_showing;
};

struct tick_output {
	unsigned status_revision;
	double max_fps, off_program_fps; /* 0 for every frame */
	uint64_t shown_revision;         /* of the updates; the maximum while no frames are being drawn */
};

/* On every OBS frame. This is also the worker's only timer, so it depends on no wall clock. */
struct tick_output worker_tick(struct worker *worker, struct tick_input input);
/* Asks for the frame at the last tick's time within `interval_s`, in place of any request that has not been started. */
void worker_request_frame(struct worker *worker, double interval_s);

struct render_status worker_get_status(struct worker *worker);
/* For its members that OBS's graphics thread may use. */
struct source_renderer *worker_get_renderer(struct worker *worker);
