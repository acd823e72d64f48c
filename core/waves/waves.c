#include "waves.h"

#include "gpu/transfers.h"
#include "waves/bins.comp.h"
#include "waves/columns.comp.h"
#include "waves/rows.comp.h"
#include "waves/spectrum.comp.h"

#include <string.h>

static const struct gpu_pass bins_pass = {"rebuilds", &waves_bins_comp};
static const struct gpu_pass spectrum_pass = {"rebuilds", &waves_spectrum_comp};
static const struct gpu_pass columns_pass = {"wave step", &waves_columns_comp};
static const struct gpu_pass rows_pass = {"wave step", &waves_rows_comp};

/* With no loop, every frequency is a whole number of cycles in about three days. That moves none by more than
 * 1.2e-5 rad/s, and the clock still ticks every 61 microseconds. */
static const double clock_period_s = 262144;

enum {
	MAX_SIZE = 256,
	TICKS_PER_SUBMISSION = 3
};

void waves_create(struct waves *waves, struct ocean_device *device, struct wave_grid grid)
{
	uint32_t size = (uint32_t)grid.size, layers = (uint32_t)grid.layer_count;
	size_t cells = (size_t)size * size;
	*waves = (struct waves){.grid = grid, .pool.device = device};
	waves_set_loop(waves, 0, 0);
	struct gpu_pool *pool = &waves->pool;
	waves->state = gpu_buffer_create(pool, sizeof(SeaState), GPU_UPLOAD);
	waves->modes = gpu_buffer_create(pool, layers * cells * sizeof(Mode), GPU_LOCAL);
	waves->fft_intermediate = gpu_buffer_create(pool, layers * cells * 8 * sizeof(float), GPU_LOCAL);
	waves->twiddles = gpu_buffer_create(pool, size / 4 * sizeof(vec2), GPU_LOCAL);
	waves->foam = gpu_buffer_create(pool, FOAM_LAYERS * cells * sizeof(FoamTexel), GPU_LOCAL);
	waves->maps = gpu_image_create(
		pool, (struct gpu_image_desc){GPU_HALF_FORMAT, size, size,
					      .layers = (uint32_t)get_map_index(MAP_END, 0, grid.layer_count),
					      .mips = true, .sampler = GPU_REPEAT});
}

bool waves_set_loop(struct waves *waves, double loop_s, double time_s)
{
	double old_period_s = waves->clock.period_s;
	phase_set_period(&waves->clock, loop_s > 0 ? loop_s : clock_period_s, time_s);
	phase_set_period(&waves->ticks, fit_period_to_loop(FOAM_TICK_S, loop_s), time_s);
	return waves->clock.period_s != old_period_s;
}

uint32_t waves_get_clock(const struct waves *waves, double time_s)
{
	return (uint32_t)llround(fmod(phase_get_cycles(&waves->clock, time_s), 1) * 0x1p32);
}

size_t waves_get_mode_offset(const struct waves *waves, int layer, int index_x, int index_z)
{
	int size = waves->grid.size;
	return (size_t)((layer * size + (index_x & (size - 1))) * size + (index_z & (size - 1))) * sizeof(Mode);
}

void waves_bind(struct waves *waves, struct gpu_commands *commands)
{
	gpu_bind_frame_uniform(commands, FRAME_SEA_STATE, waves->state);
	gpu_bind_frame_texture(commands, FRAME_SEA_MAPS, waves->maps);
}

static void upload_sea_state(struct waves *waves)
{
	/* The half texel keeps the same point of the waves at the origin at every grid size. */
	waves->sea.origin_uv[0] = 0.2793047f + 0.5f / (float)waves->grid.size;
	waves->sea.origin_uv[1] = 0.2108409f + 0.5f / (float)waves->grid.size;
	memcpy(waves->state->mapped, &waves->sea, sizeof(waves->sea));
}

void waves_reset(struct waves *waves, struct gpu_commands *commands)
{
	vec2 twiddles[MAX_SIZE / 4];
	for (int i = 0; i < waves->grid.size / 4; i++) {
		twiddles[i][0] = (float)cos(TAU * i / waves->grid.size);
		twiddles[i][1] = (float)sin(TAU * i / waves->grid.size);
	}
	gpu_upload_bytes(commands, waves->twiddles, 0, twiddles, waves->twiddles->bytes);
	upload_sea_state(waves);
	gpu_clear_buffer(commands, waves->modes);
	gpu_clear_buffer(commands, waves->foam);
	gpu_submit_and_wait(commands);
	waves->has_spectrum = waves->has_foam = false;
}

