/* Saving and restoring an ocean's clock, and transitions whose target or duration changes. */
#include "harness.h"

#include "scene/animator.h"

#include <math.h>

static constexpr uint32_t image_width = 96;
static constexpr uint32_t image_height = 54;

START_TEST(test_restored_clock_reproduces_image)
{
	static const char *const cases[] = {"camera_motion=drift", "camera_motion=orbit loop_s=600"};
	const char *common = "quality=low day_mode=cycle time_of_day_h=8 wind_speed_mps=14 cloud_cover=0.4";
	struct ocean *ocean = create_test_ocean(parse_settings("%s %s", common, cases[_i]));
	render_frame(ocean, image_width, image_height, 100);
	/* After these rate changes, the accumulated phases cannot be derived from the settings alone. */
	const char *changes = _i ? "day_length_s=300 wind_direction_deg=90"
				 : "day_length_s=9000 wind_direction_deg=90 time_scale=0.5 motion_period_s=80";
	assert_ok(ocean_configure(ocean, parse_settings("%s %s %s", common, cases[_i], changes), &error));
	render_frame(ocean, image_width, image_height, 110);
	const struct ocean_clock clock = ocean_get_clock(ocean);
	const uint8_t *expected = render_frame(ocean, image_width, image_height, 120);

	const size_t byte_count = (size_t)4 * image_width * image_height;
	ocean = create_test_ocean(parse_settings("%s %s %s", common, cases[_i], changes));
	ocean_set_clock(ocean, clock);
	ck_assert_int_le(
		compute_max_difference(render_frame(ocean, image_width, image_height, 120), expected, byte_count), 2);
	ocean = create_test_ocean(parse_settings("%s %s %s", common, cases[_i], changes));
	ck_assert_int_gt(
		compute_max_difference(render_frame(ocean, image_width, image_height, 120), expected, byte_count), 30);
}
END_TEST

START_TEST(test_hour_is_integral_of_day_rate)
{
	struct ocean_clock clock = {};
	struct animator animator = {};
	animator_set_settings(&animator, parse_settings("day_mode=cycle time_of_day_h=5"));
	double expected_h = 5;
	for (int step = 0; step < 30; step++) {
		double day_length_s = 30 + round(1000 * get_random_fraction()), duration_s = 20 * get_random_fraction();
		bool is_paused = get_random_fraction() < 0.3;
		const struct ocean_settings *settings =
			parse_settings("day_mode=cycle time_of_day_h=5 day_length_s=%g paused=%d time_scale=%g",
				       day_length_s, is_paused, 0.1 + 3 * get_random_fraction());
		animator_start_transition(&animator, settings, (struct ocean_transition_desc){});
		clock = ocean_clock_advance(clock, settings, clock.time_s + duration_s);
		animator_advance(&animator, clock.time_s);
		expected_h += is_paused ? 0 : 24 * duration_s / day_length_s;
		ck_assert_double_eq_tol(ocean_clock_get_hour(clock, settings, 0), fmod(expected_h, 24), 1e-9);
		ck_assert_double_eq_tol(animator_get_clock(&animator).day_cycles, clock.day_cycles, 1e-9);
	}
	ck_assert(ocean_clock_get_hour(clock, parse_settings("day_mode=cycle time_of_day_h=6"), 0) == 6);
	ck_assert(ocean_clock_get_hour(clock, parse_settings("day_mode=still time_of_day_h=6"), 0) == 6);
	ck_assert(isnan(ocean_clock_get_hour(clock, parse_settings("day_mode=manual"), 0)));
	/* 03:00 UTC, 90 degrees east. */
	ck_assert_double_eq_tol(ocean_clock_get_hour(clock, parse_settings("day_mode=clock longitude_deg=90"),
						     86400.0 * 20000 + 3 * 3600),
				9, 1e-6);
}
END_TEST

static double get_camera_height_m(const struct animator *animator)
{
	return animator_get_frame_params(animator, animator->now.sea_s, 0).settings.camera_height_m;
}

START_TEST(test_target_resent_with_jitter_is_reached_on_time)
{
	struct animator resent = {}, sent_once = {};
	animator_set_settings(&resent, parse_settings("camera_height_m=5"));
	animator_set_settings(&sent_once, parse_settings("camera_height_m=5"));
	animator_start_transition(&sent_once, parse_settings("camera_height_m=50"), (struct ocean_transition_desc){});
	for (int step = 0; step < 50; step++) {
		animator_start_transition(&resent,
					  parse_settings("camera_height_m=%.4f", 49.99 + 0.02 * get_random_fraction()),
					  (struct ocean_transition_desc){});
		animator_advance(&resent, 0.1 * (step + 1));
		animator_advance(&sent_once, 0.1 * (step + 1));
		ck_assert_double_eq_tol(get_camera_height_m(&resent), get_camera_height_m(&sent_once), 0.25);
	}
}
END_TEST

START_TEST(test_shorter_transition_s_applies_to_running_transition)
{
	double duration_s = 2 * _i;
	struct animator animator = {};
	animator_set_settings(&animator, parse_settings("camera_height_m=5"));
	animator_start_transition(&animator, parse_settings("camera_height_m=50 seed=2 transition_s=120"),
				  (struct ocean_transition_desc){});
	animator_advance(&animator, 40);
	double height_m = get_camera_height_m(&animator);
	/* A short transition of other settings does not affect the running one. */
	animator_start_transition(&animator,
				  parse_settings("camera_height_m=50 seed=2 transition_s=120 camera_yaw_deg=9"),
				  (struct ocean_transition_desc){.duration_s = 0.1});
	ck_assert(animator.transition.end_s == 120 && height_m < 20);

	animator_start_transition(&animator, parse_settings("camera_height_m=50 seed=2 transition_s=%g", duration_s),
				  (struct ocean_transition_desc){});
	ck_assert_double_eq_tol(get_camera_height_m(&animator), duration_s > 0 ? height_m : 50, 1e-9);
	animator_advance(&animator, 40 + duration_s);
	ck_assert_double_eq_tol(get_camera_height_m(&animator), 50, 1e-9);
	ck_assert_double_eq_tol(animator_get_frame_params(&animator, animator.now.sea_s, 0).outgoing_seed_weight, 0,
				1e-9);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_restored_clock_reproduces_image, 0, 2);
	tcase_add_loop_test(tests, test_hour_is_integral_of_day_rate, 0, 10);
	tcase_add_loop_test(tests, test_target_resent_with_jitter_is_reached_on_time, 0, 10);
	tcase_add_loop_test(tests, test_shorter_transition_s_applies_to_running_transition, 0, 2);
}
