/* The sea's statistics and motion, measured from the GPU's fields through the public API. */
#include "harness.h"

#include <complex.h>
#include <fftw3.h>
#include <math.h>
#include <stdio.h>

static constexpr int grid_size = 256;
static constexpr int cell_count = grid_size * grid_size;

static constexpr double thirty_days_s = 30 * 86400.0;

static double measure_significant_height_m(const char *sea_settings, int seed_count)
{
	struct ocean *ocean = create_test_ocean(parse_settings("%s", sea_settings));
	double variance = 0;
	for (int seed = 0; seed < seed_count; seed++) {
		assert_ok(ocean_configure(ocean, parse_settings("%s seed=%d", sea_settings, seed), &error));
		variance +=
			pow(compute_rms(sample_field(ocean, "height", 0, 4000, grid_size), cell_count), 2) / seed_count;
	}
	return 4 * sqrt(variance);
}

START_TEST(test_wind_sea_height_matches_wmo_table)
{
	static const double wmo_heights_m[] = {0, 0.1, 0.2, 0.6, 1, 2, 3, 4, 5.5, 7, 9, 11.5, 14};
	int beaufort_force = 2 + _i / 3;
	char sea_settings[128];
	snprintf(sea_settings, sizeof(sea_settings), "quality=%s swell_height_m=0 wind_speed_mps=%f",
		 tier_names[_i % 3], 0.836 * pow(beaufort_force, 1.5));
	assert_within(measure_significant_height_m(sea_settings, beaufort_force < 8 ? 3 : 16),
		      wmo_heights_m[beaufort_force], 0.05);
}
END_TEST

START_TEST(test_swell_height_matches_setting)
{
	static const double swells[][3] = {
		{0.5, 5, 4}, {2, 10, 16}, {6, 17, 120}}; /* height in m, period in s, seed count */
	const double *swell = swells[_i / 3];
	char sea_settings[128];
	snprintf(sea_settings, sizeof(sea_settings), "quality=%s wind_speed_mps=0 swell_height_m=%f swell_period_s=%f",
		 tier_names[_i % 3], swell[0], swell[1]);
	assert_within(measure_significant_height_m(sea_settings, (int)swell[2]), swell[0], 0.05);
}
END_TEST

START_TEST(test_depth_limits_storm_wave_height)
{
	const char *sea_settings = "quality=low wind_speed_mps=35 swell_height_m=10 depth_m=3";
	ck_assert_double_lt(measure_significant_height_m(sea_settings, 8), 0.6 * 3 * 1.05);
	struct ocean *ocean = create_test_ocean(parse_settings("%s choppiness=2", sea_settings));
	const float *height = sample_field(ocean, "height", 5, 900, grid_size),
		    *jacobian = sample_field(ocean, "jacobian", 5, 900, grid_size);
	int fold_count = 0;
	for (int i = 0; i < cell_count; i++) {
		ck_assert(height[i] > -3);
		fold_count += jacobian[i] < 0;
	}
	ck_assert_int_lt(fold_count, cell_count / 50);
}
END_TEST

/* Applies a Hann window to limit spectral leakage from the field's edges. */
static double complex *compute_windowed_spectrum(const float *field)
{
	double complex *bins = allocate_scratch(cell_count * sizeof(double complex));
	fftw_plan plan = fftw_plan_dft_2d(grid_size, grid_size, bins, bins, FFTW_FORWARD, FFTW_ESTIMATE);
	for (int z = 0; z < grid_size; z++)
		for (int x = 0; x < grid_size; x++)
			bins[z * grid_size + x] = field[z * grid_size + x] *
						  pow(sin(M_PI * x / grid_size) * sin(M_PI * z / grid_size), 2);
	fftw_execute(plan);
	fftw_destroy_plan(plan);
	return bins;
}

static double complex get_bin_wavenumber(int bin, double extent_m)
{
	int x = (bin % grid_size + grid_size / 2) % grid_size - grid_size / 2,
	    z = (bin / grid_size + grid_size / 2) % grid_size - grid_size / 2;
	return 2 * M_PI / extent_m * ((double)x + I * (double)z);
}

struct wave_propagation {
	double speed_ratio; /* measured frequency divided by that of the dispersion relation */
	double bearing_deg; /* direction of travel */
};

