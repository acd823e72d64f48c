/* Sums GPU time under the names that passes declare. A timestamp costs microseconds, so one is written only where the
 * name changes. */
#pragma once

#include "device.h"

enum {
	GPU_MAX_TIMESTAMPS = 64
};

/* It must not move in memory. */
struct gpu_timers {
	struct ocean_pass_time totals[OCEAN_MAX_PASSES]; /* in order of first use */
	size_t count;
	struct ocean_pass_time *running; /* nullptr if none */
	bool has_untimed_work;           /* since the last timestamp */

	VkCommandBuffer buffer;
	VkQueryPool queries;
	uint32_t timestamp_count;
	struct ocean_pass_time
		*intervals[GPU_MAX_TIMESTAMPS]; /* the total of the interval that ends at each timestamp */
};

/* Adds `name`, which must have static storage, if it is new. Once the list is full, new names share its last entry. */
struct ocean_pass_time *gpu_timers_find(struct gpu_timers *timers, const char *name);
void gpu_timers_clear_totals(struct gpu_timers *timers);

/* At the start of a command buffer. The running timer continues. */
void gpu_timers_begin(struct gpu_timers *timers, const struct ocean_device *device, VkCommandBuffer buffer,
		      VkQueryPool queries);
/* Charges later work to `total`. With nullptr, it goes to the next timer that starts in this command buffer, if any. */
void gpu_timers_switch(struct gpu_timers *timers, const struct ocean_device *device, struct ocean_pass_time *total);
/* At the end of a command buffer. */
void gpu_timers_end(struct gpu_timers *timers, const struct ocean_device *device);
/* After its fence has signalled. */
void gpu_timers_collect(struct gpu_timers *timers, const struct ocean_device *device);
