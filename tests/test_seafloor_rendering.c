/* Seafloor rendering: live rebuilds, visibility, sonar, caustics and the mesh. */
#include "harness.h"

#include "render/ocean_internal.h"

START_TEST(test_previous_seafloor_is_rendered_until_build_completes)
{
	constexpr int image_width = 64;
	constexpr int image_height = 36;
	constexpr int byte_count = 4 * image_width * image_height;
	const char *scene = "quality=low view=floor-height";
	const uint8_t *expected = render_frame(create_test_ocean(parse_settings("%s floor=pockmarks", scene)),
					       image_width, image_height, 0);
	struct ocean *ocean = create_test_ocean(parse_settings("%s floor=sand", scene));
	const uint8_t *previous = render_frame(ocean, image_width, image_height, 0), *actual = previous;
	assert_ok(ocean_configure(ocean, parse_settings("%s floor=pockmarks", scene), &error));
	int frame_count = 0;
	do {
		ck_assert(memcmp(actual, previous, byte_count) == 0);
		actual = render_frame(ocean, image_width, image_height, 0);
		frame_count++;
	} while (ocean_stats(ocean).is_building);
	ck_assert(memcmp(actual, expected, byte_count) == 0 && memcmp(previous, expected, byte_count) != 0);
	ck_assert(frame_count > 1 && frame_count <= 15);
}
END_TEST

START_TEST(test_live_change_from_open_sea_converges_to_preset_image)
{
	constexpr int image_width = 64;
	constexpr int image_height = 36;
	const char *wreck = "preset=wreck quality=low";
	const uint8_t *expected =
		render_frame(create_test_ocean(parse_settings("%s", wreck)), image_width, image_height, 0);
	struct ocean *ocean = create_test_ocean(parse_settings("quality=low"));
	const uint8_t *actual = render_frame(ocean, image_width, image_height, 0);
	ck_assert(memcmp(actual, expected, (size_t)4 * image_width * image_height) != 0);
	assert_ok(ocean_configure(ocean, parse_settings("%s", wreck), &error));
	do
		actual = render_frame(ocean, image_width, image_height, 0);
	while (ocean_stats(ocean).is_building);
	ck_assert(memcmp(actual, expected, (size_t)4 * image_width * image_height) == 0);
}
END_TEST

START_TEST(test_camera_is_clamped_above_seafloor)
{
	struct ocean *ocean = create_seafloor_ocean(
		"'camera': 'seafloor', 'camera_height_m': -5, 'camera_z_m': 0, 'camera_pitch_deg': -90, 'cloud_cover': 0,"
		"'floor_features': [{'type': 'box', 'length_m': 3, 'width_m': 3, 'height_m': 2}]");
	/* Inside the box, all faces would be culled and the pixel would have no red. */
	const float *rgb = render_linear(ocean, 1, 1, 0);
	ck_assert_double_gt(rgb[0] / rgb[2], 0.3);
}
END_TEST

START_TEST(test_seafloor_fades_with_depth_from_above)
{
	double previous_sum = INFINITY;
	struct ocean *ocean = create_test_ocean(parse_settings("quality=low"));
	for (int depth_m = 2; depth_m <= 162; depth_m *= 3) {
		assert_ok(ocean_configure(
			ocean,
			parse_settings(
				"quality=low camera=top-down cloud_cover=0 wind_speed_mps=2 swell_height_m=0 floor_zones=sand exposure_lock=true depth_m=%d",
				depth_m),
			&error));
		double green_sum = 0;
		const float *rgb = render_linear(ocean, 32, 32, 0);
		for (int i = 0; i < 32 * 32; i++)
			green_sum += rgb[3 * i + 1];
		if (depth_m < 162)
			ck_assert_double_lt(green_sum, 0.85 * previous_sum);
		else
			assert_within(green_sum, previous_sum, 0.03);
		previous_sum = green_sum;
	}
}
END_TEST

/* The sonar is 12 m above the seafloor and 35 m west of the origin, so a box 1 m high that ends at the origin casts a
 * shadow 35 / 11 m long. */
