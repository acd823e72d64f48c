/* Passes frames from OBS's renderer to the core's Vulkan device: a swapchain in reverse. OBS writes one of two images
 * while the core reads the other, and fences that the host has seen signalled order both.
 *
 * One worker thread calls these functions, outside the graphics context, unless a comment says otherwise. */
#pragma once

#include "swapchain.h"

struct input_ring;

/* Its images are GS_RGBA. With `is_verified` false, it sends a test pattern through shared memory first. */
[[nodiscard]] struct input_ring *input_ring_create(struct ocean_device *device, struct interop_method method,
						   uint32_t width, uint32_t height, bool is_verified,
						   struct ocean_error *error);
/* Accepts nullptr. The graphics thread must have no access to `ring` any more. */
void input_ring_destroy(struct input_ring *ring);
/* True after a Direct3D reset. */
bool input_ring_is_lost(const struct input_ring *ring);

/* In the graphics context; none of these waits. */

/* Makes the frames that OBS's GPU work has finished available to the worker. */
void input_ring_poll(struct input_ring *ring);
bool input_ring_has_free_image(const struct input_ring *ring);
/* Copies `texture`, which has the ring's size, into a free image. `frame` gives the part of it that is used. */
void input_ring_submit(struct input_ring *ring, gs_texture_t *texture, struct ocean_billboard_frame frame);

bool input_ring_has_frame(const struct input_ring *ring);
/* Takes the newest frame, if there is a new one. It stays valid until input_ring_release. */
bool input_ring_acquire(struct input_ring *ring, struct ocean_billboard_frame *frame);
/* Does nothing if no frame is acquired. */
void input_ring_release(struct input_ring *ring);
