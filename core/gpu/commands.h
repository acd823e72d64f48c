/* Records GPU work, submits it and times it.
 *
 * Between gpu_begin and gpu_finish an error is sticky and later calls do nothing, so passes need no checks. */
#pragma once

#include "barriers.h"
#include "memory.h"
#include "timers.h"

struct gpu_commands {
	struct ocean_device *device;
	struct gpu_submission *submission; /* nullptr after a hang */
	VkCommandBuffer buffer;
	bool is_open;
	struct ocean_error error;
	/* Any thread may set it. From then on gpu_begin and gpu_submit_and_wait fail and submit nothing. Never clear
	 * it: the recorded commands are dropped, so the images are no longer in the layouts that were noted for them.
	 */
	atomic_bool is_cancelled;
	bool is_dry_run, has_pending_pipelines;

	uint8_t frame_variant; /* FRAME_VARIANT, in the shaders that use it */
	struct gpu_binding frame_bindings[FRAME_BINDING_COUNT];
	VkDescriptorSet frame_set;           /* VK_NULL_HANDLE if the bindings have changed since it was written */
	VkDescriptorSet bound_frame_sets[2]; /* by VkPipelineBindPoint */
	struct gpu_barriers barriers;
	struct gpu_timers timers; /* summed from gpu_begin to gpu_finish */
};

/* Destroy it even after a failure. */
[[nodiscard]] bool gpu_commands_init(struct gpu_commands *commands, struct ocean_device *device,
				     struct ocean_error *error);
void gpu_commands_destroy(struct gpu_commands *commands);
void gpu_submission_destroy(struct ocean_device *device, struct gpu_submission *submission);

/* Commands that record nothing and access no resource. Each pass only queues its pipeline for background compilation,
 * and sets `has_pending_pipelines` unless that has finished. They need no gpu_begin, gpu_finish or destruction. */
static inline struct gpu_commands gpu_create_dry_run(struct ocean_device *device)
{
	return (struct gpu_commands){device, .is_dry_run = true};
}

/* Each call needs one of gpu_finish. */
void gpu_begin(struct gpu_commands *commands);
/* Runs what has been recorded, and continues recording. Long jobs call it often, so that other work can run between. */
void gpu_submit_and_wait(struct gpu_commands *commands);
/* Runs the rest, and waits. */
[[nodiscard]] bool gpu_finish(struct gpu_commands *commands, struct ocean_error *error);

/* A frame binding lasts until it is replaced, gpu_clear_frame_set or gpu_begin. */
void gpu_bind_frame_uniform(struct gpu_commands *commands, enum frame_binding index, struct gpu_buffer *buffer);
void gpu_bind_frame_texture(struct gpu_commands *commands, enum frame_binding index, struct gpu_image *image);
/* Call it before freeing a bound resource. */
void gpu_clear_frame_set(struct gpu_commands *commands);

/* False in a dry run and after an error. */
bool gpu_is_recording(const struct gpu_commands *commands);
/* While recording. Inserts the barrier that `operation` needs, and charges it to `timer_name`, or with nullptr to the
 * running timer. */
void gpu_begin_operation(struct gpu_commands *commands, struct gpu_operation *operation, const char *timer_name);
/* Leaves the rest of the submission out of the timings. */
void gpu_stop_timer(struct gpu_commands *commands);
