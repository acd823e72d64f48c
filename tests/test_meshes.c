/* The mesh path: the library, solids against their height map, shadows, lamps and wash. */
#include "harness.h"

#include "life/animal_meshes.h"
#include "life/plant_meshes.h"
#include "render/ocean_internal.h"
#include "scene/camera.h"
#include "seafloor/rocks.h"
#include "seafloor/solid_meshes.h"
#include "seafloor/wreck.h"
#include "shore/rock_meshes.h"
#include "structures/structure_meshes.h"

#include <stdio.h>

static const char *const flat_sea = "quality=medium wind_speed_mps=0 swell_height_m=0 cloud_cover=0 cirrus=0 bloom=0";

START_TEST(test_every_mesh_fits_library_and_its_bounds)
{
	const struct {
		const struct mesh_definition *definition;
		uint32_t variant_count;
	} meshes[] = {
		{&buoy_mesh, 1},
		{&chain_mesh, 1},
		{&mast_mesh, 1},
		{&steel_pile_mesh, 4},
		{&timber_pile_mesh, 4},
		{&pier_lamp_mesh, 1},
		{&pier_deck_mesh, PIER_VARIANT_COUNT},
		{&pier_bent_mesh, PIER_VARIANT_COUNT},
		{&pile_head_mesh, PIER_VARIANT_COUNT},
		{&boulder_mesh, BOULDER_VARIANT_COUNT},
		{&rock_mesh, ROCK_VARIANT_COUNT},
		{&stack_mesh, SHORE_ROCK_VARIANT_COUNT},
		{&shore_boulder_mesh, SHORE_ROCK_VARIANT_COUNT},
		{&box_mesh, 1},
		{&cylinder_mesh, 1},
		{&mine_mesh, 1},
		{&wreck_mesh, 1},
		{&fish_mesh, SPECIES_RAY},
		{&ray_mesh, 1},
		{&gull_mesh, 1},
		{&kelp_mesh, get_kelp_variant(100) + 1},
		{&understory_mesh, PLANT_VARIANT_COUNT},
		{&algae_mesh, PLANT_VARIANT_COUNT},
		{&seagrass_mesh, PLANT_VARIANT_COUNT},
		{&branching_coral_mesh, PLANT_VARIANT_COUNT},
		{&finger_coral_mesh, PLANT_VARIANT_COUNT},
		{&massive_coral_mesh, PLANT_VARIANT_COUNT},
		{&plate_coral_mesh, PLANT_VARIANT_COUNT},
		{&sea_rod_mesh, PLANT_VARIANT_COUNT},
		{&sponge_mesh, PLANT_VARIANT_COUNT},
	};
	struct gpu_pool pool = {.device = get_test_device()};
	struct mesh_library *library = allocate_scratch(sizeof(*library));
	mesh_library_create(library, &pool);
	for (size_t i = 0; i < COUNT_OF(meshes); i++) {
		const struct mesh_definition *definition = meshes[i].definition;
		uint32_t first_vertex = library->vertex_count;
		for (uint32_t variant = 0; variant < meshes[i].variant_count; variant++)
			for (int lod = 0; lod < definition->lod_count; lod++)
				ck_assert_msg(mesh_library_get_draw(
						      library, mesh_library_get_slot(library, definition, variant), lod)
							      .indexCount > 0,
					      "mesh %zu is empty", i);
		double radius = 0, min_y = 0, max_y = 0;
		for (uint32_t index = first_vertex; index < library->vertex_count; index++) {
			const float *position = ((const Vertex *)library->vertices->mapped)[index].position;
			ck_assert(isfinite(position[0] + position[1] + position[2]));
			radius = fmax(radius, hypotf(position[0], position[2]) - definition->radius);
			min_y = fmin(min_y, position[1] - definition->min_y);
			max_y = fmax(max_y, position[1] - definition->max_y);
		}
		/* Culling widens a swaying plant's bounds by half of its height. */
		double tolerance = definition->deformation == DEFORMATION_SWAY ? 0.5 : 0.01;
		ck_assert_msg(radius < tolerance && -min_y < tolerance && max_y < tolerance,
			      "mesh %zu exceeds its bounds by %.2f, %.2f and %.2f", i, radius, min_y, max_y);
	}
	printf("%u slots, %u vertices, %u indices\n", library->slot_count, library->vertex_count, library->index_count);
	ck_assert(!library->has_overflowed);
	gpu_pool_clear(&pool);
}
END_TEST

