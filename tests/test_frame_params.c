/* Per-frame parameters: camera motion, time of day, horizon placement, alpha, post-processing and HDR. */
#include "harness.h"

#include "gpu/transfers.h"
#include "render/ocean_internal.h"
#include "scene/ephemeris.h"

static constexpr int image_width = 160;
static constexpr int image_height = 90;
static constexpr int pixel_count = image_width * image_height;

/* Returns the maximum water height within 0.3 m of the origin, computed from the sampled fields only. */
static double sample_origin_water_height_m(struct ocean *ocean, double time_s)
{
	const int sample_count = 160;
	const double extent_m = 40;
	const float *height = sample_field(ocean, "height", time_s, extent_m, sample_count);
	const float *displacement_x = sample_field(ocean, "displacement-x", time_s, extent_m, sample_count);
	const float *displacement_z = sample_field(ocean, "displacement-z", time_s, extent_m, sample_count);
	double max_height_m = -INFINITY;
	for (int row = 0, i = 0; row < sample_count; row++)
		for (int column = 0; column < sample_count; column++, i++)
			if (hypot(((column + 0.5) / sample_count - 0.5) * extent_m + displacement_x[i],
				  ((row + 0.5) / sample_count - 0.5) * extent_m + displacement_z[i]) < 0.3)
				max_height_m = fmax(max_height_m, height[i]);
	return max_height_m;
}

START_TEST(test_camera_stays_above_water_in_any_sea_state)
{
	struct ocean *ocean = create_test_ocean(parse_settings(
		"quality=low cloud_cover=0 camera=deck wind_speed_mps=%f swell_height_m=%f swell_period_s=%f choppiness=2 camera_height_m=%f camera_motion=%s seed=%d",
		40 - 30 * get_random_fraction() * (_i > 1), 12 * get_random_fraction(), 4 + 16 * get_random_fraction(),
		0.6 + 5 * pow(get_random_fraction(), 3) * (_i > 1), _i % 2 ? "float" : "fixed", _i));
	for (int step = 0; step < (has_gpu() ? 300 : 12); step++) {
		render_frame(ocean, 16, 9, 0.55 * step);
		double camera_height_m = ocean_stats(ocean).eye_height_m,
		       water_height_m = sample_origin_water_height_m(ocean, 0.55 * step);
		ck_assert_msg(camera_height_m > water_height_m, "camera height %.2f m is not above water height %.2f m",
			      camera_height_m, water_height_m);
	}
}
END_TEST

START_TEST(test_floating_camera_low_pass_filters_wave_height)
{
	constexpr int step_count = 50;
	struct ocean *ocean = create_test_ocean(
		parse_settings("quality=low cloud_cover=0 camera=deck camera_height_m=8 camera_motion=float"));
	double camera_m[step_count], water_m[step_count], cross_power = 0, camera_power = 0, water_power = 0,
							  camera_acceleration_power = 0, water_acceleration_power = 0;
	for (int i = 0; i < step_count; i++) {
		render_frame(ocean, 16, 9, 0.2 * i);
		camera_m[i] = ocean_stats(ocean).eye_height_m - 8;
		water_m[i] = *sample_field(ocean, "height", 0.2 * i, 1, 1);
		cross_power += camera_m[i] * water_m[i];
		camera_power += square(camera_m[i]);
		water_power += square(water_m[i]);
		camera_acceleration_power += i > 1 ? square(camera_m[i] - 2 * camera_m[i - 1] + camera_m[i - 2]) : 0;
		water_acceleration_power += i > 1 ? square(water_m[i] - 2 * water_m[i - 1] + water_m[i - 2]) : 0;
	}
	ck_assert_double_gt(cross_power / sqrt(camera_power * water_power), 0.9);
	ck_assert_double_gt(sqrt(camera_power / water_power), 0.6);
	ck_assert_double_lt(sqrt(camera_acceleration_power / water_acceleration_power), 0.6);
}
END_TEST

