/* Whitecap coverage and its evolution over time. */
#include "harness.h"

#include "render/ocean_internal.h"
#include "waves/foam.h"

static constexpr int grid_size = 384;
static constexpr int cell_count = grid_size * grid_size;

START_TEST(test_first_frame_coverage_matches_monahan)
{
	static const double wind_speeds_mps[] = {7, 10, 14, 20};
	double wind_mps = wind_speeds_mps[_i / 3];
	struct ocean *ocean =
		create_test_ocean(parse_settings("quality=%s wind_speed_mps=%f", tier_names[_i % 3], wind_mps));
	double ratio = compute_mean(sample_field(ocean, "foam", 0, 3000, grid_size), cell_count) /
		       (3.84e-6 * pow(wind_mps, 3.41));
	ck_assert_msg(ratio > 1 / 1.5 && ratio < 1.5, "coverage is %f times Monahan's at %f m/s", ratio, wind_mps);
}
END_TEST

/* Monahan's fit gives 0.58 and 1.11 at these speeds. The coverage saturates, above the fit's 0.22 at 25 m/s. */
START_TEST(test_coverage_saturates_at_hurricane_wind)
{
	struct ocean *ocean = create_test_ocean(parse_settings("quality=low wind_speed_mps=%d", _i ? 40 : 33));
	double coverage = compute_mean(sample_field(ocean, "foam", 0, 3000, grid_size), cell_count);
	ck_assert_msg(coverage > 0.22 && coverage < 0.5, "coverage is %f", coverage);
}
END_TEST

/* Total coverage combines the layers by a product, so errors in two layers could cancel. Distant water is shaded with
 * mean_foam, which comes from Rice's formula. */
START_TEST(test_layer_coverage_matches_predicted_mean)
{
	struct ocean *ocean = create_test_ocean(parse_settings("quality=low wind_speed_mps=%d", _i ? 20 : 12));
	sample_field(ocean, "foam", 0, 1, 1);
	const FoamTexel *texels = read_buffer(&ocean->context.commands, ocean->world.waves.foam);
	const int texel_count = ocean->world.waves.grid.size * ocean->world.waves.grid.size;
	for (int layer_index = 0; layer_index < FOAM_LAYERS; layer_index++) {
		const Layer *layer = &ocean->world.waves.sea.layers[layer_index];
		double coverage = 0;
		for (int i = 0; i < texel_count; i++)
			coverage += compute_foam_coverage(texels[layer_index * texel_count + i].history,
							  layer->foam_sharpness) /
				    texel_count;
		double ratio = coverage / layer->mean_foam;
		ck_assert_msg(ratio > 1 / 1.5 && ratio < 1.5, "layer %d has %f times its predicted coverage",
			      layer_index, ratio);
	}
}
END_TEST

/* Only the high tier has a cascade with wavelengths below 1.6 m. */
START_TEST(test_finest_cascade_adds_no_foam_noise)
{
	const float *foam[2];
	for (int tier = 0; tier < 2; tier++)
		foam[tier] = sample_field(
			create_test_ocean(parse_settings("quality=%s wind_speed_mps=20", tier_names[tier])), "foam", 0,
			300, grid_size);
	ck_assert_double_gt(compute_mean(foam[0], cell_count), 0.03);
	ck_assert_double_lt(compute_rms_difference(foam[0], foam[1], cell_count), 1e-3);
}
END_TEST

/* Compares the fields sample by sample, so this also covers a time jump and a source that was hidden. */
START_TEST(test_foam_is_independent_of_frame_rate)
{
	static const int frame_rates[] = {1, 24, 30, 60, 144, 240};
	const double end_s = _i ? 1 : 12;
	struct ocean *ocean = create_test_ocean(parse_settings("quality=low wind_speed_mps=14"));
	for (int frame = 0; frame < end_s * frame_rates[_i]; frame++)
		sample_field(ocean, "foam", (double)frame / frame_rates[_i], 1, 1);
	const float *stepped = sample_field(ocean, "foam", end_s, 600, grid_size);
	const float *jumped = sample_field(create_test_ocean(parse_settings("quality=low wind_speed_mps=14")), "foam",
					   end_s, 600, grid_size);
	ck_assert_double_gt(compute_mean(jumped, cell_count), 0.01);
	ck_assert_double_lt(compute_rms_difference(stepped, jumped, cell_count), 1e-6);
}
END_TEST

START_TEST(test_foam_persists_and_decays_continuously)
{
	/* Wide enough that the number of crests breaking in a frame is nearly constant. */
	constexpr double extent_m = 1800;
	struct ocean *ocean = create_test_ocean(parse_settings("quality=medium wind_speed_mps=14"));
	const float *first = sample_field(ocean, "foam", 0, extent_m, grid_size), *previous = first;
	double min_difference = INFINITY, max_difference = 0, initial_rms = compute_rms(first, cell_count);
	for (int frame = 1; frame <= 40; frame++) {
		const float *next = sample_field(ocean, "foam", frame / 60.0, extent_m, grid_size);
		min_difference = fmin(min_difference, compute_rms_difference(next, previous, cell_count));
		max_difference = fmax(max_difference, compute_rms_difference(next, previous, cell_count));
		previous = next;
	}
	ck_assert_double_lt(max_difference, 1.5 * min_difference);
	ck_assert_double_lt(compute_rms_difference(previous, first, cell_count), 0.8 * initial_rms);
	ck_assert_double_gt(
		compute_rms_difference(sample_field(ocean, "foam", 15, extent_m, grid_size), first, cell_count),
		1.1 * initial_rms);
}
END_TEST

START_TEST(test_light_breeze_produces_no_foam)
{
	ck_assert(compute_mean(sample_field(create_test_ocean(parse_settings("quality=low wind_speed_mps=2.4")), "foam",
					    0, 1000, grid_size),
			       cell_count) == 0);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_first_frame_coverage_matches_monahan, 0, 12);
	tcase_add_loop_test(tests, test_coverage_saturates_at_hurricane_wind, 0, 2);
	tcase_add_loop_test(tests, test_layer_coverage_matches_predicted_mean, 0, 2);
	tcase_add_test(tests, test_finest_cascade_adds_no_foam_noise);
	tcase_add_loop_test(tests, test_foam_is_independent_of_frame_rate, 0, 6);
	tcase_add_test(tests, test_foam_persists_and_decays_continuously);
	tcase_add_test(tests, test_light_breeze_produces_no_foam);
}
