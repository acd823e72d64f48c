/* The surf against linear wave theory and published field data, measured from the sampled fields. */
#include "harness.h"

#include "render/frame_uniforms.h"
#include "render/ocean_internal.h"

enum {
	side_count = 160,
	cell_count = side_count * side_count
};

struct beach {
	double slope, bearing_deg, incidence_deg, period_s, height_m;
	double extent_m;
	struct ocean *ocean;
	const float *depths_m;
};

/* Swell alone, from deep water. */
static void create_beach(struct beach *beach, int seed)
{
	beach->ocean = create_test_ocean(parse_settings(
		"quality=low shore=beach wind_speed_mps=0 depth_m=500 shore_seed=%d shore_slope=%f shore_bearing_deg=%f "
		"swell_direction_deg=%f swell_period_s=%f swell_height_m=%f",
		seed, beach->slope, beach->bearing_deg, fmod(beach->bearing_deg + beach->incidence_deg + 360, 360),
		beach->period_s, beach->height_m));
	beach->depths_m = sample_field(beach->ocean, "water-depth", 0, beach->extent_m, side_count);
}

/* The result is valid until the next call. */
static const float *sample_beach(const struct beach *beach, const char *field, double time_s)
{
	static float values[cell_count];
	assert_ok(ocean_sample(
		beach->ocean,
		&(struct ocean_sample_desc){
			.field = field, .time_s = time_s, .extent_m = beach->extent_m, .samples = side_count},
		values, &error));
	return values;
}

static double get_coordinate_m(const struct beach *beach, int index)
{
	return ((index + 0.5) / side_count - 0.5) * beach->extent_m;
}

static int find_cell(const struct beach *beach, double x_m, double z_m)
{
	return (int)((z_m / beach->extent_m + 0.5) * side_count) * side_count +
	       (int)((x_m / beach->extent_m + 0.5) * side_count);
}

static double get_random_value(double min, double max)
{
	return mix(min, max, get_random_fraction());
}

struct linear_wave {
	double angle_rad, height_gain;
};

/* Solves the dispersion relation by bisection, and applies Snell's law and the conservation of energy flux. */
static struct linear_wave compute_linear_wave(double period_s, double deep_angle_rad, double depth_m)
{
	double deep_k = square(TAU / period_s) / 9.81, low_k = deep_k, high_k = 100 * deep_k;
	for (int i = 0; i < 50; i++) {
		double k = 0.5 * (low_k + high_k);
		*(k * tanh(k * depth_m) < deep_k ? &low_k : &high_k) = k;
	}
	double angle_rad = asin(sin(deep_angle_rad) * deep_k / low_k);
	double group_ratio = deep_k / low_k * (1 + 2 * low_k * depth_m / sinh(2 * low_k * depth_m));
	return (struct linear_wave){angle_rad, sqrt(cos(deep_angle_rad) / (cos(angle_rad) * group_ratio))};
}

START_TEST(test_oracle_matches_published_table)
{
	const struct linear_wave wave = compute_linear_wave(10, radians(30), 2);
	assert_within(wave.angle_rad, radians(8.0), 0.01);
	assert_within(wave.height_gain, 1.355 * 0.935, 0.002);
}
END_TEST

START_TEST(test_waves_shoal_and_refract_by_linear_theory)
{
	constexpr int time_count = 120;
	struct beach beach = {get_random_value(0.05, 0.14),
			      get_random_value(0, 360),
			      get_random_value(15, 55) * (_i % 2 ? 1 : -1),
			      get_random_value(7, 14),
			      0.3,
			      .extent_m = 440};
	create_beach(&beach, _i);
	static const double band_depths_m[] = {1.4, 3.5, 6};
	struct {
		double count, variance, xx, zz, xz;
	} bands[COUNT_OF(band_depths_m)] = {};
	for (int i = 0; i < time_count; i++) {
		const float *heights_m = sample_beach(&beach, "height", get_random_value(0, 1e5));
		for (int cell = side_count; cell < cell_count - side_count; cell++) {
			double east = heights_m[cell + 1] - heights_m[cell - 1],
			       south = heights_m[cell + side_count] - heights_m[cell - side_count];
			for (size_t band = 0; band < COUNT_OF(bands); band++) {
				if (fabs(beach.depths_m[cell] / band_depths_m[band] - 1) > 0.1 ||
				    (cell + 1) % side_count < 2)
					continue;
				bands[band].count++;
				bands[band].variance += square(heights_m[cell]);
				bands[band].xx += east * east;
				bands[band].zz += south * south;
				bands[band].xz += east * south;
			}
		}
	}
	for (size_t band = 0; band < COUNT_OF(bands); band++) {
		const struct linear_wave expected =
			compute_linear_wave(beach.period_s, radians(beach.incidence_deg), band_depths_m[band]);
		double height_m = 4 * sqrt(bands[band].variance / bands[band].count);
		/* The principal axis of the gradients, as a bearing. */
		double bearing_rad = 0.5 * atan2(-2 * bands[band].xz, bands[band].zz - bands[band].xx);
		double angle_error_rad = remainder(bearing_rad - radians(beach.bearing_deg) - expected.angle_rad, PI);
		assert_within(height_m, beach.height_m * expected.height_gain, 0.1);
		ck_assert_double_lt(fabs(angle_error_rad), radians(5));
	}
}
END_TEST

