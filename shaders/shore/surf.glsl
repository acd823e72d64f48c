// The surf in closed form: two trains of waves that shoal, break, run on as bores and wash up the beach.
#include "coast.glsl"
#include "trains.glsl"
#include "waves/noise_textures.glsl"

struct Surf {
	ShorePoint point;
	float sand_depth_m;  // of still water
	vec2 open_sea_gains; // of the two longest layers
	vec3 displacement;
	vec2 slope;
	float thickness_m; // of the water; negative on dry sand
	vec2 flow_m;       // how far the water is from its mean position
	float foam;        // coverage, apart from the roller's
	float roller;      // the coverage of tumbling whitewater
	vec3 roller_coord; // in metres, moving with the crest, and the size of its lumps
	float translucency, sediment;
	float wetness, film;                    // of the sand: its darkening, and the water that still mirrors the sky
	float light_visibility, headland_slope; // past the cliffs, and of their reflection; only in the surf buffer
};

Surf get_open_sea_surf()
{
	return Surf(ShorePoint(0.0, 0.0), sea.depth_m, vec2(1.0), vec3(0.0), vec2(0.0), sea.depth_m, vec2(0.0), 0.0,
		    0.0, vec3(0.0), 0.0, 0.0, 1.0, 0.0, 1.0, -1.0);
}

#include "breakers.glsl"
#include "swash.glsl"

// The distance to the nearest rock that stands in the water, up to a few metres.
float compute_shore_rock_distance_m(ShorePoint point)
{
	float stack_m = compute_rock_clearance_m(get_shore_rock(shore.coast, point, STACK_CELL_M), point, STACK_CELL_M);
	return min(stack_m, -6.0 - compute_cliff_distance_m(shore.coast, point));
}

// `width_m` is the filter width across the shore.
Surf evaluate_surf(vec2 position, float width_m)
{
	Surf surf = get_open_sea_surf();
	if (!HAS_SHORE)
		return surf;
	surf.point = get_shore_point(position);
	surf.thickness_m = surf.sand_depth_m = compute_sand_depth_m(shore.coast, surf.point);
	surf.wetness = float(surf.point.offshore_m > 0.0);
	if (surf.point.offshore_m >= shore.outer_m)
		return surf;
	float open_weight = smoothstep(shore.inner_m, shore.outer_m, surf.point.offshore_m);
	float level_m = compute_mean_level_m(surf.sand_depth_m);
	// Otherwise each bore would meet the sand along one straight line.
	if (surf.sand_depth_m < 0.0)
		level_m += min(1.3 * shore.coast.slope, 0.35 * level_m) *
			   min(-surf.sand_depth_m / (level_m + 1e-4), 1.0) *
			   (evaluate_line_noise(surf.point.along_m / 3.3, shore.coast.seed + 20u) +
			    0.3 * evaluate_line_noise(surf.point.along_m / 0.9, shore.coast.seed + 21u));
	float mean_depth_m = max(surf.sand_depth_m + level_m, 0.0), elevation_m = -surf.sand_depth_m - level_m;
	// The sand's fine relief frays the water's edge, and leaves the wetness in streaks.
	if (elevation_m > 0.0 && width_m < 1.0) {
		vec2 coord = vec2(surf.point.along_m, 0.45 * surf.point.offshore_m + 0.1 * surf.point.along_m);
		elevation_m += min(shore.coast.slope, elevation_m) * (1.0 - width_m) *
			       (0.4 * evaluate_plane_noise(1.3 * coord.x, 1.3 * coord.y, shore.coast.seed) +
				0.13 * evaluate_plane_noise(5.3 * coord.x, 7.0 * coord.y, shore.coast.seed + 1u));
	}
	float chop_gain = mean_depth_m * inversesqrt(square(mean_depth_m) + square(3.0 * shore.chop_height_m) + 1e-4);
	surf.open_sea_gains = vec2(sqrt(open_weight), mix(chop_gain, 1.0, open_weight));
	float rip_weight = compute_rip_weight(shore.coast, surf.point.along_m);
	float swash_weight = 1.0 - smoothstep(0.0, 0.3 * shore.height_m + 0.02, mean_depth_m), sheet_m = -1.0,
	      wave_m = 0.0;

	rolled_for (int i = 0; i < SURF_TRAIN_COUNT; i++) {
		WaveTrain train = shore.trains[i];
		if (train.height_m == 0.0 || elevation_m > 1.6 * train.runup_m)
			continue;
		SurfNode node = sample_surf_node(i, surf.point.offshore_m);
		CrestPair pair = find_crest_pair(train, surf.point.along_m, node.phase);
		vec2 relative_heights =
			vec2(compute_crest_height(train, pair.indices.x, surf.point.along_m, rip_weight),
			     compute_crest_height(train, pair.indices.y, surf.point.along_m, rip_weight));
		// The water surges in behind each crest and runs back, the further the shallower it is.
		float excursion_m =
			min(0.25 * (train.runup_m - shore.setup_m) / shore.coast.slope, 0.3 * train.period_s);
		surf.flow_m -= shore.coast.seaward * max(excursion_m, 0.0) * compute_swash_reach(pair.cycle) *
			       (1.0 - open_weight) * saturate(3.2 - 2.0 * elevation_m / train.runup_m) /
			       (1.0 + mean_depth_m / shore.setup_depth_m);
		if (mean_depth_m > 0.0)
			wave_m += add_wave(surf, i, node, pair, relative_heights, mean_depth_m, width_m,
					   sqrt(1.0 - open_weight));
		if (swash_weight > 0.0)
			sheet_m = max(sheet_m, add_swash(surf, train, pair, relative_heights.x, elevation_m, width_m,
							 swash_weight));
		if (elevation_m > 0.0)
			add_wetness(surf, train, pair, elevation_m, rip_weight);
	}
	// The water table keeps the lower beach wet.
	float saturated_weight = 1.0 - smoothstep(0.0, 0.12 * shore.height_m + 0.03, elevation_m);
	surf.wetness = max(
		surf.wetness,
		max(saturated_weight,
		    0.7 * (1.0 - smoothstep(0.8, 1.05,
					    -surf.sand_depth_m /
						    (max(shore.trains[0].runup_m, shore.trains[1].runup_m) + 0.1)))));
	surf.film = max(max(surf.film, saturated_weight), 0.45 * square(surf.wetness));
	surf.thickness_m = mean_depth_m > 0.0
				   ? max(mean_depth_m + wave_m, 0.2 * mean_depth_m) + swash_weight * max(sheet_m, 0.0)
				   : max(sheet_m, -min(elevation_m, 1.0));
	surf.displacement.y = surf.thickness_m - surf.sand_depth_m;
	surf.slope -= shore.coast.seaward * shore.coast.slope * smoothstep(-0.06, 0.0, elevation_m);

	float energy = (1.0 - open_weight) * shore.height_m / (shore.height_m + 0.4);
	surf.sediment =
		energy *
		(1.0 - smoothstep(0.3, 2.0, surf.sand_depth_m / (shore.setup_depth_m * (1.0 + 0.6 * rip_weight))));
	// Lace from earlier waves lingers in the surf zone, and drifts out along the rips.
	float lace =
		0.11 * energy *
		(1.0 - smoothstep(0.45, 1.05, surf.sand_depth_m / (shore.setup_depth_m * (1.0 + 0.6 * rip_weight))));
	surf.foam = mix(surf.foam, 1.0, lace * smoothstep(0.0, 0.08, surf.thickness_m));
	if (shore.coast.kind == SHORE_ROCKY && surf.point.offshore_m < MAX_ROCK_OFFSHORE_M) {
		// Each crest surges up the rock, and drains as foam.
		float surge = saturate(0.4 + 1.8 * wave_m / (shore.height_m + 0.05));
		float proximity =
			square(saturate(1.0 - compute_shore_rock_distance_m(surf.point) / (0.15 * STACK_CELL_M)));
		float boulder_m = compute_rock_clearance_m(get_shore_rock(shore.coast, surf.point, BOULDER_CELL_M),
							   surf.point, BOULDER_CELL_M);
		surf.displacement.y += 0.8 * proximity * proximity * wave_m * chop_gain;
		proximity = max(proximity, 0.85 * square(saturate(1.0 - boulder_m / (0.15 * BOULDER_CELL_M))));
		surf.foam = mix(surf.foam, 1.0,
				min(energy * proximity * (0.7 + 0.45 * surge), 0.95) *
					smoothstep(0.0, 0.06, surf.thickness_m));
	}
	return surf;
}

