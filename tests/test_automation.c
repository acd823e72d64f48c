/* Dynamic weather, the countdown and playlists, which are all functions of the settings and the time. */
#include "harness.h"

#include "render/ocean_internal.h"

#include <math.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static constexpr double day_s = 86400;

static struct animator create_animator(const struct ocean_settings *settings)
{
	struct animator animator = {};
	animator_set_settings(&animator, settings);
	return animator;
}

static struct ocean_settings get_settings_at(struct animator *animator, double time_s)
{
	animator_advance(animator, time_s);
	return animator_get_frame_params(animator, animator->now.sea_s, 0).settings;
}

START_TEST(test_thirty_days_stay_within_limits_with_no_jump)
{
	double limits_mps[] = {40 * get_random_fraction(), 40 * get_random_fraction()},
	       period_s = 600 + 3000 * get_random_fraction(), step_s = period_s / 200;
	struct animator animator = create_animator(parse_settings(
		"weather_mode=dynamic weather_min_wind_mps=%g weather_max_wind_mps=%g weather_period_s=%g weather_seed=%d "
		"weather_max_rain_mm_per_h=20 weather_max_lightning_per_min=5 day_mode=%s day_length_s=86400",
		limits_mps[0], limits_mps[1], period_s, _i, _i % 2 ? "cycle" : "manual"));
	double min_mps = fmin(limits_mps[0], limits_mps[1]), range_mps = fabs(limits_mps[1] - limits_mps[0]);
	double lowest = INFINITY, highest = 0, largest_step = 0, most_rain = 0;
	bool is_in_range = true;
	struct ocean_settings previous = get_settings_at(&animator, 0);
	for (long step = 1; (double)step * step_s < 30 * day_s; step++) {
		const struct ocean_settings now = get_settings_at(&animator, (double)step * step_s);
		double level = (now.wind_speed_mps - min_mps) / range_mps;
		lowest = fmin(lowest, level);
		highest = fmax(highest, level);
		most_rain = fmax(most_rain, now.rain_mm_per_h);
		is_in_range &= now.lightning_per_min <= 5 && now.cloud_cover <= 1 && now.swell_height_m <= 12 &&
			       now.fetch_limited >= 0 && now.fetch_limited <= 1;
		largest_step = fmax(fmax(largest_step, fabs(now.wind_speed_mps - previous.wind_speed_mps) / range_mps),
				    fmax(fabs(now.cloud_cover - previous.cloud_cover),
					 fabs(now.swell_height_m - previous.swell_height_m) / 12));
		previous = now;
	}
	ck_assert(is_in_range && lowest >= -1e-5 && highest <= 1 + 1e-5 && most_rain <= 20);
	/* It also uses its range. */
	ck_assert(lowest < 0.05 && highest > 0.95 && most_rain > 15);
	/* A ramp over the whole range takes at least a tenth of a period. */
	ck_assert_double_lt(largest_step, 10 * step_s / period_s);
}
END_TEST

/* No shift of up to 15 days correlates, apart from the fronts' own rhythm, and no two fronts are alike. */
START_TEST(test_weather_never_repeats)
{
	const int samples_per_period = 8, period_count = 30 * 48, count = samples_per_period * period_count;
	struct animator animator = create_animator(parse_settings("weather_mode=dynamic"));
	float *wind_mps = allocate_scratch((size_t)count * sizeof(float));
	for (int i = 0; i < count; i++)
		wind_mps[i] = (float)get_settings_at(&animator, 1800.0 * i / samples_per_period).wind_speed_mps;
	for (int shift = samples_per_period; shift <= count / 2; shift++)
		ck_assert_double_gt(compute_rms_difference(wind_mps, wind_mps + shift, count / 2), 1.5);
}
END_TEST

