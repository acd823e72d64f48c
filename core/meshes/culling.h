/* Selects the instances and the levels of detail for each light path, and sorts them into draws. */
#pragma once

#include "instances.h"
#include "scene/uniforms.h"

enum {
	MAX_POSES = 1 << 16,
	MAX_BATCHES = MESH_MAX_SLOTS * MESH_MAX_LODS
};

struct mesh_view {
	Camera camera;
	vec3 light_direction;
	float depth_m;       /* of the seafloor's mean level */
	float wave_height_m; /* significant */
	float visibility_m;  /* under water */
	float detail;        /* scales an instance's size in the image, for its level of detail */
};

/* Rounds the camera, the light and the water, so that a slowly changing view needs a new draw list only now and then.
 * Culling allows for the error. */
struct mesh_view quantize_mesh_view(struct mesh_view view);

/* Groups differ in their pipeline state. */
enum batch_group {
	BATCH_ONE_SIDED,
	BATCH_TWO_SIDED,
	BATCH_FADING, /* two-sided too */
	BATCH_GROUP_COUNT
};

struct mesh_batches {
	VkDrawIndexedIndirectCommand draws[MAX_BATCHES];
	uint32_t count, group_offsets[BATCH_GROUP_COUNT + 1];
};

/* The part of an instance's culling that does not depend on the level of detail. */
struct instance_visibility {
	float distance_m;
	uint8_t path_mask;
};

/* What each path draws of an instance. */
struct instance_selection {
	int8_t lods[PATH_COUNT];
	uint16_t member_counts[PATH_COUNT]; /* 0 where it is culled */
};

struct draw_list {
	struct gpu_buffer *sources; /* for each pose, its instance and member; with capacity for MAX_POSES */
	struct mesh_batches paths[PATH_COUNT];
	uint32_t pose_count;
	uint64_t triangle_count;
	bool has_deferred_meshes;
	struct instance_visibility visibilities[MAX_INSTANCES];
	struct instance_selection selections[MAX_INSTANCES];
};

/* With `may_defer`, it builds new meshes for only a few milliseconds, and draws nothing for the others. */
void draw_list_build(struct draw_list *draws, const struct instance_list *instances, const struct mesh_view *view,
		     bool may_defer);
