/* Image measurements: glitter, filtering, tiling and the horizon. */
#include "harness.h"

#include "fresnel.h"

#include <stdio.h>

static const char *const clear_sky = "cloud_cover=0 cirrus=0";

static double compute_luminance(const float *rgb)
{
	return 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2];
}

/* With the camera pointing down and the sun at the zenith, a pixel at angle a sees facets of slope s = tan(a / 2), with
 * radiance F p(s) / (4 cos a cos^4(a / 2)). For Gaussian slopes, ln p is linear in s^2 with gradient -1 / variance. */
START_TEST(test_glitter_width_matches_cox_munk)
{
	static const double wind_speeds_mps[] = {5, 10, 20}, heights_m[] = {12, 150, 2000};
	constexpr int image_size = 160;
	constexpr int ring_count = 8;
	constexpr int frame_count = 8;
	double wind_mps = wind_speeds_mps[_i % 3], expected_variance = 0.003 + 0.00512 * wind_mps,
	       rings[ring_count][3] = {};
	const char *scene = "camera=top-down camera_fov_deg=90 sun_elevation_deg=90 haze=0 view=no-foam exposure_ev=-2";
	struct ocean *ocean =
		create_test_ocean(parse_settings("%s %s quality=%s wind_speed_mps=%f camera_height_m=%f", clear_sky,
						 scene, tier_names[(_i + _i / 3) % 3], wind_mps, heights_m[_i / 3]));
	for (int frame = 0; frame < frame_count; frame++) {
		const float *rgb = render_linear(ocean, image_size, image_size, 2.3 * frame);
		for (int pixel = 0; pixel < image_size * image_size; pixel++) {
			int x = pixel % image_size, y = pixel / image_size;
			double angle_rad = atan(hypot(2 * (x + 0.5) / image_size - 1, 2 * (y + 0.5) / image_size - 1)),
			       slope_squared = square(tan(angle_rad / 2));
			int ring = (int)(slope_squared / (1.3 * expected_variance) * ring_count);
			if (ring >= ring_count)
				continue;
			rings[ring][0]++;
			rings[ring][1] += slope_squared;
			rings[ring][2] += rgb[3 * pixel] * cos(angle_rad) * pow(cos(angle_rad / 2), 4) /
					  compute_fresnel_reflectance(cos(angle_rad / 2), WATER_IOR);
		}
	}
	double sum_x = 0, sum_y = 0, sum_xx = 0, sum_xy = 0;
	for (int ring = 0; ring < ring_count; ring++) {
		double x = rings[ring][1] / rings[ring][0], y = log(rings[ring][2] / rings[ring][0]);
		sum_x += x;
		sum_y += y;
		sum_xx += x * x;
		sum_xy += x * y;
	}
	double ratio =
		-(ring_count * sum_xx - sum_x * sum_x) / (ring_count * sum_xy - sum_x * sum_y) / expected_variance;
	printf("glitter at %g m/s from %g m: %.3f of Cox and Munk's variance\n", wind_mps, heights_m[_i / 3], ratio);
	assert_within(ratio, 1, 0.15);
}
END_TEST

START_TEST(test_tiers_have_equal_brightness)
{
	constexpr int width = 480;
	constexpr int height = 270;
	const char *preset = ocean_param_find("preset")->names[has_gpu() ? _i : 3 * _i];
	double sums[3] = {};
	for (int tier = 0; tier < 3; tier++) {
		const uint8_t *rgba = render_frame(
			create_test_ocean(parse_settings("preset=%s quality=%s", preset, tier_names[tier])), width,
			height, 0);
		for (int i = 0; i < 4 * width * height; i++)
			sums[tier] += i % 4 == 3 ? 0 : rgba[i];
	}
	printf("%s: brightness relative to high: medium %.3f, low %.3f\n", preset, sums[1] / sums[0],
	       sums[2] / sums[0]);
	assert_within(sums[1], sums[0], 0.05);
	assert_within(sums[2], sums[0], 0.05);
}
END_TEST

static constexpr int image_width = 640;
static constexpr int image_height = 360;
static constexpr int first_sea_row = 142;
static constexpr int sea_value_count = 3 * image_width * (image_height - first_sea_row);

/* Renders a deck camera's frame at `scale` times the size, and returns its sea rows, box-filtered back down. */
static float *render_downsampled_sea_rows(struct ocean *ocean, uint32_t scale, double time_s)
{
	const uint8_t *rgba = render_frame(ocean, scale * image_width, scale * image_height, time_s);
	float *values = allocate_scratch(sea_value_count * sizeof(float));
	for (size_t y = (size_t)scale * first_sea_row; y < (size_t)scale * image_height; y++)
		for (size_t x = 0; x < (size_t)scale * image_width; x++)
			for (size_t channel = 0; channel < 3; channel++)
				values[3 * ((y / scale - first_sea_row) * image_width + x / scale) + channel] +=
					(float)rgba[4 * (y * scale * image_width + x) + channel] /
					(float)(scale * scale);
	return values;
}

