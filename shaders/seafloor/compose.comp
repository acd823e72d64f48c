#version 460
#extension GL_GOOGLE_include_directive : require

// Composes one level's heights and material.
#include "level_common.glsl"
#include "waves/sea.glsl"

#include "sediment.glsl"

#include "features.glsl"

BUFFER(scalar, readonly, Feature[], features);
layout(PASS_SET) uniform writeonly image2DArray height_maps;
layout(PASS_SET) uniform writeonly image2DArray seafloor_maps;

const int GROUP_SIZE = GPU_TILE * GPU_TILE;
shared uint overlap_mask[GROUP_SIZE / 32];
shared vec3 bounding_circles[GROUP_SIZE]; // each feature's position and bounding radius

// The work group culls features cooperatively, then accumulates them in index order, so sums are deterministic.
void add_features(vec2 point, inout float relief, inout float cable_height_m, inout ObjectSample object)
{
	uint thread = gl_LocalInvocationIndex;
	vec2 center = get_texel_position(get_invocation_texel() - ivec2(gl_LocalInvocationID.xy) + GPU_TILE / 2);
	for (int first = 0; first < seafloor.feature_count; first += GROUP_SIZE) {
		barrier();
		if (thread < GROUP_SIZE / 32)
			overlap_mask[thread] = 0u;
		barrier();
		int feature_index = min(first + int(thread), seafloor.feature_count - 1);
		bounding_circles[thread] =
			vec3(features[feature_index].position, features[feature_index].bounding_radius_m);
		if (feature_index == first + int(thread) &&
		    distance(bounding_circles[thread].xy, center) <
			    bounding_circles[thread].z + 0.75 * float(GPU_TILE) * get_texel_size_m())
			atomicOr(overlap_mask[thread / 32u], 1u << (thread % 32u));
		barrier();
		for (int word = 0; word < GROUP_SIZE / 32; word++) {
			for (uint bits = overlap_mask[word]; bits != 0u; bits &= bits - 1u) {
				int index = 32 * word + findLSB(bits);
				if (distance(bounding_circles[index].xy, point) > bounding_circles[index].z)
					continue;
				Feature feature = features[first + index];
				if (feature.kind < FEATURE_BOX) {
					relief += compute_relief_m(feature, transform_to_feature_space(feature, point));
					continue;
				}
				ObjectSample candidate = sample_object(feature, point);
				object = select_higher_object(object, candidate);
				if (feature.kind == FEATURE_CABLE)
					cable_height_m = max(cable_height_m, candidate.height_m);
			}
		}
	}
}

void main()
{
	ivec2 texel = get_invocation_texel();
	vec2 point = get_texel_position(texel),
	     inside_m = unpackHalf2x16(scratch[get_distance_offset(push.level, texel)]);
	uint cell = sample_zone_cell(point);
	BottomProperties bottom = sample_bottom_properties(point);

	float relief = 0.0, protection = 0.0, ripple_height_m = 0.0, base_height_m = 0.0;
	ObjectSample object = NO_OBJECT;
	float cable_height_m = -1e4;
	add_features(point, relief, cable_height_m, object);
	if (seafloor.rock_density > 0.0)
		object = select_higher_object(
			object,
			select_higher_object(sample_scattered_rocks(point, true),
					     push.level < 2 ? sample_scattered_rocks(point, false) : NO_OBJECT));
	if (inside_m[MASK_RIPPLES] > 0.0) {
		float coarse_weight = bottom.coarse_ripple_weight /
				      max(bottom.fine_ripple_weight + bottom.coarse_ripple_weight, 1e-6);
		protection =
			compute_edge_ramp(MASK_RIPPLES, cell, inside_m[MASK_RIPPLES],
					  2.0 * mix(RIPPLE_WAVELENGTHS_M.x, RIPPLE_WAVELENGTHS_M.y, coarse_weight));
		ripple_height_m = protection * compute_ripple_height_m(point, coarse_weight);
	}
	if (inside_m[MASK_FRACTAL] > 0.0)
		base_height_m =
			compute_edge_ramp(MASK_FRACTAL, cell, inside_m[MASK_FRACTAL], RAMP_MAX_DISTANCE_M / 3.5) *
			compute_fractal_height_m(point);

	// Relief is additive. Ripples replace roughness by the protection weight, and objects replace both where
	// higher.
	float height_m = relief + ripple_height_m + (1.0 - protection) * sample_roughness_m(point, bottom);
	float object_coverage = object.height_m > -1.0 ? saturate((object.height_m - height_m) / 0.015) : 0.0;
	// Objects are drawn as meshes, apart from cables, so the ground leaves them out.
	vec2 heights_m = base_height_m + vec2(object_coverage > 0.0 ? object.height_m : height_m,
					      cable_height_m > -1.0 ? max(height_m, cable_height_m) : height_m);
	vec3 material = mix(vec3(bottom.albedo, bottom.grain, protection), vec3(object.albedo, object.grain, 1.0),
			    object_coverage);
	imageStore(height_maps, ivec3(texel, push.level), vec4(heights_m, 0.0, 0.0));
	imageStore(seafloor_maps, ivec3(texel, SEAFLOOR_MATERIAL + push.level), vec4(material, 1.0));
}
