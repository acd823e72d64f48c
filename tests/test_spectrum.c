/* The spectrum formulas, against reference values computed independently in double precision. */
#include "harness.h"

#include "fresnel.h"
#include "waves/sea_state.h"
#include "waves/whitecaps.h"

static const struct wave_grid grid = {256, 4};

static SeaState compute_test_sea(const struct ocean_settings *settings)
{
	const struct sea_settings sea = get_sea_settings(settings);
	return compute_sea_state(&sea, grid);
}

START_TEST(test_jonswap_matches_reference)
{
	Lobe lobe = compute_wind_lobe(10, 100e3);
	assert_within(lobe.alpha, 0.01006112, 1e-6);
	assert_within(lobe.peak_rad_s, 1.00817367, 1e-6);
	assert_within(evaluate_jonswap(lobe.peak_rad_s, lobe.alpha, lobe.peak_rad_s, lobe.gamma), 0.878928, 1e-4);
	double variance = 0;
	for (int i = 0; i < 100000; i++)
		variance += evaluate_jonswap((i + 0.5) * 1e-3, lobe.alpha, lobe.peak_rad_s, lobe.gamma) * 1e-3;
	assert_within(4 * sqrt(variance), 2.138573, 1e-4);
}
END_TEST

START_TEST(test_dispersion_and_depth_factor_match_reference)
{
	ck_assert_double_eq_tol(compute_frequency_rad_s(0.1, 10), 0.8643633, 1e-5);
	ck_assert_double_eq_tol(compute_group_speed_mps(0.1, 10), 6.705044, 1e-5);
	ck_assert_double_eq_tol(compute_tma_factor(TAU / 14, 14), 0.143725, 1e-5);
	ck_assert_double_eq_tol(compute_monahan_coverage(10), 0.00987032, 1e-7);
}
END_TEST

START_TEST(test_fresnel_matches_reference)
{
	static const double from_air[][2] = {{0, 0.020373}, {60, 0.059691}, {85, 0.583523}};
	static const double from_water[][2] = {{45, 0.139458}, {48, 0.433077}, {49, 1}};
	ck_assert_double_eq_tol(compute_fresnel_reflectance(cos(radians(from_air[_i][0])), WATER_IOR), from_air[_i][1],
				1e-5);
	ck_assert_double_eq_tol(compute_fresnel_reflectance(cos(radians(from_water[_i][0])), 1 / WATER_IOR),
				from_water[_i][1], 1e-5);
}
END_TEST

START_TEST(test_fresnel_approximation_matches_exact_form)
{
	for (int i = 0; i <= 100; i++)
		assert_within(approximate_water_reflectance(i / 100.0),
			      compute_fresnel_reflectance(i / 100.0, WATER_IOR), 0.004);
}
END_TEST

START_TEST(test_group_speed_is_derivative_of_frequency)
{
	double k = 0.005 * pow(1e5, get_random_fraction()), depth_m = pow(5000, get_random_fraction()), step = 1e-5 * k;
	double derivative =
		(compute_frequency_rad_s(k + step, depth_m) - compute_frequency_rad_s(k - step, depth_m)) / (2 * step);
	assert_within(compute_group_speed_mps(k, depth_m), derivative, 1e-5);
}
END_TEST

START_TEST(test_spreading_integrates_to_one)
{
	double frequency_ratio = 0.3 * pow(300, get_random_fraction()), focus = 1 + 2 * get_random_fraction(),
	       integral = 0;
	for (int i = 0; i < 2000; i++)
		integral += evaluate_directional_spreading(TAU * ((i + 0.5) / 2000 - 0.5), frequency_ratio, focus) *
			    TAU / 2000;
	assert_within(integral, 1, 1e-4);
}
END_TEST

/* The Donelan-Banner lobe is narrowest just below the peak frequency. */
START_TEST(test_spreading_narrows_towards_peak)
{
	static const double ratios[][2] = {
		{0.6, 0.8}, {0.8, 0.95}, {1.3, 1}, {2, 1.3}, {4, 2}}; /* far from, near the peak */
	const double *ratio = ratios[_i];
	ck_assert_double_gt(evaluate_directional_spreading(0, ratio[1], 1),
			    1.1 * evaluate_directional_spreading(0, ratio[0], 1));
	ck_assert_double_lt(evaluate_directional_spreading(PI / 2, ratio[1], 1),
			    evaluate_directional_spreading(PI / 2, ratio[0], 1));
}
END_TEST