/* From above, the depth buffer gives each mesh's height. `sample` and the sonar read the height map instead. */
START_TEST(test_solids_match_sampled_height)
{
	static const char *const objects[] = {
		"'floor_zones': 'rock', 'floor_rocks': 1",
		"'floor_features': [{'type': 'wreck', 'bearing_deg': 70, 'scour_m': 0.3}, {'type': 'boulder', 'z_m': 6, 'length_m': 5, 'width_m': 3, 'height_m': 2, 'bearing_deg': 30}]",
	};
	constexpr int size = 256;
	constexpr double camera_height_m = 24;
	constexpr double extent_m = 20;
	struct ocean *ocean = create_seafloor_ocean(
		"'quality': 'high', 'depth_m': 30, 'water': 'clear-ocean', 'wind_speed_mps': 0, 'swell_height_m': 0, 'cloud_cover': 0, 'camera': 'top-down',"
		"'camera_height_m': -6, 'camera_fov_deg': 40, 'view': 'floor-zones', %s",
		objects[_i]);
	const float *sampled_m = sample_field(ocean, "floor-height", 0, extent_m, 2 * size);
	render_linear(ocean, size, size, 0);
	const float *distances_m = read_mesh_distances(ocean);
	int intersection_count = 0, union_count = 0;
	double error_sum_m = 0;
	for (int pixel = 0; pixel < size * size; pixel++) {
		int column = pixel % size, row = pixel / size;
		vec3s ray = make_vec3s((2 * (column + 0.5) / size - 1) * tan(radians(20)), -1,
				       (2 * (row + 0.5) / size - 1) * tan(radians(20)));
		vec3s position =
			offset_vec3s(make_vec3s(0, camera_height_m, 0), glms_vec3_normalize(ray), distances_m[pixel]);
		double expected_m = sampled_m[(int)((position.z / extent_m + 0.5) * 2 * size) * 2 * size +
					      (int)((position.x / extent_m + 0.5) * 2 * size)];
		union_count += position.y > 0.3 || expected_m > 0.3;
		if (position.y > 0.3 && expected_m > 0.3) {
			intersection_count++;
			error_sum_m += fabs(position.y - expected_m);
		}
	}
	printf("overlap %.2f, mean error %.2f m\n", (double)intersection_count / union_count,
	       error_sum_m / intersection_count);
	/* The height map covers the holes in the wreck's deck. */
	ck_assert(union_count > size * size / 20 && intersection_count > (_i ? 0.6 : 0.7) * union_count);
	ck_assert_double_lt(error_sum_m / intersection_count, _i ? 0.35 : 0.1);
}
END_TEST

/* By Snell's law, the buoy's shadow lies at
 * depth * tan(asin(cos(elevation) / 1.333)) from it, away from the sun. */
START_TEST(test_shadow_on_seafloor_follows_refracted_light)
{
	constexpr int size = 96;
	const char *scene =
		"floor_zones=sand floor_roughness=0 depth_m=10 water=clear-ocean sun_elevation_deg=50 sun_azimuth_deg=90 camera=top-down camera_height_m=-3 camera_x_m=-5 camera_fov_deg=80 buoy_x_m=0 buoy_z_m=0";
	const float *unshadowed =
		render_linear(create_test_ocean(parse_settings("%s %s", flat_sea, scene)), size, size, 0);
	const float *shadowed =
		render_linear(create_test_ocean(parse_settings("%s %s buoy=true", flat_sea, scene)), size, size, 0);
	double column_sum = 0, count = 0;
	for (int pixel = 0; pixel < size * size; pixel++) {
		bool is_in_shadow =
			shadowed[3 * pixel + 1] < 0.7 * unshadowed[3 * pixel + 1] && pixel % size < 3 * size / 4;
		column_sum += is_in_shadow * (pixel % size + 0.5);
		count += is_in_shadow;
	}
	double pixel_m = 2 * 7 * tan(radians(40)) / size;
	ck_assert_double_gt(count * square(pixel_m), 2);
	ck_assert_double_eq_tol(-5 + (column_sum / count - 0.5 * size) * pixel_m,
				-10 * tan(asin(cos(radians(50)) / 1.333)), 0.6);
}
END_TEST

