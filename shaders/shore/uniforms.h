#ifndef SHORE_UNIFORMS_H
#define SHORE_UNIFORMS_H

#include "shared.h"

#define FRAME_VARIANT_SHORE 1

/* The values of the `shore` setting. */
#define SHORE_NONE 0
#define SHORE_BEACH 1
#define SHORE_ROCKY 2

#define CLIFF_ALBEDO 0.17f, 0.155f, 0.135f

#define SURF_SWELL 0
#define SURF_WIND_SEA 1
#define SURF_TRAIN_COUNT 2

#define SURF_BUFFER_LAYERS 4

#define BREAKER_INDEX 0.78 /* a wave's height over the depth, where it breaks */

/* The nodes of a train's profile are uniform in log(1 + distance / SURF_NODE_SCALE_M), from the mean waterline. */
#define SURF_NODE_COUNT 64
#define SURF_NODE_SCALE_M 8.0
/* Break points are tabulated for crests from 0 to MAX_RELATIVE_HEIGHT times the significant height. */
#define BREAK_POINT_COUNT 16
#define MAX_RELATIVE_HEIGHT 1.5

/* The land and the bed. It is all zero without a shore. */
STRUCT(Coast)
{
	int kind;
	uint seed;
	vec2 seaward;
	float slope;   /* of the beach face */
	float depth_m; /* offshore */
	float bar_m;   /* from the still waterline */
	float berm_height_m;
};

/* A train of waves at one distance from the shore. */
STRUCT(SurfNode)
{
	float phase;        /* the travel time to the mean waterline, in periods */
	float cycles_per_m; /* its derivative */
	float gain;         /* of the offshore height, by shoaling and refraction */
	float max_height_m; /* limited by the minimum depth seaward of here */
};

STRUCT(BreakPoint)
{
	float phase, offshore_m, height_m;
};

/* Crest n crosses the mean waterline at the origin when the train's clock, crest_index + phase, is about n. */
STRUCT(WaveTrain)
{
	uint seed;
	int crest_index, crest_count, set_count; /* crests repeat after crest_count, which make set_count sets */
	float phase;
	float period_s, clock_period_s; /* the second is fitted to any loop */
	float height_m;                 /* significant, offshore; 0 disables the train */
	float alongshore_cycles_per_m;
	float crest_length_m; /* the alongshore scale of a crest's peaks */
	float runup_m;        /* exceeded by 2 % of the waves, above still water */
	float iribarren;      /* at the break point */
	float breaker_index;  /* this train's part of BREAKER_INDEX */
};

STRUCT(Shore)
{
	Coast coast;
	vec3 sand_albedo;
	float camera_depth_m, min_eye_height_m; /* of the bed and of the ground under the camera */
	float setup_m, setup_depth_m;           /* the mean level's rise at the waterline, and where that begins */
	float inner_m, outer_m;                 /* the surf gives way to the open sea between these distances */
	float height_m, chop_height_m;          /* significant, of both trains and of the short waves */
	float offshore_wind_mps;
	float haze_optical_depth; /* along a level ray from the camera */
	float drift_phase;        /* of the foam, periodic in [0, 1) */
	WaveTrain trains[SURF_TRAIN_COUNT];
	SurfNode nodes[SURF_TRAIN_COUNT][SURF_NODE_COUNT];
	BreakPoint break_points[SURF_TRAIN_COUNT][BREAK_POINT_COUNT];
};

#endif