START_TEST(test_short_wave_damping_is_gaussian_in_wavenumber)
{
	SeaState sea = compute_test_sea(parse_settings("wind_speed_mps=10")), undamped = sea;
	undamped.ripple_fade_m = 0;
	/* The damping length is in the capillary range. */
	ck_assert(sea.ripple_fade_m > 1e-3 && sea.ripple_fade_m < 0.017);
	double k = (double)_i / sea.ripple_fade_m;
	assert_within(evaluate_lobe_density(sea, LOBE_WIND, k) / evaluate_lobe_density(undamped, LOBE_WIND, k),
		      exp(-_i * _i), 1e-5);
}
END_TEST

START_TEST(test_beaufort_peak_frequency_matches_reference_fetch)
{
	static const double fetches_km[] = {[4] = 48, 99, 132, 153, 198, 230, 281, 348, 402};
	double wind_mps = 0.836 * pow(_i, 1.5), peak_rad_s = 22 * cbrt(9.81 * 9.81 / (wind_mps * 1e3 * fetches_km[_i]));
	SeaState sea = compute_test_sea(parse_settings("depth_m=5000 wind_speed_mps=%f", wind_mps));
	assert_within(sea.lobes[LOBE_WIND].peak_rad_s, peak_rad_s, 0.01);
}
END_TEST

/* The WMO heights exceed those of a fully developed sea at these speeds. Scaling the spectrum up to match would steepen
 * every wave. */
START_TEST(test_light_winds_match_wmo_heights_without_steepening)
{
	static const double wmo_heights_m[] = {0, 0.1, 0.2, 0.6};
	double wind_mps = 0.836 * pow(_i, 1.5);
	SeaState sea = compute_test_sea(parse_settings("swell_height_m=0 wind_speed_mps=%f", wind_mps));
	assert_within(sea.height_m, wmo_heights_m[_i], 0.01);
	assert_within(sea.lobes[LOBE_WIND].alpha, 0.076 * pow(17040, -0.22), 1e-4);
	ck_assert_double_lt(sea.slope_variance, 1.01 * (0.003 + 0.00512 * wind_mps));
}
END_TEST

START_TEST(test_fetch_limits_height_up_to_full_development)
{
	const char *base = "fetch_limited=true wind_speed_mps=10 swell_height_m=0 depth_m=5000";
	assert_within(compute_test_sea(parse_settings("%s fetch_km=100", base)).height_m, 2.138573, 2e-3);
	ck_assert(compute_test_sea(parse_settings("%s fetch_km=0", base)).height_m == 0);
	/* Pierson and Moskowitz: 0.0246 U^2. */
	assert_within(compute_test_sea(parse_settings("%s fetch_km=2000", base)).height_m, 2.46, 0.05);
}
END_TEST

START_TEST(test_random_settings_give_bounded_sea_state)
{
	const struct ocean_settings *settings = create_random_settings();
	SeaState sea = compute_test_sea(settings);
	ck_assert(sea.height_m >= 0 && sea.height_m <= 0.61 * settings->depth_m);
	ck_assert(isfinite(sea.slope_variance) && isfinite(sea.layers[0].choppiness));
	for (int i = 0; i < FOAM_LAYERS; i++)
		ck_assert(isfinite(sea.layers[i].break_start) && isfinite(sea.layers[i].break_gain));
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_jonswap_matches_reference);
	tcase_add_test(tests, test_dispersion_and_depth_factor_match_reference);
	tcase_add_loop_test(tests, test_fresnel_matches_reference, 0, 3);
	tcase_add_test(tests, test_fresnel_approximation_matches_exact_form);
	tcase_add_loop_test(tests, test_group_speed_is_derivative_of_frequency, 0, 50);
	tcase_add_loop_test(tests, test_spreading_integrates_to_one, 0, 50);
	tcase_add_loop_test(tests, test_spreading_narrows_towards_peak, 0, 5);
	tcase_add_loop_test(tests, test_short_wave_damping_is_gaussian_in_wavenumber, 1, 3);
	tcase_add_loop_test(tests, test_beaufort_peak_frequency_matches_reference_fetch, 4, 13);
	tcase_add_loop_test(tests, test_light_winds_match_wmo_heights_without_steepening, 1, 4);
	tcase_add_test(tests, test_fetch_limits_height_up_to_full_development);
	tcase_add_loop_test(tests, test_random_settings_give_bounded_sea_state, 0, 300);
}