static struct wave_propagation measure_wave_propagation(struct ocean *ocean, const char *field, double extent_m,
							double depth_m, double interval_s,
							const double wavelengths_m[2])
{
	const double complex *before = nullptr, *after = nullptr;
	double complex direction_sum = 0;
	double measured = 0, expected = 0;
	for (int i = 0; i < 10 * cell_count; i++) {
		int frame = i / cell_count, bin = i % cell_count;
		if (bin == 0) {
			before =
				compute_windowed_spectrum(sample_field(ocean, field, 7.3 * frame, extent_m, grid_size));
			after = compute_windowed_spectrum(
				sample_field(ocean, field, 7.3 * frame + interval_s, extent_m, grid_size));
		}
		double complex k = get_bin_wavenumber(bin, extent_m), cross_spectrum = after[bin] * conj(before[bin]);
		if (cabs(k) > 2 * M_PI / wavelengths_m[0] || cabs(k) < 2 * M_PI / wavelengths_m[1])
			continue;
		direction_sum -= cimag(cross_spectrum) * k / cabs(k);
		/* The power of the difference is independent of direction: |h(t + dt) - h(t)|^2 = |h|^2 (2 sin(w dt /
		 * 2))^2. */
		measured += pow(cabs(after[bin] - before[bin]), 2);
		expected += cabs(before[bin] * after[bin]) *
			    pow(2 * sin(0.5 * interval_s * sqrt(9.81 * cabs(k) * tanh(cabs(k) * depth_m))), 2);
	}
	return (struct wave_propagation){
		sqrt(measured / expected),
		fmod(360 + atan2(creal(direction_sum), -cimag(direction_sum)) * 180 / M_PI, 360)};
}

START_TEST(test_waves_travel_downwind_at_dispersion_speed)
{
	double from_deg = 360 * get_random_fraction(), depth_m = _i < 3 ? 500 : 4;
	struct ocean *ocean = create_test_ocean(parse_settings(
		"quality=%s swell_height_m=0 wind_direction_deg=%f depth_m=%f", tier_names[_i % 3], from_deg, depth_m));
	struct wave_propagation propagation =
		measure_wave_propagation(ocean, "height", 400, depth_m, 0.5, (double[]){12, 100});
	assert_within(propagation.speed_ratio, 1, 0.03);
	ck_assert_double_lt(fabs(remainder(propagation.bearing_deg - from_deg - 180, 360)), 8);
}
END_TEST

/* Young's estimator: the mean frequency weighted by the spectrum's fourth power, which has less variance than the
 * highest bin. */
static double estimate_peak_period_s(struct ocean *ocean, const char *sea_settings, double extent_m)
{
	double ring_powers[grid_size] = {}, step_k = 2 * M_PI / extent_m, weight_sum = 0, sum_rad_s = 0;
	for (int seed = 0; seed < 8; seed++) {
		assert_ok(ocean_configure(ocean, parse_settings("%s seed=%d", sea_settings, seed), &error));
		const double complex *bins =
			compute_windowed_spectrum(sample_field(ocean, "height", 0, extent_m, grid_size));
		for (int bin = 0; bin < cell_count; bin++)
			ring_powers[lround(cabs(get_bin_wavenumber(bin, extent_m)) / step_k)] +=
				pow(cabs(bins[bin]), 2);
	}
	for (int ring = 1; ring < grid_size / 2; ring++) {
		/* In deep water, a ring's frequency bandwidth is proportional to 1 / omega. */
		double omega = sqrt(9.81 * ring * step_k), weight = pow(ring_powers[ring] * omega, 4) / omega;
		weight_sum += weight;
		sum_rad_s += weight * omega;
	}
	return 2 * M_PI * weight_sum / sum_rad_s;
}

START_TEST(test_swell_period_and_direction_match_settings)
{
	static const double swells[][2] = {{6, 110}, {9, 235}}; /* period in s, bearing of origin */
	double period_s = swells[_i][0], from_deg = swells[_i][1],
	       wavelength_m = 9.81 * period_s * period_s / (2 * M_PI);
	char sea_settings[128];
	snprintf(sea_settings, sizeof(sea_settings),
		 "quality=low wind_speed_mps=0 swell_period_s=%f swell_direction_deg=%f", period_s, from_deg);
	struct ocean *ocean = create_test_ocean(parse_settings("%s", sea_settings));
	double measured_s = estimate_peak_period_s(ocean, sea_settings, 20 * wavelength_m);
	assert_within(measured_s, period_s, 0.05);
	struct wave_propagation propagation = measure_wave_propagation(ocean, "height", 20 * wavelength_m, 500, 0.5,
								       (double[]){wavelength_m / 2, 2 * wavelength_m});
	ck_assert_double_lt(fabs(remainder(propagation.bearing_deg - from_deg - 180, 360)), 5);
}
END_TEST

START_TEST(test_every_tier_has_moving_ripples_at_16_cm)
{
	struct ocean *ocean = create_test_ocean(parse_settings("quality=%s", tier_names[_i]));
	const double wavelengths_m[2] = {0.16, 0.2}, extent_m = 3;
	assert_within(measure_wave_propagation(ocean, "slope-x", extent_m, 500, 0.03, wavelengths_m).speed_ratio, 1,
		      0.1);

	/* A saturated spectrum with B of about 0.005 has a slope variance of B ln(0.2 / 0.16) in this band, half of it
	 * along x. */
	const double complex *bins = compute_windowed_spectrum(sample_field(ocean, "slope-x", 0, extent_m, grid_size));
	double variance = 0, window_power = pow(3.0 / 8, 2);
	for (int bin = 0; bin < cell_count; bin++) {
		double wavelength_m = 2 * M_PI / cabs(get_bin_wavenumber(bin, extent_m));
		if (wavelength_m >= wavelengths_m[0] && wavelength_m < wavelengths_m[1])
			variance += pow(cabs(bins[bin]) / cell_count, 2) / window_power;
	}
	ck_assert_double_gt(variance, 0.4 * 0.5 * 0.005 * log(0.2 / 0.16));
}
END_TEST

