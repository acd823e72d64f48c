/* The waves of a new tier, while they pass the FFT self-test and accumulate foam. The old ones stay in use meanwhile.
 */
#pragma once

#include "world.h"

struct incoming_waves {
	struct waves waves;
	struct fft_report fft_report;
	int warm_up_frame_count;
};

void incoming_waves_clear(struct incoming_waves *incoming);
/* Whether the world's waves have this grid, or the incoming ones have it and have passed the self-test. */
bool has_tested_waves(const struct incoming_waves *incoming, const struct world *world, struct wave_grid grid);
/* One step towards that. Outside gpu_begin and gpu_finish. */
[[nodiscard]] bool incoming_waves_run_test(struct incoming_waves *incoming, struct gpu_commands *commands,
					   struct wave_grid grid, struct ocean_error *error);
/* Counts one frame. Returns whether waves with this grid have had all their foam. */
bool incoming_waves_count_warm_up_frame(struct incoming_waves *incoming, const struct world *world,
					struct wave_grid grid);
/* Runs that frame's slice of the foam. */
void incoming_waves_warm_up(struct incoming_waves *incoming, struct world *world, struct frame_context *context);
/* Once has_tested_waves. Gives the world waves with this grid. Outside gpu_begin and gpu_finish. */
[[nodiscard]] bool incoming_waves_commit(struct incoming_waves *incoming, struct world *world,
					 struct frame_context *context, struct wave_grid grid,
					 struct ocean_error *error);
