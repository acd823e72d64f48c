/* The clouds: their motion, their shadows, and the view from above them. */
#include "harness.h"

#include "sky/uniforms.h"

static constexpr int image_width = 192;
static constexpr int image_height = 108;
static constexpr int value_count = 3 * image_width * image_height;

static float *render_scene(const struct ocean_settings *settings)
{
	return render_linear(create_test_ocean(settings), image_width, image_height, 0);
}

/* The interval spans a cloud keyframe change and many lighting updates. */
START_TEST(test_cloud_motion_has_no_discontinuity)
{
	struct ocean *ocean = create_test_ocean(
		parse_settings("camera_pitch_deg=30 cloud_cover=0.4 wind_speed_mps=15 sun_azimuth_deg=150"));
	const float *previous = render_linear(ocean, image_width, image_height, 2);
	double min_difference = INFINITY, max_difference = 0;
	for (int frame = 1; frame <= 40; frame++) {
		const float *next = render_linear(ocean, image_width, image_height, 2 + 0.1 * frame);
		min_difference = fmin(min_difference, compute_rms_difference(next, previous, value_count));
		max_difference = fmax(max_difference, compute_rms_difference(next, previous, value_count));
		previous = next;
	}
	ck_assert_double_gt(min_difference, 1e-4);
	ck_assert_double_lt(max_difference, 2 * min_difference);
}
END_TEST

static constexpr int coarse_width = 70;
static constexpr int coarse_height = 35;
static constexpr int coarse_value_count = 3 * coarse_width * coarse_height;

static float *render_downsampled(struct ocean *ocean, uint32_t scale)
{
	const float *rgb = render_linear(ocean, scale * coarse_width, scale * coarse_height, 0);
	float *coarse = allocate_scratch(sizeof(float) * coarse_value_count);
	for (uint32_t offset = 0; offset < scale * scale * coarse_value_count; offset++) {
		uint32_t x = offset / 3 % (scale * coarse_width) / scale,
			 y = offset / 3 / (scale * coarse_width) / scale;
		coarse[3 * (y * coarse_width + x) + offset % 3] += rgb[offset] / (float)(scale * scale);
	}
	return coarse;
}

/* Only the larger image has enough cloud pixels to be ray-marched in slices. */
START_TEST(test_clouds_match_across_resolutions)
{
	struct ocean *ocean =
		create_test_ocean(parse_settings("cloud_cover=0.5 camera_pitch_deg=35 sun_azimuth_deg=180"));
	const float *low_resolution = render_downsampled(ocean, 8), *high_resolution = render_downsampled(ocean, 16);
	ck_assert_double_lt(compute_rms_difference(low_resolution, high_resolution, coarse_value_count),
			    0.05 * compute_mean(low_resolution, coarse_value_count));
}
END_TEST

