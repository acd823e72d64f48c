#include "instances.h"

uint32_t pack_tint(vec3s factor)
{
	uint32_t tint = 0;
	for (int channel = 0; channel < 3; channel++)
		tint |= (uint32_t)lround(255 * saturate(0.5 * sqrtf(factor.raw[channel]))) << 8 * channel;
	return tint;
}

bool instances_is_in_range(const struct instance_list *list, double x_m, double z_m, double range_m)
{
	return square(x_m - list->center_x_m) + square(z_m - list->center_z_m) < square(range_m + INSTANCE_MARGIN_M);
}

double instances_get_bed_rise_m(const struct instance_list *list, double x_m, double z_m)
{
	const Coast coast = list->coast;
	return coast.kind == SHORE_NONE
		       ? 0
		       : coast.depth_m - compute_sand_depth_m(coast, convert_to_shore_point(coast, x_m, z_m));
}

bool instances_is_offshore(const struct instance_list *list, double x_m, double z_m, double radius_m, double depth_m)
{
	const Coast coast = list->coast;
	if (coast.kind == SHORE_NONE)
		return true;
	ShorePoint point = convert_to_shore_point(coast, x_m, z_m);
	if (coast.kind == SHORE_ROCKY) {
		const ShoreRock stack = get_shore_rock(coast, point, STACK_CELL_M);
		if (compute_cliff_distance_m(coast, point) > -20 - radius_m ||
		    compute_rock_clearance_m(stack, point, STACK_CELL_M) < fmin(radius_m + 1, 0.15 * STACK_CELL_M))
			return false;
	}
	point.offshore_m -= radius_m;
	double local_depth_m = compute_sand_depth_m(coast, point);
	return local_depth_m >= fmin(depth_m, coast.depth_m) && compute_recipe_weight(coast, local_depth_m) > 0.9;
}

static struct instance_bounds compute_bounds(const struct instance_list *list, const struct mesh_definition *definition,
					     const Instance *instance)
{
	float radius_m = definition->radius * fmaxf(instance->scale[0], instance->scale[2]);
	float height_m = (definition->max_y - definition->min_y) * instance->scale[1];
	float tilt = fminf(fabsf(instance->pitch_rad) + fabsf(instance->roll_rad), 1);
	bool is_swaying = definition->deformation == DEFORMATION_SWAY, is_on_top = instance->anchor == ANCHOR_TOP;
	struct instance_bounds bounds = {
		.x_m = instance->position[0],
		.z_m = instance->position[2],
		.radius_m = radius_m + height_m * (is_swaying ? 0.5f : tilt),
		.min_y_m = instance->position[1] + definition->min_y * instance->scale[1] - radius_m * tilt,
		.max_y_m = instance->position[1] + definition->max_y * instance->scale[1] + radius_m * tilt,
		.size_m = radius_m,
		.detail = 1,
		.range_m = instance->range_m,
		.rise_m = (float)instances_get_bed_rise_m(list, instance->position[0], instance->position[2]),
		.member_count = (uint16_t)(instance->member_count ? instance->member_count : 1),
		.is_on_seafloor = instance->anchor == ANCHOR_GROUND || is_on_top,
		.is_submerged = is_swaying || is_on_top,
	};
	if (bounds.is_on_seafloor)
		bounds.vertical_margin_m = (float)(list->relief_m + is_on_top * list->max_object_height_m);
	return bounds;
}

struct instance_bounds *instances_add(struct instance_list *list, const struct mesh_definition *definition,
				      uint32_t variant, Instance instance)
{
	if (list->count == MAX_INSTANCES)
		return nullptr;
	if (instance.scale[0] == 0)
		glm_vec3_one(instance.scale);
	instance.tint = instance.tint ? instance.tint : pack_tint(glms_vec3_one());
	instance.range_m = instance.range_m > 0 ? instance.range_m : 1e5f;
	instance.deformation = definition->deformation;
	((Instance *)list->buffer->mapped)[list->count] = instance;
	struct instance_bounds *bounds = &list->bounds[list->count++];
	*bounds = compute_bounds(list, definition, &instance);
	bounds->slot = (uint16_t)mesh_library_get_slot(list->library, definition, variant);
	return bounds;
}