START_TEST(test_sonar_has_shadows_and_rayleigh_speckle)
{
	constexpr int image_size = 400; /* 0.1 m per pixel */
	struct ocean *ocean = create_seafloor_ocean(
		"'view': 'sonar', 'floor_zones': 'mud', 'floor_roughness': 0,"
		"'floor_features': [{'type': 'box', 'x_m': -1, 'length_m': 20, 'width_m': 2, 'height_m': 1}]");
	const float *echo = render_linear(ocean, image_size, image_size, 0);
	float background[160 * 100], column_means[image_size] = {};
	for (int i = 0; i < 160 * image_size; i++) {
		column_means[i % image_size] += echo[3 * (120 * image_size + i)] / 160;
		if (i % image_size < 100)
			background[i / image_size * 100 + i % image_size] = echo[3 * (120 * image_size + i)];
	}
	double mean = compute_mean(background, COUNT_OF(background));
	assert_within(sqrt(square(compute_rms(background, COUNT_OF(background)) / mean) - 1), sqrt(4 / PI - 1), 0.03);
	int shadow_start = 0, shadow_end = image_size;
	while (shadow_start < image_size && column_means[shadow_start] > 0.3 * mean)
		shadow_start++;
	while (shadow_end > 0 && column_means[shadow_end - 1] > 0.3 * mean)
		shadow_end--;
	ck_assert_double_eq_tol(0.1 * shadow_start - 20, 0, 0.35);
	assert_within(0.1 * (shadow_end - shadow_start), 35.0 / 11, 0.15);
}
END_TEST

START_TEST(test_caustics_redistribute_seafloor_light_and_preserve_mean)
{
	constexpr int value_count = 3 * 96 * 96;
	const char *scene =
		"quality=low floor_zones=sand floor_roughness=0 depth_m=5 swell_height_m=0 cloud_cover=0 cirrus=0 sun_elevation_deg=70 camera=top-down camera_height_m=-2.5 camera_fov_deg=100 exposure_lock=true";
	struct ocean *ocean = create_test_ocean(parse_settings("%s wind_speed_mps=0", scene));
	const float *flat_image = render_linear(ocean, 96, 96, 0);
	assert_ok(ocean_configure(ocean, parse_settings("%s wind_speed_mps=4.3", scene), &error));
	const float *wavy_image = render_linear(ocean, 96, 96, 0);
	ck_assert_double_gt(compute_rms_difference(wavy_image, flat_image, value_count),
			    0.15 * compute_mean(flat_image, value_count));
	assert_within(compute_mean(wavy_image, value_count), compute_mean(flat_image, value_count), 0.03);
}
END_TEST

/* At this pitch, every ray hits the sea mesh or the seafloor mesh. view=floor-zones is cheap to shade. */
START_TEST(test_underwater_meshes_have_no_cracks)
{
	const uint32_t width = 640, height = 360;
	const char *scene =
		"quality=low floor=pockmarks depth_m=14 water=clear-ocean view=floor-zones camera_fov_deg=50";
	struct ocean *ocean = create_test_ocean(parse_settings("%s", scene));
	for (int i = 0; i < 6; i++) {
		double yaw_deg = 360 * get_random_fraction(), x_m = 30 * get_random_fraction();
		assert_ok(ocean_configure(
			ocean,
			parse_settings(
				"%s camera_from_floor=false camera_height_m=%d camera_pitch_deg=%d camera_yaw_deg=%f camera_x_m=%f",
				scene, -5 - i, i % 2 ? -33 : 33, yaw_deg, x_m),
			&error));
		render_linear(ocean, width, height, 0);
		const float *distances_m = read_mesh_distances(ocean);
		int hole_count = 0;
		for (uint32_t pixel = 0; pixel < width * height; pixel++)
			hole_count += distances_m[pixel] == 0;
		/* Mesa's CPU rasteriser occasionally drops a single pixel. */
		ck_assert_int_le(hole_count, has_gpu() ? 0 : 2);
	}
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_previous_seafloor_is_rendered_until_build_completes);
	tcase_add_test(tests, test_live_change_from_open_sea_converges_to_preset_image);
	tcase_add_test(tests, test_camera_is_clamped_above_seafloor);
	tcase_add_test(tests, test_seafloor_fades_with_depth_from_above);
	tcase_add_test(tests, test_sonar_has_shadows_and_rayleigh_speckle);
	tcase_add_test(tests, test_caustics_redistribute_seafloor_light_and_preserve_mean);
	tcase_add_test(tests, test_underwater_meshes_have_no_cracks);
}
