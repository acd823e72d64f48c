#version 460
#extension GL_GOOGLE_include_directive : require

// Shades a mesh into the refracted or the reflected layer.
#include "layer.glsl"

#include "fragment.glsl"

layout(location = 0) out vec4 layer;

void main()
{
	vec3 position = path.xyz, view_offset_m = position - frame.camera.position;
	bool is_underwater = is_layer_underwater();
	MeshSample point = get_fragment_sample(PATH == PATH_REFLECTED);
	float width_m = 3.0 * frame.camera.pixel_rad * length(view_offset_m);
	// The layers have no occlusion pass, so the shadow stands in for it.
	float direct_visibility = sample_shadow(position, point.normal);
	point.ambient_visibility *= mix(0.5, 1.0, direct_visibility);
	apply_material(point, position, width_m, false);
	vec3 radiance = compute_mesh_radiance(point, position, normalize(view_offset_m), width_m, is_underwater,
					      direct_visibility);
	layer = encode_layer_radiance(radiance, path) * surface.z;
}