void waves_set_sea(struct waves *waves, struct gpu_commands *commands, const SeaState *sea, const struct waves *old,
		   double time_s)
{
	waves->sea = *sea;
	waves->clock = old->clock;
	waves->ticks = old->ticks;
	if (waves->has_spectrum)
		upload_sea_state(waves);
	else
		waves_reset(waves, commands);

	uint32_t tile_count = (uint32_t)waves->grid.size / GPU_TILE, layer_count = (uint32_t)waves->grid.layer_count;
	const SpectrumPush push = {waves_get_clock(waves, time_s), (float)waves->clock.period_s, old->grid.size,
				   old->has_spectrum ? old->grid.layer_count : 0};
	const struct gpu_arguments arguments = {
		.bindings = {{"modes", .buffer = waves->modes},
			     {"old_modes", .buffer = old->modes},
			     {"low_densities", .buffer = waves->fft_intermediate}},
		GPU_PUSH(push),
	};
	waves_bind(waves, commands);
	gpu_dispatch(commands, &bins_pass, (struct gpu_groups){2 * LOW_BINS + 1, 2 * LOW_BINS + 1, layer_count},
		     &arguments);
	gpu_dispatch(commands, &spectrum_pass, (struct gpu_groups){tile_count, tile_count, layer_count}, &arguments);
	waves->has_spectrum = true;
}

static void run_fft(struct waves *waves, struct gpu_commands *commands, StepPush push, const char *timer_name)
{
	uint32_t size = (uint32_t)waves->grid.size;
	const struct gpu_groups groups = {size / FFT_LINES,
					  push.is_tick ? FOAM_LAYERS : (uint32_t)waves->grid.layer_count};
	const struct gpu_arguments arguments = {
		.variant = size / 4,
		.bindings = {{"mode_halves", .buffer = waves->modes},
			     {"twiddles", .buffer = waves->twiddles},
			     {"fft_intermediate", .buffer = waves->fft_intermediate},
			     {"foam_texels", .buffer = waves->foam},
			     {"maps", waves->maps}},
		GPU_PUSH(push),
		.timer_name = timer_name,
	};
	waves_bind(waves, commands);
	gpu_dispatch(commands, &columns_pass, groups, &arguments);
	gpu_dispatch(commands, &rows_pass, groups, &arguments);
}

bool waves_compile_async(struct ocean_device *device, struct wave_grid grid)
{
	struct gpu_commands dry_run = gpu_create_dry_run(device);
	run_fft(&(struct waves){grid}, &dry_run, (StepPush){}, nullptr);
	return !dry_run.has_pending_pipelines;
}

void waves_compute_static_maps(struct waves *waves, struct gpu_commands *commands)
{
	run_fft(waves, commands, (StepPush){.tick_s = (float)waves->ticks.period_s}, "rebuilds");
	waves_generate_mips(waves, commands);
}

/* A full warm-up replaces the whole history.
 * Where nothing breaks, clearing it does the same, and only the last two Jacobians are needed. */
static void restart_foam(struct waves *waves, struct gpu_commands *commands, int64_t tick)
{
	bool has_breaking = waves->sea.layers[0].break_gain + waves->sea.layers[1].break_gain > 0;
	if (!has_breaking)
		gpu_clear_buffer(commands, waves->foam);
	waves->foam_tick = tick - (has_breaking ? FOAM_WARMUP_TICKS : 2);
	waves->has_foam = true;
}

void waves_advance_foam(struct waves *waves, struct gpu_commands *commands, double time_s, int max_tick_count)
{
	float tick_s = (float)waves->ticks.period_s;
	int64_t last = get_whole_cycles(phase_get_cycles(&waves->ticks, time_s));
	if (!waves->has_foam || last < waves->foam_tick || last - waves->foam_tick >= FOAM_WARMUP_TICKS)
		restart_foam(waves, commands, last);
	for (int ticks = 0; waves->foam_tick < last && ticks < max_tick_count; ticks++) {
		if (ticks > 0 && ticks % TICKS_PER_SUBMISSION == 0)
			gpu_submit_and_wait(commands);
		uint32_t clock = waves_get_clock(waves, phase_get_time_s(&waves->ticks, (double)++waves->foam_tick));
		run_fft(waves, commands, (StepPush){clock, tick_s, tick_s, .is_tick = true}, "foam tick");
	}
}

void waves_step(struct waves *waves, struct gpu_commands *commands, double time_s)
{
	double tick_s = waves->ticks.period_s,
	       since_tick_s = get_cycle_fraction(phase_get_cycles(&waves->ticks, time_s)) * tick_s;
	run_fft(waves, commands,
		(StepPush){waves_get_clock(waves, time_s), (float)since_tick_s, (float)tick_s, .is_tick = false},
		nullptr);
}

void waves_generate_mips(struct waves *waves, struct gpu_commands *commands)
{
	gpu_generate_mips(commands, waves->maps, (uint32_t)get_map_index(MAP_STRETCH, 0, waves->grid.layer_count));
}
