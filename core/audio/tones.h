/* The pitched sounds: the buoy's bell and the gulls. */
#pragma once

#include "sound_scene.h"

enum {
	TONE_VOICE_COUNT = 4
};

struct tones {
	/* At the end of the last tick. */
	struct voice {
		struct sound_event event;
		float gains[2];
	} voices[TONE_VOICE_COUNT];
};

/* Adds to `frames`, which end at the scene's time. */
void tones_render(struct tones *tones, const struct sound_scene *scene, const struct listener *listener, double gain,
		  float (*frames)[2], int frame_count);
