#include "sound_scene.h"

struct time_slot {
	uint32_t seeds[2]; /* of this slot and the next */
	double elapsed_s, duration_s;
};

static struct time_slot find_time_slot(const struct sound_scene *scene, double period_s, uint32_t stream)
{
	uint32_t seed = hash_uint(scene->seed + stream);
	struct time_slot slot = {.duration_s = fit_period_to_loop(period_s, scene->loop_s)};
	double cycles = scene->time_s / slot.duration_s + hash_to_unit_float(seed);
	int64_t count = llround(scene->loop_s / slot.duration_s);
	for (int i = 0; i < 2; i++)
		slot.seeds[i] = hash_uint(seed + (uint32_t)wrap_cycle_index(get_whole_cycles(cycles) + i, count));
	slot.elapsed_s = get_cycle_fraction(cycles) * slot.duration_s;
	return slot;
}

double evaluate_time_noise(const struct sound_scene *scene, double period_s, uint32_t stream)
{
	const struct time_slot slot = find_time_slot(scene, period_s, stream);
	return 2 * mix(hash_to_unit_float(slot.seeds[0]), hash_to_unit_float(slot.seeds[1]),
		       smoothstep(0, slot.duration_s, slot.elapsed_s)) -
	       1;
}

struct sound_event get_sound_event(const struct sound_scene *scene, double slot_s, double duration_s,
				   double probability, uint32_t stream)
{
	const struct time_slot slot = find_time_slot(scene, slot_s, stream);
	uint32_t seed = slot.seeds[0];
	duration_s = fmin(duration_s, slot.duration_s);
	double age_s = slot.elapsed_s - hash_to_unit_float(seed) * (slot.duration_s - duration_s);
	/* The threshold is soft, so that a transition fades an event. */
	double weight = saturate(20 * (1.05 * probability * fmin(scene->time_scale, 1) - hash_to_unit_float(seed + 1)));
	return (struct sound_event){
		age_s, age_s > 0 ? weight * (1 - smoothstep(0.7 * duration_s, duration_s, age_s)) : 0, seed};
}
