#include "barriers.h"

enum barrier_kind : uint8_t {
	BARRIER_NONE,
	BARRIER_COMPUTE,
	BARRIER_FULL,
};

static const VkAccessFlags2 any_access = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT;

static void add_access(struct gpu_operation *operation, struct gpu_access access)
{
	operation->accesses[operation->access_count++] = access;
}

static void add_transition(struct gpu_operation *operation, struct gpu_transition transition)
{
	bool is_needed =
		transition.image->layout != transition.layout || transition.is_acquired || transition.is_released;
	for (uint32_t i = 0; i < operation->transition_count; i++)
		is_needed &= operation->transitions[i].image != transition.image;
	if (is_needed)
		operation->transitions[operation->transition_count++] = transition;
}

void gpu_operation_add_buffer(struct gpu_operation *operation, struct gpu_buffer *buffer, bool is_write)
{
	add_access(operation, (struct gpu_access){&buffer->history, is_write});
}

void gpu_operation_add_image(struct gpu_operation *operation, struct gpu_transition transition, bool is_write)
{
	add_access(operation, (struct gpu_access){&transition.image->top_level_history, is_write});
	add_transition(operation, transition);
}

void gpu_operation_add_binding(struct gpu_operation *operation, const struct gpu_shader_binding *declaration,
			       const struct gpu_binding *binding)
{
	struct gpu_image *image = binding->image;
	bool is_write = declaration->is_written;
	if (!image) {
		add_access(operation,
			   (struct gpu_access){&binding->buffer->history, is_write, declaration->type == GPU_UNIFORM});
		return;
	}
	if (binding->level == 0)
		add_access(operation, (struct gpu_access){&image->top_level_history, is_write});
	if (binding->level > 0 || (declaration->type == GPU_TEXTURE && !binding->is_single_level))
		add_access(operation, (struct gpu_access){&image->lower_levels_history, is_write});
	add_transition(operation, (struct gpu_transition){image, gpu_get_shader_layout(image)});
}

void gpu_barriers_reset(struct gpu_barriers *barriers, const struct ocean_device *device)
{
	uint64_t serial = device->access_serial;
	*barriers = (struct gpu_barriers){serial, serial, serial};
}

static bool is_dispatch(const struct gpu_operation *operation)
{
	return operation->stages == VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
}

static bool has_conflict_since(uint64_t serial, uint64_t last_read, uint64_t last_write, bool is_write)
{
	return last_write > serial || (is_write && last_read > serial);
}

/* The compute barrier leaves out uniform reads, for which NVIDIA's driver also flushes the constant cache. */
static enum barrier_kind choose_barrier(const struct gpu_barriers *barriers, const struct gpu_operation *operation)
{
	enum barrier_kind kind = operation->transition_count ? BARRIER_FULL : BARRIER_NONE;
	for (uint32_t i = 0; kind != BARRIER_FULL && i < operation->access_count; i++) {
		const struct gpu_access *access = &operation->accesses[i];
		const struct gpu_access_history *history = access->history;
		bool accepts_compute_barrier = is_dispatch(operation) && !access->is_uniform;
		if (has_conflict_since(barriers->full_serial, history->other_read, history->other_write,
				       access->is_write))
			kind = BARRIER_FULL;
		else if (has_conflict_since(accepts_compute_barrier ? barriers->compute_serial : barriers->full_serial,
					    history->compute_read, history->compute_write, access->is_write))
			kind = accepts_compute_barrier ? BARRIER_COMPUTE : BARRIER_FULL;
	}
	return kind;
}

static VkImageMemoryBarrier2 describe_transition(const struct ocean_device *device, struct gpu_transition transition)
{
	return (VkImageMemoryBarrier2){
		.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
		.srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
		.srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
		.dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
		.dstAccessMask = any_access,
		.oldLayout = transition.discards_contents ? VK_IMAGE_LAYOUT_UNDEFINED : transition.image->layout,
		.newLayout = transition.layout,
		.srcQueueFamilyIndex = transition.is_acquired ? VK_QUEUE_FAMILY_EXTERNAL : device->queue_family,
		.dstQueueFamilyIndex = transition.is_released ? VK_QUEUE_FAMILY_EXTERNAL : device->queue_family,
		.image = transition.image->handle,
		.subresourceRange = transition.image->range,
	};
}

