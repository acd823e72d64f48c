/* The random part of each wave, which the shaders draw and from which the CPU predicts its breaking. */
#ifndef SHORE_CRESTS_H
#define SHORE_CRESTS_H

#include "terrain.h"

/* Of a crest's height over the significant height. The first is exceeded by 2 % of the waves. */
#define RUNUP_RELATIVE_HEIGHT 1.14
#define MEAN_RELATIVE_HEIGHT 0.7

/* `position` is a fractional node index. */
SHARED real compute_node_offshore_m(real waterline_m, real outer_m, real position)
{
	return waterline_m +
	       SURF_NODE_SCALE_M *
		       (pow(1.0 + (outer_m - waterline_m) / SURF_NODE_SCALE_M, position / (SURF_NODE_COUNT - 1)) - 1.0);
}

/* `offset` is from the train's current crest. */
SHARED int wrap_crest_index(WaveTrain train, int offset)
{
	return (train.crest_index + offset + 4096 * train.crest_count) % train.crest_count;
}

/* How late a crest is, in periods. It is within 0.3 of 0, so crests keep their order. */
SHARED real compute_crest_delay(WaveTrain train, int index, real along_m)
{
	uint seed = train.seed + 8u * TO_UINT(index);
	real position = along_m / train.crest_length_m + 0.618 * (index % 64);
	return 0.24 * evaluate_line_noise(0.23 * position, seed) +
	       0.025 * evaluate_line_noise(1.3 * position, seed + 1u);
}

/* The height over the significant height. Waves come in sets, and peak along their crests. */
SHARED real compute_crest_height(WaveTrain train, int index, real along_m, real rip_weight)
{
	real set_position = (0.0 + index) * train.set_count / train.crest_count, set = floor(set_position);
	uint next_set = TO_UINT(set + 1.0) % TO_UINT(train.set_count);
	real position = along_m / train.crest_length_m;
	real set_height = mix(evaluate_line_noise(0.1 * position, train.seed + 8u * TO_UINT(set) + 2u),
			      evaluate_line_noise(0.1 * position, train.seed + 8u * next_set + 2u),
			      smoothstep(0.0, 1.0, set_position - set));
	real peak = evaluate_line_noise(position + 0.382 * (index % 64), train.seed + 8u * TO_UINT(index) + 3u);
	return MEAN_RELATIVE_HEIGHT * (1.0 + 0.52 * set_height + 0.44 * peak) * (1.03 - 0.3 * rip_weight);
}

/* 0 for a spilling breaker, and 1 for a plunging one. */
SHARED real compute_plunging_weight(real iribarren)
{
	return smoothstep(0.32, 0.5, iribarren) * (1.0 - smoothstep(1.7, 2.4, iribarren));
}

/* From the start of breaking until a lip lands. */
SHARED real compute_plunge_duration_s(real height_m)
{
	return 0.25 + 0.75 * sqrt(height_m);
}

#endif
