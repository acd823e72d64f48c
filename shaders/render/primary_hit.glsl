// Reconstructs a pixel's primary hit: the mesh, the analytic sphere beyond it, or the sky.
#include "frame.glsl"
#include "gbuffer.glsl"
#include "shore/sea.glsl"

layout(PASS_SET) uniform sampler2D gbuffer_depth;
layout(PASS_SET) uniform usampler2D gbuffer_surface;

struct PrimaryHit {
	vec3 ray;
	vec2 horizontal_direction; // of the ray
	float sea_coverage;        // 0 for sky; fractional on the horizon
	vec2 point;
	float distance_m, height_m;
	Footprint footprint;
	float depth, previous_row_depth;
	uint encoded_surface; // this and the depths are raw G-buffer values
	uint material;
	bool has_crest_edge; // a silhouette lies between this row and the previous one
};

// Locates a silhouette between this pixel and the previous one by averaging its aliased edge over seven pixels. Returns
// how far this pixel's side extends into the previous pixel. `edge_direction` is (1, 0) for a horizontal silhouette, or
// (0, 1).
float estimate_edge_offset(ivec2 pixel, ivec2 edge_direction, float depth, float previous_depth)
{
	float sum = -7.0;
	unrolled_for (int i = 0; i < 4; i++) {
		vec2 corner = (vec2(pixel) + vec2(edge_direction * (2 * i - 2))) * derived.inverse_resolution;
		vec4 is_near = step(0.5 * (depth + previous_depth), textureGather(gbuffer_depth, corner));
		is_near = edge_direction.x == 1 ? is_near : is_near.zyxw;
		sum += is_near.x + is_near.w + (i < 3 ? is_near.y + is_near.z : 0.0);
	}
	return clamp(sum / 7.0, -0.5, 0.5) * (depth < previous_depth ? -1.0 : 1.0);
}

// `is_underwater` is the medium at the lens for this pixel. Without `has_solids`, only the sea has been drawn.
PrimaryHit reconstruct_hit(ivec2 pixel, bool is_underwater, bool has_solids)
{
	// Issued first and together, since their latency is much of this pass's time.
	vec3 depths = vec3(0.0); // rows y - 1, y, y + 1
	uint encoded_surface = 0u;
	if (pixel.y > frame.mesh.first_row || frame.mesh.first_row == 0) {
		unrolled_for (int i = 0; i < 3; i++)
			depths[i] = texelFetch(gbuffer_depth,
					       ivec2(pixel.x, clamp(pixel.y + i - 1, 0, frame.height - 1)), 0)
					    .r;
		encoded_surface = texelFetch(gbuffer_surface, pixel, 0).r;
	}
	vec3 plane_point = compute_image_plane_point((vec2(pixel) + 0.5) * derived.inverse_resolution);
	float inverse_length = inversesqrt(dot(plane_point, plane_point));
	vec3 ray = plane_point * inverse_length;
	float pixel_rad = frame.camera.pixel_rad * inverse_length;
	vec2 horizontal_direction = ray.xz * inversesqrt(max(dot(ray.xz, ray.xz), 1e-12));

	PrimaryHit hit;
	hit.ray = ray;
	hit.horizontal_direction = horizontal_direction;
	hit.has_crest_edge = false;
	hit.depth = depths.y;
	hit.previous_row_depth = depths.x;
	hit.encoded_surface = encoded_surface;
	hit.material = has_solids && depths.y > 0.0 ? decode_material(encoded_surface) : uint(MATERIAL_WATER);
	float depth = depths.y, anisotropy;
	if (depth > 0.0) {
		hit.sea_coverage = 1.0;
		hit.distance_m = convert_depth_to_distance_m(depth);
		hit.point = ray.xz * hit.distance_m;
		if (hit.material == MATERIAL_WATER)
			hit.point -= unpackHalf2x16(encoded_surface) + derived.water_displacement_m;
		hit.height_m =
			derived.eye_height_m + hit.distance_m * (ray.y + hit.distance_m / (2.0 * EARTH_RADIUS_M));
		// The smaller depth difference to an adjacent row does not cross a silhouette.
		vec2 depth_steps = abs(depth - depths.xz) * (frame.mesh.depth_octaves * log(2.0));
		float min_step = pixel.y == 0 || pixel.y == frame.height - 1 ? max(depth_steps.x, depth_steps.y)
									     : min(depth_steps.x, depth_steps.y);
		anisotropy = max(min_step / pixel_rad, 1.0);
		hit.has_crest_edge = depth_steps.x > 3.0 * depth_steps.y + 0.02;
	} else if (is_underwater) {
		hit.sea_coverage = step(1e-3, ray.y);
		hit.distance_m = max(-derived.eye_height_m, 0.05) / max(ray.y, 1e-3);
		hit.distance_m = ray.y > 1e-3 ? hit.distance_m : 1e4;
		hit.point = ray.xz * hit.distance_m;
		hit.height_m = 0.0;
		anisotropy = 1.0 / max(ray.y, 1e-3);
	} else {
		float dip = derived.horizon_dip;
		hit.sea_coverage = saturate((-ray.y - dip) / pixel_rad + 0.5);
		float sin_depression = max(-ray.y, dip + 0.25 * pixel_rad),
		      grazing = sqrt(sin_depression * sin_depression - dip * dip);
		hit.distance_m = 2.0 * max(derived.eye_height_m, 0.1) / (sin_depression + grazing);
		hit.point = ray.xz * hit.distance_m;
		hit.height_m = 0.0;
		anisotropy = 1.0 / grazing;
	}
	hit.point += frame.camera.position.xz;
	float width_m = hit.distance_m * pixel_rad;
	hit.footprint = Footprint(horizontal_direction * width_m * anisotropy, width_m * anisotropy, width_m);
	return hit;
}
