/* A diagnostic view's title, labels and scale. */
#pragma once

#include "waves/fft_self_test.h"

struct legend_data {
	enum view view;
	const SeaState *sea;
	const struct fft_report *fft_report;
	struct ocean_stats stats; /* of the previous frame */
	bool has_seafloor;
};

/* Draws into a mapped buffer, for a target of this size. */
void draw_legend(const struct gpu_buffer *legend, const struct legend_data *data, int width, int height);
