/* Underwater optics: refraction, caustics, light shafts and the waterline. With a diagnostic view, the linear output
 * holds the view's raw values. */
#include "harness.h"

#include "render/ocean_internal.h"
#include "support/probe.comp.h"

#include <cglm/vec3.h>
#include <stdio.h>

static const char *const clear_sky = "cloud_cover=0 cirrus=0";
static const char *const flat_sea = "wind_speed_mps=0 swell_height_m=0 cloud_cover=0 cirrus=0";

/* Runs probe.comp, which writes its results into `cases` in place. */
static void run_probe_shader(uint32_t variant, void *cases, size_t byte_count, uint32_t case_count)
{
	static const struct gpu_pass probe_pass = {.compute = &support_probe_comp};
	struct ocean *ocean = create_test_ocean(parse_settings("quality=low"));
	struct gpu_pool pool = {.device = get_test_device()};
	struct gpu_buffer *buffer = gpu_buffer_create(&pool, byte_count, GPU_READBACK);
	memcpy(buffer->mapped, cases, byte_count);
	gpu_begin(&ocean->context.commands);
	gpu_dispatch(&ocean->context.commands, &probe_pass, (struct gpu_groups){case_count},
		     &(struct gpu_arguments){variant, {{"cases", .buffer = buffer}}});
	assert_ok(gpu_finish(&ocean->context.commands, &error));
	memcpy(cases, buffer->mapped, byte_count);
	gpu_pool_clear(&pool);
}

START_TEST(test_shader_optics_match_reference)
{
	const double index_ratio_from_air = 1.333, index_ratio_from_water = 1 / 1.333, critical_deg = 48.606626;
	const double cases[][5] = {
		/* Inputs (cosine and index ratio, or depth, height and distance), expected value, tolerance. */
		{1, index_ratio_from_air, 0, 0.020373, 1e-5},
		{0.5, index_ratio_from_air, 0, 0.059691, 1e-5},
		{cos(radians(85)), index_ratio_from_air, 0, 0.583523, 1e-5},
		{cos(radians(45)), index_ratio_from_water, 0, 0.139458, 1e-5},
		{cos(radians(48)), index_ratio_from_water, 0, 0.433077, 1e-5},
		{cos(radians(49)), index_ratio_from_water, 0, 1, 1e-5},
		{cos(radians(critical_deg + 1e-5)), index_ratio_from_water, 0, 1, 1e-9},
		{cos(radians(critical_deg - 1e-5)), index_ratio_from_water, 0, 0.996, 0.00399},
		{14, 6.5, 40, 14.797745, 1e-3},
	};
	float gpu_cases[COUNT_OF(cases)][4] = {};
	for (size_t i = 0; i < 3 * COUNT_OF(cases); i++)
		gpu_cases[i / 3][i % 3] = (float)cases[i / 3][i % 3];
	run_probe_shader(0, gpu_cases, sizeof(gpu_cases), COUNT_OF(cases));
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		ck_assert_double_eq_tol((double)gpu_cases[i][3], cases[i][3], cases[i][4]);
}
END_TEST

/* The shader compensates for the mean steepening of crests, so it scales the slope by 1 - O(stretch^2). */
START_TEST(test_normal_is_perpendicular_to_displaced_surface)
{
	float cases[200][8];
	for (size_t i = 0; i < 8 * COUNT_OF(cases); i++)
		cases[i / 8][i % 8] = (float)(0.4 * get_random_fraction() - 0.2);
	run_probe_shader(1, cases, sizeof(cases), COUNT_OF(cases));
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		float *slopes = cases[i], *actual = cases[i] + 2, *stretch = cases[i] + 4;
		vec3 tangent_x = {1 + stretch[0], slopes[0], stretch[2]},
		     tangent_z = {stretch[2], slopes[1], 1 + stretch[1]}, normal;
		glm_vec3_cross(tangent_z, tangent_x, normal);
		double expected_x = -normal[0] / normal[1], expected_z = -normal[2] / normal[1],
		       scale = (actual[0] * expected_x + actual[1] * expected_z) /
			       (expected_x * expected_x + expected_z * expected_z);
		ck_assert_double_lt(hypot(actual[0] - scale * expected_x, actual[1] - scale * expected_z), 1e-5);
		ck_assert(scale < 1 + 1e-5 && scale > 1 - 1.2 * glm_vec3_norm2(stretch));
	}
}
END_TEST

