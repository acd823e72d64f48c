// Vertex shader of the sea mesh.
#include "patch.glsl"
#include "shore/sea.glsl"

layout(location = 0) out vec2 horizontal_displacement_m;

void main()
{
	float distance_m, width_m;
	vec2 point = compute_patch_vertex(frame.mesh, distance_m, width_m);
	if (HAS_SHORE)
		point = concentrate_at_crests(point);
	if (has_big_wave())
		point = concentrate_at_big_wave(point);
	float fade = saturate(3.0 - 3.0 * distance_m / frame.mesh.radius_m);
	vec3 displacement = fade * sample_sea_displacement(point, width_m);
	vec2 from_camera_m = point - frame.camera.position.xz;
	float curvature_drop_m = dot(from_camera_m, from_camera_m) / (2.0 * EARTH_RADIUS_M);
	vec3 view_offset_m =
		vec3(from_camera_m.x, -curvature_drop_m - derived.eye_height_m, from_camera_m.y) + displacement;

	gl_Position = project_to_clip_space(view_offset_m);
#ifdef CLIP_AT_LENS
	gl_ClipDistance[0] = gl_Position.w - LENS_DISTANCE_M;
#endif
	// Relative to the displacement at the eye, so that half floats keep sub-pixel precision.
	horizontal_displacement_m = displacement.xz - derived.water_displacement_m;
}
