/* The waves and their foam on the GPU. */
#pragma once

#include "gpu/passes.h"
#include "scene/phase_accumulator.h"
#include "sea_state.h"
#include "waves/foam.h"

struct waves {
	struct wave_grid grid;
	SeaState sea;
	struct gpu_pool pool;
	struct gpu_buffer *state, *modes, *fft_intermediate, *twiddles, *foam;
	struct gpu_image *maps;

	struct phase_accumulator clock, ticks; /* of the waves' phases, and of the foam */
	bool has_spectrum;
	int64_t foam_tick; /* the last one in the history */
	bool has_foam;
};

/* Allocates for a grid. The result is in `waves->pool`, for the caller to check and, in the end, to clear. */
void waves_create(struct waves *waves, struct ocean_device *device, struct wave_grid grid);

/* Uploads `waves->sea` and clears all modes and foam. */
void waves_reset(struct waves *waves, struct gpu_commands *commands);
/* Sets the loop from `time_s`; 0 for none. Returns whether the spectrum must then be rebuilt. */
bool waves_set_loop(struct waves *waves, double loop_s, double time_s);
/* Builds the spectrum of a sea state. Whatever their new frequency, the waves keep the phase that they had at `time_s`
 * in `old`, which is `waves` itself or those of another tier. The foam's history stays.
 * Nothing recorded since the last submission may have used these waves. */
void waves_set_sea(struct waves *waves, struct gpu_commands *commands, const SeaState *sea, const struct waves *old,
		   double time_s);
/* Starts compiling the wave step for this grid. Returns true once that has finished. */
[[nodiscard]] bool waves_compile_async(struct ocean_device *device, struct wave_grid grid);
/* Advances the foam's history towards the last tick before `time_s`. FOAM_WARMUP_TICKS always reach it. */
void waves_advance_foam(struct waves *waves, struct gpu_commands *commands, double time_s, int max_tick_count);
/* Evolves, transforms and assembles the top level of the maps. */
void waves_step(struct waves *waves, struct gpu_commands *commands, double time_s);
void waves_generate_mips(struct waves *waves, struct gpu_commands *commands);
/* Both of those at time 0, for modes that are not a sea. */
void waves_compute_static_maps(struct waves *waves, struct gpu_commands *commands);
/* Binds what sea.glsl reads. */
void waves_bind(struct waves *waves, struct gpu_commands *commands);

/* The clock that waves_step gives the shaders. */
uint32_t waves_get_clock(const struct waves *waves, double time_s);
size_t waves_get_mode_offset(const struct waves *waves, int layer, int index_x, int index_z);
