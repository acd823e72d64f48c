#version 460
#extension GL_GOOGLE_include_directive : require

// Blends a billboard into the refracted or the reflected layer.
#include "meshes/layer.glsl"

#include "lighting.glsl"

layout(location = 0) out vec4 layer;

void main()
{
	vec4 content = sample_content(4);
	if (content.a == 0.0)
		discard;
	vec3 ray = normalize(path.xyz - frame.camera.position);
	layer = encode_layer_radiance(compute_billboard_radiance(content.rgb, ray, is_layer_underwater()), path) *
		content.a;
}
