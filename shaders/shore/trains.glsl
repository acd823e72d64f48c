// Reads the wave trains' tables, and finds their crests.
#include "crests.h"

float get_mean_waterline_m()
{
	return -shore.setup_m / shore.coast.slope;
}

// Breaking waves pile water against the beach.
float compute_mean_level_m(float depth_m)
{
	return shore.setup_m * saturate(1.0 - depth_m / shore.setup_depth_m);
}

// For effects that follow only one train: 1 where that is the swell, and 0 where it is the wind sea.
float compute_swell_weight()
{
	return smoothstep(0.35, 0.43,
			  shore.trains[SURF_SWELL].height_m /
				  (shore.trains[SURF_SWELL].height_m + shore.trains[SURF_WIND_SEA].height_m + 1e-6));
}

SurfNode sample_surf_node(int train, float offshore_m)
{
	vec2 logs = log(1.0 + max(vec2(offshore_m, shore.outer_m) - get_mean_waterline_m(), 0.0) / SURF_NODE_SCALE_M);
	float position = float(SURF_NODE_COUNT - 1) * min(logs.x / logs.y, 0.99999), weight = fract(position);
	SurfNode a = shore.nodes[train][int(position)], b = shore.nodes[train][int(position) + 1];
	return SurfNode(mix(a.phase, b.phase, weight), mix(a.cycles_per_m, b.cycles_per_m, weight),
			mix(a.gain, b.gain, weight), mix(a.max_height_m, b.max_height_m, weight));
}

BreakPoint sample_break_point(int train, float relative_height)
{
	float position = float(BREAK_POINT_COUNT - 1) * clamp(relative_height / MAX_RELATIVE_HEIGHT, 0.0, 0.99999),
	      weight = fract(position);
	BreakPoint a = shore.break_points[train][int(position)], b = shore.break_points[train][int(position) + 1];
	return BreakPoint(mix(a.phase, b.phase, weight), mix(a.offshore_m, b.offshore_m, weight),
			  mix(a.height_m, b.height_m, weight));
}

// The two crests on either side of a point.
struct CrestPair {
	ivec2 indices;  // the one that has passed, and the next
	int offset;     // of the first, from the train's current crest
	float cycle;    // the time since the first passed, in units of the interval
	float interval; // between them, in periods
};

CrestPair find_crest_pair(WaveTrain train, float along_m, float phase)
{
	float clock = train.phase + phase - train.alongshore_cycles_per_m * along_m, nearest = round(clock);
	int index = wrap_crest_index(train, int(nearest));
	float delay = compute_crest_delay(train, index, along_m);
	bool has_passed = clock - nearest >= delay;
	int other = wrap_crest_index(train, int(nearest) + (has_passed ? 1 : -1));
	float other_delay = compute_crest_delay(train, other, along_m);
	float interval = 1.0 + (has_passed ? other_delay - delay : delay - other_delay);
	return CrestPair(has_passed ? ivec2(index, other) : ivec2(other, index), int(nearest) - int(!has_passed),
			 saturate((clock - nearest - delay) / interval + float(!has_passed)), interval);
}

// The last crest to have passed a rock.
struct RockImpact {
	float height_m, elapsed_s;
	float cycle; // as in CrestPair
};

RockImpact find_rock_impact(int train_index, ShorePoint point)
{
	WaveTrain train = shore.trains[train_index];
	SurfNode node = sample_surf_node(train_index, point.offshore_m);
	CrestPair pair = find_crest_pair(train, point.along_m, node.phase);
	float height_m = compute_crest_height(train, pair.indices.x, point.along_m, 0.0) * train.height_m * node.gain;
	return RockImpact(min(height_m, node.max_height_m), pair.cycle * pair.interval * train.period_s, pair.cycle);
}
