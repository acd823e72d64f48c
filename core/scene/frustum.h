/* The side planes of a camera's view volume, for culling. */
#pragma once

#include "scene/uniforms.h"

#include <cglm/vec3.h>

struct frustum {
	vec3 normals[4]; /* pointing inwards; the planes pass through the eye */
};

static inline struct frustum compute_frustum(Camera camera)
{
	struct frustum frustum;
	for (int side = 0; side < 4; side++) {
		glm_vec3_scale(camera.forward, camera.half_extent[side / 2], frustum.normals[side]);
		glm_vec3_muladds(side / 2 ? camera.up : camera.right, side % 2 ? 1.0f : -1.0f, frustum.normals[side]);
	}
	return frustum;
}

/* The box is axis-aligned, and `center` is relative to the eye. */
static inline bool frustum_intersects_box(const struct frustum *frustum, const vec3 center, const vec3 half_extent)
{
	for (int side = 0; side < 4; side++) {
		float distance = 0;
		for (int axis = 0; axis < 3; axis++)
			distance += frustum->normals[side][axis] * center[axis] +
				    fabsf(frustum->normals[side][axis]) * half_extent[axis];
		if (distance < 0)
			return false;
	}
	return true;
}
