/* Gathers a scene's instances from the features, and culls them for its camera. */
#pragma once

#include "events/drawing.h"
#include "meshes/meshes.h"
#include "scene.h"

/* Everything that an instance list depends on. */
struct instance_key {
	struct static_geometry geometry;
	double center_x_m, center_z_m;
	double seafloor_id; /* 0 with none */
	struct visible_events events;
};

/* What the mesh workspace's sets were built for. Zero it whenever that is freed. */
struct mesh_scenes {
	struct instance_key keys[2];
	struct mesh_view views[2];
	size_t last_index;
};

/* Returns the set for `scene`, with its instances and its draws rebuilt if they are out of date. The GPU must not be
 * reading either. `may_defer` is that of draw_list_build. */
const struct mesh_set *mesh_scenes_update(struct mesh_scenes *scenes, struct meshes *meshes, const struct scene *scene,
					  const struct seafloor_layout *seafloor, const struct visible_events *events,
					  const struct mesh_view *view, bool may_defer);
