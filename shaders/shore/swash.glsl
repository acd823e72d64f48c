// The sheet of water that each wave sends up the beach, and the wet sand that it leaves.
const float UPRUSH_CYCLES = 0.42;
const int WETNESS_WAVE_COUNT = 5; // of past waves that still wet the sand

// The fraction of its run-up that the swash has reached. It decelerates and falls back under gravity.
float compute_swash_reach(float cycle)
{
	return 1.0 - square((cycle - UPRUSH_CYCLES) / (cycle < UPRUSH_CYCLES ? UPRUSH_CYCLES : 1.0 - UPRUSH_CYCLES));
}

struct Swash {
	float runup_m; // above the mean waterline
	float cycle;   // since its edge crossed that line
};

// The edge is lobed: the parts that run fastest run furthest.
Swash compute_swash(WaveTrain train, int index, float relative_height, float along_m, float cycle)
{
	uint seed = train.seed + 8u * uint(index);
	float lobes = 0.16 * length(vec2(evaluate_line_noise(along_m / 4.7, seed + 4u), 0.1)) +
		      0.03 * length(vec2(evaluate_line_noise(along_m / 1.1, seed + 5u), 0.15));
	float delay = 0.5 * (0.21 - lobes);
	return Swash(max(train.runup_m - shore.setup_m, 0.3 * train.runup_m) *
			     (relative_height / RUNUP_RELATIVE_HEIGHT + lobes - 0.07),
		     max(cycle - delay * saturate(1.0 - cycle) * mix(0.55, 1.0, smoothstep(0.0, 0.2, cycle)), 0.0));
}

// The time since the swash left a point at `reach` of its run-up, or a negative value before that.
float compute_exposure_s(WaveTrain train, float cycle, float reach)
{
	return train.period_s * (cycle - UPRUSH_CYCLES - (1.0 - UPRUSH_CYCLES) * sqrt(saturate(1.0 - reach)));
}

// Sand dries within a minute, and its film of water drains in seconds, the sooner the higher it is.
void add_wetness(inout Surf surf, WaveTrain train, CrestPair pair, float elevation_m, float rip_weight)
{
	rolled_for (int age = 0; age < WETNESS_WAVE_COUNT; age++) {
		int index = wrap_crest_index(train, pair.offset - age);
		Swash swash =
			compute_swash(train, index, compute_crest_height(train, index, surf.point.along_m, rip_weight),
				      surf.point.along_m, pair.cycle + float(age));
		float runup_m = swash.runup_m, cycle = swash.cycle, reach = elevation_m / (runup_m + 1e-4);
		float excess_m = (cycle < UPRUSH_CYCLES ? compute_swash_reach(cycle) : 1.0) * runup_m - elevation_m;
		float exposure_s = max(compute_exposure_s(train, cycle, reach), 0.0);
		float weight = smoothstep(0.0, 0.004 + 0.004 * exposure_s, excess_m) *
			       saturate(0.5 * (float(WETNESS_WAVE_COUNT) - cycle));
		surf.wetness = max(surf.wetness, weight * exp(-exposure_s / 45.0));
		surf.film = max(surf.film, weight * exp(-exposure_s / (2.0 + 45.0 * clamp(excess_m, 0.0, 0.4))));
		// The swash leaves foam at its highest point.
		surf.foam =
			max(surf.foam,
			    0.4 * weight * exp(-exposure_s / 5.0 - max(excess_m, 0.0) / (0.14 * shore.coast.slope)) *
				    step(UPRUSH_CYCLES, cycle));
	}
}

// Returns the sheet's thickness. `elevation_m` is the sand's, above the mean level.
float add_swash(inout Surf surf, WaveTrain train, CrestPair pair, float relative_height, float elevation_m,
		float width_m, float weight)
{
	Swash swash = compute_swash(train, pair.indices.x, relative_height, surf.point.along_m, pair.cycle);
	float excess_m = compute_swash_reach(swash.cycle) * swash.runup_m - max(elevation_m, 0.0);
	float strength = swash.runup_m / (swash.runup_m + 0.05), drain = smoothstep(0.1, 0.8, swash.cycle);
	if (excess_m <= 0.0)
		return excess_m;
	float from_edge_m = excess_m / shore.coast.slope;
	float edge_foam =
		exp(-from_edge_m / (0.12 + 3.0 * sqrt(swash.runup_m) * square(1.0 - drain))) * square(1.0 - drain);
	// Bubbles line the edge, in the backwash too.
	float edge_bubble_coverage = 0.8 * exp(-from_edge_m / 0.07) * (1.0 - 0.8 * drain);
	surf.foam =
		max(surf.foam, min(weight * strength * saturate(from_edge_m / (0.02 + 3.0 * width_m)) *
					   (edge_bubble_coverage + 0.8 * edge_foam + 0.3 * (1.0 - sqrt(swash.cycle))),
				   0.97));
	// The front of the uprush is a small roller.
	float roller = square(weight) * strength * edge_foam * saturate(from_edge_m / (0.07 + 3.0 * width_m)) * 0.85;
	if (roller > surf.roller) {
		surf.roller = roller;
		surf.roller_coord = vec3(2.5 * vec2(surf.point.along_m + 7.7 * float(pair.indices.x % 64),
						    surf.point.offshore_m + compute_swash_reach(swash.cycle) *
										    swash.runup_m / shore.coast.slope),
					 0.1);
	}
	// The front's slope rises over two texels of the surf buffer, or it would alias. In the water it is the bore's.
	surf.slope += shore.coast.seaward * square(weight) * strength * 0.5 * (1.0 - drain) * exp(-6.0 * from_edge_m) *
		      smoothstep(0.0, 0.03 + 18.0 * width_m, from_edge_m) *
		      smoothstep(0.0, 0.4 * shore.coast.slope, elevation_m);
	return mix(0.05, 0.004, drain) * strength * (1.0 - exp(-4.0 * from_edge_m)) + mix(0.22, 0.05, drain) * excess_m;
}
