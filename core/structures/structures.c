#include "structures.h"

#include "base/compass.h"
#include "structure_meshes.h"

static constexpr double max_chain_m = 30;

bool has_structures(const struct structure_settings *settings)
{
	return settings->buoy + settings->mast + settings->pier > 0;
}

Structures compute_structure_uniforms(const struct structure_settings *settings)
{
	Structures structures = {
		.has_buoy = settings->buoy != 0,
		.has_mast = settings->mast != 0,
		.buoy_anchor = {(float)settings->buoy_x_m, (float)settings->buoy_z_m},
		.mast_position = {(float)settings->mast_x_m, (float)settings->mast_z_m},
		.pier_center = {(float)settings->pier_x_m, (float)settings->pier_z_m},
		.pier_half_length_m =
			(float)(settings->pier * 0.5 * PIER_BAY_M * round(settings->pier_length_m / PIER_BAY_M)),
	};
	get_bearing_vector(settings->pier_bearing_deg, structures.pier_heading);
	return structures;
}

/* The part under water, which the GPU stretches to the seafloor. */
static void add_pile(struct instance_list *list, const struct mesh_definition *definition, Instance instance,
		     double depth_m)
{
	double length_m = fmin(depth_m, MAX_PILE_DEPTH_M);
	instance.anchor = ANCHOR_PILE;
	instance.position[1] = (float)-PILE_JOINT_M;
	glm_vec3_copy((vec3){1, (float)MAX_PILE_DEPTH_M, 1}, instance.scale);
	instances_add(list, definition, (uint32_t)fmax(ceil(log2(length_m / SHORTEST_PILE_M)), 0), instance);
}

static void add_buoy(struct instance_list *list, const Structures *structures, double depth_m)
{
	Instance instance = {{structures->buoy_anchor[0], 0, structures->buoy_anchor[1]}, .anchor = ANCHOR_BUOY};
	instances_add(list, &buoy_mesh, 0, instance);
	instance.anchor = ANCHOR_MOORING;
	for (int segment = 0; segment * CHAIN_SEGMENT_M < fmin(depth_m - BUOY_KEEL_M, max_chain_m); segment++) {
		instance.position[1] = (float)(-segment * CHAIN_SEGMENT_M);
		struct instance_bounds *bounds = instances_add(list, &chain_mesh, 0, instance);
		if (bounds)
			bounds->radius_m = bounds->vertical_margin_m = 4;
	}
}

/* Its frame has +z along the pier. */
static Instance create_pier_instance(const Structures *structures, double across_m, double along_m)
{
	const float *heading = structures->pier_heading;
	return (Instance){{(float)(structures->pier_center[0] + along_m * heading[0] + across_m * heading[1]), 0,
			   (float)(structures->pier_center[1] + along_m * heading[1] - across_m * heading[0])},
			  .bearing_rad = atan2f(heading[0], -heading[1])};
}

static void add_pier(struct instance_list *list, const Structures *structures, double depth_m)
{
	uint32_t bay_count = (uint32_t)lround(2 * structures->pier_half_length_m / PIER_BAY_M);
	for (uint32_t bent = 0; bent <= bay_count; bent++) {
		double along_m = bent * PIER_BAY_M - structures->pier_half_length_m;
		uint32_t variant = hash_uint(bent) % PIER_VARIANT_COUNT;
		instances_add(list, &pier_bent_mesh, variant, create_pier_instance(structures, 0, along_m));
		if (bent < bay_count)
			instances_add(list, &pier_deck_mesh, bent % PIER_VARIANT_COUNT,
				      create_pier_instance(structures, 0, along_m + 0.5 * PIER_BAY_M));
		if (bent < bay_count && fmod(bent * PIER_BAY_M, PIER_LAMP_SPACING_M) == 0)
			instances_add(list, &pier_lamp_mesh, 0,
				      create_pier_instance(structures, PIER_HALF_WIDTH_M - 0.45, along_m));
		for (uint32_t side = 0; side < 2; side++) {
			Instance pile =
				create_pier_instance(structures, side ? PILE_OFFSET_M : -PILE_OFFSET_M, along_m);
			pile.bearing_rad = (float)(TAU * hash_to_unit_float(2 * bent + side));
			instances_add(list, &pile_head_mesh, (variant + side) % PIER_VARIANT_COUNT, pile);
			add_pile(list, &timber_pile_mesh, pile, depth_m);
		}
	}
}

void structures_add_instances(struct instance_list *list, Structures structures, double depth_m)
{
	if (structures.has_buoy)
		add_buoy(list, &structures, depth_m);
	if (structures.has_mast) {
		const Instance instance = {{structures.mast_position[0], 0, structures.mast_position[1]}};
		instances_add(list, &mast_mesh, 0, instance);
		add_pile(list, &steel_pile_mesh, instance, depth_m);
	}
	if (structures.pier_half_length_m > 0)
		add_pier(list, &structures, depth_m);
}
