#include "frame_profiler.h"

#include <stdlib.h>

/* The swapchain length of an OBS source. */
static constexpr size_t target_count = 3;

static int compare_doubles(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double compute_percentile(double *values, size_t count, size_t percent)
{
	qsort(values, count, sizeof(double), compare_doubles);
	return values[((count - 1) * percent + 50) / 100];
}

bool frame_profiler_init(struct frame_profiler *profiler, size_t capacity)
{
	*profiler = (struct frame_profiler){capacity,
					    .times_ms = calloc(capacity * (OCEAN_MAX_PASSES + 1), sizeof(double))};
	return profiler->times_ms;
}

bool frame_profiler_add_frame(struct frame_profiler *profiler, const struct ocean_stats *stats, size_t target_bytes)
{
	if (profiler->frame_count == profiler->capacity)
		return false;
	double *column = profiler->times_ms + profiler->frame_count++;
	for (size_t pass = 0; pass < stats->pass_count; pass++) {
		column[pass * profiler->capacity] = stats->passes[pass].ms;
		column[OCEAN_MAX_PASSES * profiler->capacity] += stats->passes[pass].ms;
	}
	profiler->last_stats = *stats;
	profiler->target_bytes = target_bytes;
	return profiler->frame_count < profiler->capacity;
}

/* Returns the median, or the mean for a pass that skips frames, since its work is amortized in unequal slices. */
static double compute_cost_per_frame_ms(double *times_ms, size_t frame_count)
{
	if (compute_percentile(times_ms, frame_count, 0) > 0)
		return compute_percentile(times_ms, frame_count, 50);
	double sum_ms = 0;
	for (size_t frame_index = 0; frame_index < frame_count; frame_index++)
		sum_ms += times_ms[frame_index];
	return sum_ms / (double)frame_count;
}

struct frame_profile frame_profiler_finish(struct frame_profiler *profiler)
{
	double *frame_times_ms = profiler->times_ms + OCEAN_MAX_PASSES * profiler->capacity;
	struct frame_profile profile = {
		profiler->last_stats,
		.median_ms = compute_percentile(frame_times_ms, profiler->frame_count, 50),
		.p99_ms = compute_percentile(frame_times_ms, profiler->frame_count, 99),
		.max_ms = compute_percentile(frame_times_ms, profiler->frame_count, 100),
		.memory_mb = (double)(profiler->last_stats.memory_bytes + target_count * profiler->target_bytes) / 1e6,
	};
	for (size_t i = 0; i < profile.stats.pass_count; i++) {
		struct ocean_pass_time *pass = &profile.stats.passes[i];
		pass->ms =
			compute_cost_per_frame_ms(profiler->times_ms + i * profiler->capacity, profiler->frame_count);
		*(pass->is_graphics ? &profile.graphics_ms : &profile.compute_ms) += pass->ms;
		profile.simulation_ms += pass->is_simulation ? pass->ms : 0;
	}
	profile.frame_ms = profile.graphics_ms + profile.compute_ms;
	profile.estimate_ms = profile.graphics_ms + entry_gpu_compute_factor * profile.compute_ms;
	free(profiler->times_ms);
	return profile;
}
