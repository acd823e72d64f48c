/* Seafloor terrain generation. Most tests use the low tier, whose finest texels are 8 cm. */
#include "harness.h"

#include "render/ocean_internal.h"
#include "render/tiers.h"

#include <stdio.h>

/* With this grid, each sample is at the centre of a texel of the finest level. */
static constexpr int grid_size = 256;
static constexpr int cell_count = grid_size * grid_size;
static constexpr double cell_size_m = 0.08;
static constexpr double extent_m = grid_size * 0.08;
static const char *const bottom_type_names[] = {"mud", "sand", "gravel", "rock", "ripples-fine", "ripples-coarse"};

static struct ocean *ocean;

static float *sample_grid(const char *field_name)
{
	return sample_field(ocean, field_name, 0, extent_m, grid_size);
}

static double get_cell_x_m(int cell)
{
	return (cell % grid_size + 0.5) * cell_size_m - 0.5 * extent_m;
}

static double get_cell_z_m(int cell)
{
	return get_cell_x_m(cell / grid_size);
}

/* Plans the seafloor, so that a test can read or edit the plan before the GPU builds it. */
static void start_seafloor_build(void)
{
	const struct seafloor_recipe recipe = get_seafloor_recipe(&ocean->update.requested);
	assert_ok(seafloor_configure(&ocean->world.seafloor, &recipe, get_tier(&ocean->update.requested)->seafloor_size,
				     &error));
}

START_TEST(test_relief_is_additive_and_local)
{
	static const char *const features[] = {
		"{'type': 'pockmark', 'x_m': 1, 'diameter_m': 3, 'depth_m': 0.4}",
		"{'type': 'trawl-scar', 'bearing_deg': 90, 'length_m': 14, 'width_m': 3, 'depth_m': 0.2}",
		"{'type': 'scour', 'x_m': 1, 'diameter_m': 9, 'depth_m': 0.3}"};
	static const double depths_m[] = {0.4, 0.2, 0.3}, bounds_m[][2] = {{3.3, 2.3}, {7, 3.1}, {5.5, 4.5}};
	ocean = create_seafloor_ocean("'floor_zones': 'sand', 'floor_roughness': 0, 'floor_features': [%s]",
				      features[_i]);
	const float *relief = sample_grid("floor-height");
	ocean = create_seafloor_ocean("'floor_zones': 'sand'");
	const float *before = sample_grid("floor-height");
	ocean = create_seafloor_ocean("'floor_zones': 'sand', 'floor_features': [%s]", features[_i]);
	const float *after = sample_grid("floor-height");

	double max_depth_m = 0, max_error_m = 0, residual_power = 0, original_power = 0;
	int violation_count = 0;
	for (int i = 0; i < cell_count; i++) {
		max_depth_m = fmax(max_depth_m, -relief[i]);
		max_error_m = fmax(max_error_m, fabsf(after[i] - before[i] - relief[i]));
		violation_count +=
			(fabs(get_cell_x_m(i)) > bounds_m[_i][0] || fabs(get_cell_z_m(i)) > bounds_m[_i][1]) &&
			after[i] != before[i];
		residual_power += relief[i] < -0.01 ? square(after[i] - relief[i]) : 0;
		original_power += relief[i] < -0.01 ? square(before[i]) : 0;
	}
	assert_within(max_depth_m, depths_m[_i], 0.03);
	ck_assert_double_lt(max_error_m, 1e-3); /* half-float precision */
	ck_assert_int_eq(violation_count, 0);
	assert_within(sqrt(residual_power), sqrt(original_power), 0.01);
}
END_TEST

START_TEST(test_build_is_deterministic_and_independent_of_feature_bounds)
{
	const float *heights[2];
	for (int is_enlarged = 0; is_enlarged < 2; is_enlarged++) {
		ocean = create_seafloor_ocean(
			"'floor_features': [{'type': 'pockmark', 'count': 9}, {'type': 'trawl-scar', 'count': 3}, {'type': 'cable', 'count': 3},"
			"{'type': 'box', 'count': 20, 'scour_m': 0.1}, {'type': 'boulder', 'count': 20}, {'type': 'wreck', 'length_m': 6},"
			"{'type': 'mine', 'count': 20}, {'type': 'rock', 'count': 20}, {'type': 'cylinder', 'count': 20}]");
		start_seafloor_build();
		Feature *features = ocean->world.seafloor.features->mapped;
		for (int i = 0; i < ((const Seafloor *)ocean->world.seafloor.next.plan->mapped)->feature_count; i++)
			features[i].bounding_radius_m += 3.0f * (float)is_enlarged;
		heights[is_enlarged] = sample_grid("floor-height");
	}
	ck_assert_double_gt(compute_rms(heights[0], cell_count), 0.05);
	ck_assert(compute_rms_difference(heights[0], heights[1], cell_count) == 0);
}
END_TEST

