/* Passes frames from the core's Vulkan device to OBS's renderer through three images of one size: one that OBS
 * displays, one that its GPU work may still be reading, and one to render into.
 *
 * One worker thread calls these functions, outside the graphics context, unless a comment says otherwise. */
#pragma once

#include <obs.h>
#include <ocean.h>

enum sharing_mode : uint8_t {
	SHARING_NONE,
	SHARING_ZERO_COPY,
	SHARING_GPU_COPY,
	SHARING_CPU_COPY
};

struct sharing_report {
	enum sharing_mode mode;  /* SHARING_NONE if every backend failed */
	const char *handle_type; /* "opaque-fd", "nt", "kmt", or "" for the CPU copy; static */
	char errors[1024];       /* each better backend that failed, and why; "" if none */
};

struct interop_method {
	const struct interop_backend *backend;
	enum sharing_mode mode;
};

struct swapchain;

/* Fills in the identity of OBS's GPU, if its renderer can share memory with Vulkan. */
void interop_identify_gpu(struct ocean_device_desc *desc);

/* Uses the first backend that works: zero-copy, a GPU copy, the CPU copy. Reads `width`, `height` and `hdr_peak` from
 * `desc`; the images have premultiplied alpha. Always fills in `report`. */
[[nodiscard]] struct swapchain *swapchain_create(struct ocean_device *device, struct ocean_target_desc desc,
						 struct sharing_report *report, struct ocean_error *error);
/* Accepts nullptr. The graphics thread must have no access to `swapchain` any more. Waits for its pending draws. */
void swapchain_destroy(struct swapchain *swapchain);

/* False also after a Direct3D reset. */
bool swapchain_matches(const struct swapchain *swapchain, struct ocean_target_desc desc);
struct interop_method swapchain_get_method(const struct swapchain *swapchain);
/* Any thread. True after a Direct3D reset, which leaves the textures blank. */
bool swapchain_is_lost(const struct swapchain *swapchain);

/* The target to render into, or nullptr while OBS holds every image. Follow with a present or a discard. */
[[nodiscard]] struct ocean_target *swapchain_acquire(struct swapchain *swapchain);
/* Queues the acquired image in place of any that OBS has not displayed yet. Discards it on failure. */
[[nodiscard]] bool swapchain_present(struct swapchain *swapchain, struct ocean_error *error);
/* Does nothing if no image is acquired. */
void swapchain_discard(struct swapchain *swapchain);

/* In the graphics context; never waits. Displays the queued image, or returns false if there is none. */
bool swapchain_advance(struct swapchain *swapchain);
/* In the graphics context. The displayed image; nullptr until swapchain_advance has returned true. */
gs_texture_t *swapchain_get_texture(const struct swapchain *swapchain);
