// The G-buffer's surface word. The sea stores its horizontal displacement as two half floats. The ground and the meshes
// use bit patterns that no displacement has, so the word needs no clear: it is defined wherever the depth is not 0.
#ifndef RENDER_GBUFFER_GLSL
#define RENDER_GBUFFER_GLSL

#include "meshes/uniforms.h"

const uint SOLID_SURFACE_BITS = 0xe0000000u; // as a half float, -512 or less

// From the low bits: 10 for each octahedral coordinate of the normal, 5 for the mirror weight and 4 for the material.
uint encode_solid_surface(vec3 normal, float mirror_weight, uint material)
{
	vec2 coord = normal.xz / dot(abs(normal), vec3(1.0));
	if (normal.y < 0.0)
		coord = (1.0 - abs(coord.yx)) * (2.0 * step(0.0, coord) - 1.0);
	uvec3 fields = uvec3(vec3(511.0 * coord + 511.5, 31.0 * mirror_weight + 0.5));
	return fields.x | fields.y << 10u | fields.z << 20u | material << 25u | SOLID_SURFACE_BITS;
}

uint decode_material(uint encoded)
{
	return encoded >= SOLID_SURFACE_BITS ? encoded >> 25u & 15u : uint(MATERIAL_WATER);
}

vec3 decode_normal(uint encoded)
{
	vec2 coord = vec2(uvec2(encoded, encoded >> 10u) & 1023u) / 511.0 - 1.0;
	float y = 1.0 - abs(coord.x) - abs(coord.y);
	coord -= max(-y, 0.0) * sign(coord);
	return normalize(vec3(coord.x, y, coord.y));
}

float decode_mirror_weight(uint encoded)
{
	return float(encoded >> 20u & 31u) / 31.0;
}

// Cliffs are part of the ground, but are shaded as meshes are.
bool is_mesh_material(uint material)
{
	return material != MATERIAL_WATER && material != MATERIAL_SEDIMENT;
}

#endif
