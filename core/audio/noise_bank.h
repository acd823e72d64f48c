/* Plays a spectrum's noise: white noise through a Butterworth band-pass filter for each band and channel. */
#pragma once

#include "spectrum.h"

enum {
	/* Padded, so that the loops over bands vectorize. */
	NOISE_LANE_COUNT = (BAND_COUNT + 3) / 4 * 4
};

struct noise_bank {
	/* State-variable filters (Simper, 2013), two in series. */
	struct filter_stage {
		float a1[NOISE_LANE_COUNT], a2[NOISE_LANE_COUNT], a3[NOISE_LANE_COUNT];
	} stages[2];
	float normalization[NOISE_LANE_COUNT];
	struct noise_state {
		float integrators[2][2][2][NOISE_LANE_COUNT]; /* by channel and stage */
		/* Of the first noise in the left channel, and of the first and the second in the right. */
		float gains[3][NOISE_LANE_COUNT];
	} state;
};

void noise_bank_init(struct noise_bank *bank);
/* Overwrites `frames`. The gains reach the spectrum's, times `gain`, at their end. */
void noise_bank_render(struct noise_bank *bank, const struct spectrum *spectrum, double gain, uint32_t seed,
		       float (*frames)[2], int frame_count);
