// Seafloor shading. Its objects are meshes, but their colour is in the maps too, for beyond the meshes' range.
#include "seafloor/maps.glsl"

layout(FRAME_SET(SEAFLOOR_DETAIL)) uniform sampler2DArray seafloor_detail;

// By increasing `grain`: mud, sand and shingle.
vec3 compute_sediment_tint(float grain)
{
	return mix(mix(vec3(1.0, 0.93, 0.76), vec3(1.12, 0.98, 0.74), saturate(4.0 * grain)), vec3(1.03, 0.95, 0.82),
		   saturate(2.5 * grain - 1.0));
}

// Adds the grains, pebbles and shell fragments that a camera under water resolves.
void apply_sediment_detail(vec2 point, float width_m, float grain, inout vec2 slope, inout vec3 albedo)
{
	// Domain warp, to hide the tile's repetition.
	vec2 uv = (point + 0.35 * sin(0.9 * point.yx + 0.4 * point)) / ROUGHNESS_FINE_PATCH_M;
	float width_uv = width_m / ROUGHNESS_FINE_PATCH_M;
	slope += (0.09 + 0.2 * grain) *
		 textureLod(seafloor_detail, vec3(uv, 0.0), log2(width_uv * float(SEAFLOOR_DETAIL_TEXELS))).xy;
	vec4 relief = sample_material_texture(TEXTURE_RELIEF, 1.3 * uv, 1.3 * width_uv, vec4(0.0));
	float debris = smoothstep(1.5, 2.1, abs(relief.x) + 0.35 * relief.w + grain - 0.3);
	slope += (0.22 + 0.6 * grain * grain + 0.7 * debris) * relief.yz +
		 0.25 * sample_material_texture(TEXTURE_RELIEF, 0.23 * uv.yx, 0.23 * width_uv, vec4(0.0)).zy;
	albedo *= clamp(1.0 + (0.08 + 0.25 * grain * grain + 0.12 * debris) * relief.x, 0.2, 1.7);
}

// `visibility` is (direct, ambient) past the meshes. Without `has_detail`, the sediment's texture is left out, since it
// is not resolvable through a moving surface.
vec3 compute_seafloor_radiance(vec3 position, float width_m, vec2 visibility, bool has_detail)
{
	vec4 material = sample_seafloor(SEAFLOOR_MATERIAL, position.xz, width_m);
	vec4 shape = sample_seafloor(SEAFLOOR_SHAPE, position.xz, width_m);
	vec2 slope = shape.yz;
	// A camera under water sees an object's mesh, and under its overhangs only dark sand.
	float grain = min(material.y, has_detail ? 1.0 - 0.6 * smoothstep(0.15, 0.4, shape.w - shape.x) : 1.0);
	vec4 patches = sample_material_texture(TEXTURE_RELIEF, position.xz / 13.7, width_m / 13.7, vec4(0.0));
	// A film of algae and detritus darkens the sediment in patches.
	vec3 albedo = material.x * compute_sediment_tint(grain) * (1.0 + (0.03 + 0.1 * grain) * patches.x) *
		      mix(vec3(1.05), vec3(0.72, 0.72, 0.6), smoothstep(0.0, 2.2, patches.w - 0.4 * patches.x));
	if (grain > 0.55) {
		vec4 growth = sample_material_texture(TEXTURE_GROWTH, position.xz / 2.3, width_m / 2.3, MEAN_GROWTH);
		albedo = mix(albedo, growth.rgb,
			     smoothstep(-0.4, 0.4, growth.a + 0.5 * patches.w + 9.0 * grain - 7.6) *
				     saturate(8.0 * grain - 4.4));
	}
	if (has_detail && width_m < 0.08)
		apply_sediment_detail(position.xz, width_m, grain, slope, albedo);
	// Dark sediment and weed accumulate in concavities.
	albedo *= mix(0.55, 1.08, square(square(material.w)));
	return albedo / PI *
	       compute_underwater_irradiance(position, convert_slope_to_normal(slope), width_m,
					     vec2(visibility.x, min(visibility.y, material.w)), vec3(0.0));
}

// Traces from the surface point `entry` along `refracted`. Returns the radiance just below the surface.
vec3 trace_refracted_seafloor(vec3 entry, vec3 refracted, float width_m, out vec3 deep_color_weight)
{
	float distance_m = (entry.y + sea.depth_m) / -refracted.y;
	float height_m =
		min(sample_seafloor(SEAFLOOR_SHAPE, entry.xz + refracted.xz * distance_m, 2.0 * width_m + 0.3).x,
		    sea.depth_m - SEAFLOOR_MIN_DEPTH_M);
	distance_m = max(distance_m + height_m / refracted.y, 0.0);
	vec3 transmittance = compute_transmittance(frame.water.extinction_per_m, distance_m);
	deep_color_weight = 1.0 - transmittance * exp(distance_m * refracted.y * frame.water.diffuse_attenuation_per_m);
	if (max(transmittance.g, transmittance.b) < 0.003)
		return vec3(0.0);
	vec3 position = entry + refracted * distance_m;
	return transmittance * compute_seafloor_radiance(position, width_m,
							 vec2(sample_shadow(position, vec3(0.0, 1.0, 0.0)), 1.0),
							 false);
}
