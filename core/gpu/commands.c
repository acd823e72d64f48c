#include "commands.h"

#include "hang.h"
#include "pipeline_cache.h"

#include <stdlib.h>

bool gpu_commands_init(struct gpu_commands *commands, struct ocean_device *device, struct ocean_error *error)
{
	*commands = (struct gpu_commands){.device = device,
					  .submission = allocate_zeroed(sizeof(struct gpu_submission), error)};
	const VkCommandPoolCreateInfo pool = {
		.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
		.flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
		.queueFamilyIndex = device->queue_family,
	};
	if (!commands->submission ||
	    !GPU_CALL(device, error, vkCreateCommandPool, &pool, nullptr, &commands->submission->pool))
		return false;
	const VkCommandBufferAllocateInfo buffer = {
		.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
		.commandPool = commands->submission->pool,
		.commandBufferCount = 1,
	};
	const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
	const VkQueryPoolCreateInfo queries = {
		.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
		.queryType = VK_QUERY_TYPE_TIMESTAMP,
		.queryCount = GPU_MAX_TIMESTAMPS,
	};
	return GPU_CALL(device, error, vkAllocateCommandBuffers, &buffer, &commands->buffer) &&
	       GPU_CALL(device, error, vkCreateFence, &fence, nullptr, &commands->submission->fence) &&
	       GPU_CALL(device, error, vkCreateQueryPool, &queries, nullptr, &commands->submission->timestamps) &&
	       gpu_create_frame_set_pool(device, &commands->submission->frame_sets, error);
}

void gpu_submission_destroy(struct ocean_device *device, struct gpu_submission *submission)
{
	device->vk.vkDestroyDescriptorPool(device->handle, submission->frame_sets, nullptr);
	device->vk.vkDestroyQueryPool(device->handle, submission->timestamps, nullptr);
	device->vk.vkDestroyFence(device->handle, submission->fence, nullptr);
	device->vk.vkDestroyCommandPool(device->handle, submission->pool, nullptr);
	free(submission);
}

void gpu_commands_destroy(struct gpu_commands *commands)
{
	if (commands->submission)
		gpu_submission_destroy(commands->device, commands->submission);
}

static void begin_command_buffer(struct gpu_commands *commands)
{
	struct ocean_device *device = commands->device;
	const VkCommandBufferBeginInfo info = {
		.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
		.flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
	};
	if (device->is_lost && !commands->error.status)
		set_error(&commands->error, OCEAN_MACHINE_FAILED, "the GPU was reset, or stopped responding");
	if (commands->error.status || !commands->submission ||
	    !GPU_CALL(device, &commands->error, vkResetCommandPool, commands->submission->pool, 0) ||
	    !GPU_CALL(device, &commands->error, vkResetDescriptorPool, commands->submission->frame_sets, 0) ||
	    !gpu_check_result(device->vk.vkBeginCommandBuffer(commands->buffer, &info), "vkBeginCommandBuffer",
			      &commands->error))
		return;
	commands->is_open = true;
	commands->frame_set = commands->bound_frame_sets[0] = commands->bound_frame_sets[1] = VK_NULL_HANDLE;
	gpu_barriers_reset(&commands->barriers, device);
	gpu_timers_begin(&commands->timers, device, commands->buffer, commands->submission->timestamps);
}

/* After any failure here the work may still be running, so the device counts as lost. */
static bool wait_for_fence(struct gpu_commands *commands)
{
	struct ocean_device *device = commands->device;
	/* A submission takes milliseconds, except on a CPU driver. */
	uint64_t timeout_ns = (device->info.is_cpu ? 900 : 5) * UINT64_C(1000000000);
	if (GPU_CALL(device, &commands->error, vkWaitForFences, 1, &commands->submission->fence, VK_TRUE, timeout_ns) &&
	    GPU_CALL(device, &commands->error, vkResetFences, 1, &commands->submission->fence))
		return true;
	gpu_retain_submission(device, commands->submission);
	commands->submission = nullptr;
	device->is_lost = true;
	return false;
}

