#include "timers.h"

struct ocean_pass_time *gpu_timers_find(struct gpu_timers *timers, const char *name)
{
	for (size_t i = 0; i < timers->count; i++)
		if (strcmp(timers->totals[i].name, name) == 0)
			return &timers->totals[i];
	if (timers->count < OCEAN_MAX_PASSES)
		timers->totals[timers->count++].name = name;
	return &timers->totals[timers->count - 1];
}

void gpu_timers_clear_totals(struct gpu_timers *timers)
{
	for (size_t i = 0; i < timers->count; i++)
		timers->totals[i].ms = 0;
	timers->running = nullptr;
}

static void write_timestamp(struct gpu_timers *timers, const struct ocean_device *device)
{
	if (timers->timestamp_count == GPU_MAX_TIMESTAMPS)
		return;
	timers->intervals[timers->timestamp_count] = timers->running;
	device->vk.vkCmdWriteTimestamp2(timers->buffer, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, timers->queries,
					timers->timestamp_count++);
	timers->has_untimed_work = false;
}

void gpu_timers_begin(struct gpu_timers *timers, const struct ocean_device *device, VkCommandBuffer buffer,
		      VkQueryPool queries)
{
	timers->buffer = buffer;
	timers->queries = queries;
	timers->timestamp_count = 0;
	device->vk.vkCmdResetQueryPool(buffer, queries, 0, GPU_MAX_TIMESTAMPS);
	write_timestamp(timers, device);
}

void gpu_timers_end(struct gpu_timers *timers, const struct ocean_device *device)
{
	if (timers->running && timers->has_untimed_work)
		write_timestamp(timers, device);
}

void gpu_timers_switch(struct gpu_timers *timers, const struct ocean_device *device, struct ocean_pass_time *total)
{
	if (total != timers->running)
		gpu_timers_end(timers, device);
	timers->running = total;
}

void gpu_timers_collect(struct gpu_timers *timers, const struct ocean_device *device)
{
	uint64_t ticks[GPU_MAX_TIMESTAMPS];
	if (device->vk.vkGetQueryPoolResults(device->handle, timers->queries, 0, timers->timestamp_count, sizeof(ticks),
					     ticks, sizeof(ticks[0]), VK_QUERY_RESULT_64_BIT) != VK_SUCCESS)
		return;
	for (uint32_t i = 1; i < timers->timestamp_count; i++)
		timers->intervals[i]->ms +=
			(double)((ticks[i] - ticks[i - 1]) & device->timestamp_mask) * device->timestamp_ms;
}
