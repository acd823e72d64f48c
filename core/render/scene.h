/* What one rendering of the world contains. A frame has one scene, or two during a cross-fade. */
#pragma once

#include "life/habitat.h"
#include "particles/particles.h"
#include "scene/coast.h"
#include "scene/frame_params.h"
#include "scene/transition.h"
#include "settings/sections.h"

/* The part of the world that a transition cannot interpolate. */
struct static_geometry {
	struct structure_settings structures;
	struct seafloor_settings seafloor;
	struct shore_settings shore; /* all zero without one */
	struct life_params life;
	double depth_m;
	double shows_seafloor; /* a double leaves no padding */
	double event_feature_mask;
};

struct geometry_fade {
	struct static_geometry current, outgoing;
	struct cross_fade fade;
};

struct scene {
	struct frame_params params;
	struct static_geometry geometry; /* in place of the values in `params` */
	Coast coast;
	bool has_shore, has_meshes, has_structures, has_life, shows_seafloor, is_underwater;
	bool has_spray, has_surf_spray, has_raindrops; /* in the air around the camera */
	bool has_materials;                            /* the meshes' textures, which a shore uses too */
	bool is_submerged;                             /* the camera is too deep for the surface to cross the lens */
	bool has_bloom, has_lightning;
	bool has_occlusion; /* between the meshes and the ground that the camera sees directly */
	bool has_billboards;
	bool has_layers; /* a shadow map, and the layers that are seen in the surface */
	bool has_events; /* a big wave, animals or their splashes */
	uint32_t caustic_slice_count, caustic_size;
	bool has_seafloor_maps;
	bool needs_full_shading; /* it is more than the open sea from above */
};

/* How much lamps and glowing billboards light the scene. In daylight, that is negligible. */
static inline double get_lamp_weight(const struct ocean_settings *settings)
{
	return smoothstep(-1, 5, -settings->sun_elevation_deg);
}

struct static_geometry get_static_geometry(const struct frame_params *params);
/* Compares the structures, the shore, the life, and whether a seafloor shows. */
bool static_geometry_differs(const struct static_geometry *a, const struct static_geometry *b);
/* `has_seafloor_maps` is whether the seafloor's maps for `geometry` have been built. */
struct scene compose_scene(const struct frame_params *params, const struct static_geometry *geometry,
			   bool has_seafloor_maps);
/* Without them, the image of optical depth is defined only under water. */
bool has_sprites_in_air(const struct scene *scene);
struct particle_params get_particle_params(const struct scene *scene);
