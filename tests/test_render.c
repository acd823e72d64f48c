/* Complete frames: the sea mesh, diagnostic views and image sizes. */
#include "harness.h"

#include "gpu/transfers.h"
#include "render/ocean_internal.h"
#include "render/views.h"

static constexpr int image_width = 320;
static constexpr int image_height = 180;
static constexpr int pixel_count = image_width * image_height;

/* In each column, the mesh must cover every pixel from its first one to the bottom of the image. */
START_TEST(test_sea_mesh_has_no_cracks)
{
	const int width = 960, height = 540;
	double pitch_deg = -90 * pow(get_random_fraction(), 2), fov_deg = 15 + 60 * get_random_fraction();
	struct ocean *ocean = create_test_ocean(parse_settings(
		"quality=%s wind_speed_mps=%f camera_height_m=%f camera_yaw_deg=%f camera_pitch_deg=%f camera_fov_deg=%f camera_x_m=%f",
		tier_names[_i % 3], 6 + 12 * get_random_fraction(), 4 * pow(20, get_random_fraction()),
		360 * get_random_fraction(), fmax(pitch_deg, -60), fov_deg, 2000 * get_random_fraction()));
	render_linear(ocean, (uint32_t)width, (uint32_t)height, 100 * get_random_fraction());
	const float *distances_m = read_mesh_distances(ocean);
	/* The mesh's far boundary is irregular and has sliver triangles; the analytic flat sea fills any gap there. */
	float max_distance_m = fminf(0.5f * ((const Frame *)ocean->renderer.uniforms->mapped)->mesh.radius_m, 5000);
	int covered_count = 0, hole_count = 0;
	for (int pixel = 0; pixel < width * (height - 1); pixel++) {
		bool is_mesh = distances_m[pixel] > 0 && distances_m[pixel] < max_distance_m;
		covered_count += is_mesh;
		hole_count += is_mesh && distances_m[pixel + width] == 0;
	}
	ck_assert_int_gt(covered_count, width * height / 3);
	/* Mesa's CPU rasteriser occasionally drops a single pixel. A crack between patches spans hundreds. */
	ck_assert_int_le(hole_count, ocean_device_info(get_test_device())->is_cpu ? 2 : 0);
}
END_TEST

/* With time frozen, translating a top-down camera may shift the image but must not change the surface. */
START_TEST(test_surface_is_invariant_under_camera_translation)
{
	const char *scene = "camera=top-down camera_height_m=40 time_scale=0";
	struct ocean *ocean = create_test_ocean(parse_settings("%s", scene));
	const float *previous = nullptr;
	for (int step = 0; step < 6; step++) {
		double x_m = 0.37 * step;
		assert_ok(ocean_configure(ocean, parse_settings("%s camera_x_m=%f", scene, x_m), &error));
		render_linear(ocean, image_width, image_height, 0);
		const float *distances_m = read_mesh_distances(ocean);
		/* Heights along the middle row, resampled at fixed world positions. */
		float *heights = allocate_scratch(100 * sizeof(float));
		double previous_x = 0, previous_y = 0;
		for (int pixel = 0, index = 0; pixel < image_width && index < 100; pixel++) {
			double ray_tan = (pixel + 0.5 - 0.5 * image_width) * 2 * tan(radians(25)) / image_height;
			double vertical_distance_m =
				distances_m[image_height / 2 * image_width + pixel] / hypot(1, ray_tan);
			double x = x_m + vertical_distance_m * ray_tan, y = 40 - vertical_distance_m;
			for (; pixel && index < 100 && 0.4 * index - 20 <= x; index++)
				heights[index] =
					(float)mix(previous_y, y, (0.4 * index - 20 - previous_x) / (x - previous_x));
			previous_x = x;
			previous_y = y;
		}
		ck_assert_double_gt(compute_rms(heights, 100), 0.1);
		if (previous)
			ck_assert_double_lt(compute_rms_difference(heights, previous, 100), 0.004);
		previous = heights;
	}
}
END_TEST

START_TEST(test_flat_sea_reflectance_matches_fresnel)
{
	static const double cases[][2] = {{85, 0.583523}, {60, 0.059691}}; /* incidence in degrees, reflectance */
	const char *flat_sea =
		"wind_speed_mps=0 swell_height_m=0 camera_height_m=1 camera_fov_deg=10 sun_azimuth_deg=180 sun_elevation_deg=2 haze=0 cloud_cover=0 cirrus=0 exposure_lock=true locked_ev100=11";
	double elevation_deg = 90 - cases[_i][0];
	struct ocean *ocean = create_test_ocean(parse_settings("%s camera_pitch_deg=%f", flat_sea, elevation_deg));
	const float *sky = render_linear(ocean, 33, 33, 0);
	assert_ok(ocean_configure(ocean, parse_settings("%s camera_pitch_deg=%f", flat_sea, -elevation_deg), &error));
	const float *sea = render_linear(ocean, 33, 33, 0);
	/* Uses the red channel, where the water's upwelling radiance is negligible. */
	size_t centre_index = 3 * (16 * 33 + 16);
	assert_within(sea[centre_index] / sky[centre_index], cases[_i][1], 0.06);
}
END_TEST

static int count_distinct_colours(const uint8_t *rgba)
{
	bool seen[4096] = {};
	int count = 0;
	for (const uint8_t *pixel = rgba; pixel < rgba + 4 * pixel_count; pixel += 4) {
		int colour = pixel[0] >> 4 << 8 | pixel[1] >> 4 << 4 | pixel[2] >> 4;
		count += !seen[colour];
		seen[colour] = true;
	}
	return count;
}