START_TEST(test_live_tier_change_preserves_large_waves)
{
	struct ocean *ocean = create_test_ocean(parse_settings("wind_speed_mps=15"));
	const float *high_tier_heights = sample_field(ocean, "height", 7, 1500, grid_size);
	assert_ok(ocean_configure(ocean, parse_settings("wind_speed_mps=15 quality=%s", tier_names[_i]), &error));
	ck_assert_double_lt(compute_rms_difference(high_tier_heights, sample_field(ocean, "height", 7, 1500, grid_size),
						   cell_count),
			    0.15 * compute_rms(high_tier_heights, cell_count));
}
END_TEST

/* Measures the mean RMS first difference and the maximum RMS second difference of the height between frames. */
static void measure_frame_differences(struct ocean *ocean, double start_s, double *first_difference_m,
				      double *second_difference_m)
{
	constexpr int frame_count = 12;
	const float *frames[frame_count];
	for (int i = 0; i < frame_count; i++)
		frames[i] = sample_field(ocean, "height", start_s + i / 60.0, 900, grid_size);
	*first_difference_m = *second_difference_m = 0;
	for (int i = 2; i < frame_count; i++) {
		double sum = 0;
		for (int cell = 0; cell < cell_count; cell++)
			sum += pow(frames[i][cell] - 2.0 * frames[i - 1][cell] + frames[i - 2][cell], 2);
		*second_difference_m = fmax(*second_difference_m, sqrt(sum / cell_count));
		*first_difference_m += compute_rms_difference(frames[i], frames[i - 1], cell_count) / (frame_count - 2);
	}
}

START_TEST(test_motion_keeps_precision_after_30_days)
{
	struct ocean *ocean = create_test_ocean(parse_settings("quality=%s", tier_names[_i]));
	double early_first_m, early_second_m, late_first_m, late_second_m;
	measure_frame_differences(ocean, 10, &early_first_m, &early_second_m);
	measure_frame_differences(ocean, thirty_days_s, &late_first_m, &late_second_m);
	assert_within(late_first_m, early_first_m, 0.05);
	assert_within(late_second_m, early_second_m, 0.1);
	ck_assert_double_lt(late_second_m, 0.1 * late_first_m);
}
END_TEST

START_TEST(test_rate_change_preserves_phase_after_30_days)
{
	static const char *const changes[] = {"time_scale=0.3", "depth_m=55", "wind_speed_mps=10.1"};
	struct ocean *ocean = create_test_ocean(parse_settings("quality=low depth_m=60"));
	const float *before = sample_field(ocean, "height", thirty_days_s, 900, grid_size);
	assert_ok(ocean_configure(ocean, parse_settings("quality=low depth_m=60 %s", changes[_i]), &error));
	ck_assert_double_lt(compute_rms_difference(before, sample_field(ocean, "height", thirty_days_s, 900, grid_size),
						   cell_count),
			    0.1 * compute_rms(before, cell_count));
}
END_TEST

START_TEST(test_calm_sea_is_flat_and_finite)
{
	struct ocean *ocean =
		create_test_ocean(parse_settings("quality=%s wind_speed_mps=0 swell_height_m=0", tier_names[_i]));
	for (size_t field = 0; !strstr(ocean_field_name(field), "floor"); field++) {
		const char *name = ocean_field_name(field);
		ck_assert_msg(compute_rms(sample_field(ocean, name, 3, 500, 32), 1024) ==
				      (strcmp(name, "jacobian") == 0),
			      "field %s is not that of a flat sea", name);
	}
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_wind_sea_height_matches_wmo_table, 0, 33);
	tcase_add_loop_test(tests, test_swell_height_matches_setting, 0, 9);
	tcase_add_test(tests, test_depth_limits_storm_wave_height);
	tcase_add_loop_test(tests, test_waves_travel_downwind_at_dispersion_speed, 0, 6);
	tcase_add_loop_test(tests, test_swell_period_and_direction_match_settings, 0, 2);
	tcase_add_loop_test(tests, test_every_tier_has_moving_ripples_at_16_cm, 0, 3);
	tcase_add_loop_test(tests, test_live_tier_change_preserves_large_waves, 1, 3);
	tcase_add_loop_test(tests, test_motion_keeps_precision_after_30_days, 0, 3);
	tcase_add_loop_test(tests, test_rate_change_preserves_phase_after_30_days, 0, 3);
	tcase_add_loop_test(tests, test_calm_sea_is_flat_and_finite, 0, 3);
}