static struct breaker predict_ocean_breaker(struct ocean *ocean, int crest_offset, double along_m)
{
	const struct scene scene = compose_scene(&ocean->context.params, &ocean->update.geometry.current, false);
	const Shore shore = compute_shore_uniforms(&ocean->world, &scene, 0);
	return predict_breaker(&shore, SURF_SWELL, crest_offset, along_m);
}

START_TEST(test_waves_break_when_and_where_predicted_at_breaker_index)
{
	constexpr int step_count = 48;
	struct beach beach = {get_random_value(0.04, 0.12), get_random_value(0, 360),   get_random_value(-30, 30),
			      get_random_value(8, 13),      get_random_value(0.9, 1.6), .extent_m = 240};
	create_beach(&beach, _i);
	for (int wave = 0; wave < 3; wave++) {
		const struct breaker breaker =
			predict_ocean_breaker(beach.ocean, 5 + 7 * wave, get_random_value(-20, 20));
		int cell = find_cell(&beach, breaker.x_m, breaker.z_m);
		double crest_m = -INFINITY, trough_m = INFINITY, mean_m = 0, crest_delay_s = 0;
		for (int step = 0; step < step_count; step++) {
			double delay_s = ((double)step / step_count - 0.5) * beach.period_s;
			double height_m = sample_beach(&beach, "height", breaker.delay_s + delay_s)[cell];
			crest_delay_s = height_m > crest_m ? delay_s : crest_delay_s;
			crest_m = fmax(crest_m, height_m);
			trough_m = fmin(trough_m, height_m);
			mean_m += height_m / step_count;
		}
		double breaker_index = (crest_m - trough_m) / (beach.depths_m[cell] + mean_m);
		ck_assert_msg(breaker_index > 0.6 && breaker_index < 1, "height over depth is %.2f", breaker_index);
		ck_assert_double_lt(fabs(crest_delay_s), 0.6);

		/* The crest is clear 2 s earlier, and white 2 s later. It moves at about the shallow-water speed. */
		for (int sign = -1; sign <= 1; sign += 2) {
			const float *foam = sample_beach(&beach, "foam", breaker.delay_s + 2 * sign);
			double max_foam = 0, travel_m = -2 * sign * sqrt(9.81 * (beach.depths_m[cell] + mean_m));
			for (int step = -3; step <= 3; step++)
				max_foam = fmax(
					max_foam,
					foam[find_cell(
						&beach,
						breaker.x_m + (travel_m + step) * sin(radians(beach.bearing_deg)),
						breaker.z_m - (travel_m + step) * cos(radians(beach.bearing_deg)))]);
			ck_assert_msg(sign > 0 ? max_foam > 0.6 : max_foam < 0.3, "foam is %.2f at %d s", max_foam,
				      2 * sign);
		}
	}
}
END_TEST

/* The weather changes the height continuously, so a break point may not jump between the bar and the beach. */
START_TEST(test_break_points_are_continuous_in_swell_height)
{
	struct beach beach = {get_random_value(0.03, 0.12), 0, 0, get_random_value(7, 14), 1, .extent_m = 100};
	create_beach(&beach, _i);
	const struct ocean *ocean = beach.ocean;
	const Coast coast = compose_scene(&ocean->context.params, &ocean->update.geometry.current, false).coast;
	SeaState sea = ocean->world.waves.sea;
	BreakPoint previous = {};
	for (int step = 0; step < 1500; step++) {
		sea.lobes[LOBE_SWELL].height_m = 0.3f * powf(1.002f, (float)step);
		const BreakPoint point = compute_surf(&coast, &sea).break_points[SURF_SWELL][BREAK_POINT_COUNT / 2];
		if (step == 0)
			ck_assert_double_lt(point.offshore_m, 0.5 * coast.bar_m);
		else
			ck_assert_double_lt(fabsf(point.offshore_m - previous.offshore_m), 0.05 * coast.bar_m);
		previous = point;
	}
	ck_assert_double_gt(previous.offshore_m, coast.bar_m);
}
END_TEST

static int compare_descending(const void *a, const void *b)
{
	return (*(const float *)a < *(const float *)b) - (*(const float *)a > *(const float *)b);
}