START_TEST(test_orbit_faces_its_centre_and_drift_stays_within_radius)
{
	struct animator orbit = {}, drift = {};
	animator_set_settings(&orbit,
			      parse_settings("camera=deck camera_motion=orbit motion_radius_m=20 motion_period_s=100"));
	animator_set_settings(&drift,
			      parse_settings("camera=deck camera_motion=drift motion_radius_m=20 motion_period_s=100"));
	double max_distance_m = 0;
	for (int time_s = 0; time_s < 100; time_s++) {
		struct ocean_settings settings = animator_get_frame_params(&orbit, time_s, 0).settings;
		ck_assert_double_eq_tol(settings.camera_yaw_deg, 3.6 * time_s, 1e-6);
		ck_assert_double_eq_tol(settings.camera_x_m + 20 * sin(radians(settings.camera_yaw_deg)), 0, 1e-6);
		ck_assert_double_eq_tol(settings.camera_z_m - 20 * cos(radians(settings.camera_yaw_deg)), -20, 1e-6);
		settings = animator_get_frame_params(&drift, time_s, 0).settings;
		max_distance_m = fmax(max_distance_m, hypot(settings.camera_x_m, settings.camera_z_m));
	}
	assert_within(max_distance_m, 20, 0.05);
}
END_TEST

START_TEST(test_ephemeris_matches_reference_positions)
{
	/* The worked example of NREL's Solar Position Algorithm: Golden, Colorado, 17 October 2003. */
	struct ocean_settings *settings = parse_settings("latitude_deg=39.742476 longitude_deg=-105.1786");
	ephemeris_apply_date(settings, 1066419030);
	ck_assert_double_eq_tol(settings->sun_elevation_deg, 90 - 50.11162, 0.05);
	ck_assert_double_eq_tol(remainder(settings->sun_azimuth_deg - 194.34024, 360), 0, 0.05);
	/* Totality over Dallas, 8 April 2024 at 18:42 UTC. */
	settings = parse_settings("latitude_deg=32.78 longitude_deg=-96.8");
	ephemeris_apply_date(settings, 1712601720);
	ck_assert_double_eq_tol(settings->moon_elevation_deg, settings->sun_elevation_deg, 0.5);
	ck_assert_double_eq_tol(remainder(settings->moon_azimuth_deg - settings->sun_azimuth_deg, 360), 0, 1);
	ck_assert_double_lt(settings->moon_phase, 0.001);
	/* The lunar eclipse of 8 November 2022. */
	ephemeris_apply_date(settings, 1667905200);
	ck_assert_double_gt(settings->moon_phase, 0.999);
}
END_TEST

START_TEST(test_day_modes_set_sun_position)
{
	struct animator animator = {.date_s = 1066419030};
	animator_set_settings(&animator, parse_settings("day_mode=still time_of_day_h=18 sunset_bearing_deg=40"));
	struct ocean_settings settings = animator_get_frame_params(&animator, 5000, 0).settings;
	ck_assert(fabs(settings.sun_elevation_deg) < 1e-6 &&
		  fabs(remainder(settings.sun_azimuth_deg - 40, 360)) < 1e-6);
	animator_set_settings(&animator, parse_settings("day_mode=cycle time_of_day_h=6 day_length_s=400"));
	for (int quarter = 0; quarter <= 4; quarter++)
		ck_assert_double_eq_tol(
			animator_get_frame_params(&animator, 100 * quarter, 0).settings.sun_elevation_deg,
			62 * sin(TAU * quarter / 4), 1e-6);
	/* In clock mode, time_scale does not affect the sun. */
	animator_set_settings(
		&animator,
		parse_settings("day_mode=clock time_scale=0.25 latitude_deg=39.742476 longitude_deg=-105.1786"));
	animator.date_s -= 7200;
	animator_advance(&animator, 7200);
	ck_assert_double_eq_tol(animator_get_frame_params(&animator, animator.now.sea_s, 0).settings.sun_elevation_deg,
				39.89, 0.05);
}
END_TEST

