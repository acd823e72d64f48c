#version 460
#extension GL_GOOGLE_include_directive : require

// Computes the height of each lens texel above the water surface.
#include "render/frame.glsl"
#include "shore/sea.glsl"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
layout(PASS_SET) uniform writeonly image2D lens_heights;

void main()
{
	vec3 offset_m = LENS_DISTANCE_M *
			compute_image_plane_point(vec2(gl_GlobalInvocationID.xy) / vec2(imageSize(lens_heights) - 1));
	vec2 position = frame.camera.position.xz + offset_m.xz;
	// Matches the mesh's filter width at the camera.
	float width_m = 0.8 * frame.mesh.lod_height_m / (frame.mesh.lod_range * float(PATCH_CELLS));
	vec3 displacement = vec3(derived.water_displacement_m, 0.0).xzy;
	rolled_for (int i = 0; i < 6; i++)
		displacement = sample_sea_displacement(position - displacement.xz, width_m);
	imageStore(lens_heights, ivec2(gl_GlobalInvocationID.xy),
		   vec4(derived.eye_height_m + offset_m.y - displacement.y));
}
