/* The sky, haze and automatic exposure, and the water colour under that lighting. */
#include "harness.h"

#include "shared.h"

static constexpr int image_width = 192;
static constexpr int image_height = 108;
static constexpr int value_count = 3 * image_width * image_height;

static const char *const clear_sky = "cloud_cover=0 cirrus=0";

struct colour {
	double red, green, blue;
};

static struct colour compute_mean_colour(const float *rgb, int first_row, int end_row)
{
	struct colour sum = {};
	for (const float *pixel = rgb + 3 * image_width * first_row; pixel < rgb + 3 * image_width * end_row;
	     pixel += 3)
		sum = (struct colour){sum.red + pixel[0], sum.green + pixel[1], sum.blue + pixel[2]};
	double count = image_width * (end_row - first_row);
	return (struct colour){sum.red / count, sum.green / count, sum.blue / count};
}

static float *render_scene(const struct ocean_settings *settings)
{
	return render_linear(create_test_ocean(settings), image_width, image_height, 0);
}

static double compute_max(const float *values, size_t count)
{
	double max_value = 0;
	for (size_t i = 0; i < count; i++)
		max_value = fmax(max_value, values[i]);
	return max_value;
}

START_TEST(test_sky_is_blue_at_noon_and_red_at_sunset)
{
	const float *noon = render_scene(
		parse_settings("%s camera_pitch_deg=27 sun_elevation_deg=50 sun_azimuth_deg=180", clear_sky));
	struct colour upper_sky = compute_mean_colour(noon, 0, 10),
		      horizon = compute_mean_colour(noon, image_height - 6, image_height - 2);
	ck_assert(upper_sky.blue > 1.5 * upper_sky.green && upper_sky.green > 1.5 * upper_sky.red);
	ck_assert(horizon.green > 2 * upper_sky.green);
	horizon = compute_mean_colour(
		render_scene(
			parse_settings("%s camera_pitch_deg=27 sun_elevation_deg=-1 sun_azimuth_deg=0", clear_sky)),
		image_height - 6, image_height - 2);
	ck_assert(horizon.red > horizon.green && horizon.green > 1.5 * horizon.blue);
}
END_TEST

START_TEST(test_auto_exposure_adapts_from_noon_to_night)
{
	static const double elevations_deg[] = {60, 10, 0, -4, -8, -12, -30};
	const float *rgb = render_scene(parse_settings(
		"quality=low sun_elevation_deg=%f moon_elevation_deg=40 moon_azimuth_deg=120", elevations_deg[_i]));
	double mean = compute_mean(rgb, value_count);
	ck_assert_msg(mean > 0.004 && mean < 1.5, "mean exposed radiance is %f", mean);
}
END_TEST

START_TEST(test_exposure_compensation_is_in_stops)
{
	double baseline = compute_mean(render_scene(parse_settings("quality=low")), value_count);
	assert_within(compute_mean(render_scene(parse_settings("quality=low exposure_ev=-1")), value_count),
		      0.5 * baseline, 0.002);
}
END_TEST

START_TEST(test_overcast_hides_sun_and_glitter)
{
	const char *scene = "camera=deck camera_pitch_deg=0 sun_azimuth_deg=0 sun_elevation_deg=20 wind_speed_mps=4";
	const float *clear_image = render_scene(parse_settings("%s %s", scene, clear_sky)),
		    *overcast_image = render_scene(parse_settings("%s cloud_cover=1", scene));
	ck_assert_double_gt(compute_max(clear_image, value_count / 2), 1000);
	ck_assert_double_gt(compute_max(clear_image + value_count / 2, value_count / 2), 10);
	ck_assert_double_lt(compute_max(overcast_image, value_count), 20);
	ck_assert_double_lt(
		compute_max(overcast_image + value_count / 2 + 6 * image_width, value_count / 2 - 6 * image_width), 2);
}
END_TEST

/* On a flat sea, the total radiance around the sun's reflection is the Fresnel reflectance times that around the
 * sun. */
START_TEST(test_sun_reflection_energy_matches_fresnel)
{
	const char *scene =
		"wind_speed_mps=0 swell_height_m=0 haze=0 bloom=0 camera_fov_deg=10 sun_azimuth_deg=0 sun_elevation_deg=30 exposure_ev=-4 exposure_lock=true";
	double means[2];
	for (int i = 0; i < 2; i++)
		means[i] = compute_mean(render_linear(create_test_ocean(parse_settings("%s %s camera_pitch_deg=%d",
										       scene, clear_sky, i ? -30 : 30)),
						      400, 400, 0),
					(size_t)3 * 400 * 400);
	assert_within(means[1] / means[0], 0.059691, 0.1);
}
END_TEST

