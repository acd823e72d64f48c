/* The calls of an event's animals: dolphins' whistles, and under water a humpback's song. */
#pragma once

#include "sound_scene.h"

/* At the end of the last tick, by event slot. */
struct calls {
	float gains[OCEAN_MAX_EVENTS][2];
	double delays_s[OCEAN_MAX_EVENTS];
};

/* Adds the tick that ends at the scene's time to `frames`. */
void calls_render(struct calls *calls, const struct sound_scene *scene, const struct listener *listener, double gain,
		  float (*frames)[2], int frame_count);