START_TEST(test_object_footprint_sets_protection_mask)
{
	ocean = create_seafloor_ocean(
		"'floor_features': [{'type': 'box', 'length_m': 4, 'width_m': 2, 'height_m': 0.5, 'bearing_deg': 30, 'scour_m': 0.1}]");
	const float *protection = sample_grid("floor-protection"), *height = sample_grid("floor-height");
	assert_within(compute_mean(protection, cell_count) * square(extent_m), 8, 0.02);
	for (int i = 0; i < cell_count; i++)
		if (protection[i] > 0)
			ck_assert_double_eq_tol((double)height[i], 0.5, 1e-3);
}
END_TEST

struct gradient_stats {
	double sum, count;
};

static void accumulate_gradient(struct gradient_stats *stats, const float *values, int cell)
{
	stats->sum += square(values[cell + 1] - values[cell]);
	stats->count++;
}

static double compute_rms_gradient(struct gradient_stats stats)
{
	return sqrt(stats.sum / fmax(stats.count, 1));
}

/* `_i` selects the pair of bottom types on either side of one warped boundary. The 0.5 contour of the ripple ramp is
 * checked for a seam too. */
START_TEST(test_bottom_type_boundaries_have_no_seam)
{
	int west_type = _i, east_type = 1;
	while (west_type >= east_type)
		west_type -= east_type++;
	ocean = create_seafloor_ocean("'floor_zones': '%s %s', 'floor_zone_size_m': 13", bottom_type_names[west_type],
				      bottom_type_names[east_type]);
	const float *zone = sample_grid("floor-zone"), *protection = sample_grid("floor-protection");
	static const char *const field_names[] = {"floor-height", "floor-albedo", "floor-grain"};
	for (size_t field_index = 0; field_index < COUNT_OF(field_names); field_index++) {
		const float *values = sample_grid(field_names[field_index]);
		struct gradient_stats boundary = {}, contour = {}, sides[2] = {};
		double sums[2] = {};
		for (int i = 0; i < cell_count; i++) {
			if (i % grid_size == grid_size - 1)
				continue;
			if (zone[i] != zone[i + 1])
				accumulate_gradient(&boundary, values, i);
			if ((protection[i] < 0.5) != (protection[i + 1] < 0.5))
				accumulate_gradient(&contour, values, i);
			if (fabs(get_cell_x_m(i)) > 8) {
				accumulate_gradient(&sides[get_cell_x_m(i) > 0], values, i);
				sums[get_cell_x_m(i) > 0] += values[i];
			}
		}
		double mean_difference = fabs(sums[0] / sides[0].count - sums[1] / sides[1].count);
		double limit = 1.25 * (fmax(compute_rms_gradient(sides[0]), compute_rms_gradient(sides[1])) +
				       mean_difference * cell_size_m / (1.5 * sqrt(TAU)));
		ck_assert_double_ge(boundary.count, grid_size);
		ck_assert((contour.count > 0) == (west_type < BOTTOM_RIPPLES_FINE && east_type >= BOTTOM_RIPPLES_FINE));
		ck_assert_msg(compute_rms_gradient(boundary) <= limit && compute_rms_gradient(contour) <= limit,
			      "%s and %s, %s: RMS gradients %g (boundary) and %g (contour), limit %g",
			      bottom_type_names[west_type], bottom_type_names[east_type], field_names[field_index],
			      compute_rms_gradient(boundary), compute_rms_gradient(contour), limit);
	}
}
END_TEST

