/* The sky, and the light that it casts on the sea. */
#pragma once

#include "clouds.h"
#include "lighting.h"

struct sky {
	struct gpu_pool pool;
	struct atmosphere atmosphere;
	struct clouds clouds;
	struct gpu_image *environment_map;
	LightPush light_push; /* that the map and the light were last built from */
};

/* Destroy it even after a failure. */
[[nodiscard]] bool sky_create(struct sky *sky, struct ocean_device *device, struct ocean_error *error);
void sky_destroy(struct sky *sky);
size_t sky_get_memory_bytes(const struct sky *sky);
/* Makes the next update rebuild everything. */
void sky_invalidate(struct sky *sky);

/* For an image of this size, with `texels_per_pixel` of cloud. */
struct cloud_keyframe_params compute_cloud_keyframe_params(const struct sky_params *params, double width, double height,
							   double texels_per_pixel);
/* After clouds_advance. Binds what sky.glsl reads, and rebuilds whatever is out of date. */
void sky_update_lighting(struct sky *sky, struct gpu_commands *commands, const struct sky_params *params,
			 double time_s);
