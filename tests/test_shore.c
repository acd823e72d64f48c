/* The shore with the rest of the product: cameras, extreme seas, life and a transparent sky. */
#include "faults.h"
#include "harness.h"

#include "render/ocean_internal.h"
#include "shore/clearance.h"

enum {
	image_width = 128,
	image_height = 72,
	pixel_count = image_width * image_height
};

static void assert_finite_image_with_content(struct ocean *ocean, double time_s, const char *scene)
{
	const float *rgb = render_linear(ocean, image_width, image_height, time_s);
	for (int i = 0; i < 3 * pixel_count; i++)
		if (!(rgb[i] >= 0 && rgb[i] < 1e5f))
			ck_abort_msg("%s: pixel %d is %g", scene, i / 3, rgb[i]);
	double mean = compute_mean(rgb, 3 * pixel_count), rms = compute_rms(rgb, 3 * pixel_count);
	ck_assert_msg(mean > 0.01 && rms > 1.01 * mean, "%s: mean %g and RMS %g", scene, mean, rms);
}

START_TEST(test_extreme_seas_and_shores_give_finite_images)
{
	static const char *const scenes[] = {
		"wind_speed_mps=0 swell_height_m=0",
		"wind_speed_mps=40 swell_height_m=12 swell_period_s=20 camera_height_m=15",
		"swell_direction_deg=180 wind_direction_deg=180",
		"swell_direction_deg=90 wind_direction_deg=270 swell_period_s=4",
		"shore_slope=0.01 shore_sand_tone=0 swell_height_m=12 swell_period_s=4",
		"shore_slope=0.3 shore_sand_tone=1 depth_m=5000",
		"depth_m=1 swell_height_m=12",
		"fetch_limited=true fetch_km=0 swell_height_m=0.05 loop_s=1",
		"camera_x_m=2000 camera_z_m=-2000 camera_height_m=3000 camera_yaw_deg=180 camera_pitch_deg=-45",
	};
	const char *prefix = "quality=low preset=tropical-beach", *kind = _i ? "rocky" : "beach";
	struct ocean *ocean = create_test_ocean(parse_settings("%s", prefix));
	for (size_t i = 0; i < COUNT_OF(scenes); i++) {
		assert_ok(ocean_configure(ocean, parse_settings("%s shore=%s %s", prefix, kind, scenes[i]), &error));
		assert_finite_image_with_content(ocean, 40 * 86400 + 3.7 * (double)i, scenes[i]);
	}
}
END_TEST

START_TEST(test_camera_stays_above_ground)
{
	constexpr int side_count = 64;
	constexpr double extent_m = 512;
	const char *scene = _i ? "quality=low preset=rocky-coast" : "quality=low preset=tropical-beach";
	struct ocean *ocean = create_test_ocean(parse_settings("%s", scene));
	const float *depths_m = sample_field(ocean, "water-depth", 0, extent_m, side_count);
	for (int i = 0; i < 12; i++) {
		int column = (int)(side_count * get_random_fraction()), row = (int)(side_count * get_random_fraction());
		assert_ok(ocean_configure(
			ocean,
			parse_settings("%s camera_x_m=%f camera_z_m=%f camera_height_m=%f camera_pitch_deg=-90", scene,
				       ((column + 0.5) / side_count - 0.5) * extent_m,
				       ((row + 0.5) / side_count - 0.5) * extent_m, -30 * get_random_fraction()),
			&error));
		render_frame(ocean, 16, 16, 3 * i);
		ck_assert_double_gt(ocean_stats(ocean).eye_height_m, 0.3 - depths_m[row * side_count + column]);
	}
}
END_TEST