START_TEST(test_front_passes_in_order)
{
	enum {
		CLOUD,
		WIND,
		WAVES,
		RAIN,
		SWELL,
		SERIES_COUNT,
		SAMPLE_COUNT = 150
	};
	struct animator animator = create_animator(parse_settings(
		"weather_mode=dynamic swell_height_m=0 weather_max_wind_mps=20 weather_seed=%d", 2 + _i));
	/* The period around the wettest of some fronts. */
	double peak_s = 0, peak_mm_per_h = 0;
	for (int minute = 30; minute < 600; minute++) {
		double rain_mm_per_h = get_settings_at(&animator, 60.0 * minute).rain_mm_per_h;
		peak_s = rain_mm_per_h > peak_mm_per_h ? 60.0 * minute : peak_s;
		peak_mm_per_h = fmax(peak_mm_per_h, rain_mm_per_h);
	}
	double series[SERIES_COUNT][SAMPLE_COUNT];
	for (int i = 0; i < SAMPLE_COUNT; i++) {
		struct ocean_settings now = get_settings_at(&animator, peak_s + 1800 * (0.8 * i / SAMPLE_COUNT - 0.45));
		series[CLOUD][i] = now.cloud_cover;
		series[WIND][i] = now.wind_speed_mps;
		series[RAIN][i] = now.rain_mm_per_h;
		series[SWELL][i] = now.swell_height_m;
		now.swell_height_m = 0;
		series[WAVES][i] = ocean_forecast(&now).wave_height_m;
	}
	/* When each last rises through the middle of its range, before its maximum. */
	int rise[SERIES_COUNT];
	for (int kind = 0; kind < SERIES_COUNT; kind++) {
		const double *values = series[kind];
		int top = 0, bottom = 0;
		for (int i = 0; i < (kind == SWELL ? SAMPLE_COUNT : 0.7 * SAMPLE_COUNT); i++)
			top = values[i] > values[top] ? i : top;
		for (int i = 0; i < top; i++)
			bottom = values[i] < values[bottom] ? i : bottom;
		for (rise[kind] = top; values[rise[kind]] > 0.5 * (values[top] + values[bottom]);)
			rise[kind]--;
	}
	ck_assert_msg(rise[CLOUD] < rise[WIND] && rise[WIND] + 4 < rise[WAVES] && rise[WIND] < rise[RAIN] &&
			      rise[RAIN] < rise[SWELL],
		      "cloud %d, wind %d, waves %d, rain %d, swell %d", rise[CLOUD], rise[WIND], rise[WAVES],
		      rise[RAIN], rise[SWELL]);
	ck_assert(series[RAIN][SAMPLE_COUNT - 1] == 0 && series[SWELL][SAMPLE_COUNT - 1] > 1);
}
END_TEST

START_TEST(test_weather_resumes_from_clock_and_closes_loop)
{
	struct animator animator = create_animator(parse_settings("weather_mode=dynamic"));
	double wind_mps = get_settings_at(&animator, 1000).wind_speed_mps;
	const struct ocean_settings *slower = parse_settings("weather_mode=dynamic weather_period_s=5000");
	animator_set_settings(&animator, slower);
	ck_assert_double_eq(get_settings_at(&animator, 1000).wind_speed_mps, wind_mps);
	struct animator resumed = create_animator(slower);
	const struct ocean_clock clock = animator_get_clock(&animator);
	animator_set_clock(&resumed, &clock);
	ck_assert_double_eq(get_settings_at(&resumed, 9000).wind_speed_mps,
			    get_settings_at(&animator, 9000).wind_speed_mps);

	animator = create_animator(parse_settings("weather_mode=dynamic weather_period_s=170 loop_s=600"));
	wind_mps = get_settings_at(&animator, 123).wind_speed_mps;
	ck_assert_double_eq_tol(get_settings_at(&animator, 723).wind_speed_mps, wind_mps, 1e-9);
	ck_assert_double_ne(get_settings_at(&animator, 323).wind_speed_mps, wind_mps);
}
END_TEST

START_TEST(test_weather_frame_depends_only_on_settings_and_time)
{
	const uint32_t width = 96, height = 54;
	const char *assignments =
		"quality=low weather_mode=dynamic weather_period_s=300 day_mode=cycle time_of_day_h=9";
	const uint8_t *expected =
		render_frame(create_test_ocean(parse_settings("%s", assignments)), width, height, 20 * day_s);
	struct ocean *ocean = create_test_ocean(parse_settings("%s", assignments));
	const uint8_t *earlier = render_frame(ocean, width, height, 20 * day_s - 1900);
	render_frame(ocean, width, height, 20 * day_s - 130);
	ck_assert_int_le(compute_max_difference(render_frame(ocean, width, height, 20 * day_s), expected,
						(size_t)4 * width * height),
			 2);
	ck_assert_int_gt(compute_max_difference(earlier, expected, (size_t)4 * width * height), 30);
}
END_TEST

