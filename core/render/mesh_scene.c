#include "mesh_scene.h"

#include "life/animals.h"
#include "life/plants.h"
#include "shore/rocks.h"
#include "structures/structures.h"

/* A camera is within INSTANCE_MARGIN_M of its cell's centre. */
static constexpr double center_cell_m = 4;

/* In priority order; instances beyond MAX_INSTANCES are dropped. */
static void build_list(struct instance_list *list, const struct instance_key *key,
		       const struct seafloor_layout *seafloor)
{
	const struct static_geometry *geometry = &key->geometry;
	const struct habitat habitat = {geometry->life, geometry->depth_m, seafloor,
					compute_structure_uniforms(&geometry->structures)};
	list->count = 0;
	list->center_x_m = key->center_x_m;
	list->center_z_m = key->center_z_m;
	list->relief_m = seafloor ? seafloor->relief_m : 0;
	list->max_object_height_m = seafloor ? seafloor->max_object_height_m : 0;
	list->coast = compute_coast(&geometry->shore, geometry->depth_m);
	events_add_instances(list, &key->events);
	structures_add_instances(list, habitat.structures, geometry->depth_m);
	shore_add_instances(list);
	fish_add_instances(list, &habitat);
	birds_add_instances(list, &habitat);
	if (seafloor)
		seafloor_add_instances(list, seafloor);
	plants_add_instances(list, &habitat);
}

const struct mesh_set *mesh_scenes_update(struct mesh_scenes *scenes, struct meshes *meshes, const struct scene *scene,
					  const struct seafloor_layout *seafloor, const struct visible_events *events,
					  const struct mesh_view *view, bool may_defer)
{
	seafloor = scene->shows_seafloor ? seafloor : nullptr;
	const struct instance_key key = {
		scene->geometry, center_cell_m * round(view->camera.position[0] / center_cell_m),
		center_cell_m * round(view->camera.position[2] / center_cell_m), seafloor ? seafloor->id : 0, *events};
	const struct mesh_view quantized_view = quantize_mesh_view(*view);
	size_t index = scenes->last_index ^= !are_bytes_equal(&key, &scenes->keys[scenes->last_index], sizeof(key));
	struct mesh_set *set = &meshes->workspace->sets[index];
	bool is_new_list = !are_bytes_equal(&key, &scenes->keys[index], sizeof(key));
	if (is_new_list)
		build_list(&set->instances, &key, seafloor);
	if (is_new_list || set->draws.has_deferred_meshes ||
	    !are_bytes_equal(&quantized_view, &scenes->views[index], sizeof(*view)))
		draw_list_build(&set->draws, &set->instances, &quantized_view, may_defer);
	scenes->keys[index] = key;
	scenes->views[index] = quantized_view;
	return set;
}
