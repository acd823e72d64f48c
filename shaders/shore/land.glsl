// The land's materials.

// Marram grass and scrub. `cover` is 0 where they hide half of the ground.
void apply_vegetation(inout MeshSample point, vec3 position, float width_m, float cover)
{
	vec4 clumps = sample_material_texture(TEXTURE_RELIEF, position.xz / 23.0, width_m / 23.0, vec4(0.0));
	vec4 patches = sample_material_texture(TEXTURE_RELIEF, position.zx / 171.0, width_m / 171.0, vec4(0.0));
	clumps.xyz += 0.8 * sample_material_texture(TEXTURE_RELIEF, position.zx / 5.1, width_m / 5.1, vec4(0.0)).xzy;
	float weight = smoothstep(-0.5, 0.5, cover + 0.7 * clumps.x + 0.5 * patches.w + 0.5 * patches.x);
	vec3 albedo = mix(vec3(0.15, 0.13, 0.07), vec3(0.042, 0.052, 0.024),
			  smoothstep(-1.5, 2.0, 0.3 * min(cover, 3.0) + patches.x + 0.5 * clumps.w));
	point.albedo = mix(point.albedo, albedo * clamp(1.0 + 0.27 * clumps.x, 0.2, 1.8), weight);
	apply_bump(point, 0.9 * weight * vec3(clumps.y, 0.0, clumps.z));
}

// Jointed, stratified rock. From the sea up: weed, a black wet band, bare rock with lichen, and turf on its ledges.
void apply_cliff_material(inout MeshSample point, vec3 position, float width_m, bool has_detail)
{
	float upward = point.normal.y;
	vec3 coord = position + vec3(0.0, 0.2 * position.x + 0.1 * position.z, 0.0);
	vec4 blocks = apply_relief(point, TEXTURE_JOINTS, coord * vec3(1.0, 1.5, 1.0) / 31.0, width_m / 27.0, 1.1, 0.2);
	vec4 joints =
		has_detail ? apply_relief(point, TEXTURE_JOINTS, coord.xyz / 6.7, width_m / 6.7, 0.8, 0.2) : vec4(0.0);
	if (has_detail)
		apply_relief(point, TEXTURE_RELIEF, position / 1.7, width_m / 1.7, 0.35, 0.16);
	point.ambient_visibility *= clamp(0.85 + 0.17 * blocks.x + 0.13 * joints.x, 0.1, 1.0);
	point.albedo *=
		mix(vec3(0.66, 0.69, 0.74), vec3(1.35, 1.22, 1.05), smoothstep(-1.6, 1.6, blocks.w + 0.6 * joints.w));
	float height = position.y / (0.5 + 1.3 * shore.height_m) + 0.14 * blocks.w + 0.1 * joints.x;
	float wetness = 1.0 - smoothstep(0.8, 1.35, height);
	point.albedo *= (1.0 - 0.5 * wetness) * mix(0.7, 1.0, smoothstep(1.0, 3.2, height));
	point.albedo = mix(point.albedo, vec3(0.03, 0.035, 0.012),
			   0.7 * (1.0 - smoothstep(-0.1, 0.4, height + 0.15 * joints.w)));
	point.mirror_weight = 0.22 * wetness;
	if (has_detail && height < 2.0) {
		// Whitewater surges up the rock, and drains from it in streams.
		vec2 surge = compute_rock_surge(position.xz);
		vec3 gradient;
		float streams = sample_triplanar(TEXTURE_RELIEF,
						 position * vec3(0.17, 0.03, 0.17) + vec3(0.0, 0.03 * surge.y, 0.0),
						 point.normal, 0.12 * width_m, gradient)
					.x;
		float excess = 2.6 * (1.0 - (position.y - 0.5 * shore.setup_m) / (surge.x + 0.01)) - 0.65 * surge.y -
			       0.5 * joints.x + 0.9 * streams;
		point.albedo = mix(point.albedo, vec3(0.62),
				   smoothstep(0.0, 1.8, min(excess, 3.0 + streams)) * smoothstep(0.05, 0.4, surge.x));
	}
	if (position.y > 7.0)
		apply_vegetation(point, position, width_m, min(13.0 * (upward - 0.72), 0.6 * position.y - 7.0));
}

