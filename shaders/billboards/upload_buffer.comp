#version 460
#extension GL_GOOGLE_include_directive : require

#include "upload.glsl"

BUFFER(std430, readonly, uint[], pixels);

vec4 load_pixel(ivec2 pixel)
{
	return unpackUnorm4x8(pixels[pixel.y * int(push.width) + pixel.x]);
}