static void record_barrier(const struct ocean_device *device, VkCommandBuffer buffer, VkMemoryBarrier2 barrier,
			   const VkImageMemoryBarrier2 *transitions, uint32_t transition_count)
{
	barrier.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2;
	const VkDependencyInfo info = {
		.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
		.memoryBarrierCount = barrier.srcStageMask != 0,
		.pMemoryBarriers = &barrier,
		.imageMemoryBarrierCount = transition_count,
		.pImageMemoryBarriers = transitions,
	};
	device->vk.vkCmdPipelineBarrier2(buffer, &info);
}

static void record_compute_barrier(struct gpu_barriers *barriers, const struct ocean_device *device,
				   VkCommandBuffer buffer)
{
	record_barrier(device, buffer,
		       (VkMemoryBarrier2){.srcStageMask = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
					  .srcAccessMask = VK_ACCESS_2_SHADER_WRITE_BIT,
					  .dstStageMask = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
					  .dstAccessMask = VK_ACCESS_2_SHADER_READ_BIT | VK_ACCESS_2_SHADER_WRITE_BIT},
		       nullptr, 0);
	barriers->compute_serial = barriers->last_serial;
}

static void record_full_barrier(struct gpu_barriers *barriers, const struct ocean_device *device,
				VkCommandBuffer buffer, const struct gpu_operation *operation)
{
	VkImageMemoryBarrier2 transitions[COUNT_OF(operation->transitions)];
	for (uint32_t i = 0; i < operation->transition_count; i++) {
		transitions[i] = describe_transition(device, operation->transitions[i]);
		operation->transitions[i].image->layout = operation->transitions[i].layout;
	}
	record_barrier(device, buffer,
		       (VkMemoryBarrier2){.srcStageMask = barriers->pending_stages,
					  .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
					  .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
					  .dstAccessMask = any_access},
		       transitions, operation->transition_count);
	barriers->compute_serial = barriers->full_serial = barriers->last_serial;
	barriers->pending_stages = 0;
}

void gpu_barriers_defer_transition(struct gpu_barriers *barriers, struct gpu_image *image)
{
	if (barriers->deferred_count < GPU_MAX_DEFERRED_IMAGES)
		barriers->deferred_images[barriers->deferred_count++] = image;
}

static void add_deferred_transitions(struct gpu_barriers *barriers, struct gpu_operation *operation)
{
	while (barriers->deferred_count > 0) {
		struct gpu_image *image = barriers->deferred_images[--barriers->deferred_count];
		add_transition(operation, (struct gpu_transition){image, gpu_get_shader_layout(image)});
	}
}

void gpu_barriers_insert(struct gpu_barriers *barriers, struct ocean_device *device, VkCommandBuffer buffer,
			 struct gpu_operation *operation)
{
	enum barrier_kind kind = choose_barrier(barriers, operation);
	if (kind == BARRIER_FULL && is_dispatch(operation))
		add_deferred_transitions(barriers, operation);
	if (kind == BARRIER_COMPUTE)
		record_compute_barrier(barriers, device, buffer);
	else if (kind == BARRIER_FULL)
		record_full_barrier(barriers, device, buffer, operation);

	uint64_t serial = barriers->last_serial = ++device->access_serial;
	barriers->pending_stages |= operation->stages;
	for (uint32_t i = 0; i < operation->access_count; i++) {
		struct gpu_access_history *history = operation->accesses[i].history;
		if (operation->accesses[i].is_write)
			*(is_dispatch(operation) ? &history->compute_write : &history->other_write) = serial;
		else
			*(is_dispatch(operation) ? &history->compute_read : &history->other_read) = serial;
	}
}

void gpu_barriers_finish(const struct ocean_device *device, VkCommandBuffer buffer)
{
	record_barrier(
		device, buffer,
		(VkMemoryBarrier2){.srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
				   .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
				   .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_HOST_BIT,
				   .dstAccessMask = any_access},
		nullptr, 0);
}
