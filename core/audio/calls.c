#include "calls.h"

#include "events/motion.h"

#include <string.h>

static constexpr double first_call_s = 0.5;

/* One note in each slot of time. Its pitch glides along a parabola through three random values. */
struct call {
	double slot_s, min_duration_s;
	double min_pitch_hz, max_pitch_hz;
	double overtone_amplitude;
	double level_db;
};

static const struct call whistle = {0.9, 0.25, 4500, 9000, 0, -36};
static const struct call song = {2.7, 1.5, 130, 420, 0.45, -25};

static double synthesize_call(const struct call *call, uint32_t seed, double age_s)
{
	if (age_s <= 0)
		return 0;
	double slot = floor(age_s / call->slot_s), pitches_hz[3];
	seed = hash_uint(seed + (uint32_t)slot);
	double duration_s = mix(call->min_duration_s, 0.9 * call->slot_s, hash_to_unit_float(seed)),
	       t = (age_s - slot * call->slot_s) / duration_s;
	if (t >= 1)
		return 0;
	for (uint32_t i = 0; i < 3; i++)
		pitches_hz[i] = mix(call->min_pitch_hz, call->max_pitch_hz, hash_to_unit_float(seed + 1 + i));
	/* The integral of a quadratic Bézier curve. */
	double cycles = duration_s * t *
			(pitches_hz[0] + t * (pitches_hz[1] - pitches_hz[0]) +
			 t * t * (pitches_hz[0] - 2 * pitches_hz[1] + pitches_hz[2]) / 3);
	float phase_rad = (float)(TAU * (cycles - floor(cycles)));
	return smoothstep(0, 0.2, t) * (1 - smoothstep(0.6, 1, t)) *
	       (sinf(phase_rad) + call->overtone_amplitude * (sinf(2 * phase_rad) + 0.6f * sinf(3 * phase_rad)));
}

void calls_render(struct calls *calls, const struct sound_scene *scene, const struct listener *listener, double gain,
		  float (*frames)[2], int frame_count)
{
	for (int slot = 0; slot < OCEAN_MAX_EVENTS; slot++) {
		const struct ocean_event *event = &scene->events[slot];
		float *gains = calls->gains[slot];
		bool is_singing = event->type == OCEAN_EVENT_WHALE && is_event_submerged(event);
		if (event->type != OCEAN_EVENT_DOLPHINS && !is_singing) {
			gains[0] = gains[1] = 0;
			continue;
		}
		const struct call *call = is_singing ? &song : &whistle;
		const struct animal animal = compute_event_animal(event, count_event_animals(event) / 2, scene->time_s);
		const struct sound_path path = compute_sound_path(listener, animal.position);
		double power = scene->levels.audio_wildlife * convert_db_to_power(call->level_db) /
			       (1 + square(path.distance_m / (15 + event->size_m)));
		double amplitude = gain * sqrt(power) * compute_end_weight(event, scene->time_s, 3);
		const float end_gains[] = {(float)(amplitude * sqrt(get_pan_gain(path, 0))),
					   (float)(amplitude * sqrt(get_pan_gain(path, 1)))};
		double age_s = scene->time_s - event->start_s - first_call_s,
		       delay_s = path.distance_m / sound_speed_mps;
		for (int frame = 0; frame < frame_count; frame++) {
			double fraction = (double)frame / frame_count;
			double sample = synthesize_call(call, event->seed,
							age_s - (double)(frame_count - frame) / OCEAN_AUDIO_RATE -
								mix(calls->delays_s[slot], delay_s, fraction));
			for (int channel = 0; channel < 2; channel++)
				frames[frame][channel] +=
					(float)(sample * mix(gains[channel], end_gains[channel], fraction));
		}
		memcpy(gains, end_gains, sizeof(end_gains));
		calls->delays_s[slot] = delay_s;
	}
}
