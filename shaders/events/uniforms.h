#ifndef EVENTS_UNIFORMS_H
#define EVENTS_UNIFORMS_H

#include "shared.h"

#define FRAME_VARIANT_EVENTS 2

#define MAX_SPLASHES 256
#define SPLASH_REACH 9.0 /* of its rings, in radii */

#define SPLASH_IMPACT 0
#define SPLASH_EXIT 1 /* water that a body carries up */
#define SPLASH_BLOW 2 /* a whale's breath, which leaves no mark on the surface */

STRUCT(Splash)
{
	vec2 position;
	vec2 velocity_mps; /* of the body, horizontally */
	float radius_m, age_s;
	float weight; /* it falls to 0 as the splash or its event ends */
	int kind;
	uint seed;
	uint first_sprite;
};

STRUCT(BigWave)
{
	vec2 position, heading; /* of the highest crest, at WAVE_FOCUS_S */
	float height_m, age_s;
	float weight;     /* 0 with no wave */
	float set_weight; /* 1 on a shore, where the crests are longer and the second breaks too */
	uint seed;
};

STRUCT(Events)
{
	BigWave wave;
	uint sprite_count, wave_sprite_count; /* the wave's come first */
	float sprite_density;                 /* relative to the highest tier's */
	float weight; /* it rises from 0 as the first event starts, and falls as the last ends */
	uint splash_count;
	vec2 splash_min, splash_max; /* bounds of all their rings */
	Splash splashes[MAX_SPLASHES];
};

#endif
