#version 460
#extension GL_GOOGLE_include_directive : require

// A billboard's grid. A floating one is displaced as the sea under it is.
#include "render/frame.glsl"
#include "shore/sea.glsl"

#include "sky/sky.glsl"

#include "meshes/light_paths.glsl"
#include "render/aerial_perspective.glsl"

#include "display.glsl"

PUSH(Billboard);
// For the direct path. They vary slowly, and the colours are as displayed.
layout(location = 5) out vec3 haze_color;
layout(location = 6) out vec3 air_transmittance;
layout(location = 7) out vec3 spray_color;
layout(location = 8) out vec4
	occlusion_coord; // the clip position's x, y and w, and the depth beyond which it is hidden

// It follows the waves that the sea's mesh has there, and lies on the sand where that is higher.
vec3 apply_sea_displacement(vec3 position)
{
	float cell_m = 2.0 * max(length(push.right), length(push.up)) / float(BILLBOARD_CELLS);
	float distance_m = length(vec3(position.xz - frame.camera.position.xz, frame.mesh.lod_height_m));
	float width_m = max(cell_m, 0.8 * distance_m / (frame.mesh.lod_range * float(PATCH_CELLS)));
	vec3 points[3];
	rolled_for (int i = 0; i < 3; i++) {
		vec2 point = position.xz + width_m * vec2(i == 1, i == 2);
		points[i] = vec3(point.x, 0.0, point.y) + sample_sea_displacement(point, width_m);
		if (HAS_SHORE)
			points[i].y = max(points[i].y, -get_water_depth_m(point));
	}
	normal = normalize(cross(points[2] - points[0], points[1] - points[0]) + vec3(0.0, 1e-9, 0.0));
	return points[0] + vec3(0.0, position.y, 0.0);
}

// The sea's mesh has ripples that a floating billboard lacks, and either has a cell's interpolation error.
float get_depth_tolerance_m(vec3 ray, float distance_m)
{
	float height_error_m = push.is_floating != 0u ? 0.05 + 0.1 * sea.height_m + 0.004 * length(push.right) : 0.0;
	return 0.002 * distance_m + min(height_error_m / (abs(ray.y) + 1e-3), 0.25 * distance_m);
}

void write_direct_outputs(vec3 position)
{
	vec3 view_offset_m = position - get_eye_position();
	float distance_m = length(view_offset_m) + 1e-6;
	vec3 ray = view_offset_m / distance_m;
	haze_color = convert_to_display(compute_airlight(ray));
	air_transmittance = compute_air_transmittance(distance_m, position.y, 1.0);
	spray_color =
		convert_to_display(0.28 * light.ambient + 0.16 * light.direct_irradiance * derived.cloud_transmittance);
	occlusion_coord =
		vec4(gl_Position.xyw, convert_distance_to_depth(distance_m - get_depth_tolerance_m(ray, distance_m)));
	if (frame.clouds.previous.window.min_altitude + frame.clouds.next.window.min_altitude != 0.0)
		surface.z *= sample_clouds(ray, frame.clouds, false).a;
	// Beyond the sea's mesh, the G-buffer is empty.
	if (push.is_floating == 0u && frame.camera.position.y > 0.0 &&
	    distance(push.center.xz, frame.camera.position.xz) > 0.6 * frame.mesh.radius_m)
		gl_ClipDistance[1] = position.y;
}

void main()
{
	vec2 uv = vec2(gl_VertexIndex % (BILLBOARD_CELLS + 1), gl_VertexIndex / (BILLBOARD_CELLS + 1)) /
		  float(BILLBOARD_CELLS);
	vec3 position = push.center + (2.0 * uv.x - 1.0) * push.right + (1.0 - 2.0 * uv.y) * push.up;
	normal = normalize(cross(push.right, push.up));
	color = vec4(1.0);
	surface = vec3(uv, 1.0);
	material = MATERIAL_PLAIN;
	if (PATH == PATH_DIRECT && push.is_floating != 0u)
		position = apply_sea_displacement(position);
	// From below the troughs, a floating one shades only what is under the water.
	if (PATH == PATH_SHADOW && push.is_floating != 0u)
		position.y -= sea.height_m + 0.2;
	Pose pose;
	pose.parameters[0].x = max(push.ground_m, 0.0);
	pose.opacity = 1.0;
	pose.ground_m = push.ground_m;
	pose.deformation = DEFORMATION_NONE;
	project_along_path(position, pose);
	if (PATH == PATH_DIRECT)
		write_direct_outputs(position);
}
