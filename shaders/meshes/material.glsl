// Adds each material's texture and weathering to a sample.
#include "buoy.glsl"
#include "sample.glsl"
#include "triplanar.glsl"

void apply_bump(inout MeshSample point, vec3 gradient)
{
	point.normal = normalize(point.normal - gradient + point.normal * dot(gradient, point.normal));
}

// Returns the layer's texel. Hollows are darker by `shading`.
vec4 apply_relief(inout MeshSample point, int layer, vec3 coord, float width, float bump, float shading)
{
	vec3 gradient;
	vec4 texel = sample_triplanar(layer, coord, point.normal, width, gradient);
	apply_bump(point, bump * gradient);
	point.albedo *= clamp(1.0 + shading * texel.x, 0.15, 1.7);
	return texel;
}

// Algae, sponges and coralline crusts. `excess` is 0 where they cover half of the surface.
void apply_growth(inout MeshSample point, vec3 position, float width_m, float excess)
{
	const float TILE_M = 2.3;
	vec3 gradient;
	vec4 growth = sample_triplanar(TEXTURE_GROWTH, position / TILE_M, point.normal, width_m / TILE_M, gradient);
	float coverage = smoothstep(-0.3, 0.3, (growth.a + excess) / (1.0 + 20.0 * width_m));
	point.albedo = mix(point.albedo, growth.rgb, coverage);
	point.mirror_weight *= 1.0 - coverage;
}

// Stone, and the iron of a wreck.
void apply_seafloor_material(inout MeshSample point, vec3 position, float width_m, bool has_detail)
{
	bool is_iron = point.material == MATERIAL_RUST;
	vec3 gradient;
	vec4 coarse = sample_triplanar(TEXTURE_RELIEF, position / 3.7, point.normal, width_m / 3.7, gradient);
	float submerged_weight = 1.0 - smoothstep(0.0, 0.6, position.y), upward = point.normal.y;
	if (is_iron)
		point.albedo *= mix(vec3(0.55, 0.6, 0.7), vec3(1.5, 1.05, 0.7), smoothstep(-1.0, 1.0, coarse.w));
	apply_growth(point, position, width_m,
		     0.5 * coarse.w + (is_iron ? -0.25 : 0.6) - 6.0 * (1.0 - submerged_weight));
	// Sediment settles on what faces up.
	point.albedo = mix(point.albedo, vec3(0.42, 0.39, 0.3),
			   0.55 * submerged_weight * smoothstep(0.7, 1.25, upward - 0.13 * coarse.x - 0.12 * coarse.w));
	apply_bump(point, (is_iron ? 0.45 : 0.9) * gradient);
	point.albedo *= clamp(1.0 + 0.2 * coarse.x, 0.25, 1.5);
	if (has_detail)
		apply_relief(point, TEXTURE_RELIEF, position / 0.83, width_m / 0.83, 0.4, 0.22);
}

void apply_timber_material(inout MeshSample point, vec3 position, float width_m)
{
	vec3 coord = vec3(rotate_to_heading(position.xz, frame.structures.pier_heading), position.y).xzy;
	vec3 normal = vec3(rotate_to_heading(point.normal.xz, frame.structures.pier_heading), point.normal.y).xzy;
	vec3 grain_axis = vec3(equal(uvec3(point.material), uvec3(MATERIAL_BEAM, MATERIAL_PILE, MATERIAL_PLANK)));
	vec3 gradient;
	vec4 grain =
		sample_triplanar(TEXTURE_RELIEF, coord * (1.9 - 1.74 * grain_axis), normal, 0.8 * width_m, gradient);
	// Weather bleaches the wood in patches, and opens cracks along the grain.
	point.albedo = mix(point.albedo, vec3(dot(point.albedo, vec3(0.36))), smoothstep(-1.0, 2.0, grain.w));
	point.albedo *= clamp(1.0 + 0.2 * grain.x, 0.2, 1.4) * (1.0 - 0.6 * smoothstep(1.2, 2.0, -grain.x));
}