START_TEST(test_fresnel_view_matches_reference)
{
	/* Camera height in m, angle of incidence in degrees, expected reflectance. */
	static const double cases[][3] = {{2, 0, 0.020373},   {2, 60, 0.059691},  {2, 85, 0.583523},
					  {-5, 45, 0.139458}, {-5, 48, 0.433077}, {-5, 49, 1}};
	const double *test_case = cases[_i];
	const float *values =
		render_linear(create_test_ocean(parse_settings(
				      "%s view=fresnel camera_fov_deg=10 camera_height_m=%f camera_pitch_deg=%f",
				      flat_sea, test_case[0], (test_case[0] > 0 ? -1 : 1) * (90 - test_case[1]))),
			      1, 501, 0);
	assert_within(values[3 * 250], test_case[2], 0.01);
}
END_TEST

/* For a camera that points at the zenith. Converts the number of transmitting pixels in half a column to an angle. */
static double measure_snell_window_angle_deg(struct ocean *ocean, double time_s)
{
	constexpr int row_count = 1000;
	const float *reflectance = render_linear(ocean, 3, row_count, time_s);
	int transmitting_count = 0;
	for (int row = 0; row < row_count / 2; row++)
		transmitting_count += reflectance[3 * (3 * row + 1)] < 0.99;
	return atan(tan(radians(55)) * transmitting_count / (0.5 * row_count)) / radians(1);
}

START_TEST(test_snell_window_matches_critical_angle_and_varies_with_waves)
{
	const char *scene = "camera=snell camera_fov_deg=110 view=fresnel";
	ck_assert_double_eq_tol(
		measure_snell_window_angle_deg(
			create_test_ocean(parse_settings("%s %s quality=%s", flat_sea, scene, tier_names[_i])), 0),
		48.6, 0.5);
	struct ocean *ocean = create_test_ocean(parse_settings("%s %s wind_speed_mps=4 quality=%s camera_height_m=-20",
							       clear_sky, scene, tier_names[_i]));
	double min_deg = 90, max_deg = 0;
	for (int time_s = 0; time_s < 6; time_s++) {
		double edge_deg = measure_snell_window_angle_deg(ocean, time_s);
		min_deg = fmin(min_deg, edge_deg);
		max_deg = fmax(max_deg, edge_deg);
	}
	ck_assert_double_gt(max_deg - min_deg, 1);
}
END_TEST

/* The camera points at the zenith through a flat sea. The underwater white balance is a camera effect, so it is divided
 * out. */
START_TEST(test_underwater_sky_radiance_scales_by_index_squared)
{
	const char *scene = "camera=snell camera_fov_deg=10 water=clear-ocean sun_elevation_deg=5 exposure_lock=true";
	struct ocean *ocean = create_test_ocean(parse_settings("%s %s camera_height_m=0.5", flat_sea, scene));
	double air_radiance = render_linear(ocean, 1, 1, 0)[2];
	assert_ok(ocean_configure(ocean, parse_settings("%s %s camera_height_m=-0.7", flat_sea, scene), &error));
	double underwater_radiance = render_linear(ocean, 1, 1, 0)[2];
	underwater_radiance /= ((const FrameUniforms *)read_buffer(&ocean->context.commands, ocean->renderer.uniforms))
				       ->derived_constants.underwater_white_balance[2];
	double transmittance = exp(-0.7 * ((const Frame *)ocean->renderer.uniforms->mapped)->water.extinction_per_m[2]);
	assert_within(underwater_radiance / air_radiance, 1.777 * (1 - 0.020373) * transmittance, 0.03);
}
END_TEST