/* A camera inside a rock would see through its culled faces, so this checks the instances' bounds instead. */
START_TEST(test_camera_clears_every_stack_and_crag)
{
	struct ocean *ocean =
		create_test_ocean(parse_settings("quality=low preset=rocky-coast birds=0 shore_seed=%d", _i));
	render_frame(ocean, 16, 16, 0);
	const struct instance_list *list =
		&ocean->world.meshes.workspace->sets[ocean->world.mesh_scenes.last_index].instances;
	const Instance *instances = list->buffer->mapped;
	ck_assert_uint_gt(list->count, 500);
	for (const Instance *rock = instances; rock < instances + list->count; rock++) {
		double angle_rad = TAU * get_random_fraction(), distance_m = rock->scale[0] * get_random_fraction();
		double top_m = rock->scale[1] -
			       compute_sand_depth_m(list->coast, convert_to_shore_point(list->coast, rock->position[0],
											rock->position[2]));
		double camera_m =
			compute_min_camera_height_m(&list->coast, rock->position[0] + distance_m * cos(angle_rad),
						    rock->position[2] + distance_m * sin(angle_rad));
		if (camera_m < top_m)
			ck_abort_msg("the rock at (%g, %g) reaches %g m, and the camera %g m", rock->position[0],
				     rock->position[2], top_m, camera_m);
	}
}
END_TEST

START_TEST(test_fish_plants_and_seafloor_rocks_stay_offshore)
{
	constexpr int side_count = 512;
	constexpr double extent_m = 768;
	struct ocean *ocean = create_test_ocean(
		parse_settings("quality=low preset=coral-reef shore=beach shore_slope=0.15 camera_z_m=-35"));
	const float *depths_m = sample_field(ocean, "water-depth", 0, extent_m, side_count);
	render_frame(ocean, 16, 16, 0);
	const struct instance_list *list =
		&ocean->world.meshes.workspace->sets[ocean->world.mesh_scenes.last_index].instances;
	ck_assert_uint_gt(list->count, 200);
	float min_depth_m = INFINITY;
	for (const struct instance_bounds *bounds = list->bounds; bounds < list->bounds + list->count; bounds++)
		min_depth_m =
			fminf(min_depth_m, depths_m[(int)((bounds->z_m / extent_m + 0.5) * side_count) * side_count +
						    (int)((bounds->x_m / extent_m + 0.5) * side_count)]);
	ck_assert_float_gt(min_depth_m, 3);
}
END_TEST

START_TEST(test_shore_settings_change_nothing_without_shore)
{
	struct ocean *ocean = create_test_ocean(parse_settings("quality=low"));
	const uint8_t *expected = render_frame(ocean, image_width, image_height, 9);
	size_t memory_bytes = ocean_stats(ocean).memory_bytes;
	long request_count = faults.pipeline_request_count;
	ocean = create_test_ocean(parse_settings("quality=low shore_slope=0.2 shore_bearing_deg=70 shore_seed=9"));
	ck_assert_int_eq(
		compute_max_difference(expected, render_frame(ocean, image_width, image_height, 9), 4 * pixel_count),
		0);
	ck_assert_uint_eq(ocean_stats(ocean).memory_bytes, memory_bytes);
	ck_assert_int_eq(faults.pipeline_request_count, request_count);
	const float *depths_m = sample_field(ocean, "water-depth", 0, 1000, 2);
	ck_assert(depths_m[0] == 500 && depths_m[3] == 500);
}
END_TEST

START_TEST(test_sky_is_transparent_and_land_opaque)
{
	const uint8_t *rgba = render_frame(
		create_test_ocean(parse_settings(
			"quality=low preset=rocky-coast transparent_sky=true camera_yaw_deg=180 camera_pitch_deg=0 camera_fov_deg=100")),
		image_width, image_height, 0);
	ck_assert_uint_eq(rgba[4 * (image_width / 2) + 3], 0);
	/* A cliff rises above the horizon. */
	ck_assert_uint_eq(rgba[4 * ((image_height / 2 - 3) * image_width + image_width / 2) + 3], 255);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_extreme_seas_and_shores_give_finite_images, 0, 2);
	tcase_add_loop_test(tests, test_camera_stays_above_ground, 0, 2);
	tcase_add_loop_test(tests, test_camera_clears_every_stack_and_crag, 0, 3);
	tcase_add_test(tests, test_fish_plants_and_seafloor_rocks_stay_offshore);
	tcase_add_test(tests, test_shore_settings_change_nothing_without_shore);
	tcase_add_test(tests, test_sky_is_transparent_and_land_opaque);
}
