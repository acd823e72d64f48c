#include "input_ring.h"

#include "backend.h"
#include "texture.h"

enum {
	IMAGE_COUNT = 2
};

enum slot_state : uint8_t {
	SLOT_FREE,
	SLOT_WRITING, /* OBS's GPU work may not have finished */
	SLOT_READY,
	SLOT_ACQUIRED,
};

struct slot {
	struct interop_image image;      /* with shared memory */
	gs_stagesurf_t *staging_surface; /* for the CPU copy */
	struct graphics_fence write_fence;
	struct ocean_billboard_frame frame;
	_Atomic enum slot_state state;
};

struct input_ring {
	struct interop_method method;
	uint32_t width, height;
	struct reset_monitor monitor;
	struct slot slots[IMAGE_COUNT];
	size_t newest_index;    /* guarded by the graphics context */
	uint8_t *copied_pixels; /* of the acquired frame */
};

static bool create_slot(struct input_ring *ring, struct slot *slot, struct ocean_device *device,
			struct ocean_error *error)
{
	bool is_shared = ring->method.mode != SHARING_CPU_COPY;
	obs_enter_graphics();
	if (!is_shared)
		slot->staging_surface = gs_stagesurface_create(ring->width, ring->height, GS_RGBA);
	bool ok = graphics_fence_init(&slot->write_fence, &ring->monitor) && (is_shared || slot->staging_surface);
	obs_leave_graphics();
	if (!ok)
		return interop_set_error(error, "OBS's renderer could not create a fence or a staging surface");
	slot->image.options.copied = ring->method.mode == SHARING_GPU_COPY;
	/* Drawing into an image gives it a layout, and releases it to OBS. */
	return !is_shared ||
	       (ring->method.backend->create_image(
			&slot->image, device, &(struct ocean_target_desc){ring->width, ring->height, true}, error) &&
		ocean_target_draw_pattern(slot->image.target, error));
}

/* In the graphics context. Returns false if OBS cannot create a texture. */
static bool write_pixels(const struct input_ring *ring, const uint8_t *pixels)
{
	gs_texture_t *texture = gs_texture_create(ring->width, ring->height, GS_RGBA, 1, &pixels, 0);
	if (texture)
		gs_copy_texture(ring->slots[0].image.texture, texture);
	gs_texture_destroy(texture);
	return texture;
}

static bool write_pixels_and_wait(struct input_ring *ring, const uint8_t *pixels, struct ocean_error *error)
{
	obs_enter_graphics();
	bool ok = write_pixels(ring, pixels);
	obs_leave_graphics();
	graphics_fence_insert_and_wait(&ring->slots[0].write_fence);
	return ok || interop_set_error(error, "OBS could not create a texture");
}

/* The two APIs may agree on what Vulkan writes, and not on how OBS's renderer compresses what it writes. The image
 * already holds the pattern, so that is overwritten first. */
static bool verify_test_pattern(struct input_ring *ring, struct ocean_device *device, struct ocean_error *error)
{
	struct ocean_target *shared = ring->slots[0].image.target,
			    *pattern = ocean_target_create(
				    device, &(struct ocean_target_desc){ring->width, ring->height}, error);
	uint8_t *zeros = bzalloc(4 * (size_t)ring->width * ring->height);
	bool ok = pattern && ocean_target_draw_pattern(pattern, error) && write_pixels_and_wait(ring, zeros, error) &&
		  (!ocean_target_check_pattern(shared, nullptr) ||
		   interop_set_error(error, "OBS's writes did not reach Vulkan")) &&
		  write_pixels_and_wait(ring, ocean_target_pixels(pattern), error) &&
		  ocean_target_check_pattern(shared, error);
	bfree(zeros);
	ocean_target_destroy(pattern);
	return ok;
}