START_TEST(test_alpha_coverage_matches_horizon_height)
{
	double horizon_fraction = 0.1 + 0.8 * get_random_fraction();
	const uint8_t *rgba = render_frame(
		create_test_ocean(parse_settings(
			"quality=%s wind_speed_mps=2 swell_height_m=0 transparent_sky=true horizon_placed=true horizon_height=%f camera_fov_deg=%f",
			_i % 2 ? "low" : "medium", horizon_fraction, 20 + 60 * get_random_fraction())),
		image_width, image_height, 0);
	for (int x = 0; x < image_width; x += 53) {
		double covered_rows = 0;
		for (int y = 0; y < image_height; y++)
			covered_rows += rgba[4 * (y * image_width + x) + 3] / 255.0;
		ck_assert_double_eq_tol(covered_rows, horizon_fraction * image_height, 0.3);
	}
}
END_TEST

START_TEST(test_crest_edges_have_coverage_alpha_and_sea_colour)
{
	constexpr double time_s = 4; /* when crests form the whole skyline */
	const char *scene =
		"quality=medium camera=wave-level camera_height_m=0.7 wind_speed_mps=12 bloom=0 cloud_cover=0 cirrus=0 sun_azimuth_deg=180";
	struct ocean *ocean = create_test_ocean(parse_settings("%s transparent_sky=true", scene));
	const uint8_t *transparent = render_frame(ocean, image_width, image_height, time_s),
		      *supersampled = render_frame(ocean, 4 * image_width, 4 * image_height, time_s);
	double alpha_error = 0;
	int partial_alpha_count = 0;
	for (int pixel = 0; pixel < pixel_count; pixel++) {
		double coverage = 0;
		for (int i = 0; i < 16; i++) {
			int alpha = supersampled[4 * ((pixel / image_width * 4 + i / 4) * 4 * image_width +
						      pixel % image_width * 4 + i % 4) +
						 3];
			coverage += alpha / 16.0;
		}
		alpha_error += fabs(transparent[4 * pixel + 3] - coverage) / 255;
		partial_alpha_count += transparent[4 * pixel + 3] % 255 != 0;
	}
	ck_assert_int_gt(partial_alpha_count, image_width / 2);
	ck_assert_double_lt(alpha_error / image_width, 0.35);

	assert_ok(ocean_configure(ocean, parse_settings("%s", scene), &error));
	const uint8_t *opaque = render_frame(ocean, image_width, image_height, time_s);
	double edge_sum = 0, sea_sum = 0, opaque_sum = 0;
	for (int offset = 4 * image_width; offset < 4 * (pixel_count - image_width); offset += 4) {
		ck_assert(transparent[offset + 3] < 255 ||
			  compute_max_difference(transparent + offset, opaque + offset, 3) <= 1);
		if (transparent[offset + 3] > 64 && transparent[offset + 3] < 192) {
			edge_sum += transparent[offset];
			sea_sum += transparent[offset + 4 * image_width];
			opaque_sum += opaque[offset];
		}
	}
	/* Edge pixels must not contain sky colour. */
	ck_assert_double_lt(fabs(edge_sum - sea_sum), 0.5 * fabs(opaque_sum - sea_sum));
}
END_TEST

static void measure_mean_and_contrast(const uint8_t *rgba, double *mean, double *contrast)
{
	*mean = *contrast = 0;
	for (int pixel = image_width; pixel < pixel_count; pixel++) {
		*mean += rgba[4 * pixel + 1] / (double)pixel_count;
		*contrast += abs(rgba[4 * pixel + 1] - rgba[4 * (pixel - image_width) + 1]) / (double)pixel_count;
	}
}

START_TEST(test_defocus_blurs_and_dimming_darkens)
{
	static const char *const scenes[] = {"", "defocus=1", "dimming=0.5"};
	struct ocean *ocean = create_test_ocean(parse_settings("quality=medium"));
	double means[3], contrasts[3];
	for (int i = 0; i < 3; i++) {
		assert_ok(ocean_configure(ocean, parse_settings("quality=medium %s", scenes[i]), &error));
		measure_mean_and_contrast(render_frame(ocean, image_width, image_height, 0), &means[i], &contrasts[i]);
	}
	assert_within(means[1], means[0], 0.03);
	ck_assert_double_lt(contrasts[1], 0.4 * contrasts[0]);
	assert_within(means[2], 0.5 * means[0], 0.01);
}
END_TEST

