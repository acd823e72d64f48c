/* Rain, fog and lightning. */
#include "harness.h"

#include "render/ocean_internal.h"

static constexpr int image_width = 96;
static constexpr int image_height = 54;
static constexpr int value_count = 3 * image_width * image_height;

/* Measures the extinction coefficient from images. At a fixed view angle, the contrast of a flat sea with the horizon
 * falls exponentially with distance. */
static double measure_extinction_per_m(const char *weather, double min_height_m, double path_m)
{
	const char *scene = "quality=low wind_speed_mps=0 swell_height_m=0 haze=0 cloud_cover=0 cirrus=0 "
			    "sun_azimuth_deg=180 camera_fov_deg=10 exposure_lock=true";
	struct ocean *ocean =
		create_test_ocean(parse_settings("%s %s camera_height_m=1 camera_pitch_deg=0", scene, weather));
	double horizon_radiance = render_linear(ocean, 1, 200, 0)[3 * 99 + 1], contrasts[2];
	for (int i = 0; i < 2; i++) {
		assert_ok(ocean_configure(ocean,
					  parse_settings("%s %s camera_height_m=%f camera_pitch_deg=-3", scene, weather,
							 min_height_m + i * path_m * sin(3 * PI / 180)),
					  &error));
		contrasts[i] = 1 - render_linear(ocean, 1, 201, 0)[3 * 100 + 1] / horizon_radiance;
	}
	return log(contrasts[0] / contrasts[1]) / path_m;
}

/* At 5 % contrast, by Carbonneau's law. */
START_TEST(test_rain_visibility_matches_reference)
{
	static const struct {
		const char *weather;
		double visibility_m;
	} cases[] = {{"rain_mm_per_h=1", 12100},
		     {"rain_mm_per_h=5", 4100},
		     {"rain_mm_per_h=25", 1400},
		     {"rain_mm_per_h=100", 550}};
	double path_m = 0.2 * cases[_i].visibility_m;
	double extinction_per_m =
		measure_extinction_per_m(cases[_i].weather, 5, path_m) - measure_extinction_per_m("", 5, path_m);
	assert_within(log(20) / extinction_per_m, cases[_i].visibility_m, 0.15);
}
END_TEST

/* The layer thins with height, so this stays near the surface. */
START_TEST(test_dense_fog_leaves_250_m_of_visibility)
{
	assert_within(log(20) / measure_extinction_per_m("fog=1", 1.5, 20), 250, 0.2);
}
END_TEST

/* Gunn and Kinzer's measurements, 1949. */
START_TEST(test_drop_speed_matches_measurements)
{
	assert_within(compute_drop_speed_mps(1), 4.03, 0.02);
	assert_within(compute_drop_speed_mps(2), 6.49, 0.02);
	assert_within(compute_drop_speed_mps(3), 8.06, 0.02);
}
END_TEST

START_TEST(test_rain_does_not_depend_on_earlier_frames)
{
	const char *scene = "preset=squall rain_mm_per_h=25 quality=low";
	const uint8_t *first_frame =
		render_frame(create_test_ocean(parse_settings("%s", scene)), image_width, image_height, 7);
	struct ocean *ocean = create_test_ocean(parse_settings("%s", scene));
	for (int frame = -3; frame < 0; frame++)
		render_frame(ocean, image_width, image_height, 7 + frame / 60.0);
	ck_assert_int_le(compute_max_difference(first_frame, render_frame(ocean, image_width, image_height, 7),
						(size_t)4 * image_width * image_height),
			 1);
}
END_TEST

/* Just outside Snell's window a calm surface is a uniform mirror, and only the rings let the sky through. */
START_TEST(test_rain_rings_show_from_below)
{
	double gradients[2] = {};
	for (int i = 0; i < 2; i++) {
		const float *rgb =
			render_linear(create_test_ocean(parse_settings(
					      "quality=low camera=snell camera_height_m=-2.5 camera_fov_deg=10 "
					      "camera_pitch_deg=34 wind_speed_mps=0 swell_height_m=0 cloud_cover=1 "
					      "rain_mm_per_h=%d",
					      25 * i)),
				      image_width, image_height, 0);
		gradients[i] = compute_rms_difference(rgb, rgb + 3, value_count - 3) / compute_mean(rgb, value_count);
	}
	ck_assert_double_gt(gradients[1], 2 * gradients[0]);
}
END_TEST