START_TEST(test_diagnostic_views_are_distinct_and_titled)
{
	const char *const *names = ocean_param_find("view")->names;
	struct ocean *ocean = create_test_ocean(parse_settings("quality=medium"));
	const uint8_t *images[64];
	for (int view = 0; names[view]; view++) {
		assert_ok(ocean_configure(ocean,
					  parse_settings("quality=medium view=%s %s", names[view],
							 view_is_optics((enum view)view) ? "preset=waterline floor=none"
							 : view >= VIEW_FLOOR_HEIGHT     ? "floor=patchwork quality=low"
											 : ""),
					  &error));
		do
			images[view] = render_frame(ocean, image_width, image_height, 1);
		while (ocean_stats(ocean).is_building);
		ck_assert_msg(count_distinct_colours(images[view]) > 3, "%s is blank", names[view]);
		int title_pixel_count = 0;
		for (int pixel = 0; pixel < 16 * image_width; pixel++)
			title_pixel_count +=
				pixel % image_width < 80 && memcmp(images[view] + 4 * pixel, "\xff\xff\xff", 3) == 0;
		ck_assert_msg(view == VIEW_FINAL || title_pixel_count > 30, "%s has no title", names[view]);
		size_t body_offset = (size_t)4 * 20 * image_width;
		for (int other_view = 0; other_view < view; other_view++)
			ck_assert_msg(memcmp(images[view] + body_offset, images[other_view] + body_offset,
					     (size_t)4 * pixel_count - body_offset) != 0,
				      "%s is the same as %s", names[view], names[other_view]);
	}
}
END_TEST

START_TEST(test_frame_depends_only_on_settings_and_time)
{
	const uint8_t *expected =
		render_frame(create_test_ocean(parse_settings("quality=low")), image_width, image_height, 5);
	struct ocean *ocean = create_test_ocean(parse_settings("quality=low"));
	static const double other_times_s[] = {900, -3, 4.2, 4.9};
	for (size_t i = 0; i < COUNT_OF(other_times_s); i++)
		render_frame(ocean, 50, 70, other_times_s[i]);
	ck_assert(memcmp(expected, render_frame(ocean, image_width, image_height, 5), (size_t)4 * pixel_count) == 0);
}
END_TEST

START_TEST(test_unusual_image_sizes_are_fully_rendered)
{
	static const uint32_t sizes[][2] = {{1, 1}, {1, 77}, {333, 1}, {3, 2}, {1366, 768}};
	const uint32_t *size = sizes[_i / 2];
	const uint8_t *rgba = render_frame(create_test_ocean(parse_settings("quality=%s", _i % 2 ? "low" : "high")),
					   size[0], size[1], 0);
	int invalid_count = 0;
	for (uint32_t i = 0; i < size[0] * size[1]; i++)
		invalid_count += rgba[4 * i + 3] != 255 || rgba[4 * i + 2] < 8;
	ck_assert_int_eq(invalid_count, 0);
}
END_TEST

START_TEST(test_random_settings_give_finite_image)
{
	struct ocean_settings *settings = create_random_settings();
	settings->view = VIEW_FINAL;
	/* A seafloor is slow to build on a CPU driver, so only a quarter of the cases have one. */
	if (_i % 4 == 1)
		settings->quality = QUALITY_LOW;
	else
		assert_ok(ocean_settings_read_json(settings, "{\"floor\": \"none\"}", &error));
	/* Likewise, each variant with a shore is slow to compile there. */
	if (!has_gpu() && _i % 4 != 1)
		settings->shore = SHORE_NONE;
	if (_i % 2)
		settings->camera_height_m = 20 * pow(2 * get_random_fraction() - 1, 3);
	struct ocean *ocean = create_test_ocean(settings);
	const float *rgb = render_linear(ocean, 96, 54, 1e6 * get_random_fraction());
	int invalid_count = 0;
	for (int i = 0; i < 96 * 54 * 3; i++)
		invalid_count += !isfinite(rgb[i]) || rgb[i] < 0;
	ck_assert_int_eq(invalid_count, 0);
	/* A black image is valid underwater (at night), with a transparent sky, or with an exposure locked for
	 * daylight. */
	ck_assert(ocean->context.params.settings.camera_height_m < 0 ||
		  settings->transparent_sky + settings->exposure_lock > 0 ||
		  compute_mean(rgb, (size_t)96 * 54 * 3) > 0);
}
END_TEST

START_TEST(test_every_pass_is_timed)
{
	struct ocean *ocean = create_test_ocean(parse_settings("preset=under-the-pier quality=low"));
	render_frame(ocean, image_width, image_height, 0);
	const struct ocean_stats stats = ocean_stats(ocean);
	for (size_t pass = 0; pass < stats.pass_count; pass++)
		ck_assert_msg(stats.passes[pass].ms > 0, "pass %s has no GPU time", stats.passes[pass].name);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_sea_mesh_has_no_cracks, 0, 12);
	tcase_add_test(tests, test_surface_is_invariant_under_camera_translation);
	tcase_add_loop_test(tests, test_flat_sea_reflectance_matches_fresnel, 0, 2);
	tcase_add_test(tests, test_diagnostic_views_are_distinct_and_titled);
	tcase_add_test(tests, test_frame_depends_only_on_settings_and_time);
	tcase_add_loop_test(tests, test_unusual_image_sizes_are_fully_rendered, 0, 10);
	tcase_add_loop_test(tests, test_random_settings_give_finite_image, 0, 40);
	tcase_add_test(tests, test_every_pass_is_timed);
}
