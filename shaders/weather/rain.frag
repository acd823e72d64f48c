#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/frame.glsl"

#include "particles/depth_fade.glsl"

layout(location = 0) in vec2 local_position;
layout(location = 1) flat in float peak_optical_depth;

void main()
{
	write_optical_depth(peak_optical_depth * max(1.0 - dot(local_position, local_position), 0.0) *
			    compute_depth_fade(200.0));
}
