/* Lets a header compile as both C and GLSL, so that structs and formulas are defined once. Blocks use the scalar
 * layout, which matches C's. `real` is double in C and float in GLSL. */
#ifndef SHARED_H
#define SHARED_H

#include "gpu/bindings.h"

#ifdef __STDC__
#include <cglm/types.h>
#include <math.h>
#include <stdint.h>

typedef uint32_t uint;
typedef double real;
#define SHARED static inline
#define TO_UINT(value) ((uint)(int)(value))
#define STRUCT(name)              \
	typedef struct name name; \
	struct name

SHARED real clamp(real value, real min_value, real max_value)
{
	return fmin(fmax(value, min_value), max_value);
}

SHARED real mix(real from, real to, real weight)
{
	return from + (to - from) * weight;
}

SHARED real smoothstep(real min_value, real max_value, real value)
{
	real t = clamp((value - min_value) / (max_value - min_value), 0.0, 1.0);
	return t * t * (3.0 - 2.0 * t);
}

SHARED real radians(real degrees)
{
	return degrees * 0.017453292519943295;
}
#else
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_control_flow_attributes : require
#define real float
#define SHARED
#define STRUCT(name) struct name
#define TO_UINT(value) uint(int(value))
#define fabs abs
#define fmin min
#define fmax max
#define unrolled_for [[unroll]] for
#define rolled_for [[dont_unroll]] for
/* clang-format off */
#define UNIFORM(id, Type, name) layout(FRAME_SET(id), scalar) uniform name##_block { Type name; }
#define BUFFER(packing, access, Type, name) layout(PASS_SET, packing) access buffer name##_block { Type name; }
#define PUSH(Type) layout(push_constant, scalar) uniform push_block { Type push; }
/* clang-format on */
#endif

#define PI 3.14159265358979323846
#define TAU (2.0 * PI)
#define EARTH_RADIUS_M 6371000.0

SHARED real square(real value)
{
	return value * value;
}

SHARED real saturate(real value)
{
	return clamp(value, 0.0, 1.0);
}

/* A maximum with a continuous derivative. It is exact where the arguments differ by more than `smoothing`. */
SHARED real compute_smooth_max(real a, real b, real smoothing)
{
	return fmax(a, b) + square(fmax(smoothing - fabs(a - b), 0.0)) / (4.0 * smoothing);
}

/* Approximates the mean of max(x, 0) for a Gaussian x. */
SHARED real compute_rectified_mean(real mean, real deviation)
{
	return 0.5 * (mean + sqrt(mean * mean + 2.0 / PI * deviation * deviation));
}

SHARED uint hash_uint(uint value)
{
	value = value * 747796405u + 2891336453u;
	value = ((value >> ((value >> 28u) + 4u)) ^ value) * 277803737u;
	return (value >> 22u) ^ value;
}

/* Returns a value in [0, 1). */
SHARED real hash_to_unit_float(uint value)
{
	return (0.0 + (hash_uint(value) >> 9u)) / 8388608.0;
}

#ifndef __STDC__
/* Returns the components of `vector` along and across the unit vector `heading`. */
vec2 rotate_to_heading(vec2 vector, vec2 heading)
{
	return vec2(dot(vector, heading), vector.y * heading.x - vector.x * heading.y);
}

/* The inverse of rotate_to_heading. */
vec2 rotate_from_heading(vec2 vector, vec2 heading)
{
	return rotate_to_heading(vector, heading * vec2(1.0, -1.0));
}

/* exp(-distance_m * extinction_per_m), with one multiplication per channel. */
vec3 compute_transmittance(vec3 extinction_per_m, float distance_m)
{
	return exp2(-1.442695 * distance_m * extinction_per_m);
}

/* Every 4 x 4 block contains all sixteen values in (0, 1), so averaging a block leaves no noise. */
float get_bayer_jitter(ivec2 texel)
{
	int x = texel.x ^ texel.y, y = texel.y;
	return (float((x & 1) << 3 | (y & 1) << 2 | (x & 2) | (y & 2) >> 1) + 0.5) / 16.0;
}

/* Returns a value in [0, 1) that differs strongly between adjacent pixels (Jimenez, 2014). */
float compute_interleaved_gradient_noise(ivec2 pixel)
{
	return fract(52.9829189 * fract(dot(vec2(pixel), vec2(0.06711056, 0.00583715))));
}
#endif

#endif
