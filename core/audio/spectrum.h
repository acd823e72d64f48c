/* The sound of one tick, as powers in octave bands. Layers add their sources to it, and two synthesizers play it: one
 * as filtered noise, and one as separate bubbles. */
#pragma once

#include "base/point.h"
#include "ocean.h"
#include "shared.h"

enum {
	BAND_COUNT = 9,
	TICK_FRAME_COUNT = OCEAN_AUDIO_RATE / 50
};

static constexpr double sound_speed_mps = 343;
static constexpr double band_centers_hz[BAND_COUNT] = {63, 125, 250, 500, 1000, 2000, 4000, 8000, 14000};

struct timbre {
	float powers[BAND_COUNT];
	float bubble_fraction;   /* of the power */
	float bubble_rate_per_s; /* in the 1 kHz band; higher bands have more */
	float damping;           /* 1 for a bubble, and more for an impact */
	bool is_airborne;        /* it hardly enters the water */
};

struct listener {
	vec3s position, right;
	double underwater_weight;
};

/* Mean squares, where a full-scale square wave is 1. */
struct band_power {
	double left, right, shared;         /* the noise's covariance */
	double bubble_left, bubble_right;   /* the bubbles' */
	double rate_moment, damping_moment; /* sums weighted by the bubbles' power */
};

struct spectrum {
	struct listener listener;
	struct band_power bands[BAND_COUNT];
};

/* How a point source reaches the ears. */
struct sound_path {
	double distance_m;
	double pan; /* from -1, left, to 1 */
};

/* Of power, in the left channel, 0, or the right. Both are 1 for a source straight ahead. */
static inline double get_pan_gain(struct sound_path path, int channel)
{
	return 1 + (channel ? 0.75 : -0.75) * path.pan;
}

struct sound_path compute_sound_path(const struct listener *listener, vec3s position);
/* The fraction of a band's power that arrives, apart from geometric spreading. */
double compute_transmission(const struct listener *listener, double distance_m, int band, bool is_airborne);

/* `power` multiplies the timbre's. `coherence` is the correlation between the ears of a source straight ahead. */
void spectrum_add(struct spectrum *spectrum, const struct timbre *timbre, double power, struct sound_path path,
		  double coherence);
/* Weighted as loudness is, and summed over both channels. */
double spectrum_get_loudness_power(const struct spectrum *spectrum);
