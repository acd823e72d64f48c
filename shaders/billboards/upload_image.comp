#version 460
#extension GL_GOOGLE_include_directive : require

#include "upload.glsl"

layout(PASS_SET) uniform sampler2D source;

vec4 load_pixel(ivec2 pixel)
{
	return textureLod(source, (vec2(pixel) + 0.5) * push.pixels_per_texel / vec2(textureSize(source, 0)), 0.0);
}