// How high the last crest has run up a rock, and the time since it arrived.
vec2 compute_rock_surge(vec2 position)
{
	float swell_weight = compute_swell_weight();
	RockImpact impact =
		find_rock_impact(swell_weight > 0.5 ? SURF_SWELL : SURF_WIND_SEA, get_shore_point(position));
	return vec2(1.9 * abs(2.0 * swell_weight - 1.0) * impact.height_m * saturate(2.0 * impact.elapsed_s) *
			    (1.0 - square(impact.cycle)),
		    impact.elapsed_s);
}

// Returns the height of the roller's lumps, with a deviation of 1, and their slope across and along the shore.
vec3 sample_roller_lumps(vec2 coord_m, float width_m)
{
	float tile_m = 5.0 + 7.0 * sqrt(shore.height_m), lod = log2(max(width_m, 1e-3) * NOISE_TEXELS / tile_m);
	vec2 uv = coord_m.yx / tile_m;
	return saturate(6.0 - lod) * vec3(textureLod(noise_textures, vec3(uv, 0.0), lod).z,
					  textureLod(noise_textures, vec3(uv, 1.0), lod).zw);
}

// Moves a mesh vertex towards the swell's nearest crest, so that the face and the lip have several times as many.
vec2 concentrate_at_crests(vec2 position)
{
	WaveTrain train = shore.trains[SURF_SWELL];
	ShorePoint point = get_shore_point(position);
	if (point.offshore_m > shore.inner_m || train.height_m == 0.0)
		return position;
	SurfNode node = sample_surf_node(SURF_SWELL, point.offshore_m);
	CrestPair pair = find_crest_pair(train, point.along_m, node.phase);
	float behind = pair.cycle - round(pair.cycle), behind_m = behind * pair.interval / node.cycles_per_m;
	float height_m = min(train.height_m * node.gain, node.max_height_m);
	float weight = 0.84 * smoothstep(0.35, 0.7, height_m / (node.max_height_m + 1e-4)) *
		       saturate(10.0 - 10.0 * point.offshore_m / shore.inner_m);
	return position - shore.coast.seaward * weight * behind_m * square(1.0 - 4.0 * behind * behind) /
				  (1.0 + square(behind_m / (7.0 * height_m + 1e-3)));
}
