/* Times the whole wave step and VkFFT's plain transforms alternately, on one device. */
#include "cli/frame_profiler.h"
#include "render/ocean_internal.h"

#include <stdio.h>
#include <stdlib.h>

#include <glslang/Public/resource_limits_c.h>
#include <vkFFT.h>

enum {
	ROUND_COUNT = 101,
	REPEAT_COUNT = 20,   /* back to back between two timestamps, which cost microseconds themselves */
	TRANSFORM_COUNT = 12 /* three cascades of four packed fields; the wave step also does the detail layer's four */
};

static const char *const timer_names[] = {"wave step", "VkFFT"};

static bool create_vkfft_plan(struct ocean *ocean, VkFFTApplication *vkfft, uint64_t *buffer_bytes)
{
	struct ocean_device *device = ocean->context.commands.device;
	volkLoadDevice(device->handle);
	const VkFFTConfiguration configuration = {
		.FFTdim = 2,
		.size = {256, 256, 1},
		.numberBatches = TRANSFORM_COUNT,
		.physicalDevice = &device->physical,
		.device = &device->handle,
		.queue = &device->queue,
		.commandPool = &ocean->context.commands.submission->pool,
		.fence = &ocean->context.commands.submission->fence,
		.buffer = &ocean->world.waves.fft_intermediate->handle,
		.bufferSize = buffer_bytes,
	};
	return initializeVkFFT(vkfft, configuration) == VKFFT_SUCCESS;
}

static bool time_round(struct ocean *ocean, VkFFTApplication *vkfft, double time_s, struct ocean_error *error)
{
	struct gpu_commands *commands = &ocean->context.commands;
	gpu_begin(commands);
	world_update_spectrum(&ocean->world, &ocean->context);
	for (int i = 0; i < REPEAT_COUNT; i++)
		waves_step(&ocean->world.waves, commands, time_s + i / 60.0);
	struct gpu_operation operation = {VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT};
	gpu_operation_add_buffer(&operation, ocean->world.waves.fft_intermediate, true);
	gpu_begin_operation(commands, &operation, timer_names[1]);
	for (int i = 0; i < REPEAT_COUNT; i++)
		VkFFTAppend(vkfft, 1, &(VkFFTLaunchParams){.commandBuffer = &commands->buffer});
	return gpu_finish(commands, error);
}

int main(void)
{
	struct ocean_error error = {.message = "initializeVkFFT failed"};
	struct ocean_settings *settings = ocean_settings_create();
	struct ocean_device *device = ocean_device_create(&(struct ocean_device_desc){}, &error);
	struct ocean *ocean = device ? ocean_create(device, settings, &error) : nullptr;
	static VkFFTApplication vkfft;
	uint64_t buffer_bytes = (uint64_t)TRANSFORM_COUNT * 256 * 256 * 2 * sizeof(float);
	bool is_planned = ocean && create_vkfft_plan(ocean, &vkfft, &buffer_bytes), ok = is_planned;

	static double times_ms[2][ROUND_COUNT];
	for (int round = 0; ok && round < ROUND_COUNT; round++) {
		ok = time_round(ocean, &vkfft, round / 60.0, &error);
		for (int timer_index = 0; timer_index < 2; timer_index++)
			times_ms[timer_index][round] =
				gpu_timers_find(&ocean->context.commands.timers, timer_names[timer_index])->ms /
				REPEAT_COUNT;
	}
	if (ok)
		printf("%s, medians of %d\nwave step at high: %.1f us\nVkFFT, %d bare 256 x 256 transforms: %.1f us\n",
		       device->info.name, ROUND_COUNT, 1000 * compute_percentile(times_ms[0], ROUND_COUNT, 50),
		       TRANSFORM_COUNT, 1000 * compute_percentile(times_ms[1], ROUND_COUNT, 50));
	else
		fprintf(stderr, "%s\n", error.message);
	if (is_planned)
		deleteVkFFT(&vkfft);
	ocean_destroy(ocean);
	ocean_device_destroy(device);
	ocean_settings_destroy(settings);
	return !ok;
}