START_TEST(test_stars_are_visible_at_night)
{
	constexpr int image_size = 400;
	const float *rgb = render_linear(
		create_test_ocean(parse_settings("%s camera_pitch_deg=50 sun_elevation_deg=-40", clear_sky)),
		image_size, image_size, 0);
	int star_count = 0;
	for (int i = 3 * image_size + 1; i < 3 * image_size * image_size; i += 3)
		star_count += rgb[i] > 3 * rgb[i - 3 * image_size];
	ck_assert(star_count > 50 && star_count < 3000);
}
END_TEST

START_TEST(test_water_types_range_from_blue_to_green)
{
	const char *scene = "camera=top-down wind_speed_mps=3 sun_elevation_deg=30 quality=low";
	double previous_ratio = INFINITY;
	static const char *const water_types[] = {"clear-ocean", "temperate", "cold-sea", "green-coastal"};
	for (size_t i = 0; i < 4; i++) {
		struct colour colour = compute_mean_colour(
			render_scene(parse_settings("%s %s water=%s", scene, clear_sky, water_types[i])), 0,
			image_height);
		ck_assert_double_lt(colour.blue / colour.green, previous_ratio);
		previous_ratio = colour.blue / colour.green;
	}
	ck_assert_double_lt(previous_ratio, 1);
	struct colour tinted = compute_mean_colour(
		render_scene(parse_settings("%s %s water_tint=1 water_tint_hue_deg=0", scene, clear_sky)), 0,
		image_height);
	ck_assert(tinted.red > tinted.green && tinted.red > tinted.blue);
}
END_TEST

/* Returns the red radiance of red-tinted water minus that of blue water, with the sun at 5 degrees of elevation. The
 * reflection cancels, which leaves the subsurface radiance. */
static float *render_subsurface_radiance(struct ocean *ocean, const char *scene, int sun_azimuth_deg)
{
	float *rgb[2];
	for (int tint = 0; tint < 2; tint++) {
		assert_ok(ocean_configure(
			ocean,
			parse_settings(
				"%s %s view=no-foam sun_elevation_deg=5 sun_azimuth_deg=%d water_tint_hue_deg=0 water_tint=%d",
				scene, clear_sky, sun_azimuth_deg, tint),
			&error));
		rgb[tint] = render_linear(ocean, image_width, image_height, 0);
	}
	for (int i = 0; i < value_count; i += 3)
		rgb[1][i] -= rgb[0][i];
	return rgb[1];
}

/* Upwelling radiance from deep water is independent of the sun's azimuth; only light transmitted through a wave depends
 * on it. */
START_TEST(test_backlit_crests_transmit_sunlight)
{
	const char *scene =
		"quality=low camera_height_m=8 camera_pitch_deg=-18 camera_fov_deg=25 wind_speed_mps=12 exposure_lock=true";
	struct ocean *ocean = create_test_ocean(parse_settings("%s %s view=height", scene, clear_sky));
	const float *heights = render_linear(ocean, image_width, image_height, 0);
	const float *backlit = render_subsurface_radiance(ocean, scene, 0),
		    *frontlit = render_subsurface_radiance(ocean, scene, 180);
	double sums[2][2] = {};
	for (int i = 0; i < value_count; i += 3) {
		if (fabsf(heights[i]) > 0.7) {
			sums[heights[i] > 0][0] += backlit[i];
			sums[heights[i] > 0][1] += frontlit[i];
		}
	}
	ck_assert_double_gt(sums[1][0], 1.2 * sums[1][1]);
	assert_within(sums[0][0], sums[0][1], 0.05);
}
END_TEST

START_TEST(test_moon_is_lit_on_the_side_of_the_sun)
{
	constexpr int image_size = 128;
	const float *rgb =
		render_linear(create_test_ocean(parse_settings(
				      "%s quality=low sun_elevation_deg=-15 sun_azimuth_deg=%d moon_elevation_deg=15 "
				      "moon_phase=0.25 camera_pitch_deg=15 camera_fov_deg=10",
				      clear_sky, _i ? 60 : 300)),
			      image_size, image_size, 0);
	double max_value = compute_max(rgb, 3 * image_size * image_size), moment = 0;
	for (int pixel = 0; pixel < image_size * image_size; pixel++)
		if (rgb[3 * pixel] > 0.3 * max_value)
			moment += pixel % image_size + 0.5 - 0.5 * image_size;
	ck_assert_double_gt(_i ? moment : -moment, 3);
}
END_TEST

