#version 460
#extension GL_GOOGLE_include_directive : require

// Converts the flux sums to a mipmapped caustics map, with a slice in each colour channel. Alpha is the excess of red
// over green in the first two slices, which approximates dispersion by a slight offset.
#include "uniforms.h"

#include "gpu/mips.glsl"

layout(constant_id = 0) const int SIZE = 256;
BUFFER(std430, restrict readonly, uint[], flux_sums);
layout(PASS_SET) uniform writeonly image2DArray level0;

float load_flux(ivec3 texel)
{
	texel.xy = (texel.xy + SIZE) % SIZE;
	return float(flux_sums[(texel.z * SIZE + texel.y) * SIZE + texel.x]) / CAUSTIC_FIXED_POINT_ONE;
}

vec4 load_base_texel(ivec3 coord)
{
	vec4 value = vec4(0.0);
	unrolled_for (int slice = 0; slice < CAUSTIC_SLICES; slice++) {
		ivec3 texel = ivec3(coord.xy, slice);
		float previous = load_flux(texel - ivec3(1, 0, 0)) + load_flux(texel - ivec3(0, 1, 0));
		float next = load_flux(texel + ivec3(1, 0, 0)) + load_flux(texel + ivec3(0, 1, 0));
		value[slice] = 0.5 * load_flux(texel) + 0.125 * (previous + next);
		value.a += slice < 2 ? 0.085 * (previous - next) : 0.0;
	}
	imageStore(level0, coord, value);
	return value;
}
