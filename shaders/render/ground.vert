#version 460
#extension GL_GOOGLE_include_directive : require

// Vertex shader of the ground: the seafloor and the land.
#include "render/patch.glsl"
#include "seafloor/maps.glsl"
#include "shore/sea.glsl"

layout(location = 0) out vec3 ground; // the normal's horizontal part, and the height of rock above the sand

// Returns the heights of the sand and of the rock.
vec2 compute_land_heights_m(ShorePoint point)
{
	return vec2(-compute_sand_depth_m(shore.coast, point),
		    shore.coast.kind == SHORE_ROCKY ? compute_rock_height_m(shore.coast, point) : -1e4);
}

void main()
{
	float distance_m, width_m;
	vec2 point = compute_patch_vertex(frame.ground_mesh, distance_m, width_m),
	     from_camera_m = point - frame.camera.position.xz;
	float depth_m = sea.depth_m, height_m = -depth_m;
	ground = vec3(0.0, 0.0, -1.0);
	if (HAS_SHORE) {
		ShorePoint center = get_shore_point(point);
		vec3 tops_m;
		vec2 heights_m;
		// The centre is last.
		rolled_for (int i = 0; i < 3; i++) {
			heights_m = compute_land_heights_m(ShorePoint(center.along_m + width_m * float(i == 1),
								      center.offshore_m + width_m * float(i == 0)));
			tops_m[i] = max(heights_m.x, heights_m.y);
		}
		vec2 slope = rotate_from_heading(tops_m.xy - tops_m.z, shore.coast.seaward) / width_m;
		ground = vec3(-slope * inversesqrt(1.0 + dot(slope, slope)), max(heights_m.y - heights_m.x, -100.0));
		depth_m = -heights_m.x;
		height_m = tops_m.z - dot(from_camera_m, from_camera_m) / (2.0 * EARTH_RADIUS_M);
	}
	if (frame.shows_seafloor != 0u)
		height_m += get_recipe_weight(depth_m) *
			    min(sample_seafloor(SEAFLOOR_SHAPE, point, width_m).x, depth_m - SEAFLOOR_MIN_DEPTH_M);
	gl_Position = project_to_clip_space(vec3(from_camera_m, height_m - derived.eye_height_m).xzy);
}