START_TEST(test_tint_is_visible_where_reflections_dominate)
{
	const char *scene = "quality=low preset=golden-hour camera_yaw_deg=70 water_tint_hue_deg=280";
	const struct colour plain = compute_mean_colour(render_scene(parse_settings("%s", scene)), 80, image_height);
	const struct colour tinted =
		compute_mean_colour(render_scene(parse_settings("%s water_tint=1", scene)), 80, image_height);
	ck_assert_double_gt(tinted.blue / tinted.green, 1.5 * plain.blue / plain.green);
}
END_TEST

/* At a fixed view angle, a flat sea's radiance depends on camera height only through the atmosphere. By Koschmieder's
 * law, its contrast with the horizon falls by the same factor over equal distances. */
START_TEST(test_haze_reduces_contrast_exponentially)
{
	const char *scene =
		"quality=low wind_speed_mps=0 swell_height_m=0 haze=1 sun_azimuth_deg=180 camera_fov_deg=10 exposure_lock=true";
	struct ocean *ocean =
		create_test_ocean(parse_settings("%s %s camera_height_m=1 camera_pitch_deg=0", scene, clear_sky));
	double horizon_radiance = render_linear(ocean, 1, 200, 0)[3 * 99], contrasts[3];
	for (int i = 0; i < 3; i++) {
		assert_ok(ocean_configure(
			ocean,
			parse_settings("%s %s camera_height_m=%d camera_pitch_deg=-3", scene, clear_sky, 1 + 40 * i),
			&error));
		contrasts[i] = 1 - render_linear(ocean, 1, 201, 0)[3 * 100] / horizon_radiance;
	}
	double transmittance = contrasts[1] / contrasts[0];
	ck_assert(transmittance > 0.1 && transmittance < 0.8);
	assert_within(contrasts[2] / contrasts[0], transmittance * transmittance, 0.05);
}
END_TEST

START_TEST(test_lower_fine_detail_reduces_flicker_and_preserves_mean)
{
	double differences[2], means[2];
	for (int i = 0; i < 2; i++) {
		struct ocean *ocean = create_test_ocean(parse_settings(
			"camera=deck camera_pitch_deg=-25 sun_azimuth_deg=150 fine_detail=%f", 0.8 - 0.8 * i));
		const float *before = render_linear(ocean, image_width, image_height, 0);
		differences[i] = compute_rms_difference(
			before, render_linear(ocean, image_width, image_height, 1 / 60.0), value_count);
		means[i] = compute_mean(before, value_count);
	}
	ck_assert_double_lt(differences[1], 0.7 * differences[0]);
	assert_within(means[1], means[0], 0.05);
}
END_TEST

/* Without dithering, a shallow gradient quantizes to long runs of one value. */
START_TEST(test_clear_sky_has_no_banding)
{
	const uint8_t *rgba =
		render_frame(create_test_ocean(parse_settings(
				     "%s camera_pitch_deg=50 camera_fov_deg=10 sun_azimuth_deg=180", clear_sky)),
			     image_width, image_height, 0);
	int change_count = 0;
	for (int pixel = 1; pixel < image_width * image_height; pixel++)
		change_count += rgba[4 * pixel + 2] != rgba[4 * pixel - 2];
	ck_assert_int_gt(change_count, image_width * image_height / 4);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_sky_is_blue_at_noon_and_red_at_sunset);
	tcase_add_loop_test(tests, test_auto_exposure_adapts_from_noon_to_night, 0, 7);
	tcase_add_test(tests, test_exposure_compensation_is_in_stops);
	tcase_add_test(tests, test_overcast_hides_sun_and_glitter);
	tcase_add_test(tests, test_sun_reflection_energy_matches_fresnel);
	tcase_add_loop_test(tests, test_moon_is_lit_on_the_side_of_the_sun, 0, 2);
	tcase_add_test(tests, test_tint_is_visible_where_reflections_dominate);
	tcase_add_test(tests, test_stars_are_visible_at_night);
	tcase_add_test(tests, test_water_types_range_from_blue_to_green);
	tcase_add_test(tests, test_backlit_crests_transmit_sunlight);
	tcase_add_test(tests, test_haze_reduces_contrast_exponentially);
	tcase_add_test(tests, test_lower_fine_detail_reduces_flicker_and_preserves_mean);
	tcase_add_test(tests, test_clear_sky_has_no_banding);
}
