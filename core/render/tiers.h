/* What each quality tier sets. */
#pragma once

#include "meshes/meshes.h"
#include "waves/sea_state.h"

struct tier {
	struct wave_grid grid;
	double mesh_cells; /* across a radian of a 55 degree view, at the least */
	uint32_t taps;     /* the most reads of a map along a pixel's footprint */
	bool has_bloom;
	bool has_fine_detail; /* in materials, foam and the caustics on a shore */
	double scene_scale;
	double cloud_scale; /* texels of cloud to a pixel */
	uint32_t spray_sprite_count;
	uint32_t caustic_size, light_shaft_step_count;
	uint32_t light_shaft_texel_px; /* pixels to a texel, each way */
	struct mesh_targets_desc mesh_targets;
	float mesh_detail;
	/* The most texels of the surf buffer in one image height: horizontally, then vertically. */
	double surf_density[2];
	int seafloor_size; /* a multiple of 128 */
};

const struct tier *get_tier(const struct ocean_settings *settings);
