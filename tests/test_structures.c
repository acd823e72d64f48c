/* The mast, buoy and pier: refraction, reflection, motion and resource use. */
#include "harness.h"

#include "meshes/structure_layout.h"
#include "render/ocean_internal.h"

#include <stdio.h>

static const char *const clear_sky = "cloud_cover=0 cirrus=0";
static const char *const flat_sea = "wind_speed_mps=0 swell_height_m=0 cloud_cover=0 cirrus=0";
static constexpr int image_width = 256;
static constexpr int image_height = 144;

/* Returns the row, in a 900-row image, of a point above water for a camera 14 m deep and pitched up by 30 degrees.
 * Minimizes the optical path length (Fermat's principle) by ternary search. */
static double compute_apparent_row(double height_m, double distance_m)
{
	double low_m = 0, high_m = distance_m;
	for (int i = 0; i < 200; i++) {
		double a = (2 * low_m + high_m) / 3, b = (low_m + 2 * high_m) / 3;
		if (1.333 * hypot(14, a) + hypot(height_m, distance_m - a) <
		    1.333 * hypot(14, b) + hypot(height_m, distance_m - b))
			high_m = b;
		else
			low_m = a;
	}
	return 450 * tan(atan2(14, low_m) - radians(30)) / tan(radians(27.5));
}

static double measure_refracted_mast_height_px(double distance_m, uint32_t rendered_row_count)
{
	const float *coverage = render_linear(
		create_test_ocean(parse_settings(
			"%s view=refracted-layer mast=true mast_x_m=0 mast_z_m=%f camera=diver camera_pitch_deg=30 camera_fov_deg=55",
			flat_sea, -distance_m)),
		1, rendered_row_count, 0);
	return compute_mean(coverage, (size_t)3 * rendered_row_count) * 900;
}

START_TEST(test_mast_apparent_height_matches_reference)
{
	static const double cases[][2] = {{25, 111.1}, {40, 32.0}, {60, 10.7}, {90, 3.88}, {130, 1.65}};
	double distance_m = cases[_i][0], radius_m = MAST_RADIUS_M;
	double line_px = compute_apparent_row(6.5, distance_m) - compute_apparent_row(0, distance_m);
	ck_assert_double_eq_tol(line_px, cases[_i][1], 0.06);
	/* The reference mast has zero radius. The rendered one extends from its near top edge to its far bottom edge,
	 * and is measured at 8 times the resolution. */
	double thickness_px = compute_apparent_row(6.5, distance_m - radius_m) -
			      compute_apparent_row(0, distance_m + radius_m) - line_px;
	double measured_px = measure_refracted_mast_height_px(distance_m, 7200) - thickness_px;
	printf("mast at %g m: %.2f px\n", distance_m, measured_px);
	ck_assert_double_eq_tol(measured_px, cases[_i][1], 0.5);
}
END_TEST

START_TEST(test_subpixel_mast_is_culled)
{
	ck_assert(measure_refracted_mast_height_px(260, 900) == 0);
}
END_TEST

/* At normal incidence, the apparent depth of the mast's base is its depth divided by the refractive index. */
START_TEST(test_refraction_reduces_apparent_depth_of_mast)
{
	constexpr int row_count = 2000;
	float *coverage = render_linear(
		create_test_ocean(parse_settings(
			"%s view=refracted-layer mast=true mast_x_m=0 mast_z_m=-8 depth_m=9.8 camera=top-down camera_height_m=30",
			flat_sea)),
		1, row_count, 0);
	for (int i = 0; i < 3 * row_count; i++)
		coverage[i] = coverage[i] > 0;
	double tan_half_fov = tan(radians(25)),
	       tan_span = compute_mean(coverage, (size_t)3 * row_count) * 2 * tan_half_fov;
	assert_within(tan_span, (8 + MAST_RADIUS_M) / 30 - (8 - MAST_RADIUS_M) / (30 + 10 / 1.333), 0.04);
}
END_TEST

/* From directly above, a level surface hides the mast's base behind its top; a slope displaces the base sideways.
 * Refracted by Snell's law at the sampled slope, the outermost ray must hit the edge of the base, 10 m deep. */
