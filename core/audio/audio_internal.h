#pragma once

#include "bubbles.h"
#include "calls.h"
#include "noise_bank.h"
#include "scene/animator.h"
#include "tones.h"

#include <stdatomic.h>

struct ocean_audio {
	struct animator animator;
	struct frame_params params;
	struct sound_scene scene;
	struct surf_clock surf_clock;
	struct sea_settings sea_settings; /* that scene.sea was computed from */
	double sea_update_s;

	struct noise_bank noise_bank;
	struct bubbles bubbles;
	struct tones tones;
	struct calls calls;

	/* Frames are counted from a time of 0. Ticks start at multiples of TICK_FRAME_COUNT from each loop's start, so
	 * that the caller's block size changes nothing. */
	int64_t next_frame;
	float tick[TICK_FRAME_COUNT][2];
	int tick_frame_count, unread_count;
	atomic_bool is_cancelled;
};

/* Renders the tick that starts at `next_frame` into `tick`. */
void render_audio_tick(struct ocean_audio *audio);
/* Advances the scene to `time_s`. Without `is_immediate`, the levels move towards their settings gradually. */
void update_sound_scene(struct ocean_audio *audio, double time_s, bool is_immediate);
