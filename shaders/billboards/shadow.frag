#version 460
#extension GL_GOOGLE_include_directive : require

#include "uniforms.h"

#include "content.glsl"

void main()
{
	if (sample_content(1).a < 0.4)
		discard;
}