static constexpr int image_width = 256;
static constexpr int image_height = 144;
static constexpr int value_count = 3 * image_width * image_height;

static double compute_standard_deviation(const float *values)
{
	return sqrt(fmax(square(compute_rms(values, value_count)) - square(compute_mean(values, value_count)), 0));
}

START_TEST(test_caustics_have_unit_mean_at_any_camera_height)
{
	static const double heights_m[] = {-1, 3, 20, 300}, sun_elevations_deg[] = {3, 35, 90};
	struct ocean *ocean = create_test_ocean(parse_settings(
		"%s view=caustics camera=top-down camera_fov_deg=100 depth_m=6 wind_speed_mps=6 quality=%s camera_height_m=%f sun_elevation_deg=%f",
		clear_sky, tier_names[(_i + _i / 3) % 3], heights_m[_i / 3], sun_elevations_deg[_i % 3]));
	ck_assert_double_eq_tol(compute_mean(render_linear(ocean, image_width, image_height, 1), value_count), 1, 0.02);
}
END_TEST

START_TEST(test_caustics_require_waves)
{
	const char *scene =
		"view=caustics camera=top-down camera_fov_deg=70 camera_height_m=-1 depth_m=3 sun_elevation_deg=60";
	double deviation = compute_standard_deviation(
		render_linear(create_test_ocean(parse_settings("%s %s wind_speed_mps=4.3 quality=%s", clear_sky, scene,
							       tier_names[_i])),
			      image_width, image_height, 1));
	printf("%s: caustics standard deviation %.2f\n", tier_names[_i], deviation);
	ck_assert_double_ge(deviation, 0.3);
	ck_assert_double_lt(
		compute_standard_deviation(render_linear(
			create_test_ocean(parse_settings("%s %s quality=%s", flat_sea, scene, tier_names[_i])),
			image_width, image_height, 1)),
		1e-4);
}
END_TEST

/* Both views cover about 6 m of seafloor. Without scattering, the deep caustics would be at least as sharp as the
 * shallow ones. */
START_TEST(test_caustics_fade_with_depth)
{
	const char *scene =
		"quality=low view=caustics camera=top-down camera_height_m=-1 sun_elevation_deg=60 wind_speed_mps=4.3";
	struct ocean *ocean = create_test_ocean(parse_settings("%s %s depth_m=3 camera_fov_deg=110", clear_sky, scene));
	double shallow_deviation = compute_standard_deviation(render_linear(ocean, image_width, image_height, 1));
	assert_ok(
		ocean_configure(ocean, parse_settings("%s %s depth_m=40 camera_fov_deg=10", clear_sky, scene), &error));
	ck_assert_double_lt(compute_standard_deviation(render_linear(ocean, image_width, image_height, 1)),
			    shallow_deviation / 3);
}
END_TEST

START_TEST(test_light_shafts_have_low_noise_and_equal_mean_across_tiers)
{
	double means[3];
	for (int tier = 0; tier < 3; tier++) {
		const float *light_shafts =
			render_linear(create_test_ocean(parse_settings("preset=deep-blue view=god-rays quality=%s",
								       tier_names[tier])),
				      4 * image_width, 4 * image_height, 1);
		size_t count = (size_t)16 * value_count;
		means[tier] = compute_mean(light_shafts, count);
		double deviation = sqrt(square(compute_rms(light_shafts, count)) - square(means[tier])),
		       noise_rms = compute_rms_difference(light_shafts, light_shafts + 6, count - 6);
		printf("%s: light shaft mean %.3f, standard deviation %.3f, noise RMS %.3f\n", tier_names[tier],
		       means[tier], deviation, noise_rms);
		ck_assert_double_gt(deviation, 0.05);
		ck_assert_double_lt(noise_rms, 0.2 * deviation);
		assert_within(means[tier], means[0], 0.05);
	}
}
END_TEST

