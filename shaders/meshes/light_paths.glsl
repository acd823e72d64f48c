// Projects a vertex to its apparent position: direct, refracted by the surface, or reflected in it; or into the shadow
// map.
#include "refraction.h"
#include "shadow_projection.glsl"

layout(constant_id = 0) const int VARIANT = PATH_DIRECT;
const int PATH = VARIANT & PATH_MASK;
layout(location = 0) out vec3 normal;
layout(location = 1) out vec4 color;   // the albedo and the ambient visibility
layout(location = 2) out vec3 surface; // u, v and the opacity
layout(location = 3) flat out uint material;
layout(location = 4) out vec4 path; // the position, and the length of the light's path in water

// The plane passes through `origin`. Solving in the plane's frame keeps the bisection bracket valid at any tilt.
vec3 find_plane_refraction_point(vec3 submerged_point, vec3 elevated_point, vec3 origin, vec3 plane_normal)
{
	float submerged_depth_m = max(dot(origin - submerged_point, plane_normal), 1e-3),
	      elevation_m = max(dot(elevated_point - origin, plane_normal), 1e-3);
	vec3 projection = submerged_point + submerged_depth_m * plane_normal,
	     separation = elevated_point - elevation_m * plane_normal - projection;
	float separation_m = max(length(separation), 1e-4);
	return projection +
	       separation * (solve_refraction_offset_m(submerged_depth_m, elevation_m, separation_m) / separation_m);
}

// Solves on the horizontal plane first, then on the wave tangent plane at that solution.
vec3 find_surface_refraction_point(vec3 submerged_point, vec3 elevated_point, float water_height_m)
{
	vec3 initial_point = find_plane_refraction_point(submerged_point, elevated_point,
							 vec3(0.0, water_height_m, 0.0), vec3(0.0, 1.0, 0.0));
	Surface waves = sample_open_sea_surface(initial_point.xz, Footprint(vec2(0.0), 1.25, 1.25), 1.0, FOAM_LAYERS, 1,
						vec2(1.0));
	// The slope is reduced near either endpoint and far from the eye, where it would tear the image.
	float slope_scale = saturate(min(elevated_point.y - water_height_m, water_height_m - submerged_point.y)) /
			    (1.0 + square(0.15 * distance(submerged_point.xz, elevated_point.xz)));
	vec2 slope = slope_scale * clamp(waves.slopes, -0.18, 0.18);
	return find_plane_refraction_point(submerged_point, elevated_point, initial_point,
					   normalize(vec3(-slope.x, 1.0, -slope.y)));
}

// From below, a waterline outside Snell's window appears at the window's rim, far from the submerged part. The last
// submerged vertices therefore substitute for the waterline, and no triangle spans both.
vec3 refract_from_below(vec3 eye, vec3 position, float water_height_m, bool is_bird)
{
	// A structure's image lies between its waterline and the window's rim. Fades it below one pixel.
	float separation_m = max(distance(eye.xz, position.xz), 1e-3), depth_m = max(water_height_m - eye.y, 1e-3);
	float angular_height_rad = depth_m / solve_refraction_offset_m(depth_m, MAST_HEIGHT_M, separation_m) -
				   depth_m / solve_refraction_offset_m(depth_m, 0.0, separation_m);
	surface.z *= is_bird ? 1.0 : saturate(0.56 * angular_height_rad / frame.camera.pixel_rad * 2.0 - 1.0);
	return find_surface_refraction_point(eye, vec3(position.x, max(position.y, water_height_m), position.z),
					     water_height_m);
}

// The outputs other than `path` must have been written.
void project_along_path(vec3 position, Pose pose)
{
	vec3 eye = get_eye_position(), view_offset_m = position - eye;
	path = vec4(position, 0.0);
	if (PATH == PATH_DIRECT || PATH == PATH_SHADOW) {
		gl_Position = PATH == PATH_DIRECT ? project_to_clip_space(view_offset_m)
						  : vec4(project_to_shadow_map(position), 1.0);
		gl_ClipDistance[0] = PATH == PATH_DIRECT ? gl_Position.w - LENS_DISTANCE_M : pose.opacity - 0.5;
		gl_ClipDistance[1] = gl_ClipDistance[2] = 1.0;
		return;
	}

	bool is_camera_underwater = eye.y < derived.water_height_m;
	// Far from the surface, its exact height makes no visible difference.
	float wave_weight = saturate(4.0 - abs(position.y) / (0.3 + sea.height_m));
	float water_height_m = 0.0;
	// The surf is too expensive to evaluate for each vertex.
	if (HAS_SHORE)
		water_height_m = pose.deformation == DEFORMATION_NONE ? wave_weight * pose.parameters[0].x : 0.0;
	else if (wave_weight > 0.0)
		water_height_m = wave_weight * solve_sea_displacement(position.xz, 1.25).y;
	float above_m = position.y - water_height_m;
	float clip_distance_m = is_camera_underwater ? above_m : -above_m; // into the other medium
	if (PATH == PATH_REFLECTED) {
		clip_distance_m = -clip_distance_m;
		if (is_camera_underwater)
			path.w = abs(above_m / (view_offset_m.y - 2.0 * above_m + 1e-6)) * length(view_offset_m);
		view_offset_m.y -= 2.0 * above_m;
	} else if (is_camera_underwater) {
		clip_distance_m += MESH_CELL_M;
		vec3 refraction_point =
			refract_from_below(eye, position, water_height_m, pose.deformation == DEFORMATION_FLAP);
		view_offset_m = normalize(refraction_point - eye + 1e-6) * length(view_offset_m);
	} else if (above_m < 0.0) {
		vec3 refraction_point = find_surface_refraction_point(position, eye, water_height_m);
		view_offset_m = normalize(refraction_point - eye + 1e-6) * length(view_offset_m);
		path.w = distance(refraction_point, position);
		// To a lens at the waterline, ripples would scramble a plant's or an animal's stretched image.
		surface.z *= pose.deformation == DEFORMATION_NONE ? 1.0 : saturate(frame.camera.position.y - 0.3);
	}
	gl_Position = project_to_clip_space(view_offset_m);
	gl_ClipDistance[0] = clip_distance_m;
	// The layers have no seafloor to hide what is buried.
	gl_ClipDistance[1] = position.y - pose.ground_m;
	gl_ClipDistance[2] = surface.z - 0.02;
}
