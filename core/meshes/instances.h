/* The instances around a camera. Features add them, and they are kept until the camera leaves their centre. */
#pragma once

#include "library.h"
#include "shore/terrain.h"

enum {
	MAX_INSTANCES = 3 << 14 /* more than the largest recipe with every plant and rock */
};

/* How far the camera may be from a list's centre. */
#define INSTANCE_MARGIN_M 3.0

/* What culling needs of an instance. */
struct instance_bounds {
	float x_m, z_m, radius_m;
	float min_y_m, max_y_m;
	float vertical_margin_m; /* the uncertainty of those heights */
	float size_m;            /* the mesh's radius, which selects the level of detail */
	float detail;            /* scales that size, for the level alone */
	float range_m;
	float rise_m; /* of the bed towards a shore, above its offshore level */
	uint16_t slot, member_count;
	bool is_on_seafloor; /* the heights are from its mean level */
	bool is_moving;      /* anywhere within its bounds */
	bool is_submerged;   /* it never leaves the water, whatever its bounds */
};

struct instance_list {
	struct mesh_library *library;
	struct gpu_buffer *buffer; /* of Instance */
	double center_x_m, center_z_m;
	double relief_m, max_object_height_m; /* of the seafloor */
	Coast coast;
	uint32_t count;
	struct instance_bounds bounds[MAX_INSTANCES];
};

/* Returns `factor`, which multiplies a mesh's albedo, as an Instance's tint. */
uint32_t pack_tint(vec3s factor);
/* Whether an instance at a point can be within `range_m` of the camera. */
bool instances_is_in_range(const struct instance_list *list, double x_m, double z_m, double range_m);
/* How far the bed is above its offshore level. */
double instances_get_bed_rise_m(const struct instance_list *list, double x_m, double z_m);
/* Whether the water within `radius_m` of a point is at least `depth_m` deep, and clear of the shore's rocks. */
bool instances_is_offshore(const struct instance_list *list, double x_m, double z_m, double radius_m, double depth_m);
/* A zero scale, tint or range has a neutral value. Returns its bounds, which a group must widen, or nullptr if the list
 * is full. */
struct instance_bounds *instances_add(struct instance_list *list, const struct mesh_definition *definition,
				      uint32_t variant, Instance instance);