/* Returns the blue irradiance on an upward-facing lens, minus the background radiance of the corner pixel. */
static double measure_transmitted_sun_irradiance(const char *sea_settings, int frame_count)
{
	constexpr int image_size = 300;
	struct ocean *ocean = create_test_ocean(parse_settings(
		"%s %s camera=snell camera_fov_deg=40 camera_height_m=-12 sun_elevation_deg=90 haze=0 bloom=0 water=clear-ocean exposure_ev=-4 quality=medium",
		flat_sea, sea_settings));
	double sum = 0;
	for (int frame = 0; frame < frame_count; frame++) {
		const float *rgb = render_linear(ocean, image_size, image_size, 1.7 * frame);
		for (int pixel = 0; pixel < image_size * image_size; pixel++) {
			int x = pixel % image_size, y = pixel / image_size;
			double cosine = cos(atan(tan(radians(20)) * hypot(2 * (x + 0.5) / image_size - 1,
									  2 * (y + 0.5) / image_size - 1)));
			sum += (rgb[3 * pixel + 2] - rgb[2]) * pow(cosine, 4) / frame_count;
		}
	}
	return sum;
}

START_TEST(test_transmitted_sun_conserves_energy_on_rough_sea)
{
	double flat_irradiance = measure_transmitted_sun_irradiance("", 1);
	double ratio = measure_transmitted_sun_irradiance(
			       _i ? "wind_speed_mps=6 fetch_limited=true fetch_km=1 fine_detail=0"
				  : "wind_speed_mps=2.5 fetch_limited=true fetch_km=0.3 fine_detail=0",
			       40) /
		       flat_irradiance;
	printf("transmitted sun energy relative to a flat sea: %.3f\n", ratio);
	assert_within(ratio, 1, 0.05);
}
END_TEST

START_TEST(test_underwater_horizon_has_no_discontinuity)
{
	static const double heights_m[] = {-2, -14, -60};
	const float *rgb = render_linear(
		create_test_ocean(parse_settings(
			"%s camera=diver camera_pitch_deg=0 camera_fov_deg=40 wind_speed_mps=4 camera_height_m=%f",
			clear_sky, heights_m[_i])),
		640, 360, 0);
	for (size_t row = 1; row < 360; row++)
		assert_within(compute_mean(rgb + 3 * 640 * row, (size_t)3 * 640),
			      compute_mean(rgb + 3 * 640 * (row - 1), (size_t)3 * 640), 0.02);
}
END_TEST

START_TEST(test_deeper_water_is_darker_and_bluer)
{
	double previous_blue = INFINITY, previous_red_ratio = INFINITY;
	for (int depth_m = 3; depth_m < 100; depth_m *= 3) {
		const float *rgb =
			render_linear(create_test_ocean(parse_settings(
					      "%s camera=diver camera_pitch_deg=-10 quality=low camera_height_m=%d",
					      flat_sea, -depth_m)),
				      1, 1, 0);
		ck_assert(rgb[2] < previous_blue && rgb[0] / rgb[2] <= previous_red_ratio);
		previous_blue = rgb[2];
		previous_red_ratio = rgb[0] / rgb[2];
	}
}
END_TEST

