/* The cloudless sky for one state of the lighting. */
#pragma once

#include "gpu/passes.h"
#include "sky/uniforms.h"

struct atmosphere {
	struct gpu_buffer *uniforms;
	struct gpu_image *multiscattering_lut, *sky_view_lut;
	uint32_t multiscattering_levels; /* a bit for each that has been computed */
	Sky built_from;                  /* zeros until it is built */
};

void atmosphere_create(struct atmosphere *atmosphere, struct gpu_pool *pool);
/* After the commands have failed. */
void atmosphere_invalidate(struct atmosphere *atmosphere);
/* Binds only the uniforms. A submission can hold only one `sky` for each atmosphere. */
void atmosphere_bind_uniforms(struct atmosphere *atmosphere, struct gpu_commands *commands, const Sky *sky);
/* Binds those and the sky-view LUT, and rebuilds that if `sky` has changed. Returns whether it had. */
bool atmosphere_update(struct atmosphere *atmosphere, struct gpu_commands *commands, const Sky *sky);