static struct lightning_params get_lightning_params(double strikes_per_min, double seed)
{
	return (struct lightning_params){{strikes_per_min}, {.camera_fov_deg = 50}, .cloud_base_m = 700, .seed = seed};
}

/* WCAG 2.3.1 allows three flashes in any second. Here every local maximum counts, however faint. */
START_TEST(test_lightning_never_exceeds_three_flashes_a_second)
{
	constexpr double step_s = 1 / 240.0;
	int total_count = 0;
	for (int trial = 0; trial < 100; trial++) {
		double time_scale = ocean_param_find("time_scale")->max * get_random_fraction();
		double loop_s = trial % 2 ? 0 : time_scale * (1 + 30 * square(get_random_fraction()));
		const struct lightning_params params =
			get_lightning_params(ocean_param_find("lightning_per_min")->max, trial);
		struct lightning lightning = {};
		lightning_set_clock(&lightning, loop_s, time_scale, 0);
		double peak_times_s[3] = {-2, -2, -2}, previous = 0;
		bool was_rising = false;
		for (int step = 0, peak_count = 0; step < 60 * 240; step++) {
			double time_s = step * step_s;
			double brightness = lightning_get_uniforms(&lightning, &params, time_s * time_scale).brightness;
			if (was_rising && brightness < previous) {
				ck_assert_double_gt(time_s - peak_times_s[peak_count % 3], 1);
				peak_times_s[peak_count++ % 3] = time_s;
				total_count++;
			}
			was_rising = brightness > previous;
			previous = brightness;
		}
	}
	ck_assert_int_gt(total_count, 1000);
}
END_TEST

START_TEST(test_strike_rate_matches_setting)
{
	constexpr int duration_min = 300;
	const struct lightning_params params = get_lightning_params(6 * _i, 1);
	struct lightning lightning = {};
	lightning_set_clock(&lightning, 0, 1, 0);
	int strike_count = 0;
	uint32_t last_seed = 0;
	for (int step = 0; step < duration_min * 60 * 20; step++) {
		const Lightning strike = lightning_get_uniforms(&lightning, &params, step / 20.0);
		if (strike.brightness > 0.05 && strike.seed != last_seed) {
			strike_count++;
			last_seed = strike.seed;
		}
	}
	/* Four standard deviations of a Poisson count. */
	double expected_count = 6.0 * _i * duration_min;
	ck_assert_double_le(fabs(strike_count - expected_count), 4 * sqrt(expected_count));
}
END_TEST

START_TEST(test_strike_lights_clouds_and_sea)
{
	const struct ocean_settings *settings =
		parse_settings("preset=thunderstorm quality=low seed=1 lightning_per_min=20");
	const struct lightning_params params = get_lightning_params(20, 1);
	struct lightning lightning = {};
	lightning_set_clock(&lightning, 0, 1, 0);
	double time_s = 0;
	while (lightning_get_uniforms(&lightning, &params, time_s).brightness < 0.8)
		time_s += 0.01;
	struct ocean *ocean = create_test_ocean(settings);
	const float *lit = render_linear(ocean, image_width, image_height, time_s);
	assert_ok(ocean_configure(ocean, parse_settings("preset=thunderstorm quality=low seed=1 lightning_per_min=0"),
				  &error));
	const float *unlit = render_linear(ocean, image_width, image_height, time_s);
	constexpr int third = value_count / 3;
	ck_assert_double_gt(compute_mean(lit, third), 1.1 * compute_mean(unlit, third));
	ck_assert_double_gt(compute_mean(lit + 2 * third, third), 1.05 * compute_mean(unlit + 2 * third, third));
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_rain_visibility_matches_reference, 0, 4);
	tcase_add_test(tests, test_dense_fog_leaves_250_m_of_visibility);
	tcase_add_test(tests, test_drop_speed_matches_measurements);
	tcase_add_test(tests, test_rain_does_not_depend_on_earlier_frames);
	tcase_add_test(tests, test_rain_rings_show_from_below);
	tcase_add_test(tests, test_lightning_never_exceeds_three_flashes_a_second);
	tcase_add_loop_test(tests, test_strike_rate_matches_setting, 0, 3);
	tcase_add_test(tests, test_strike_lights_clouds_and_sea);
}
