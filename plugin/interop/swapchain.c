/* Fences that the host has seen signalled order both directions: Vulkan's before OBS displays an image, and OBS's
 * before the image is rendered into again. A semaphore or a keyed mutex would stall OBS's whole queue on the GPU. */
#include "swapchain.h"

#include "backend.h"
#include "texture.h"

#include <stdio.h>

enum {
	IMAGE_COUNT = 3
};

enum slot_state : uint8_t {
	SLOT_FREE,
	SLOT_ACQUIRED,
	SLOT_QUEUED,
	SLOT_DISPLAYED,
	SLOT_RETIRED, /* OBS's GPU work may still be reading it */
};

struct slot {
	struct interop_image image;
	struct graphics_fence read_fence; /* follows OBS's last draw; used only with shared memory */
	enum slot_state state;
};

struct swapchain {
	const struct interop_backend *backend;
	struct ocean_target_desc desc;
	enum sharing_mode mode;
	struct reset_monitor monitor;
	gs_texture_t *displayed_texture; /* guarded by the graphics context */
	pthread_mutex_t state_mutex;     /* guards each slot's state; never held during a wait */
	struct slot slots[IMAGE_COUNT];
};

/* Creation */

static bool create_images(struct swapchain *swapchain, struct ocean_device *device, struct ocean_error *error)
{
	for (struct slot *slot = swapchain->slots; slot < swapchain->slots + IMAGE_COUNT; slot++) {
		obs_enter_graphics();
		bool has_fence =
			!swapchain->desc.exported || graphics_fence_init(&slot->read_fence, &swapchain->monitor);
		obs_leave_graphics();
		if (!has_fence)
			return interop_set_error(error, "OBS's renderer could not create a fence");
		slot->image.options = (struct ocean_target_options){.premultiplied = true,
								    .copied = swapchain->mode == SHARING_GPU_COPY};
		if (!swapchain->backend->create_image(&slot->image, device, &swapchain->desc, error))
			return false;
	}
	return true;
}

/* Direct3D clears a new texture whenever its queue gets there, which can be after Vulkan's first write. A flush and a
 * fence do not cover that clear. Mapping a value that was read from the texture does. */
static bool wait_for_initialization(const struct swapchain *swapchain, struct ocean_error *error)
{
	for (const struct slot *slot = swapchain->slots; slot < swapchain->slots + IMAGE_COUNT; slot++) {
		uint8_t *pixel = texture_read_pixels(slot->image.texture, 1, 1, GS_RGBA);
		if (!pixel)
			return interop_set_error(error, "OBS could not read the shared texture");
		bfree(pixel);
	}
	return true;
}

/* An import can succeed although the two APIs disagree on the memory, its tiling or its compression. */
static bool verify_test_pattern(const struct swapchain *swapchain, struct ocean_error *error)
{
	const struct ocean_target_desc *desc = &swapchain->desc;
	const struct interop_image *image = &swapchain->slots[0].image;
	if (!ocean_target_draw_pattern(image->target, error))
		return false;
	enum gs_color_format format = interop_get_format(desc);
	uint8_t *pixels = texture_read_pixels(image->texture, desc->width, desc->height, format);
	if (!pixels)
		return interop_set_error(error, "OBS could not read the test pattern");
	bool is_intact = ocean_target_matches_pattern(image->target, pixels,
						      (size_t)desc->width * gs_get_format_bpp(format) / 8);
	bfree(pixels);
	return is_intact || interop_set_error(error, "the test pattern did not arrive intact");
}

static bool initialize_images(struct swapchain *swapchain, struct ocean_device *device, struct ocean_error *error)
{
	return create_images(swapchain, device, error) &&
	       (!swapchain->backend->is_allocated_by_obs || wait_for_initialization(swapchain, error)) &&
	       (!swapchain->desc.exported || verify_test_pattern(swapchain, error));
}

