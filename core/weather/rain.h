/* Rain near the camera. The sky has its visibility and its distant curtains. */
#pragma once

#include "particles/sprites.h"
#include "scene/phase_accumulator.h"
#include "weather/uniforms.h"

struct rain {
	struct phase_accumulator clock;
};

/* Sets the loop from `time_s`; 0 for none. */
void rain_set_loop(struct rain *rain, double loop_s, double time_s);
Rain rain_get_uniforms(const struct rain *rain, double rain_mm_per_h, double time_s);
/* Adds the streaks and the splashes to the particles' image. */
void rain_draw(struct gpu_commands *commands, struct sprite_target *target);
