#version 460
#extension GL_GOOGLE_include_directive : require

// Evaluates the surf and the headlands' occlusion at every few pixels, for the shading passes to interpolate.
#include "render/primary_hit.glsl"

#include "sky/uniforms.h"

#include "sky/lighting.glsl"

#include "headlands.glsl"
#include "surf_encoding.glsl"

layout(local_size_x = GPU_TILE, local_size_y = GPU_TILE) in;
layout(PASS_SET) uniform writeonly image2DArray surf_fields;
layout(PASS_SET) uniform writeonly image2D roller_coords;

Surf evaluate_hit_surf(PrimaryHit hit)
{
	// Water may show through a mesh's gaps, so its samples describe the mean level behind it.
	bool is_mesh = is_mesh_material(hit.material);
	if (hit.sea_coverage == 0.0 || (is_mesh && hit.ray.y * sign(derived.eye_height_m) > -1e-3))
		return get_open_sea_surf();
	return evaluate_surf(is_mesh ? frame.camera.position.xz - hit.ray.xz * (derived.eye_height_m / hit.ray.y)
				     : hit.point,
			     max(hit.footprint.width_m, 0.3 * abs(dot(hit.footprint.span_m, shore.coast.seaward))));
}

void main()
{
	ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
	if (any(greaterThanEqual(texel, imageSize(roller_coords))))
		return;
	ivec2 pixel = min(texel * ivec2(frame.surf_texel_px), ivec2(frame.width, frame.height) - 1);
	PrimaryHit hit = reconstruct_hit(pixel, derived.eye_height_m < derived.water_height_m, true);
	Surf surf = evaluate_hit_surf(hit);
	if (shore.coast.kind == SHORE_ROCKY && hit.sea_coverage > 0.0) {
		bool is_mesh = is_mesh_material(hit.material);
		ShorePoint point = is_mesh ? get_shore_point(hit.point) : surf.point;
		float slope = compute_headland_slope(point, hit.height_m + 3.0 * float(is_mesh), light.direction);
		surf.light_visibility = saturate(1.0 + (light.direction.y - slope) / 0.08);
		if (!is_mesh)
			surf.headland_slope =
				compute_headland_slope(point, 0.0, vec3(hit.ray.x, abs(hit.ray.y), hit.ray.z));
	}
	mat4 fields = encode_surf(surf, compute_surface_key(hit));
	unrolled_for (int layer = 0; layer < SURF_BUFFER_LAYERS; layer++)
		imageStore(surf_fields, ivec3(texel, layer), fields[layer]);
	imageStore(roller_coords, texel, vec4(surf.roller_coord.xy, 0.0, 0.0));
}
