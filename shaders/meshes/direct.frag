#version 460
#extension GL_GOOGLE_include_directive : require

// Writes a mesh to the G-buffer, for the shading pass.
#include "render/gbuffer.glsl"
#include "sample.glsl"

layout(constant_id = 0) const int VARIANT = PATH_DIRECT;
layout(PASS_SET) uniform sampler2DArray material_textures;

#include "fragment.glsl"

layout(location = 0) out uint gbuffer_surface;
layout(location = 1) out vec4 gbuffer_albedo; // its square root, and the ambient visibility

void main()
{
	MeshSample point = get_fragment_sample(false);
	gbuffer_surface = encode_solid_surface(point.normal, point.mirror_weight, point.material);
	gbuffer_albedo = vec4(sqrt(max(point.albedo, 0.0)), point.ambient_visibility);
	if ((VARIANT & MESH_FADES) != 0 &&
	    surface.z < 0.99 * compute_interleaved_gradient_noise(ivec2(gl_FragCoord.xy)) + 0.005)
		discard;
}
