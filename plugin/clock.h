#pragma once

#include <ocean.h>

/* Both clocks advanced to `time_s`, as one. The renderer integrates the sea, the camera and the clouds. The day, the
 * weather, the playlist and the countdown follow the user's settings alone, and restoring a saved state can move them.
 */
static inline struct ocean_clock merge_clocks(struct ocean_clock rendered_clock, struct ocean_clock automation_clock,
					      const struct ocean_settings *settings, double time_s)
{
	rendered_clock = ocean_clock_advance(rendered_clock, settings, time_s);
	struct ocean_clock clock = ocean_clock_advance(automation_clock, settings, time_s);
	clock.sea_s = rendered_clock.sea_s;
	clock.camera_cycles = rendered_clock.camera_cycles;
	clock.cloud_x_m = rendered_clock.cloud_x_m;
	clock.cloud_z_m = rendered_clock.cloud_z_m;
	return clock;
}