START_TEST(test_feather_and_ripple_ramp_widths_match_reference)
{
	ocean = create_seafloor_ocean("'floor_zones': 'mud sand', 'floor_zone_size_m': 60");
	constexpr int sample_count = 800;
	const float *albedo = sample_field(ocean, "floor-albedo", 0, 80, sample_count),
		    *zone = sample_field(ocean, "floor-zone", 0, 80, sample_count);
	double band_m2 = 0, length_m = 0, previous_x_m = 0;
	for (int row = 0; row < sample_count; row++) {
		double x_m = 0;
		for (int i = row * sample_count; i < (row + 1) * sample_count; i++) {
			band_m2 += 0.01 * (fabs(albedo[i] - 0.32) < 0.4 * 0.24);
			x_m += 0.1 * zone[i];
		}
		if (row % 20 == 0) {
			length_m += row ? hypot(2, x_m - previous_x_m) : 2;
			previous_x_m = x_m;
		}
	}
	assert_within(band_m2 / length_m, 3.84, 0.1);

	/* floor_feather=0 gives a straight boundary at x = 0. Coarse ripples have a wavelength of 0.8 m, so the sigma
	 * of their ramp is 1.6 m. */
	ocean = create_seafloor_ocean(
		"'floor_zones': 'mud ripples-coarse', 'floor_zone_size_m': 30, 'floor_feather': 0");
	const float *ramp = sample_field(ocean, "floor-protection", 0, 12.8, 4);
	ck_assert_double_eq_tol((double)ramp[2], 0.393469, 1e-3);
	ck_assert_double_eq_tol((double)ramp[3], 0.988891, 1e-3);
}
END_TEST

/* A fold would invert the signed area of a small square. */
START_TEST(test_zone_warp_has_no_folds)
{
	uint32_t seed = hash_uint((uint32_t)_i);
	for (int sample = 0; sample < 2000; sample++) {
		double x = 40 * get_random_fraction() - 20, z = 40 * get_random_fraction() - 20,
		       corners[3][2] = {{x, z}, {x + 1e-5, z}, {x, z + 1e-5}};
		for (uint32_t i = 0; i < 12; i++)
			corners[i / 4][i % 2] += compute_zone_shear(corners[i / 4][1 - i % 2], seed, i % 4);
		double area = (corners[1][0] - corners[0][0]) * (corners[2][1] - corners[0][1]) -
			      (corners[1][1] - corners[0][1]) * (corners[2][0] - corners[0][0]);
		if (area < 0.9e-10 || fmax(fabs(corners[0][0] - x), fabs(corners[0][1] - z)) > 0.25)
			ck_abort_msg("the warp folds or displaces too far at (%f, %f)", x, z);
	}
}
END_TEST

START_TEST(test_fields_and_placement_use_same_warped_zones)
{
	ocean = create_seafloor_ocean(
		"'floor_zones': 'mud ripples-coarse; gravel mud', 'floor_zone_size_m': 10, 'floor_feather': 0.05, 'floor_seed': %d,"
		"'floor_features': [{'type': 'mine', 'count': 60, 'zone': 'gravel', 'diameter_m': 0.3}]",
		_i);
	start_seafloor_build();
	const Seafloor plan = *(const Seafloor *)ocean->world.seafloor.next.plan->mapped;
	const float *zone = sample_grid("floor-zone"), *albedo = sample_grid("floor-albedo"),
		    *protection = sample_grid("floor-protection"), *grain = sample_grid("floor-grain");
	static const double albedos[] = {[BOTTOM_MUD] = 0.2, [BOTTOM_GRAVEL] = 0.3, [BOTTOM_RIPPLES_COARSE] = 0.42};
	int type_mismatch_count = 0, albedo_mismatch_count = 0, misplaced_ripple_count = 0, mine_count = 0,
	    misplaced_mine_count = 0;
	for (int i = 0; i < cell_count; i++) {
		bool is_mine = grain[i] > 1.5;
		type_mismatch_count +=
			seafloor_get_bottom_type(&plan, get_cell_x_m(i), get_cell_z_m(i)) != (uint32_t)zone[i];
		albedo_mismatch_count += grain[i] < 0.71 && fabs(albedo[i] - albedos[(int)zone[i]]) > 0.11;
		misplaced_ripple_count += grain[i] < 0.71 && protection[i] > 0.1 && zone[i] != BOTTOM_RIPPLES_COARSE;
		mine_count += is_mine;
		misplaced_mine_count += is_mine && zone[i] != BOTTOM_GRAVEL;
	}
	ck_assert(type_mismatch_count < 5 && albedo_mismatch_count < 100 && misplaced_ripple_count < 5 &&
		  mine_count > 20 && misplaced_mine_count < mine_count / 5);

	/* Every 5 m segment of a north-south boundary deviates from its chord by more than 1% of its length. */
	for (int segment = 0; segment < 200; segment++) {
		double x_m[21];
		for (int i = 0; i <= 20; i++) {
			const Seafloor two_zone_plan = {2, 1, 10, 1.5f, plan.seed, .cells = {0, 1}};
			for (x_m[i] = -4;
			     seafloor_get_bottom_type(&two_zone_plan, x_m[i], 0.5 * segment + 0.25 * i) == 0;)
				x_m[i] += 0.01;
		}
		double max_deviation_m = 0;
		for (int i = 0; i <= 20; i++)
			max_deviation_m = fmax(max_deviation_m, fabs(x_m[i] - mix(x_m[0], x_m[20], i / 20.0)));
		ck_assert_double_gt(max_deviation_m, 0.05);
	}
}
END_TEST

