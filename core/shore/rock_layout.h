/* Where the stacks, crags and boulders of a rocky coast stand. */
#pragma once

#include "shore/terrain.h"

enum rock_kind : uint8_t {
	ROCK_STACK,
	ROCK_BOULDER
};

struct rock_query {
	Coast coast;
	ShorePoint center;
	double max_distance_m; /* from `center`; each rock's own range limits it too */
	/* `range_m` is how far from the camera the rock is worth drawing. */
	void (*visit)(void *context, enum rock_kind kind, ShoreRock rock, double range_m);
	void *context;
};

/* Visits every rock that reaches into the query's circle, and some beyond it. */
void visit_shore_rocks(const struct rock_query *query);