/* A failure during a Direct3D reset says nothing about the backend, so it is tried again. */
static struct swapchain *create_with_backend(struct ocean_device *device, const struct interop_backend *backend,
					     struct ocean_target_desc desc, enum sharing_mode mode,
					     struct ocean_error *error)
{
	desc.exported = mode != SHARING_CPU_COPY;
	constexpr int max_attempts = 3;
	bool was_reset = true;
	for (int attempt = 0; was_reset && attempt < max_attempts; attempt++) {
		struct swapchain *swapchain = bmalloc(sizeof(*swapchain));
		*swapchain = (struct swapchain){backend, desc, mode, .state_mutex = PTHREAD_MUTEX_INITIALIZER};
		obs_enter_graphics();
		reset_monitor_start(&swapchain->monitor);
		obs_leave_graphics();
		if (initialize_images(swapchain, device, error))
			return swapchain;
		was_reset = swapchain_is_lost(swapchain);
		swapchain_destroy(swapchain);
	}
	return nullptr;
}

/* The precision keeps room for the four errors that Windows can have. */
static void append_backend_error(struct sharing_report *report, const char *mode_name, const char *handle_type,
				 const char *reason)
{
	size_t length = strlen(report->errors);
	snprintf(report->errors + length, sizeof(report->errors) - length, "%s%s (%s): %.220s", length ? "; " : "",
		 mode_name, handle_type, reason);
}

/* No error ends the search. Drivers also report an import that they do not support as a lack of memory. */
static struct swapchain *create_shared(struct ocean_device *device, struct ocean_target_desc desc,
				       enum sharing_mode mode, struct sharing_report *report)
{
	for (const struct interop_backend *const *backend = shared_memory_backends; *backend; backend++) {
		struct ocean_error cause;
		struct swapchain *swapchain = create_with_backend(device, *backend, desc, mode, &cause);
		if (swapchain)
			return swapchain;
		append_backend_error(report, mode == SHARING_GPU_COPY ? "GPU copy" : "zero-copy",
				     (*backend)->handle_type, cause.message);
	}
	return nullptr;
}

struct swapchain *swapchain_create(struct ocean_device *device, struct ocean_target_desc desc,
				   struct sharing_report *report, struct ocean_error *error)
{
	*report = (struct sharing_report){.handle_type = ""};
	struct swapchain *swapchain = nullptr;
	if (ocean_device_info(device)->is_preferred) {
		swapchain = create_shared(device, desc, SHARING_ZERO_COPY, report);
		if (!swapchain)
			swapchain = create_shared(device, desc, SHARING_GPU_COPY, report);
	} else {
		strcpy(report->errors,
		       "zero-copy and GPU copy: OBS draws with another GPU or driver, or one that cannot import frames");
	}
	if (!swapchain)
		swapchain = create_with_backend(device, &cpu_copy_backend, desc, SHARING_CPU_COPY, error);
	if (swapchain) {
		report->mode = swapchain->mode;
		report->handle_type = swapchain->backend->handle_type;
	}
	return swapchain;
}

void swapchain_destroy(struct swapchain *swapchain)
{
	if (!swapchain)
		return;
	/* Mesa's CPU driver unmaps imported memory even while a pending draw samples it. */
	if (swapchain->desc.exported && swapchain->displayed_texture)
		graphics_fence_insert_and_wait(&swapchain->slots[0].read_fence);
	for (struct slot *slot = swapchain->slots; slot < swapchain->slots + IMAGE_COUNT; slot++) {
		interop_image_destroy(&slot->image, swapchain->backend);
		obs_enter_graphics();
		graphics_fence_destroy(&slot->read_fence);
		obs_leave_graphics();
	}
	obs_enter_graphics();
	reset_monitor_stop(&swapchain->monitor);
	obs_leave_graphics();
	pthread_mutex_destroy(&swapchain->state_mutex);
	bfree(swapchain);
}

bool swapchain_matches(const struct swapchain *swapchain, struct ocean_target_desc desc)
{
	return swapchain->desc.width == desc.width && swapchain->desc.height == desc.height &&
	       swapchain->desc.hdr_peak == desc.hdr_peak && !swapchain_is_lost(swapchain);
}