void apply_paint_material(inout MeshSample point, vec3 position, float width_m)
{
	vec3 gradient;
	vec4 chips = sample_triplanar(TEXTURE_RELIEF, position / 1.9, point.normal, width_m / 1.9, gradient);
	vec4 streaks = sample_triplanar(TEXTURE_RELIEF, position * vec3(0.6, 0.05, 0.6), point.normal, 0.4 * width_m,
					gradient);
	float rust = max(smoothstep(1.1, 1.5, 0.75 * chips.w - 0.55 * chips.x),
			 0.6 * smoothstep(0.2, 1.8, streaks.x + 0.4 * chips.w - 0.12 * position.y));
	// Sun and salt fade the paint.
	point.albedo = point.albedo * (0.88 + 0.08 * streaks.w) + 0.025 * saturate(0.5 + 0.5 * chips.w);
	point.albedo = mix(point.albedo, vec3(0.16, 0.055, 0.02) * (1.0 + 0.2 * chips.x), rust);
	point.mirror_weight = 0.4 * (1.0 - rust);
}

// From the top: a wet band, green weed, barnacles, and below the troughs the same growth as on rock.
void apply_fouling(inout MeshSample point, vec3 position, float width_m, float splash_m)
{
	if (position.y > 1.6 * splash_m + 0.3)
		return;
	vec3 gradient;
	vec4 shells = sample_triplanar(TEXTURE_POLYPS, position / 0.8, point.normal, width_m / 0.8, gradient);
	float height = position.y / splash_m + 0.16 * shells.w;
	float wetness = 1.0 - smoothstep(1.0, 1.35, height);
	point.albedo *= 1.0 - 0.55 * wetness;
	point.mirror_weight = max(point.mirror_weight, 0.6 * wetness);
	point.albedo = mix(point.albedo, vec3(0.035, 0.06, 0.015), 0.8 * (1.0 - smoothstep(0.5, 0.95, height)));
	float shell_weight = (1.0 - smoothstep(0.2, 0.6, height)) * smoothstep(-0.8, 0.2, shells.w - 0.3 * height);
	point.albedo = mix(point.albedo, vec3(0.2, 0.185, 0.14) * clamp(1.0 + 0.7 * shells.x, 0.1, 2.2), shell_weight);
	apply_bump(point, 0.5 * shell_weight * gradient);
	if (position.y < 0.0)
		apply_growth(point, position, width_m, min(-2.0 - 2.5 * position.y, 0.6) + 0.4 * shells.w);
}

#include "shore/land.glsl"

// Without `has_detail`, the finest texture is left out.
void apply_material(inout MeshSample point, vec3 position, float width_m, bool has_detail)
{
	if (point.material <= MATERIAL_RUST) {
		apply_seafloor_material(point, position, width_m, has_detail);
	} else if (point.material <= MATERIAL_PAINT) {
		bool is_on_buoy = frame.structures.has_buoy != 0u &&
				  distance(position.xz, derived.buoy_position.xz) < 2.2 &&
				  point.material == MATERIAL_PAINT;
		if (is_on_buoy)
			position = (position - derived.buoy_position) * get_buoy_rotation();
		if (point.material == MATERIAL_PAINT)
			apply_paint_material(point, position, width_m);
		else
			apply_timber_material(point, position, width_m);
		apply_fouling(point, position, width_m, is_on_buoy ? 0.2 : 0.75 + 0.3 * min(sea.height_m, 3.0));
	} else if (point.material == MATERIAL_CORAL) {
		vec4 lumps = apply_relief(point, TEXTURE_RELIEF, position / 1.3, width_m / 1.3, 0.45, 0.2);
		// Algae overgrow the dead parts of a colony, which are mostly its shaded ones.
		apply_growth(point, position, width_m, 0.5 * lumps.w + 0.9 - 2.2 * point.ambient_visibility);
		if (has_detail)
			apply_relief(point, TEXTURE_POLYPS, position / 0.9, width_m / 0.9, 0.6, 0.3);
	} else if (HAS_SHORE && point.material == MATERIAL_CLIFF) {
		apply_cliff_material(point, position, width_m, has_detail);
	} else if (point.material == MATERIAL_LEAF && has_detail) {
		apply_relief(point, TEXTURE_RELIEF, 0.9 * position, 2.5 * width_m, 0.5, 0.16);
	}
}
