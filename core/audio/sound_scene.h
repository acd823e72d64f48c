/* What the layers of sound read, and the random processes that they share. Each is a function of the time. */
#pragma once

#include "settings/sections.h"
#include "shore/surf.h"
#include "spectrum.h"
#include "weather/lightning.h"

struct sound_scene {
	const struct ocean_settings *settings; /* with any transition applied */
	struct audio_settings levels;          /* as power gains, smoothed; audio_gentle is a weight */
	SeaState sea;
	Shore shore;
	struct lightning lightning;
	struct ocean_event events[OCEAN_MAX_EVENTS];
	double time_s, sea_s;
	double time_scale;
	double running_time_scale; /* the setting, which neither a pause nor its transition changes */
	double loop_s;             /* in the caller's time; 0 for none */
	double water_weight;       /* 1 over the sea, and less inland */
	uint32_t seed;
};

/* Smooth noise in [-1, 1] with a deviation of 0.5, which changes in about `period_s`. */
double evaluate_time_noise(const struct sound_scene *scene, double period_s, uint32_t stream);

/* One event in each slot of time. */
struct sound_event {
	double age_s;  /* negative before it starts */
	double weight; /* 0 if it does not happen, and 0 at both ends of its slot */
	uint32_t seed;
};

/* The event has `duration_s` of a slot of about `slot_s`. A slowed sea has fewer. */
struct sound_event get_sound_event(const struct sound_scene *scene, double slot_s, double duration_s,
				   double probability, uint32_t stream);

static inline double get_event_random(struct sound_event event, uint32_t index, double min, double max)
{
	return mix(min, max, hash_to_unit_float(event.seed + 10 + index));
}

/* 0 before an age of 0, and 1 at `attack_s`. It then falls by e in each `decay_s`. */
static inline double evaluate_envelope(double age_s, double attack_s, double decay_s)
{
	return age_s <= 0 ? 0 : age_s < attack_s ? smoothstep(0, attack_s, age_s) : exp((attack_s - age_s) / decay_s);
}

static inline double convert_db_to_power(double level_db)
{
	return pow(10, 0.1 * level_db);
}
