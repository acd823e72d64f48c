#version 460
#extension GL_GOOGLE_include_directive : require

// Writes the ground into the G-buffer.
#include "gbuffer.glsl"

layout(location = 0) in vec3 ground;
layout(location = 0) out uint gbuffer_surface;

void main()
{
	vec3 normal = vec3(ground.xy, sqrt(max(1.0 - dot(ground.xy, ground.xy), 0.0))).xzy;
	gbuffer_surface = encode_solid_surface(normal, 0.0, ground.z > 0.0 ? MATERIAL_BEDROCK : MATERIAL_SEDIMENT);
}
