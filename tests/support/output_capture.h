/* Captures libobs's output, and matches each frame against reference frames. */
#pragma once

#include <obs.h>
#include <ocean.h>

/* A frame is identified by a grid of samples, dense enough to detect tearing. */
enum {
	CAPTURE_GRID_SIZE = 48
};

struct output_capture {
	uint32_t width, height;
	size_t capacity;
	_Atomic size_t frame_count;
	uint8_t (*frames)[CAPTURE_GRID_SIZE * CAPTURE_GRID_SIZE * 3];
};

/* Blocks until `frame_count` BGRA frames are captured. The caller frees `capture->frames`. */
void capture_record_frames(struct output_capture *capture, size_t frame_count);

struct capture_report {
	size_t on_time_count; /* exactly one interval after the previous frame */
	size_t repeated_count, skipped_count;
	size_t interval_count;  /* of simulation time, from the first frame to the last */
	size_t unmatched_count; /* torn, or rendered at a time that is not on OBS's clock */
};

/* Renders `max_interval_count` reference frames at multiples of OBS's frame interval, and matches `capture` to them. */
bool capture_analyze(const struct output_capture *capture, struct ocean_device *device,
		     const struct ocean_settings *settings, size_t max_interval_count, struct capture_report *report,
		     struct ocean_error *error);