START_TEST(test_ripples_fill_narrow_zone_without_leaking)
{
	ocean = create_seafloor_ocean(
		"'floor_zones': 'sand sand sand ripples-coarse sand sand sand', 'floor_zone_size_m': 1.5, 'floor_roughness': 0");
	const float *zone = sample_grid("floor-zone"), *height = sample_grid("floor-height");
	double min_height_m = 0, max_height_m = 0;
	int violation_count = 0;
	for (int i = 0; i < cell_count; i++) {
		violation_count += zone[i] == BOTTOM_SAND && height[i] != 0;
		min_height_m = fmin(min_height_m, height[i]);
		max_height_m = fmax(max_height_m, height[i]);
	}
	ck_assert_int_eq(violation_count, 0);
	ck_assert_double_gt(max_height_m - min_height_m, 0.08);
}
END_TEST

START_TEST(test_adjacent_ripple_types_keep_amplitude_across_boundary)
{
	ocean = create_seafloor_ocean(
		"'floor_zones': 'ripples-fine ripples-coarse', 'floor_zone_size_m': 20, 'floor_roughness': 0");
	const float *height = sample_grid("floor-height");
	ck_assert(compute_mean(sample_grid("floor-protection"), cell_count) > 0.999);
	constexpr int block_size = 16;
	constexpr int blocks_per_side = grid_size / block_size;
	for (int block = 0; block < blocks_per_side * blocks_per_side; block++) {
		double min_height_m = 1, max_height_m = -1;
		int first_cell =
			block / blocks_per_side * block_size * grid_size + block % blocks_per_side * block_size;
		for (int i = 0; i < block_size * block_size; i++) {
			min_height_m =
				fmin(min_height_m, height[first_cell + i / block_size * grid_size + i % block_size]);
			max_height_m =
				fmax(max_height_m, height[first_cell + i / block_size * grid_size + i % block_size]);
		}
		ck_assert_double_gt(max_height_m - min_height_m, get_cell_x_m(first_cell) > 8.5 ? 0.085 : 0.022);
	}
}
END_TEST

START_TEST(test_fractal_relief_skips_excluded_types)
{
	ocean = create_seafloor_ocean(
		"'floor_zones': 'sand mud sand', 'floor_zone_size_m': 5, 'floor_roughness': 0, 'floor_features': [{'type': 'fractal', %s}]",
		_i ? "'only_types': 'sand'" : "'exclude_types': 'mud, rock'");
	const float *zone = sample_grid("floor-zone"), *height = sample_grid("floor-height");
	int violation_count = 0;
	for (int i = 0; i < cell_count; i++)
		violation_count += zone[i] == BOTTOM_MUD && height[i] != 0;
	ck_assert_int_eq(violation_count, 0);
	ck_assert_double_gt(compute_rms(height, cell_count), 0.04);
}
END_TEST

