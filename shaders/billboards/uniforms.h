#ifndef BILLBOARDS_UNIFORMS_H
#define BILLBOARDS_UNIFORMS_H

#include "shared.h"

#define BILLBOARD_CELLS 24 /* along each side, so that waves and refraction can bend it */
#define MAX_BILLBOARD_LAMPS 8
#define COMPOSITE_TILE 32
/* In the direct path's variant: it is painted or may be under water. Otherwise its fragments need no lighting. */
#define BILLBOARD_IS_LIT 4

STRUCT(Billboard)
{
	vec3 center, right, up; /* see billboard_rectangle */
	vec2 content_texels, inverse_texture_size;
	float opacity, painted_weight, ground_m;
	uint is_floating, has_particles;
};

/* A glowing billboard as a light source. */
STRUCT(BillboardLamp)
{
	vec3 position, normal, right;
	vec3 exposed_radiance; /* its mean */
	float area_m2;
};

/* As in ocean_alpha_mode. */
#define ALPHA_STRAIGHT 0u
#define ALPHA_PREMULTIPLIED 1u

STRUCT(BillboardUpload)
{
	uint width, height;
	vec2 pixels_per_texel;
	uint alpha_mode;
	uint writes_means; /* they go to the host's memory, which is slow */
};

/* The exposed radiance that apply_tone_curve displays as the linear grey `level`. White stays finite. */
SHARED real compute_emission(real level)
{
	real squared = square(0.94 * level);
	real ratio = (0.1 * squared + sqrt(0.01 * squared * squared + squared * (1.0 - squared))) / (1.0 - squared);
	real half_sum = 0.5 * (ratio / 1.45 - 0.035);
	return half_sum + sqrt(half_sum * half_sum + 0.2 * ratio / 1.45);
}

#endif