struct interop_method swapchain_get_method(const struct swapchain *swapchain)
{
	return (struct interop_method){swapchain->backend, swapchain->mode};
}

bool swapchain_is_lost(const struct swapchain *swapchain)
{
	return swapchain->monitor.is_lost;
}

/* Presentation */

/* Caller holds state_mutex. */
static struct slot *find_slot(struct swapchain *swapchain, enum slot_state state)
{
	for (struct slot *slot = swapchain->slots; slot < swapchain->slots + IMAGE_COUNT; slot++)
		if (slot->state == state)
			return slot;
	return nullptr;
}

/* Caller holds state_mutex. Returns the slot that changed, if any was in state `from`. */
static struct slot *transition_slot(struct swapchain *swapchain, enum slot_state from, enum slot_state to)
{
	struct slot *slot = find_slot(swapchain, from);
	if (slot)
		slot->state = to;
	return slot;
}

/* In the graphics context. Caller holds state_mutex. */
static void reclaim_retired_slots(struct swapchain *swapchain)
{
	for (struct slot *slot = swapchain->slots; slot < swapchain->slots + IMAGE_COUNT; slot++)
		if (slot->state == SLOT_RETIRED && graphics_fence_is_signalled(&slot->read_fence))
			slot->state = SLOT_FREE;
}

struct ocean_target *swapchain_acquire(struct swapchain *swapchain)
{
	pthread_mutex_lock(&swapchain->state_mutex);
	const struct slot *slot = transition_slot(swapchain, SLOT_FREE, SLOT_ACQUIRED);
	pthread_mutex_unlock(&swapchain->state_mutex);
	if (slot)
		return slot->image.target;

	/* OBS's GPU work is behind, or the source is hidden and nothing else polls the fences. */
	obs_enter_graphics();
	pthread_mutex_lock(&swapchain->state_mutex);
	reclaim_retired_slots(swapchain);
	slot = transition_slot(swapchain, SLOT_FREE, SLOT_ACQUIRED);
	pthread_mutex_unlock(&swapchain->state_mutex);
	obs_leave_graphics();
	return slot ? slot->image.target : nullptr;
}

bool swapchain_present(struct swapchain *swapchain, struct ocean_error *error)
{
	pthread_mutex_lock(&swapchain->state_mutex);
	struct slot *slot = find_slot(swapchain, SLOT_ACQUIRED);
	pthread_mutex_unlock(&swapchain->state_mutex);
	if (!slot)
		return interop_set_error(error, "the swapchain has no acquired image to present");

	const struct interop_backend *backend = swapchain->backend;
	if (backend->upload_image && !backend->upload_image(&slot->image, &swapchain->monitor, error)) {
		swapchain_discard(swapchain);
		return false;
	}
	pthread_mutex_lock(&swapchain->state_mutex);
	transition_slot(swapchain, SLOT_QUEUED, SLOT_FREE);
	slot->state = SLOT_QUEUED;
	pthread_mutex_unlock(&swapchain->state_mutex);
	return true;
}

void swapchain_discard(struct swapchain *swapchain)
{
	pthread_mutex_lock(&swapchain->state_mutex);
	transition_slot(swapchain, SLOT_ACQUIRED, SLOT_FREE);
	pthread_mutex_unlock(&swapchain->state_mutex);
}

bool swapchain_advance(struct swapchain *swapchain)
{
	pthread_mutex_lock(&swapchain->state_mutex);
	reclaim_retired_slots(swapchain);
	struct slot *queued = find_slot(swapchain, SLOT_QUEUED);
	if (queued) {
		struct slot *retired = transition_slot(swapchain, SLOT_DISPLAYED, SLOT_RETIRED);
		if (retired && swapchain->desc.exported)
			graphics_fence_insert(&retired->read_fence);
		queued->state = SLOT_DISPLAYED;
		swapchain->displayed_texture = queued->image.texture;
	}
	pthread_mutex_unlock(&swapchain->state_mutex);
	return queued;
}

gs_texture_t *swapchain_get_texture(const struct swapchain *swapchain)
{
	return swapchain->displayed_texture;
}
