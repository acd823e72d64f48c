/* Selects the patches of sea and ground that the camera sees: a quadtree that is fixed to the world and finest near
 * the lens. */
#pragma once

#include "render/uniforms.h"

enum {
	MAX_PATCHES = 5000, /* of each mesh */
	PATCH_INDICES = 6 * PATCH_CELLS * PATCH_CELLS
};

struct patch_list {
	Patch patches[2 * MAX_PATCHES];
	uint32_t count;
};

/* Fills in `frame->mesh` from the rest of the frame. Patches come nearest first.
 * `cells` is how many of its own widths a cell is from the lens.
 * `needs_full_shading` is for frames where more than the sea from above goes into the depth image. */
void select_sea_patches(Frame *frame, double cells, double wave_height_m, bool needs_full_shading,
			struct patch_list *list);
/* After that: fills in `frame->ground_mesh`, and adds its patches. */
void select_ground_patches(Frame *frame, double cells, float depth_m, float relief_m, struct patch_list *list);
void get_patch_indices(uint16_t indices[PATCH_INDICES]);