/* Each wave's run-up is the highest sand that it covers on a transect. */
START_TEST(test_runup_matches_stockdon)
{
	static const struct {
		double height_m, period_s, slope, runup_m;
	} cases[] = {{1, 10, 0.05, 0.746}, {2, 10, 0.1, 1.634}, {2, 8, 0.02, 0.608}};
	constexpr int wave_count = 40;
	constexpr int step_count = 8;
	struct beach beach = {cases[_i].slope, 0, 0, cases[_i].period_s, cases[_i].height_m, 100};
	create_beach(&beach, _i);
	float (*runups_m)[side_count] = allocate_scratch(sizeof(float[wave_count][side_count]));
	memset(runups_m, 0, sizeof(float[wave_count][side_count]));
	for (int step = 0; step < wave_count * step_count; step++) {
		int wave = step / step_count;
		const float *heights_m = sample_beach(
			&beach, "height", (11 * wave + (double)(step % step_count) / step_count) * beach.period_s);
		for (int cell = 0; cell < cell_count; cell++)
			if (heights_m[cell] + beach.depths_m[cell] > 1e-3f)
				runups_m[wave][cell % side_count] =
					fmaxf(runups_m[wave][cell % side_count], -beach.depths_m[cell]);
	}
	qsort(runups_m, (size_t)wave_count * side_count, sizeof(float), compare_descending);
	assert_within(runups_m[0][wave_count * side_count / 50], cases[_i].runup_m, 0.3);
}
END_TEST

START_TEST(test_swash_wets_sand_which_then_dries)
{
	struct beach beach = {0.06, 0, 0, 9, 1.2, .extent_m = 100};
	create_beach(&beach, 1);
	float *previous = allocate_scratch(sizeof(float[cell_count])),
	      *wetness = allocate_scratch(sizeof(float[cell_count]));
	int drying_count = 0;
	for (int step = 0; step < 40; step++) {
		memcpy(wetness, sample_beach(&beach, "wetness", 0.5 * step), sizeof(float[cell_count]));
		const float *heights_m = sample_beach(&beach, "height", 0.5 * step);
		int error_count = 0;
		for (int cell = 0; cell < cell_count; cell++) {
			bool is_covered = heights_m[cell] + beach.depths_m[cell] > 1e-3f,
			     is_above_reach = beach.depths_m[cell] < -1.5f;
			error_count += (is_covered && wetness[cell] != 1) || (is_above_reach && wetness[cell] != 0);
			drying_count +=
				step > 0 && wetness[cell] < previous[cell] && wetness[cell] > 0.9f * previous[cell];
		}
		ck_assert_int_eq(error_count, 0);
		memcpy(previous, wetness, sizeof(float[cell_count]));
	}
	ck_assert_int_gt(drying_count, 40 * side_count);
}
END_TEST

START_TEST(test_profile_has_its_slope_and_joins_open_sea)
{
	struct beach beach = {get_random_value(0.02, 0.2), get_random_value(0, 360), 0, 9, 1, .extent_m = 16};
	create_beach(&beach, _i);
	double east = sin(radians(beach.bearing_deg)), south = -cos(radians(beach.bearing_deg));
	ck_assert_double_lt(fabsf(beach.depths_m[find_cell(&beach, 0, 0)]), 2.5 * beach.slope);
	assert_within((beach.depths_m[find_cell(&beach, 3 * east, 3 * south)] -
		       beach.depths_m[find_cell(&beach, -3 * east, -3 * south)]) /
			      6,
		      beach.slope, 0.15);

	const char *sea = "quality=low depth_m=20 swell_height_m=1.5";
	beach.extent_m = 8000;
	const float *open_heights_m =
		sample_field(create_test_ocean(parse_settings("%s", sea)), "height", 50, beach.extent_m, side_count);
	beach.ocean = create_test_ocean(
		parse_settings("%s shore=%s shore_slope=%f", sea, _i % 2 ? "rocky" : "beach", beach.slope));
	const float *depths_m = sample_field(beach.ocean, "water-depth", 50, beach.extent_m, side_count),
		    *heights_m = sample_beach(&beach, "height", 50);
	for (int cell = 0; get_coordinate_m(&beach, cell / side_count) < -2500; cell++)
		ck_assert(depths_m[cell] == 20 && fabsf(heights_m[cell] - open_heights_m[cell]) < 1e-4f);
	for (int cell = cell_count - 1; get_coordinate_m(&beach, cell / side_count) > 200; cell--)
		ck_assert_float_lt(depths_m[cell], -1);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_oracle_matches_published_table);
	tcase_add_loop_test(tests, test_waves_shoal_and_refract_by_linear_theory, 0, 4);
	tcase_add_loop_test(tests, test_waves_break_when_and_where_predicted_at_breaker_index, 0, 3);
	tcase_add_loop_test(tests, test_break_points_are_continuous_in_swell_height, 0, 3);
	tcase_add_loop_test(tests, test_runup_matches_stockdon, 0, 3);
	tcase_add_test(tests, test_swash_wets_sand_which_then_dries);
	tcase_add_loop_test(tests, test_profile_has_its_slope_and_joins_open_sea, 0, 2);
}
