#version 460
#extension GL_GOOGLE_include_directive : require

// Writes the G-buffer. Displacement and depth identify the surface point for deferred shading.
layout(location = 0) in vec2 horizontal_displacement_m;
layout(location = 0) out uint gbuffer_surface;

void main()
{
	gbuffer_surface = packHalf2x16(horizontal_displacement_m);
}