struct input_ring *input_ring_create(struct ocean_device *device, struct interop_method method, uint32_t width,
				     uint32_t height, bool is_verified, struct ocean_error *error)
{
	struct input_ring *ring = bmalloc(sizeof(*ring));
	*ring = (struct input_ring){method, width, height};
	obs_enter_graphics();
	reset_monitor_start(&ring->monitor);
	obs_leave_graphics();
	bool ok = true;
	for (struct slot *slot = ring->slots; ok && slot < ring->slots + IMAGE_COUNT; slot++)
		ok = create_slot(ring, slot, device, error);
	if (ok && (is_verified || method.mode == SHARING_CPU_COPY || verify_test_pattern(ring, device, error)))
		return ring;
	input_ring_destroy(ring);
	return nullptr;
}

void input_ring_destroy(struct input_ring *ring)
{
	if (!ring)
		return;
	input_ring_release(ring);
	/* Mesa's CPU driver unmaps imported memory even while a pending copy writes it. */
	if (ring->slots[ring->newest_index].state == SLOT_WRITING)
		graphics_fence_insert_and_wait(&ring->slots[ring->newest_index].write_fence);
	for (struct slot *slot = ring->slots; slot < ring->slots + IMAGE_COUNT; slot++) {
		interop_image_destroy(&slot->image, ring->method.backend);
		obs_enter_graphics();
		gs_stagesurface_destroy(slot->staging_surface);
		graphics_fence_destroy(&slot->write_fence);
		obs_leave_graphics();
	}
	obs_enter_graphics();
	reset_monitor_stop(&ring->monitor);
	obs_leave_graphics();
	bfree(ring);
}

bool input_ring_is_lost(const struct input_ring *ring)
{
	return ring->monitor.is_lost;
}

/* Returns the slot that changed, if any was in state `from`. */
static struct slot *transition_slot(struct input_ring *ring, enum slot_state from, enum slot_state to)
{
	for (struct slot *slot = ring->slots; slot < ring->slots + IMAGE_COUNT; slot++)
		if (atomic_compare_exchange_strong(&slot->state, &(enum slot_state){from}, to))
			return slot;
	return nullptr;
}

static bool has_slot(const struct input_ring *ring, enum slot_state state)
{
	return ring->slots[0].state == state || ring->slots[1].state == state;
}

void input_ring_poll(struct input_ring *ring)
{
	for (size_t i = 1; i <= IMAGE_COUNT; i++) {
		struct slot *slot = &ring->slots[(ring->newest_index + i) % IMAGE_COUNT];
		if (slot->state == SLOT_WRITING && graphics_fence_is_signalled(&slot->write_fence)) {
			transition_slot(ring, SLOT_READY, SLOT_FREE);
			slot->state = SLOT_READY;
		}
	}
}

bool input_ring_has_free_image(const struct input_ring *ring)
{
	return has_slot(ring, SLOT_FREE) && !input_ring_is_lost(ring);
}

void input_ring_submit(struct input_ring *ring, gs_texture_t *texture, struct ocean_billboard_frame frame)
{
	struct slot *slot = transition_slot(ring, SLOT_FREE, SLOT_WRITING);
	if (!slot)
		return;
	if (slot->staging_surface)
		gs_stage_texture(slot->staging_surface, texture);
	else
		gs_copy_texture(slot->image.texture, texture);
	graphics_fence_insert(&slot->write_fence);
	slot->frame = frame;
	ring->newest_index = (size_t)(slot - ring->slots);
}

bool input_ring_has_frame(const struct input_ring *ring)
{
	return has_slot(ring, SLOT_READY);
}

bool input_ring_acquire(struct input_ring *ring, struct ocean_billboard_frame *frame)
{
	const struct slot *slot = transition_slot(ring, SLOT_READY, SLOT_ACQUIRED);
	if (!slot)
		return false;
	*frame = slot->frame;
	frame->target = slot->image.target;
	if (slot->staging_surface)
		frame->rgba = ring->copied_pixels = texture_copy_staged_pixels(slot->staging_surface, &ring->monitor,
									       4 * (size_t)frame->width, frame->height);
	return frame->target || frame->rgba;
}

void input_ring_release(struct input_ring *ring)
{
	bfree(ring->copied_pixels);
	ring->copied_pixels = nullptr;
	transition_slot(ring, SLOT_ACQUIRED, SLOT_FREE);
}