START_TEST(test_locked_exposure_ignores_lighting_changes)
{
	struct ocean *ocean = create_test_ocean(parse_settings("quality=low"));
	double metered_mean = compute_mean(render_linear(ocean, 32, 18, 0), 32 * 18 * 3),
	       ev100 = ocean_stats(ocean).metered_ev100;
	/* The sunny-16 rule gives 15; water is a dark subject. */
	ck_assert(ev100 > 12 && ev100 < 15.5);
	for (int stops = 0; stops < 2; stops++) {
		assert_ok(ocean_configure(
			ocean, parse_settings("quality=low exposure_lock=true locked_ev100=%f", ev100 + stops),
			&error));
		assert_within(compute_mean(render_linear(ocean, 32, 18, 0), 32 * 18 * 3), metered_mean / (1 + stops),
			      0.005);
	}
	assert_ok(ocean_configure(
		ocean, parse_settings("quality=low exposure_lock=true locked_ev100=%f sun_elevation_deg=-3", ev100),
		&error));
	ck_assert_double_lt(compute_mean(render_linear(ocean, 32, 18, 0), 32 * 18 * 3), 0.03 * metered_mean);
}
END_TEST

START_TEST(test_hdr_matches_sdr_below_highlights)
{
	struct ocean *ocean = create_test_ocean(parse_settings("preset=golden-hour quality=medium"));
	const uint8_t *sdr = render_frame(ocean, image_width, image_height, 0);
	struct ocean_target *target = ocean_target_create(
		get_test_device(), &(struct ocean_target_desc){image_width, image_height, .hdr_peak = 4}, &error);
	assert_ok(target && ocean_render(ocean, target, 0, &error));
	const uint16_t *half_floats = (const void *)ocean_target_pixels(target);
	double max_value = 0;
	for (int i = 0; i < 4 * pixel_count; i++) {
		double linear_value = convert_half_to_float(half_floats[i]);
		max_value = fmax(max_value, linear_value);
		if (sdr[i] > 12 && sdr[i] < 180)
			ck_assert_double_eq_tol(255 * (1.055 * pow(linear_value, 1 / 2.4) - 0.055), sdr[i], 1);
	}
	ck_assert(max_value > 3 && max_value <= 4);
	ocean_target_destroy(target);
}
END_TEST

START_TEST(test_render_scale_reduces_resolution_and_preserves_mean)
{
	double means[2], contrast;
	for (int i = 0; i < 2; i++) {
		struct ocean *ocean = create_test_ocean(parse_settings("quality=medium render_scale=%f", i ? 0.5 : 1));
		measure_mean_and_contrast(render_frame(ocean, image_width, image_height, 0), &means[i], &contrast);
		ck_assert_int_eq(ocean->renderer.gbuffer.attachments.depth->desc.width, image_width >> i);
	}
	assert_within(means[1], means[0], 0.02);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_camera_stays_above_water_in_any_sea_state, 0, has_gpu() ? 24 : 4);
	tcase_add_test(tests, test_floating_camera_low_pass_filters_wave_height);
	tcase_add_test(tests, test_orbit_faces_its_centre_and_drift_stays_within_radius);
	tcase_add_test(tests, test_ephemeris_matches_reference_positions);
	tcase_add_test(tests, test_day_modes_set_sun_position);
	tcase_add_loop_test(tests, test_alpha_coverage_matches_horizon_height, 0, 4);
	tcase_add_test(tests, test_crest_edges_have_coverage_alpha_and_sea_colour);
	tcase_add_test(tests, test_defocus_blurs_and_dimming_darkens);
	tcase_add_test(tests, test_locked_exposure_ignores_lighting_changes);
	tcase_add_test(tests, test_hdr_matches_sdr_below_highlights);
	tcase_add_test(tests, test_render_scale_reduces_resolution_and_preserves_mean);
}