static double sum_gradient_magnitudes(const float *values)
{
	double sum = 0;
	for (int i = 0; i < sea_value_count - 3 * image_width; i++)
		sum += hypotf(values[i + 3] - values[i], values[i + 3 * image_width] - values[i]);
	return sum;
}

START_TEST(test_frame_matches_supersampled_reference)
{
	struct ocean *ocean =
		create_test_ocean(parse_settings("camera=deck sun_azimuth_deg=180 quality=%s", tier_names[_i]));
	const float *actual = render_downsampled_sea_rows(ocean, 1, 5),
		    *reference = render_downsampled_sea_rows(ocean, 4, 5);
	double psnr_db = 20 * log10(255 / compute_rms_difference(actual, reference, sea_value_count));
	double horizon_psnr_db =
		20 * log10(255 / compute_rms_difference(actual, reference, (size_t)3 * image_width * 12));
	double gradient_ratio = sum_gradient_magnitudes(actual) / sum_gradient_magnitudes(reference);
	printf("%s: PSNR %.1f dB, %.1f dB near the horizon, gradient ratio %.2f\n", tier_names[_i], psnr_db,
	       horizon_psnr_db, gradient_ratio);
	ck_assert_double_ge(psnr_db, 30);
	/* The rows near the horizon alias most, since a whitecap there is thinner than a pixel. */
	ck_assert_double_ge(horizon_psnr_db, 29);
	ck_assert_double_ge(gradient_ratio, 0.8);
}
END_TEST

START_TEST(test_glitter_flicker_is_bounded_by_supersampled_reference)
{
	struct ocean *ocean =
		create_test_ocean(parse_settings("%s camera=deck sun_azimuth_deg=0 sun_elevation_deg=25", clear_sky));
	double differences[2];
	for (uint32_t i = 0; i < 2; i++) {
		const float *before = render_downsampled_sea_rows(ocean, 1 + 3 * i, 5),
			    *after = render_downsampled_sea_rows(ocean, 1 + 3 * i, 5 + 1 / 60.0);
		differences[i] = 0;
		for (int offset = 0; offset < sea_value_count; offset++)
			differences[i] += fabsf(after[offset] - before[offset]);
	}
	printf("flicker relative to the reference: %.2f\n", differences[0] / differences[1]);
	ck_assert_double_le(differences[0], 1.3 * differences[1]);
}
END_TEST

static constexpr int map_size = 400;

/* Returns the luminance, supersampled 2 x 2, minus its mean over a 17 x 17 pixel window. */
static float *render_high_pass_luminance(struct ocean *ocean)
{
	const float *rgb = render_linear(ocean, 2 * map_size, 2 * map_size, 3);
	float *luminance = allocate_scratch(sizeof(float) * map_size * map_size),
	      *detail = allocate_scratch(sizeof(float) * map_size * map_size);
	for (int pixel = 0; pixel < 4 * map_size * map_size; pixel++)
		luminance[pixel / (4 * map_size) * map_size + pixel % (2 * map_size) / 2] +=
			(float)compute_luminance(rgb + 3 * pixel);
	for (int y = 8; y < map_size - 8; y++)
		for (int x = 8; x < map_size - 8; x++)
			for (int i = 0; i < 17 * 17; i++)
				detail[y * map_size + x] += luminance[y * map_size + x] -
							    luminance[(y + i / 17 - 8) * map_size + x + i % 17 - 8];
	return detail;
}

static double compute_autocorrelation(const float *values, int lag_x, int lag_y)
{
	double sum_ab = 0, sum_aa = 0, sum_bb = 0;
	for (int y = 0; y < map_size - lag_y; y++) {
		for (int x = lag_x < 0 ? -lag_x : 0; x < map_size - (lag_x > 0 ? lag_x : 0); x++) {
			double a = values[y * map_size + x], b = values[(y + lag_y) * map_size + x + lag_x];
			sum_ab += a * b;
			sum_aa += a * a;
			sum_bb += b * b;
		}
	}
	return sum_ab / sqrt(sum_aa * sum_bb);
}