static int compare_floats(const void *a, const void *b)
{
	return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* A change of exposure scales every pixel, and so their median ratio between frames. Moving clouds do not. */
START_TEST(test_exposure_is_stable_under_moving_clouds)
{
	struct ocean *ocean =
		create_test_ocean(parse_settings("quality=low camera_pitch_deg=40 cirrus=0 sun_azimuth_deg=150"));
	float *previous = render_linear(ocean, image_width, image_height, 0);
	for (int step = 1; step < 20; step++) {
		float *rgb = render_linear(ocean, image_width, image_height, 1.5 * step), *ratios = previous;
		for (int i = 0; i < value_count; i++)
			ratios[i] = rgb[i] / previous[i];
		qsort(ratios, value_count, sizeof(*ratios), compare_floats);
		assert_within(ratios[value_count / 2], 1, 0.02);
		previous = rgb;
	}
}
END_TEST

START_TEST(test_cumulus_casts_shadows_on_sea)
{
	const char *scene =
		"camera=top-down camera_height_m=3000 cloud_base_m=4000 camera_fov_deg=70 wind_speed_mps=3 water=tropical cirrus=0";
	double contrasts[2];
	for (int i = 0; i < 2; i++) {
		const float *rgb = render_scene(
			parse_settings("%s sun_elevation_deg=30 sun_azimuth_deg=0 cloud_cover=%f", scene, 0.35 * i));
		double min_value = INFINITY, max_value = 0;
		for (int pixel = image_width * image_height / 2; pixel < image_width * image_height; pixel++) {
			min_value = fmin(min_value, rgb[3 * pixel + 1]);
			max_value = fmax(max_value, rgb[3 * pixel + 1]);
		}
		contrasts[i] = max_value / min_value;
	}
	ck_assert_double_gt(contrasts[1], 1.15 * contrasts[0]);
}
END_TEST

/* Clouds reflect most of the light, and the sea under a tenth of it. */
START_TEST(test_clouds_below_the_camera_hide_the_sea_and_not_the_sky)
{
	const char *scene = "quality=low wind_speed_mps=3 camera_height_m=3000 camera_pitch_deg=0 sun_azimuth_deg=180 "
			    "cloud_base_m=300 cloud_thickness_m=400 cirrus=0 exposure_lock=true";
	const float *clear = render_scene(parse_settings("%s cloud_cover=0", scene));
	const float *cloudy =
		render_scene(parse_settings("%s cloud_cover=%s", scene, _i ? "1 rain_mm_per_h=10" : "0.6"));
	const int half = value_count / 2, quarter = value_count / 4;
	ck_assert_double_lt(compute_rms_difference(cloudy, clear, half), 0.01 * compute_mean(clear, half));
	ck_assert_double_gt(compute_mean(cloudy + 3 * quarter, quarter),
			    2 * compute_mean(clear + 3 * quarter, quarter));
}
END_TEST

/* The wind carries the weather map by exactly one tile, so advection alone would repeat the image. */
START_TEST(test_clouds_grow_and_decay)
{
	const double wind_mps = 13, drift_mps = 3 + wind_mps;
	struct ocean *ocean = create_test_ocean(parse_settings(
		"quality=low wind_speed_mps=%f wind_direction_deg=0 camera_pitch_deg=30 cirrus=0 sun_azimuth_deg=180",
		wind_mps));
	const float *first = render_linear(ocean, image_width, image_height, 0);
	const float *later = render_linear(ocean, image_width, image_height, WEATHER_TILE_M / drift_mps);
	ck_assert_double_gt(compute_rms_difference(first, later, value_count), 0.2 * compute_mean(first, value_count));
}
END_TEST

/* A cloud in a line of sight adds red to a blue sky. Where there is less red, the air must be in shadow. */
START_TEST(test_clouds_shadow_the_air)
{
	const char *scene = "quality=low wind_speed_mps=3 camera_pitch_deg=12 camera_fov_deg=15 sun_azimuth_deg=180 "
			    "haze=0.6 cloud_base_m=3000 cirrus=0 exposure_lock=true";
	const float *clear = render_scene(parse_settings("%s cloud_cover=0", scene));
	const float *cloudy = render_scene(parse_settings("%s cloud_cover=0.4", scene));
	int shadowed_count = 0;
	for (int i = 0; i < value_count; i += 3)
		shadowed_count += cloudy[i] < 0.9 * clear[i];
	ck_assert_int_gt(shadowed_count, image_width * image_height / 10);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_cloud_motion_has_no_discontinuity);
	tcase_add_test(tests, test_clouds_match_across_resolutions);
	tcase_add_test(tests, test_exposure_is_stable_under_moving_clouds);
	tcase_add_test(tests, test_cumulus_casts_shadows_on_sea);
	tcase_add_loop_test(tests, test_clouds_below_the_camera_hide_the_sea_and_not_the_sky, 0, 2);
	tcase_add_test(tests, test_clouds_grow_and_decay);
	tcase_add_test(tests, test_clouds_shadow_the_air);
}
