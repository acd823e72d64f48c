/* Records consecutive live frames and measures the differences between them. */
#pragma once

#include "harness.h"

enum {
	SEQUENCE_WIDTH = 160,
	SEQUENCE_HEIGHT = 96,
	SEQUENCE_BLOCK_SIZE = 8, /* pixels per side; averages out glints and ripples */
	SEQUENCE_BLOCK_COUNT = SEQUENCE_WIDTH / SEQUENCE_BLOCK_SIZE * (SEQUENCE_HEIGHT / SEQUENCE_BLOCK_SIZE),
	SEQUENCE_MAX_FRAMES = 2048
};

struct frame_sequence {
	struct ocean *ocean;
	struct ocean_target *target;
	int scale; /* of the image and its blocks */
	double time_s, fps;
	int count;
	float (*blocks)[SEQUENCE_BLOCK_COUNT][3]; /* mean RGB per frame and block, 0 to 255 */
};

/* Calls parse_settings. A CPU driver gets the low tier and a shorter transition, to limit the run time. */
struct ocean_settings *parse_scene_settings(const char *assignments);

/* Renders the first frame. */
struct frame_sequence sequence_create(const struct ocean_settings *settings, double time_s);
struct frame_sequence sequence_create_scaled(const struct ocean_settings *settings, double time_s, uint32_t scale);
void sequence_destroy(struct frame_sequence *sequence);
/* Applies `settings` immediately and discards the recorded frames. */
void sequence_restart(struct frame_sequence *sequence, const struct ocean_settings *settings);
void sequence_render(struct frame_sequence *sequence, double duration_s);
/* Starts a transition, without advancing the time while its resources are built. */
void sequence_start_transition(struct frame_sequence *sequence, const struct ocean_settings *settings);

/* Returns the mean absolute difference from the previous frame, in 8-bit levels. */
double sequence_get_frame_difference(const struct frame_sequence *sequence, int frame);
/* Returns the frame whose difference is largest relative to the maximum of the three frames on each side, and stores
 * that quotient in `ratio`. */
int sequence_find_largest_discontinuity(const struct frame_sequence *sequence, double *ratio);
/* Returns the largest fraction of the image that flashes more than three times in any second. */
double sequence_get_flashing_fraction(const struct frame_sequence *sequence);