START_TEST(test_sun_crosses_horizon_in_view_as_countdown_ends)
{
	double duration_min = 1 + round(30 * get_random_fraction()), yaw_deg = 360 * get_random_fraction(),
	       sign = _i % 2 ? -1 : 1;
	struct animator animator = create_animator(parse_settings(
		"countdown=%s countdown_duration_min=%g camera_yaw_deg=%g camera_fov_deg=30 time_scale=0.5 countdown_uses_clock=%d "
		"countdown_end_hour=19 countdown_end_minute=30",
		_i % 2 ? "sunset" : "sunrise", duration_min, yaw_deg, _i / 2));
	double end_s = _i / 2 ? 5000 : 60 * duration_min;
	animator.date_s = (double)mktime(&(struct tm){
				  .tm_year = 130, .tm_mday = 9, .tm_hour = 19, .tm_min = 30, .tm_isdst = -1}) -
			  end_s;
	const struct ocean_settings at_end = get_settings_at(&animator, end_s);
	ck_assert_double_eq_tol(at_end.sun_elevation_deg, 0, 0.02);
	ck_assert_double_lt(fabs(remainder(at_end.sun_azimuth_deg - yaw_deg, 360)), 15);
	ck_assert_double_lt(sign * get_settings_at(&animator, end_s - 30 * duration_min).sun_elevation_deg, -2);
	ck_assert_double_gt(sign * get_settings_at(&animator, end_s + 30 * duration_min).sun_elevation_deg, 2);
	double previous_deg = get_settings_at(&animator, 0).sun_elevation_deg, largest_step_deg = 0;
	for (int time_s = 2; time_s < 2 * day_s; time_s += 2) {
		double elevation_deg = get_settings_at(&animator, time_s).sun_elevation_deg;
		largest_step_deg = fmax(largest_step_deg, fabs(elevation_deg - previous_deg));
		previous_deg = elevation_deg;
	}
	ck_assert_double_lt(largest_step_deg, 0.3);
}
END_TEST

static struct ocean_playlist *create_playlist(const struct ocean_settings *settings)
{
	struct ocean_playlist *playlist = ocean_playlist_create(settings, nullptr, nullptr, &error);
	assert_ok(playlist);
	return playlist;
}

START_TEST(test_playlist_holds_each_entry_and_skips_missing_one)
{
	struct ocean_settings *settings = parse_settings("day_mode=cycle dimming=0.5 haze=0.99");
	assert_ok(ocean_settings_read_json(
		settings,
		"{\"playlist\": [{\"preset\": \"storm\", \"hold_s\": 10}, {\"preset\": \"Atlantis\"}, "
		"{\"Preset\": \" LAGOON\", \"hold_s\": \"20\"}]}",
		&error));
	struct ocean_playlist *playlist = create_playlist(settings);
	ck_assert(!ocean_playlist_check(playlist, &error));
	assert_contains(error.message, "item 2");
	assert_contains(error.message, "Atlantis");
	static const struct {
		double time_s, start_s, end_s;
		bool is_storm;
	} cases[] = {{0, 0, 10, true},
		     {9.99, 0, 10, true},
		     {10, 10, 30, false},
		     {30, 30, 40, true},
		     {3000015, 3000010, 3000030, false}};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		const struct ocean_playlist_entry entry = ocean_playlist_apply(playlist, cases[i].time_s, settings);
		ck_assert(entry.start_s == cases[i].start_s && entry.end_s == cases[i].end_s);
		ck_assert(has_seafloor(settings) != cases[i].is_storm &&
			  (settings->wind_speed_mps > 20) == cases[i].is_storm);
		ck_assert(settings->day_mode == DAY_CYCLE && settings->dimming == 0.5 && settings->haze < 0.9);
	}
	settings->playlist_enabled = 0;
	ck_assert_ptr_null(ocean_playlist_apply(playlist, 0, settings).preset);
	ocean_playlist_destroy(playlist);
}
END_TEST