/* On a moonless night, the deck is brighter near a lamp than between two. */
START_TEST(test_lamps_light_deck_at_night)
{
	const char *scene =
		"pier=true pier_x_m=0 pier_z_m=-30 camera=top-down camera_height_m=5 camera_z_m=-12 camera_fov_deg=30 exposure_lock=true locked_ev100=3";
	const float *lit = render_linear(
		create_test_ocean(parse_settings("%s %s sun_elevation_deg=-30", flat_sea, scene)), 8, 8, 0);
	const float *distant = render_linear(
		create_test_ocean(parse_settings("%s %s sun_elevation_deg=-30 camera_z_m=-6", flat_sea, scene)), 8, 8,
		0);
	ck_assert_double_gt(compute_mean(lit, 3 * 64), 0.03);
	ck_assert_double_gt(compute_mean(lit, 3 * 64), 1.5 * compute_mean(distant, 3 * 64));
}
END_TEST

/* In this wind no crest breaks, so all the foam is the wash. */
START_TEST(test_waves_leave_foam_around_piles)
{
	constexpr int size = 64;
	const char *scene =
		"quality=medium wind_speed_mps=2.5 swell_height_m=1 cloud_cover=0 sun_elevation_deg=30 mast=true mast_x_m=0 mast_z_m=0 camera=top-down camera_height_m=30 camera_fov_deg=20 bloom=0";
	const float *foam = render_linear(create_test_ocean(parse_settings("%s", scene)), size, size, 3);
	const float *plain = render_linear(create_test_ocean(parse_settings("%s view=no-foam", scene)), size, size, 3);
	double sums[2] = {};
	for (int pixel = 0; pixel < size * size; pixel++) {
		int column = pixel % size - size / 2, row = pixel / size - size / 2;
		sums[hypot(column, row) > 0.35 * size] += foam[3 * pixel] - plain[3 * pixel];
	}
	ck_assert_double_gt(sums[0], 3);
	ck_assert_double_lt(sums[1], 0.05 * sums[0]);
}
END_TEST

/* Meshes enter the library in the order that earlier frames needed them, which must not decide ties in depth. */
START_TEST(test_frame_is_independent_of_earlier_meshes)
{
	const char *scene = "preset=coral-reef quality=low";
	const uint8_t *expected = render_frame(create_test_ocean(parse_settings("%s", scene)), 320, 180, 5);
	struct ocean *ocean = create_test_ocean(parse_settings("%s camera_x_m=-40 water=cold-sea", scene));
	render_frame(ocean, 320, 180, 5);
	assert_ok(ocean_configure(ocean, parse_settings("%s", scene), &error));
	ck_assert_int_eq(compute_max_difference(render_frame(ocean, 320, 180, 5), expected, (size_t)4 * 320 * 180), 0);
}
END_TEST

START_TEST(test_deferred_meshes_complete_within_a_few_frames)
{
	struct meshes meshes = {.pool.device = get_test_device()};
	assert_ok(meshes_create(&meshes, &error));
	struct mesh_set *set = &meshes.workspace->sets[0];
	for (uint32_t variant = 0; variant < 8; variant++)
		instances_add(&set->instances, &stack_mesh, variant, (Instance){{0, 0, -30}, {10, 20, 10}});
	const struct mesh_view view = {
		compute_camera(parse_settings("camera=deck"), 1920, 1080), {0, 1, 0}, 10, 1, 20, 1};
	int frame_count = 0;
	do
		draw_list_build(&set->draws, &set->instances, &view, true);
	while (++frame_count < 100 && set->draws.has_deferred_meshes);
	ck_assert_int_gt(frame_count, 1);
	ck_assert_int_le(frame_count, 7);
	uint64_t deferred_triangle_count = set->draws.triangle_count;
	draw_list_build(&set->draws, &set->instances, &view, false);
	ck_assert_uint_eq(deferred_triangle_count, set->draws.triangle_count);
	meshes_destroy(&meshes);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_deferred_meshes_complete_within_a_few_frames);
	tcase_add_test(tests, test_frame_is_independent_of_earlier_meshes);
	tcase_add_test(tests, test_every_mesh_fits_library_and_its_bounds);
	tcase_add_loop_test(tests, test_solids_match_sampled_height, 0, 2);
	tcase_add_test(tests, test_shadow_on_seafloor_follows_refracted_light);
	tcase_add_test(tests, test_lamps_light_deck_at_night);
	tcase_add_test(tests, test_waves_leave_foam_around_piles);
}
