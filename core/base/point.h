/* Vector functions for procedural meshes, which compute in double. */
#pragma once

#include <cglm/struct/quat.h>
#include <cglm/struct/vec3.h>

static inline vec3s make_vec3s(double x, double y, double z)
{
	return (vec3s){{(float)x, (float)y, (float)z}};
}

static inline vec3s copy_vec3s(const vec3 vector)
{
	return make_vec3s(vector[0], vector[1], vector[2]);
}

static inline vec3s scale_vec3s(vec3s vector, double factor)
{
	return glms_vec3_scale(vector, (float)factor);
}

static inline vec3s offset_vec3s(vec3s origin, vec3s direction, double distance)
{
	return glms_vec3_add(origin, scale_vec3s(direction, distance));
}

static inline vec3s mix_vec3s(vec3s from, vec3s to, double weight)
{
	return glms_vec3_lerp(from, to, (float)weight);
}

/* A unit vector, `polar_rad` from +y. */
static inline vec3s make_direction(double azimuth_rad, double polar_rad)
{
	return make_vec3s(sin(polar_rad) * cos(azimuth_rad), cos(polar_rad), sin(polar_rad) * sin(azimuth_rad));
}

static inline versors make_rotation(double angle_rad, vec3s axis)
{
	return glms_quatv((float)angle_rad, axis);
}
