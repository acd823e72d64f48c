/* The levels of ocean_governor. */
#pragma once

#include "settings/settings.h"

struct quality_level {
	enum quality quality;
	double render_scale, max_fps; /* a max_fps of 0 is every frame */
	double relative_cost;         /* roughly, against level 0 */
};

enum {
	LEVEL_COUNT = 7
};

extern const struct quality_level quality_levels[LEVEL_COUNT];
