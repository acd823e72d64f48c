#include "uniforms.h"

// The layout of FrameUniforms.
layout(FRAME_SET(UNIFORMS), scalar) uniform frame_block
{
	Frame frame;
	DerivedFrameConstants derived;
};

// The camera position after wave following and seafloor collision.
vec3 get_eye_position()
{
	return vec3(frame.camera.position.x, derived.eye_height_m, frame.camera.position.z);
}

// Depth is logarithmic so that 16 bits cover the lens to the mesh radius.
float convert_distance_to_depth(float distance_m)
{
	return clamp(log2(frame.mesh.far_m / max(distance_m, 1e-3)) / frame.mesh.depth_octaves, 1e-4, 0.9999);
}

// `view_offset_m` is relative to the eye.
vec4 project_to_clip_space(vec3 view_offset_m)
{
	vec2 ndc = vec2(dot(view_offset_m, frame.camera.right), -dot(view_offset_m, frame.camera.up)) /
		   frame.camera.half_extent;
	float view_depth_m = dot(view_offset_m, frame.camera.forward);
	return vec4(ndc, convert_distance_to_depth(length(view_offset_m)) * view_depth_m, view_depth_m);
}

float convert_depth_to_distance_m(float depth)
{
	return frame.mesh.far_m * exp2(-depth * frame.mesh.depth_octaves);
}

// Returns the point on the image plane at unit distance, relative to the eye.
vec3 compute_image_plane_point(vec2 uv)
{
	vec2 ndc = (uv * 2.0 - 1.0) * frame.camera.half_extent;
	return frame.camera.forward + frame.camera.right * ndc.x - frame.camera.up * ndc.y;
}

// A vertex of the triangle that circumscribes the unit circle.
vec2 get_sprite_corner(uint corner)
{
	return corner == 0u ? vec2(0.0, 2.0) : vec2(corner == 1u ? -1.732 : 1.732, -1.0);
}

// A horizontal unit vector in the camera's sector, from its left edge at `fraction` 0 to its right edge at 1. The
// sector is `width_scale` times the view's width, and becomes a full circle as the camera looks down.
vec2 compute_sector_heading(float fraction, float width_scale)
{
	float bearing =
		(2.0 * fraction - 1.0) *
		min(width_scale * atan(frame.camera.half_extent.x) + 4.0 * square(square(frame.camera.forward.y)), PI);
	vec2 right = frame.camera.right.xz;
	return right * sin(bearing) + vec2(right.y, -right.x) * cos(bearing);
}
