#ifndef SCENE_UNIFORMS_H
#define SCENE_UNIFORMS_H

#include "shared.h"

/* Below this camera height the lens may be submerged. The lens is a plane LENS_DISTANCE_M ahead of the eye. */
#define WATERLINE_HEIGHT_M 0.6
#define LENS_DISTANCE_M 0.3

STRUCT(Camera)
{
	vec3 position;
	vec3 right, up, forward; /* unit vectors */
	vec2 half_extent;        /* of the image plane, at unit distance */
	float pixel_rad;
};

STRUCT(Exposure)
{
	float gain;
	float lock_weight; /* 0 for the metered exposure, 1 for the locked one */
	float locked_ev100;
};

#endif