START_TEST(test_shuffle_plays_each_entry_once_a_round_without_consecutive_repeats)
{
	const int count = 2 + 3 * _i, round_count = 200;
	char text[2048] = "[";
	for (int i = 0; i < count; i++)
		snprintf(text + strlen(text), 64, "{\"preset\":\"%s\",\"hold_s\":%d}%s", PARAM(preset)->names[i], 5 + i,
			 i + 1 < count ? "," : "]");
	struct ocean_settings *settings = parse_settings("playlist_shuffle=true playlist=%s", text);
	struct ocean_playlist *playlist = create_playlist(settings);
	double time_s = 0;
	int previous_index = -1;
	unsigned first_mask = 0;
	for (int round = 0; round < round_count; round++) {
		unsigned played_mask = 0;
		for (int i = 0; i < count; i++) {
			settings->seed = 1;
			const struct ocean_playlist_entry entry = ocean_playlist_apply(playlist, time_s, settings);
			int index = (int)settings->preset;
			ck_assert(index != previous_index && entry.start_s == time_s &&
				  entry.end_s == time_s + 5 + index);
			played_mask |= 1u << index;
			first_mask |= i == 0 ? 1u << index : 0;
			previous_index = index;
			time_s = entry.end_s;
		}
		ck_assert_uint_eq(played_mask, (1u << count) - 1);
	}
	ck_assert(count == 2 || first_mask == (1u << count) - 1);
	ocean_playlist_destroy(playlist);
}
END_TEST

START_TEST(test_invalid_cue_names_item_and_cause)
{
	static const char *const cases[][3] = {
		{"playlist", "[{\"preset\": \"storm\"}, \"lagoon\"]", "item 2: use an object"},
		{"playlist", "[{\"hold_s\": 60}]", "item 1: it needs a preset"},
		{"playlist", "[{\"preset\": \"storm\", \"hold_s\": 1}]", "from 5 to 86400 s"},
		{"playlist", "[{\"preset\": \"storm\", \"event\": \"whale\"}]",
		 "unknown key \"event\"; use preset, hold_s"},
		{"triggers", "[{\"event\": \"kraken\"}]", "big-wave, lightning"},
		{"triggers", "[{\"event\": \"whale\", \"attack_s\": true}]", "attack_s: use a number"},
		{"triggers", "[{},{},{},{},{},{},{},{},{}]", "limit of 8"},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		ck_assert(!ocean_settings_set_text(parse_settings("format=1"), ocean_param_find(cases[i][0]),
						   cases[i][1], &error));
		assert_contains(error.message, cases[i][2]);
	}
}
END_TEST

START_TEST(test_prepared_transition_starts_with_next_frame)
{
	const uint32_t width = 64, height = 36;
	struct ocean *ocean = create_test_ocean(parse_settings("quality=low time_scale=0"));
	const uint8_t *expected = render_frame(ocean, width, height, 0);
	const char *next = "quality=low time_scale=0 preset=sand-ripples";
	ocean_prepare_transition(ocean, parse_settings("%s", next));
	struct ocean_target *target =
		ocean_target_create(get_test_device(), &(struct ocean_target_desc){width, height}, &error);
	while (ocean->update.preparation != PREPARATION_DONE || ocean_stats(ocean).is_building) {
		assert_ok(ocean_render(ocean, target, 1, &error));
		usleep(50000);
	}
	ck_assert_int_eq(compute_max_difference(ocean_target_pixels(target), expected, (size_t)4 * width * height), 0);
	ocean_target_destroy(target);
	ocean_glide(ocean, parse_settings("%s", next));
	render_frame(ocean, width, height, 2);
	ck_assert(!ocean_stats(ocean).is_building && ocean_stats(ocean).is_gliding);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_thirty_days_stay_within_limits_with_no_jump, 0, 4);
	tcase_add_test(tests, test_weather_never_repeats);
	tcase_add_loop_test(tests, test_front_passes_in_order, 0, 4);
	tcase_add_test(tests, test_weather_resumes_from_clock_and_closes_loop);
	tcase_add_test(tests, test_weather_frame_depends_only_on_settings_and_time);
	tcase_add_loop_test(tests, test_sun_crosses_horizon_in_view_as_countdown_ends, 0, 4);
	tcase_add_test(tests, test_playlist_holds_each_entry_and_skips_missing_one);
	tcase_add_loop_test(tests, test_shuffle_plays_each_entry_once_a_round_without_consecutive_repeats, 0, 4);
	tcase_add_test(tests, test_invalid_cue_names_item_and_cause);
	tcase_add_test(tests, test_prepared_transition_starts_with_next_frame);
}