/* From top to bottom of each column, the medium changes from air to water at most once. */
START_TEST(test_waterline_is_single_boundary_and_follows_waves)
{
	struct ocean *ocean = create_test_ocean(
		parse_settings("camera=waterline view=medium swell_height_m=0 quality=medium wind_speed_mps=%d %s",
			       10 * _i, clear_sky));
	double min_fraction = 1, max_fraction = 0;
	for (int frame = 0; frame < 16; frame++) {
		const float *underwater_mask = render_linear(ocean, image_width, image_height, 0.7 * frame);
		int inversion_count = 0;
		for (int i = 3 * image_width; i < value_count; i++)
			inversion_count += underwater_mask[i] < underwater_mask[i - 3 * image_width];
		ck_assert_int_eq(inversion_count, 0);
		min_fraction = fmin(min_fraction, compute_mean(underwater_mask, value_count));
		max_fraction = fmax(max_fraction, compute_mean(underwater_mask, value_count));
	}
	ck_assert_msg(_i ? min_fraction < 0.4 && max_fraction > 0.6 : min_fraction == 0.5 && max_fraction == 0.5,
		      "underwater fraction ranges from %f to %f", min_fraction, max_fraction);
}
END_TEST

/* A discontinuity is a frame difference of at least twice that of both adjacent steps. */
START_TEST(test_surface_crossing_has_no_discontinuity_or_black_pixel)
{
	constexpr int step_count = 80;
	const char *scene = "camera=deck camera_pitch_deg=0 buoy=true time_scale=0 quality=medium sun_azimuth_deg=120";
	struct ocean *ocean = create_test_ocean(parse_settings("%s", scene));
	const float *previous = nullptr;
	double differences[step_count + 1] = {};
	for (int i = 0; i <= step_count; i++) {
		double position = 1 - 2.0 * i / step_count,
		       height_m = position * (0.6 + 4.4 * square(square(position)));
		assert_ok(ocean_configure(
			ocean, parse_settings("%s camera_height_m=%f wind_speed_mps=%d", scene, height_m, _i ? 19 : 3),
			&error));
		const float *rgb = render_linear(ocean, image_width, image_height, 0);
		int invalid_count = 0;
		for (int offset = 0; offset < value_count; offset += 3)
			invalid_count += !isfinite(rgb[offset] + rgb[offset + 1] + rgb[offset + 2]) ||
					 rgb[offset + 1] + rgb[offset + 2] < 0.004;
		ck_assert_msg(invalid_count == 0, "%d black or non-finite pixels at camera_height_m=%f", invalid_count,
			      height_m);
		differences[i] = previous ? compute_rms_difference(rgb, previous, value_count) : 0;
		previous = rgb;
	}
	for (int i = 2; i < step_count; i++)
		ck_assert_msg(differences[i] < 2 * fmax(differences[i - 1], differences[i + 1]),
			      "discontinuity at step %d: RMS differences %f, %f, %f", i, differences[i - 1],
			      differences[i], differences[i + 1]);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_shader_optics_match_reference);
	tcase_add_test(tests, test_normal_is_perpendicular_to_displaced_surface);
	tcase_add_loop_test(tests, test_fresnel_view_matches_reference, 0, 6);
	tcase_add_loop_test(tests, test_snell_window_matches_critical_angle_and_varies_with_waves, 0, 3);
	tcase_add_test(tests, test_underwater_sky_radiance_scales_by_index_squared);
	tcase_add_loop_test(tests, test_caustics_have_unit_mean_at_any_camera_height, 0, 12);
	tcase_add_loop_test(tests, test_caustics_require_waves, 0, 3);
	tcase_add_test(tests, test_caustics_fade_with_depth);
	tcase_add_test(tests, test_light_shafts_have_low_noise_and_equal_mean_across_tiers);
	tcase_add_loop_test(tests, test_transmitted_sun_conserves_energy_on_rough_sea, 0, 2);
	tcase_add_loop_test(tests, test_underwater_horizon_has_no_discontinuity, 0, 3);
	tcase_add_test(tests, test_deeper_water_is_darker_and_bluer);
	tcase_add_loop_test(tests, test_waterline_is_single_boundary_and_follows_waves, 0, 3);
	tcase_add_loop_test(tests, test_surface_crossing_has_no_discontinuity_or_black_pixel, 0, 2);
}