START_TEST(test_surface_slope_refracts_submerged_mast)
{
	constexpr int image_size = 128;
	const double camera_height_m = 20;
	struct ocean *ocean = create_test_ocean(parse_settings(
		"%s view=refracted-layer mast=true mast_x_m=0 mast_z_m=0 depth_m=9.8 camera=top-down camera_height_m=%f camera_fov_deg=10 swell_height_m=2.5 swell_period_s=6 choppiness=0",
		flat_sea, camera_height_m));
	double slope_x = 0, slope_z = 0;
	int time_s = 0;
	while (hypot(slope_x, slope_z) < 0.12) {
		ck_assert_int_lt(++time_s, 60);
		slope_x = *sample_field(ocean, "slope-x", time_s, 0.01, 1);
		slope_z = *sample_field(ocean, "slope-z", time_s, 0.01, 1);
	}
	double water_height_m = *sample_field(ocean, "height", time_s, 0.01, 1), slope = hypot(slope_x, slope_z),
	       max_downslope_tan = -1;
	const float *coverage = render_linear(ocean, image_size, image_size, time_s);
	for (int pixel = 0; pixel < image_size * image_size; pixel++) {
		int x = pixel % image_size - image_size / 2, z = pixel / image_size - image_size / 2;
		if (coverage[3 * pixel] > 0)
			max_downslope_tan =
				fmax(max_downslope_tan, -((x + 0.5) * slope_x + (z + 0.5) * slope_z) / slope *
								tan(radians(5)) / (0.5 * image_size));
	}
	double tilt_rad = atan(slope), refracted_rad = asin(sin(atan(max_downslope_tan) + tilt_rad) / 1.333) - tilt_rad;
	double entry_m = (camera_height_m - water_height_m) * max_downslope_tan,
	       base_offset_m = entry_m + (10 + water_height_m) * tan(refracted_rad);
	/* A pixel covers 4 cm at the base, and the slope displaces the base by at least 30 cm. */
	ck_assert_double_eq_tol(base_offset_m, MAST_RADIUS_M, 0.05);
}
END_TEST

/* The lantern's height, derived from its image row, must be a constant offset above the sampled water height. */
START_TEST(test_buoy_follows_sampled_wave_height)
{
	const char *scene =
		"buoy=true buoy_x_m=0 buoy_z_m=0 camera_height_m=5 camera_x_m=0 camera_z_m=40 camera_pitch_deg=0 camera_fov_deg=16 wind_speed_mps=0 swell_height_m=2 choppiness=0";
	struct ocean *ocean = create_test_ocean(parse_settings("%s %s", clear_sky, scene));
	double max_height_m = -9, min_height_m = 9;
	for (int frame = 0; frame < 5; frame++) {
		double water_height_m = *sample_field(ocean, "height", 2.1 * frame, 0.01, 1);
		const float *rgb = render_linear(ocean, 200, 400, 2.1 * frame);
		int pixel = 0;
		while (pixel < 200 * 400 && rgb[3 * pixel] < 1.8 * rgb[3 * pixel + 1])
			pixel++;
		int row = pixel / 200;
		ck_assert_double_eq_tol(5 + 40 * tan(radians(8)) * (1 - row / 200.0) - water_height_m, 3.38, 0.12);
		max_height_m = fmax(max_height_m, water_height_m);
		min_height_m = fmin(min_height_m, water_height_m);
	}
	ck_assert_double_gt(max_height_m - min_height_m, 0.5);
}
END_TEST

START_TEST(test_flat_sea_reflects_mast)
{
	const float *rgb = render_linear(
		create_test_ocean(parse_settings(
			"%s mast=true mast_x_m=0 mast_z_m=-25 sun_azimuth_deg=180 camera=deck camera_height_m=1 camera_pitch_deg=0 camera_fov_deg=40",
			flat_sea)),
		1, 400, 0);
	/* The red band spans heights from 2 to 3.2 m; its reflection is at the same distance below the surface. */
	for (int side = -1; side <= 1; side += 2) {
		const float *pixel = rgb + 3 * (int)(200 - 200 * (side * 2.6 - 1) / 25 / tan(radians(20)));
		ck_assert_msg(pixel[0] > 1.5 * pixel[2], "no red band at side %d (1: direct, -1: reflected)", side);
	}
}
END_TEST

START_TEST(test_open_sea_uses_no_memory_or_passes_for_structures)
{
	struct ocean *ocean = create_test_ocean(parse_settings("quality=low"));
	render_frame(ocean, image_width, image_height, 0);
	size_t open_sea_bytes = ocean_stats(ocean).memory_bytes;
	assert_ok(ocean_configure(
		ocean,
		parse_settings(
			"quality=low preset=under-the-pier floor=none pier_length_m=120 depth_m=50 buoy=true mast=true"),
		&error));
	render_frame(ocean, image_width, image_height, 0);
	ck_assert(!ocean->world.meshes.workspace->library.has_overflowed);
	assert_ok(ocean_configure(ocean, parse_settings("quality=low"), &error));
	render_frame(ocean, image_width, image_height, 0);
	ck_assert_uint_eq(ocean_stats(ocean).memory_bytes, open_sea_bytes);
	struct gpu_timers *timers = &ocean->context.commands.timers;
	ck_assert(gpu_timers_find(timers, "caustics")->ms + gpu_timers_find(timers, "structures")->ms +
			  gpu_timers_find(timers, "god rays")->ms ==
		  0);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_mast_apparent_height_matches_reference, 0, 5);
	tcase_add_test(tests, test_subpixel_mast_is_culled);
	tcase_add_test(tests, test_refraction_reduces_apparent_depth_of_mast);
	tcase_add_test(tests, test_surface_slope_refracts_submerged_mast);
	tcase_add_test(tests, test_buoy_follows_sampled_wave_height);
	tcase_add_test(tests, test_flat_sea_reflects_mast);
	tcase_add_test(tests, test_open_sea_uses_no_memory_or_passes_for_structures);
}