START_TEST(test_group_stays_within_bounds_on_any_zone_grid)
{
	static const char *const grids[] = {"", "sand", "sand mud; rock gravel"};
	ocean = create_seafloor_ocean(
		"'floor_zones': '%s', 'floor_features': [{'type': 'boulder', 'count': 400, 'length_m': 0.4, 'width_m': 0.4,"
		"'x_min_m': -7, 'x_max_m': 9, 'z_min_m': -8, 'z_max_m': 5}]",
		grids[_i]);
	const float *protection = sample_grid("floor-protection");
	double min_m[2] = {99, 99}, max_m[2] = {-99, -99};
	for (int i = 0; i < 2 * cell_count; i++) {
		if (protection[i / 2] > 0) {
			min_m[i % 2] = fmin(min_m[i % 2], i % 2 ? get_cell_z_m(i / 2) : get_cell_x_m(i / 2));
			max_m[i % 2] = fmax(max_m[i % 2], i % 2 ? get_cell_z_m(i / 2) : get_cell_x_m(i / 2));
		}
	}
	/* A boulder extends up to 0.26 m from its centre. */
	ck_assert(min_m[0] > -7.26 && max_m[0] < 9.26 && min_m[1] > -8.26 && max_m[1] < 5.26);
	ck_assert(max_m[0] - min_m[0] > 15 && max_m[1] - min_m[1] > 12);
}
END_TEST

START_TEST(test_group_stays_within_height_map_on_largest_zone_grid)
{
	char *zones = allocate_scratch((size_t)4 * MAX_ZONES * MAX_ZONES + 1);
	for (size_t cell = 0; cell < (size_t)MAX_ZONES * MAX_ZONES; cell++)
		snprintf(zones + 4 * cell, 5, "mud%c", (cell + 1) % MAX_ZONES ? ' ' : ';');
	struct ocean_settings *settings =
		parse_settings("floor_zone_size_m=100 floor_features=[{\"type\":\"box\",\"count\":40}]");
	assert_ok(ocean_settings_set_text(settings, ocean_param_find("floor_zones"), zones, &error));
	Seafloor plan;
	Feature *features = allocate_scratch(MAX_FEATURES * sizeof(Feature));
	const struct seafloor_recipe recipe = get_seafloor_recipe(settings);
	assert_ok(seafloor_create_plan(&recipe, 512, &plan, features, &error));
	ck_assert_int_eq(plan.feature_count, 40);
	/* The coarsest height map level is 655 m wide. */
	for (int i = 0; i < plan.feature_count; i++)
		ck_assert(fabsf(features[i].position[0]) < 327.5f && fabsf(features[i].position[1]) < 327.5f);
}
END_TEST

/* The reference RMS heights cover wavelengths from 5 m to 1 cm; the height map omits those below 0.32 m. */
START_TEST(test_bottom_type_roughness_matches_reference)
{
	static const double references[][2] = {{0.008, 3.25}, {0.023, 3.25}, {0.030, 3}, {0.035, 3}};
	ocean = create_seafloor_ocean("'floor_zones': '%s'", bottom_type_names[_i]);
	double resolved_fraction = sqrt(1 - pow(0.32 / 5, references[_i][1] - 2));
	assert_within(compute_rms(sample_field(ocean, "floor-height", 0, 22, grid_size), cell_count),
		      references[_i][0] * resolved_fraction, 0.15);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_relief_is_additive_and_local, 0, 3);
	tcase_add_test(tests, test_build_is_deterministic_and_independent_of_feature_bounds);
	tcase_add_test(tests, test_object_footprint_sets_protection_mask);
	tcase_add_loop_test(tests, test_bottom_type_boundaries_have_no_seam, 0, BOTTOM_COUNT * (BOTTOM_COUNT - 1) / 2);
	tcase_add_test(tests, test_feather_and_ripple_ramp_widths_match_reference);
	tcase_add_loop_test(tests, test_zone_warp_has_no_folds, 0, 20);
	tcase_add_loop_test(tests, test_fields_and_placement_use_same_warped_zones, 0, 2);
	tcase_add_test(tests, test_ripples_fill_narrow_zone_without_leaking);
	tcase_add_test(tests, test_adjacent_ripple_types_keep_amplitude_across_boundary);
	tcase_add_loop_test(tests, test_fractal_relief_skips_excluded_types, 0, 2);
	tcase_add_test(tests, test_group_stays_within_height_map_on_largest_zone_grid);
	tcase_add_loop_test(tests, test_group_stays_within_bounds_on_any_zone_grid, 0, 3);
	tcase_add_loop_test(tests, test_bottom_type_roughness_matches_reference, 0, 4);
}
