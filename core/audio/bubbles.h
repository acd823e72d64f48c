/* Plays a spectrum's bubbles, each a decaying tone that rises in pitch (van den Doel, 2005). */
#pragma once

#include "spectrum.h"

enum {
	MAX_BUBBLES = 256,
	GROUP_FRAME_COUNT = 4
};

struct bubbles {
	struct bubble {
		float real, imaginary;       /* its phasor */
		float step_rad, attenuation; /* per frame */
		float gains[2];
		int delay_count, remaining_count; /* of groups of frames */
	} items[MAX_BUBBLES];
	int count;
};

/* Starts this tick's bubbles, with `gain` on their amplitudes, and adds all that sound to `frames`, which has room for
 * a whole tick. */
void bubbles_render(struct bubbles *bubbles, const struct spectrum *spectrum, double gain, uint32_t seed,
		    float (*frames)[2], int frame_count);
