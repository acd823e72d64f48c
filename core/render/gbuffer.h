/* A scene's images, whose size follows the frame's. */
#pragma once

#include "meshes/meshes.h"
#include "shore/surf_buffer.h"
#include "underwater/light_shafts.h"

struct gbuffer_desc {
	uint32_t width, height;        /* 0 for no images at all */
	uint32_t light_shaft_texel_px; /* 0 for the open sea, which has no light shafts */
	struct mesh_targets_desc meshes;
	uint32_t bloom_row_count; /* 0 with no bloom */
	struct surf_buffer_desc surf;
	uint32_t has_billboards; /* not a bool, so that the struct has no padding */
};

struct gbuffer {
	struct gpu_pool pool;
	struct gbuffer_desc desc;
	struct gpu_attachments attachments; /* the colour is the surface word of render/gbuffer.glsl */
	struct gpu_image *particles, *glints, *bloom;
	struct light_shafts light_shafts;
	struct mesh_targets meshes;
	struct surf_buffer surf;
};

[[nodiscard]] bool gbuffer_resize(struct gbuffer *gbuffer, struct gbuffer_desc desc, struct ocean_error *error);
