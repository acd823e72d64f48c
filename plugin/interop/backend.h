/* A backend pairs a target of the core with a libobs texture that shows what was rendered into it. */
#pragma once

#include "sync.h"

#include <obs.h>
#include <ocean.h>

struct interop_image {
	struct ocean_target_options options; /* for create_image */
	struct ocean_target *target;
	gs_texture_t *texture;
	union {
		unsigned int memory_object; /* OpenGL */
		void *resource;             /* Direct3D */
	};
};

struct interop_backend {
	const char *handle_type;
	bool is_allocated_by_obs; /* OBS's device then initializes the shared memory, at a time of its own */

	/* Outside the graphics context. After a failure the caller still destroys what `image` holds. */
	bool (*create_image)(struct interop_image *image, struct ocean_device *device,
			     const struct ocean_target_desc *desc, struct ocean_error *error);
	/* Optional. Outside the graphics context, after each render. */
	bool (*upload_image)(struct interop_image *image, struct reset_monitor *monitor, struct ocean_error *error);
	/* Optional. In the graphics context, once the target and the texture are destroyed. */
	void (*release_memory)(struct interop_image *image);
};

/* Outside the graphics context. Accepts an image that is zeroed, or whose creation has failed. */
static inline void interop_image_destroy(struct interop_image *image, const struct interop_backend *backend)
{
	/* First, since the texture may own the memory. */
	ocean_target_destroy(image->target);
	obs_enter_graphics();
	gs_texture_destroy(image->texture);
	if (backend->release_memory)
		backend->release_memory(image);
	obs_leave_graphics();
}

/* The platform's backends that share memory, best first, ending in nullptr. */
extern const struct interop_backend *const shared_memory_backends[];
extern const struct interop_backend cpu_copy_backend;

static inline enum gs_color_format interop_get_format(const struct ocean_target_desc *desc)
{
	return desc->hdr_peak > 0 ? GS_RGBA16F : GS_RGBA;
}

/* Returns false. */
static inline bool interop_set_error(struct ocean_error *error, const char *message)
{
	*error = (struct ocean_error){.status = OCEAN_MACHINE_FAILED};
	strncpy(error->message, message, sizeof(error->message) - 1);
	return false;
}
