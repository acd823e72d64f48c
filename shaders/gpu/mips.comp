#version 460
#extension GL_GOOGLE_include_directive : require

#include "mips.glsl"

layout(PASS_SET, rgba16f) uniform readonly image2DArray level0;

vec4 load_base_texel(ivec3 coord)
{
	return imageLoad(level0, coord);
}
