#include "incoming_waves.h"

static constexpr int warm_up_frames = 8;

static bool are_grids_equal(struct wave_grid a, struct wave_grid b)
{
	return a.size == b.size && a.layer_count == b.layer_count;
}

void incoming_waves_clear(struct incoming_waves *incoming)
{
	gpu_pool_clear(&incoming->waves.pool);
	*incoming = (struct incoming_waves){};
}

bool has_tested_waves(const struct incoming_waves *incoming, const struct world *world, struct wave_grid grid)
{
	return are_grids_equal(grid, world->waves.grid) ||
	       (are_grids_equal(grid, incoming->waves.grid) && incoming->fft_report.passed_count == FFT_TEST_COUNT);
}

bool incoming_waves_run_test(struct incoming_waves *incoming, struct gpu_commands *commands, struct wave_grid grid,
			     struct ocean_error *error)
{
	if (!are_grids_equal(grid, incoming->waves.grid)) {
		incoming_waves_clear(incoming);
		waves_create(&incoming->waves, commands->device, grid);
	}
	if (gpu_pool_check(&incoming->waves.pool, error) &&
	    fft_run_next_test(&incoming->waves, commands, &incoming->fft_report, error))
		return true;
	incoming_waves_clear(incoming);
	return false;
}

bool incoming_waves_count_warm_up_frame(struct incoming_waves *incoming, const struct world *world,
					struct wave_grid grid)
{
	return are_grids_equal(grid, world->waves.grid) || incoming->warm_up_frame_count++ >= warm_up_frames;
}

void incoming_waves_warm_up(struct incoming_waves *incoming, struct world *world, struct frame_context *context)
{
	if (incoming->warm_up_frame_count == 0)
		return;
	if (!incoming->waves.has_spectrum)
		world_build_spectrum(world, context, &incoming->waves);
	waves_advance_foam(&incoming->waves, &context->commands, context->animator.now.sea_s,
			   FOAM_WARMUP_TICKS / warm_up_frames);
}

bool incoming_waves_commit(struct incoming_waves *incoming, struct world *world, struct frame_context *context,
			   struct wave_grid grid, struct ocean_error *error)
{
	bool is_new = !are_grids_equal(grid, world->waves.grid), ok = true;
	if (is_new && world->waves.has_spectrum) {
		gpu_begin(&context->commands);
		world_build_spectrum(world, context, &incoming->waves);
		ok = gpu_finish(&context->commands, error);
	}
	if (is_new && ok) {
		const struct waves old_waves = world->waves;
		world->waves = incoming->waves;
		world->fft_report = incoming->fft_report;
		incoming->waves = old_waves;
	}
	incoming_waves_clear(incoming);
	return ok;
}