/* The field of view is chosen so that a patch spans an integer number of pixels. */
START_TEST(test_top_down_view_has_no_visible_tiling)
{
	static const double cases[][3] = {{50, 9.76, 40},
					  {300, 99.2, 100},
					  {2000, 1009, 120}}; /* camera height in m, patch size in m and in pixels */
	const double *test_case = cases[_i / 3];
	double fov_deg = 2 * atan(0.5 * map_size * test_case[1] / test_case[2] / test_case[0]) / radians(1),
	       max_correlation = 0;
	const float *detail = render_high_pass_luminance(create_test_ocean(parse_settings(
		"%s camera=top-down sun_elevation_deg=30 quality=%s camera_height_m=%f camera_fov_deg=%f", clear_sky,
		tier_names[_i % 3], test_case[0], fov_deg)));
	for (int patches_y = 0; patches_y <= 2; patches_y++)
		for (int patches_x = patches_y ? -2 : 1; patches_x <= 2; patches_x++)
			max_correlation =
				fmax(max_correlation, compute_autocorrelation(detail, patches_x * (int)test_case[2],
									      patches_y * (int)test_case[2]));
	printf("%s from %g m: correlation %.2f\n", tier_names[_i % 3], test_case[0], max_correlation);
	ck_assert_double_lt(max_correlation, 0.3);
}
END_TEST

/* Interpolation artefacts would appear at the texel spacing, and only along the axes. */
START_TEST(test_magnified_foam_has_no_grid_artefacts)
{
	const float *detail = render_high_pass_luminance(create_test_ocean(parse_settings(
		"%s camera=top-down camera_height_m=25 wind_speed_mps=30 wind_direction_deg=22.5 sun_elevation_deg=10 quality=%s",
		clear_sky, tier_names[_i])));
	double axial_curvature = 0, diagonal_curvature = 0;
	for (int i = 10 * map_size; i < (map_size - 10) * map_size; i++) {
		axial_curvature += fabs(detail[i - 3] + detail[i + 3] - 2.0 * detail[i]) +
				   fabs(detail[i - 3 * map_size] + detail[i + 3 * map_size] - 2.0 * detail[i]);
		diagonal_curvature +=
			fabs(detail[i - 2 * map_size - 2] + detail[i + 2 * map_size + 2] - 2.0 * detail[i]) +
			fabs(detail[i - 2 * map_size + 2] + detail[i + 2 * map_size - 2] - 2.0 * detail[i]);
	}
	assert_within(axial_curvature, diagonal_curvature, 0.1);
	for (int lag = 20; lag < map_size / 2; lag++)
		ck_assert_double_lt(
			fmax(compute_autocorrelation(detail, lag, 0), compute_autocorrelation(detail, 0, lag)), 0.15);
}
END_TEST

/* With the sun behind the camera and no foam, the sea is darker than the sky, so a bright pixel below the horizon is a
 * gap. */
START_TEST(test_horizon_is_single_sharp_edge)
{
	static const double heights_m[] = {3, 16, 150};
	struct ocean *ocean = create_test_ocean(parse_settings(
		"%s haze=0 wind_speed_mps=5 sun_azimuth_deg=180 view=no-foam camera_pitch_deg=0 quality=%s camera_height_m=%f",
		clear_sky, tier_names[_i % 3], heights_m[_i / 3]));
	const float *rgb = render_linear(ocean, image_width, image_height, 1);
	int horizon_row = image_height / 2 +
			  (int)(sqrt(2 * heights_m[_i / 3] / 6371e3) / (2 * tan(radians(27.5)) / image_height)),
	    invalid_count = 0;
	for (int x = 0; x < image_width; x++) {
		double sky_luminance = compute_luminance(rgb + 3 * ((horizon_row - 3) * image_width + x));
		invalid_count += fabs(compute_luminance(rgb + 3 * ((horizon_row - 2) * image_width + x)) -
				      sky_luminance) > 0.05 * sky_luminance;
		for (int y = horizon_row + 2; y < image_height; y++)
			invalid_count += compute_luminance(rgb + 3 * (y * image_width + x)) > 0.9 * sky_luminance ||
					 compute_luminance(rgb + 3 * (y * image_width + x)) <= 0;
	}
	ck_assert_int_eq(invalid_count, 0);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_glitter_width_matches_cox_munk, 0, 9);
	tcase_add_loop_test(tests, test_tiers_have_equal_brightness, 0,
			    ((int)ocean_param_find("preset")->max + 1) / (has_gpu() ? 1 : 3));
	tcase_add_loop_test(tests, test_frame_matches_supersampled_reference, 0, 2);
	tcase_add_test(tests, test_glitter_flicker_is_bounded_by_supersampled_reference);
	tcase_add_loop_test(tests, test_top_down_view_has_no_visible_tiling, 0, 9);
	tcase_add_loop_test(tests, test_magnified_foam_has_no_grid_artefacts, 0, 3);
	tcase_add_loop_test(tests, test_horizon_is_single_sharp_edge, 0, 9);
}
