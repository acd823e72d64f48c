/* The governor of `quality: auto`, against simulated GPUs whose frame costs it must estimate. */
#include "harness.h"

#include "scene/governor.h"

#include <math.h>

struct simulation {
	struct ocean_governor governor;
	double time_s, frame_ms[LEVEL_COUNT], manual_ms;
	bool is_late;
	int change_count, best_level;
};

static double get_load(const struct simulation *simulation, int level)
{
	double fps = quality_levels[level].max_fps > 0 ? quality_levels[level].max_fps : 60;
	return (simulation->frame_ms[level] * fps + 60 * simulation->manual_ms) / 1000;
}

static void run_simulation(struct simulation *simulation, double duration_s)
{
	struct ocean_governor *governor = &simulation->governor;
	simulation->change_count = 0;
	simulation->best_level = governor->level;
	for (long frame = 0; frame < 60 * (long)duration_s; frame++) {
		int level = governor->level;
		double max_fps = quality_levels[level].max_fps;
		simulation->time_s += 1.0 / 60;
		ocean_governor_add_frame(governor, (struct ocean_frame_cost){simulation->manual_ms},
					 simulation->time_s);
		double gpu_ms = simulation->frame_ms[level] * (0.8 + 0.4 * get_random_fraction());
		if (max_fps == 0 || frame % lround(60 / max_fps) == 0)
			ocean_governor_add_frame(governor,
						 (struct ocean_frame_cost){gpu_ms, true, 0.2, simulation->is_late},
						 simulation->time_s);
		simulation->change_count += level != governor->level;
		simulation->best_level = (int)fmin(simulation->best_level, governor->level);
	}
}

static struct simulation create_random_simulation(void)
{
	struct simulation simulation = {
		OCEAN_GOVERNOR_INITIALIZER, 100, {0.5 * pow(60, get_random_fraction())}, get_random_fraction()};
	for (int level = 1; level < LEVEL_COUNT; level++)
		simulation.frame_ms[level] = simulation.frame_ms[level - 1] *
					     (level > OCEAN_LEVEL_SMALLEST ? 1
									   : (level == OCEAN_LEVEL_LOW ? 0.3 : 0.5) +
										     0.4 * get_random_fraction());
	return simulation;
}

START_TEST(test_governor_converges_to_highest_level_within_budget)
{
	struct simulation simulation = create_random_simulation();
	run_simulation(&simulation, 900);
	run_simulation(&simulation, 1200);
	int level = simulation.governor.level;
	ck_assert_int_le(simulation.change_count, 4);
	ck_assert(level == LEVEL_COUNT - 1 || get_load(&simulation, level) < 0.203);
	ck_assert(level == 0 || get_load(&simulation, level - 1) > 0.11);
}
END_TEST

START_TEST(test_governor_lowers_quality_under_load_and_recovers)
{
	struct simulation simulation = {OCEAN_GOVERNOR_INITIALIZER, 100, {2, 1.6, 1, 0.8, 0.6, 0.6, 0.6}};
	for (int iteration = 0; iteration < 3; iteration++) {
		run_simulation(&simulation, 200);
		ck_assert_int_eq(simulation.governor.level, 0);
		simulation.is_late = true;
		run_simulation(&simulation, 6);
		ck_assert_int_eq(simulation.governor.level, OCEAN_LEVEL_LOW);
		run_simulation(&simulation, 200);
		ck_assert_int_eq(simulation.change_count, 0);
		simulation.is_late = false;
	}
}
END_TEST

START_TEST(test_slow_gpu_never_reaches_high_and_fast_gpu_reaches_it_in_one_step)
{
	struct simulation slow_gpu = {OCEAN_GOVERNOR_INITIALIZER, 100, {20, 16, 10, 7, 5, 5, 5}};
	run_simulation(&slow_gpu, 60);
	ck_assert_int_eq(slow_gpu.best_level, OCEAN_LEVEL_LOW);
	struct simulation fast_gpu = {OCEAN_GOVERNOR_INITIALIZER, 100, {1, 0.8, 0.5, 0.4, 0.3, 0.3, 0.3}};
	run_simulation(&fast_gpu, 2);
	ck_assert(fast_gpu.governor.level == 0 && fast_gpu.change_count == 1);
}
END_TEST

START_TEST(test_adopting_overloaded_low_tier_never_raises_quality)
{
	/* A previous scene with a low frame cost has left the governor at the high tier. */
	struct simulation simulation = {OCEAN_GOVERNOR_INITIALIZER, 100, {1, 0.8, 0.5, 0.4, 0.3, 0.3, 0.3}};
	run_simulation(&simulation, 10);
	simulation = (struct simulation){simulation.governor, 200, {8, 6.4, 4, 3, 2, 2, 2}};
	ocean_governor_adopt_level(&simulation.governor, OCEAN_LEVEL_LOW, simulation.time_s);
	run_simulation(&simulation, 60);
	ck_assert(simulation.best_level == OCEAN_LEVEL_LOW && simulation.governor.level > OCEAN_LEVEL_LOW);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_governor_converges_to_highest_level_within_budget, 0, 100);
	tcase_add_test(tests, test_governor_lowers_quality_under_load_and_recovers);
	tcase_add_test(tests, test_slow_gpu_never_reaches_high_and_fast_gpu_reaches_it_in_one_step);
	tcase_add_test(tests, test_adopting_overloaded_low_tier_never_raises_quality);
}