// Sand is smooth where waves wash it, with rills and shell fragments; rough above that; and overgrown on the dunes.
MeshSample sample_sand(vec3 position, vec3 normal, float width_m, float wetness)
{
	MeshSample point = MeshSample(shore.sand_albedo, 1.0, normal, 0.0, MATERIAL_PLAIN);
	vec2 coord = rotate_to_heading(position.xz, shore.coast.seaward);
	vec4 patches = sample_material_texture(TEXTURE_RELIEF, coord / vec2(43.0, 97.0), width_m / 43.0, vec4(0.0));
	// Below the waterline, lumps and rills are faint.
	float relief_weight = HAS_FINE_DETAIL ? 1.0 : saturate(2.0 * position.y);
	vec4 lumps = vec4(0.0), rills = vec4(0.0);
	if (relief_weight > 0.0) {
		lumps = relief_weight *
			sample_material_texture(TEXTURE_RELIEF, position.xz / 9.3, width_m / 9.3, vec4(0.0));
		rills = relief_weight * sample_material_texture(TEXTURE_RELIEF,
								coord / vec2(17.0, 2.9) + vec2(0.12, 0.05) * patches.w,
								width_m / 4.0, vec4(0.0));
	}
	// Domain warp, to hide the tile's repetition.
	vec4 grains = sample_material_texture(
		TEXTURE_RELIEF,
		(position.zx + 0.45 * sin(0.8 * position.xz + 0.37 * position.zx) + 0.3 * patches.w) / 1.3,
		width_m / 1.3, vec4(0.0));
	// Higher tides have left lines of weed and shells, and bands of finer and darker sand.
	float level = position.y / (max(shore.trains[0].runup_m, shore.trains[1].runup_m) + 0.25) + 0.045 * patches.w +
		      0.012 * patches.x;
	float roughness = smoothstep(0.95, 1.25, level) * (1.0 - wetness);
	float wrack = 0.0, bands = 0.0;
	if (level > 0.0) {
		wrack = exp(-min(square(14.0 * (level - 1.05)), 20.0)) +
			0.6 * exp(-min(square(9.0 * (level - 1.6)), 20.0));
		bands = saturate(9.0 * level) * evaluate_line_noise(9.0 * level, shore.coast.seed);
	}
	point.albedo *= 1.0 + 0.04 * patches.w + 0.03 * patches.x + (0.015 + 0.05 * roughness) * lumps.x +
			0.055 * grains.x + 0.022 * (1.0 - roughness) * saturate(0.6 + 0.5 * lumps.w) * rills.x +
			0.07 * bands - 0.1 * wrack;
	float debris =
		smoothstep(2.2, 2.9,
			   abs(grains.x) + 0.2 * patches.x + 0.2 * lumps.w + 0.5 * wrack * (1.0 + 0.6 * lumps.x)) *
		saturate(1.0 + position.y);
	point.albedo *= 1.0 + debris * (grains.x > 0.6 ? 0.3 : -0.75);
	point.ambient_visibility = saturate(1.0 + 0.15 * roughness * lumps.x);
	apply_bump(point, vec3(mix(0.02, 0.3 + 0.1 * patches.x, roughness) * lumps.yz +
				       (mix(0.14, 0.25, roughness) + debris) * grains.zy,
			       0.0)
				  .xzy);
	float dune_m = position.y - shore.coast.berm_height_m - 0.6;
	if (dune_m > 0.0)
		apply_vegetation(point, position, width_m, min(0.85 * dune_m - 1.6, 6.0 * dune_m - 4.0));
	return point;
}
