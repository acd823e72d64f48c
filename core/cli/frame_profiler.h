/* Aggregates per-frame GPU timings into the statistics that the performance budgets use. */
#pragma once

#include <ocean.h>

/* Compute time on an entry-level GPU relative to a data-centre GPU. Rasterization time is about equal. */
static constexpr double entry_gpu_compute_factor = 25;

struct frame_profiler {
	size_t capacity, frame_count;
	double *times_ms; /* one row per pass, and one for the frame totals */
	struct ocean_stats last_stats;
	size_t target_bytes;
};

struct frame_profile {
	/* Each pass's median time, or its mean if it ran in only some frames; then sums of those times. */
	struct ocean_stats stats;
	double frame_ms, graphics_ms, compute_ms, simulation_ms, estimate_ms;
	double median_ms, p99_ms, max_ms; /* of the frame totals */
	double memory_mb;
};

/* Returns false if allocation fails. */
[[nodiscard]] bool frame_profiler_init(struct frame_profiler *profiler, size_t capacity);
/* Returns false once frame_count reaches capacity. */
bool frame_profiler_add_frame(struct frame_profiler *profiler, const struct ocean_stats *stats, size_t target_bytes);
/* Frees the timings. Requires a frame_count of at least 1. */
struct frame_profile frame_profiler_finish(struct frame_profiler *profiler);

/* Sorts `values` in place. */
double compute_percentile(double *values, size_t count, size_t percent);