static VkResult submit_to_queue(struct gpu_commands *commands)
{
	struct ocean_device *device = commands->device;
	const VkSubmitInfo info = {
		.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
		.commandBufferCount = 1,
		.pCommandBuffers = &commands->buffer,
	};
	pthread_mutex_lock(&device->queue_mutex);
	VkResult result = device->vk.vkQueueSubmit(device->queue, 1, &info, commands->submission->fence);
	pthread_mutex_unlock(&device->queue_mutex);
	return result;
}

/* What was recorded before a failure still runs, since the images' layouts have been noted as if it had. */
static void execute_command_buffer(struct gpu_commands *commands)
{
	struct ocean_device *device = commands->device;
	struct ocean_error *error = &commands->error;
	if (!commands->is_open)
		return;
	gpu_timers_end(&commands->timers, device);
	gpu_barriers_finish(device, commands->buffer);
	commands->is_open = false;
	if (!gpu_check_result(device->vk.vkEndCommandBuffer(commands->buffer), "vkEndCommandBuffer", error) ||
	    !gpu_check_result(submit_to_queue(commands), "vkQueueSubmit", error))
		device->is_lost = true;
	else if (wait_for_fence(commands))
		gpu_timers_collect(&commands->timers, device);
}

static void abort_if_cancelled(struct gpu_commands *commands)
{
	if (!commands->is_cancelled)
		return;
	commands->is_open = false;
	if (!commands->error.status)
		set_error(&commands->error, OCEAN_MACHINE_FAILED, "rendering was cancelled");
}

void gpu_begin(struct gpu_commands *commands)
{
	commands->error.status = OCEAN_OK;
	gpu_pin_pipelines(commands->device);
	abort_if_cancelled(commands);
	gpu_clear_frame_set(commands);
	gpu_timers_clear_totals(&commands->timers);
	begin_command_buffer(commands);
}

void gpu_submit_and_wait(struct gpu_commands *commands)
{
	abort_if_cancelled(commands);
	execute_command_buffer(commands);
	begin_command_buffer(commands);
}

bool gpu_finish(struct gpu_commands *commands, struct ocean_error *error)
{
	execute_command_buffer(commands);
	gpu_unpin_pipelines(commands->device);
	return !commands->error.status || copy_error(error, &commands->error);
}

static void bind_frame_resource(struct gpu_commands *commands, enum frame_binding index, struct gpu_binding binding)
{
	struct gpu_binding *current = &commands->frame_bindings[index];
	if (current->image != binding.image || current->buffer != binding.buffer)
		commands->frame_set = VK_NULL_HANDLE;
	*current = binding;
}

void gpu_bind_frame_uniform(struct gpu_commands *commands, enum frame_binding index, struct gpu_buffer *buffer)
{
	bind_frame_resource(commands, index, (struct gpu_binding){.buffer = buffer});
}

void gpu_bind_frame_texture(struct gpu_commands *commands, enum frame_binding index, struct gpu_image *image)
{
	bind_frame_resource(commands, index, (struct gpu_binding){.image = image});
}

void gpu_clear_frame_set(struct gpu_commands *commands)
{
	for (enum frame_binding index = 0; index < FRAME_BINDING_COUNT; index++)
		bind_frame_resource(commands, index, (struct gpu_binding){});
}

bool gpu_is_recording(const struct gpu_commands *commands)
{
	return commands->is_open && !commands->error.status;
}

void gpu_begin_operation(struct gpu_commands *commands, struct gpu_operation *operation, const char *timer_name)
{
	struct gpu_timers *timers = &commands->timers;
	struct ocean_pass_time *total = timer_name ? gpu_timers_find(timers, timer_name) : timers->running;
	/* The barrier after a draw flushes its attachments, which is the draw's cost. */
	bool follows_draw = timers->running && timers->running->is_graphics;
	if (!follows_draw)
		gpu_timers_switch(timers, commands->device, total);
	gpu_barriers_insert(&commands->barriers, commands->device, commands->buffer, operation);
	gpu_timers_switch(timers, commands->device, total);
	timers->has_untimed_work = true;
	if (total && operation->stages == VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT)
		total->is_graphics = true;
}

void gpu_stop_timer(struct gpu_commands *commands)
{
	if (gpu_is_recording(commands))
		gpu_timers_switch(&commands->timers, commands->device, nullptr);
}
