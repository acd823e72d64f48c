/* The synthesised sound: its spectra against field recordings, its loudness by libebur128, and its timing. */
#include "harness.h"

#include "render/frame_uniforms.h"
#include "render/ocean_internal.h"

#include <ebur128.h>
#include <fftw3.h>
#include <stdio.h>

enum {
	RATE = OCEAN_AUDIO_RATE,
	OCTAVE_COUNT = 8 /* from 63 Hz */
};

/* The linker sends the core's allocations here. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
static long allocation_count;
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);

void *__wrap_malloc(size_t size)
{
	allocation_count++;
	return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
	allocation_count++;
	return __real_calloc(count, size);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

struct clip {
	float (*frames)[2];
	size_t frame_count;
};

/* The result is freed at the end of the test. */
static struct clip render_clip(const struct ocean_settings *settings, double time_s, double duration_s)
{
	struct ocean_audio *audio = ocean_audio_create(settings, &error);
	ck_assert_ptr_nonnull(audio);
	ocean_audio_restart(audio, settings, ocean_clock_advance((struct ocean_clock){}, settings, time_s), nullptr);
	size_t frame_count = (size_t)llround(duration_s * RATE);
	const struct clip clip = {allocate_scratch(frame_count * sizeof(float[2])), frame_count};
	ocean_audio_render(audio, clip.frames[0], frame_count);
	ocean_audio_destroy(audio);
	return clip;
}

static struct clip slice_clip(struct clip clip, double start_s, double duration_s)
{
	return (struct clip){clip.frames + llround(start_s * RATE), (size_t)llround(duration_s * RATE)};
}

static double measure_level_db(struct clip clip)
{
	return 20 * log10(compute_rms(clip.frames[0], 2 * clip.frame_count) + 1e-12);
}

struct loudness {
	double lufs, range_lu, true_peak_db;
};

static struct loudness measure_loudness(struct clip clip, bool measures_peak)
{
	ebur128_state *state =
		ebur128_init(2, RATE, EBUR128_MODE_I | EBUR128_MODE_LRA | (measures_peak ? EBUR128_MODE_TRUE_PEAK : 0));
	ck_assert_int_eq(ebur128_add_frames_float(state, clip.frames[0], clip.frame_count), EBUR128_SUCCESS);
	struct loudness loudness;
	double peaks[2] = {};
	ebur128_loudness_global(state, &loudness.lufs);
	ebur128_loudness_range(state, &loudness.range_lu);
	for (unsigned channel = 0; channel < 2 && measures_peak; channel++)
		ebur128_true_peak(state, channel, &peaks[channel]);
	loudness.true_peak_db = 20 * log10(fmax(peaks[0], peaks[1]));
	ebur128_destroy(&state);
	return loudness;
}

static int compare_doubles(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double compute_percentile(double *values, size_t count, double fraction)
{
	qsort(values, count, sizeof(double), compare_doubles);
	return values[lround(fraction * (double)(count - 1))];
}

struct texture {
	double bands_db[OCTAVE_COUNT]; /* relative to their sum */
	double range_db;               /* from the 5th to the 95th percentile of the 200 ms level */
	double kurtosis;               /* the median over 1 s windows, from 2 to 8 kHz */
};

/* Of the channels' mean, by one transform of the whole clip, which has a whole number of seconds. */
static struct texture measure_texture(struct clip clip)
{
	size_t count = clip.frame_count, second_count = count / RATE;
	float *signal = allocate_scratch(count * sizeof(float));
	double *samples = fftw_alloc_real(count), *values = allocate_scratch(5 * second_count * sizeof(double));
	fftw_complex *bins = fftw_alloc_complex(count / 2 + 1);
	fftw_plan forward = fftw_plan_dft_r2c_1d((int)count, samples, bins, FFTW_ESTIMATE),
		  inverse = fftw_plan_dft_c2r_1d((int)count, bins, samples, FFTW_ESTIMATE);
	for (size_t i = 0; i < count; i++)
		samples[i] = signal[i] = 0.5f * (clip.frames[i][0] + clip.frames[i][1]);
	struct texture texture = {};
	for (size_t i = 0; i < 5 * second_count; i++)
		values[i] = 20 * log10(compute_rms(signal + i * RATE / 5, RATE / 5));
	texture.range_db =
		compute_percentile(values, 5 * second_count, 0.95) - compute_percentile(values, 5 * second_count, 0.05);

	fftw_execute(forward);
	double powers[OCTAVE_COUNT] = {}, total = 0;
	for (size_t i = 0; i <= count / 2; i++) {
		double frequency_hz = (double)i / (double)second_count, power = square(bins[i][0]) + square(bins[i][1]);
		long octave = lround(log2(fmax(frequency_hz, 1) / 62.5));
		if (octave >= 0 && octave < OCTAVE_COUNT) {
			powers[octave] += power;
			total += power;
		}
		if (frequency_hz < 2000 || frequency_hz > 8000)
			bins[i][0] = bins[i][1] = 0;
	}
	for (int octave = 0; octave < OCTAVE_COUNT; octave++)
		texture.bands_db[octave] = 10 * log10(powers[octave] / total);
	fftw_execute(inverse);
	for (size_t second = 0; second < second_count; second++) {
		double moments[2] = {};
		for (size_t i = second * RATE; i < (second + 1) * RATE; i++) {
			moments[0] += square(samples[i]) / RATE;
			moments[1] += square(square(samples[i])) / RATE;
		}
		values[second] = moments[1] / square(moments[0]);
	}
	texture.kurtosis = compute_percentile(values, second_count, 0.5);
	fftw_destroy_plan(forward);
	fftw_destroy_plan(inverse);
	fftw_free(samples);
	fftw_free(bins);
	return texture;
}

/* The expected values are measurements of freesound.org's recordings 48412 by Luftrum, 524605 by alex36917, 217506 by
 * felix.blume and 41739 by Digifish music. The last has thunder with neither a sea nor close rain. */
START_TEST(test_texture_matches_field_recordings)
{
	static const struct {
		const char *scene;
		struct texture expected;
	} cases[] = {
		{"preset=surf-break", {{-20, -17, -10, -7, -6, -7, -8, -12}, 14.7, 7.5}},
		{"preset=sunset-beach", {{-20, -17, -10, -7, -6, -7, -8, -12}, 14.7, 7.5}},
		{"preset=squall wind_speed_mps=3 swell_height_m=0.2", {{-11, -11, -13, -12, -9, -9, -8, -5}, 6.4, 5.7}},
		{"wind_speed_mps=14 audio_waves=0", {{-4, -6, -5, -16, -22, -27, -31, -40}, 10.8, 3.1}},
		{"preset=thunderstorm rain_mm_per_h=0 wind_speed_mps=9 audio_waves=0",
		 {{-5, -6, -7, -8, -13, -23, -33, -45}, 15.6, 8.1}},
	};
	const struct texture expected = cases[_i / 2].expected;
	const struct texture actual =
		measure_texture(render_clip(parse_settings("%s", cases[_i / 2].scene), _i % 2 * 40 * 86400, 200));
	double error_db = 0;
	for (int octave = 1; octave < OCTAVE_COUNT; octave++)
		error_db = fmax(error_db, fabs(actual.bands_db[octave] - expected.bands_db[octave]));
	printf("%s: %.1f dB, range %.1f dB, kurtosis %.1f\n", cases[_i / 2].scene, error_db, actual.range_db,
	       actual.kurtosis);
	ck_assert_double_lt(error_db, 4);
	assert_within(actual.range_db, expected.range_db, 1.0 / 3);
	assert_within(actual.kurtosis, expected.kurtosis, 1.0 / 3);
}
END_TEST

START_TEST(test_presets_have_usable_loudness)
{
	for (const char *const *preset = ocean_param_find("preset")->names; *preset; preset++) {
		double lufs = measure_loudness(render_clip(parse_settings("preset=%s", *preset), 500, 40), false).lufs;
		ck_assert_msg(lufs > -36 && lufs < -20, "%s has %.1f LUFS", *preset, lufs);
	}
	ck_assert_double_gt(measure_loudness(render_clip(parse_settings("preset=storm"), 0, 20), false).lufs,
			    measure_loudness(render_clip(parse_settings("preset=glassy-dawn"), 0, 20), false).lufs + 6);
}
END_TEST

START_TEST(test_random_settings_stay_under_true_peak_limit_and_allocate_nothing)
{
	const struct clip clip = {allocate_scratch(sizeof(float[2 * RATE][2])), (size_t)2 * RATE};
	struct ocean_audio *audio = ocean_audio_create(parse_settings("preset=thunderstorm"), &error);
	for (int i = 0; i < 150; i++) {
		struct ocean_settings *settings =
			i % 10 ? create_random_settings()
			       : parse_settings(
					 "wind_speed_mps=40 swell_height_m=12 rain_mm_per_h=100 lightning_per_min=20 cloud_base_m=200 shore=rocky pier=true buoy=true birds=1 camera_height_m=1 camera_z_m=%d",
					 -2 * i);
		long initial_allocation_count = allocation_count;
		if (i % 2)
			ocean_audio_start_transition(audio, settings, 1);
		else
			ocean_audio_restart(audio, settings,
					    ocean_clock_advance((struct ocean_clock){}, settings,
								4e6 * (get_random_fraction() - 0.1)),
					    nullptr);
		ocean_audio_render(audio, clip.frames[0], clip.frame_count);
		ck_assert_int_eq(allocation_count, initial_allocation_count);
		ck_assert_msg(isfinite(measure_level_db(clip)), "case %d is not finite", i);
		ck_assert_double_lt(measure_loudness(clip, true).true_peak_db, -1);
	}
	ocean_audio_destroy(audio);
}
END_TEST

static const char busy_scene[] =
	"preset=rocky-coast rain_mm_per_h=8 lightning_per_min=15 buoy=true birds=1 camera_motion=drift";

START_TEST(test_samples_depend_on_neither_block_size_nor_start_time)
{
	const struct ocean_settings *settings = parse_settings("%s", busy_scene);
	const struct clip expected = render_clip(settings, 0, 12), actual = render_clip(settings, 0, 12);
	struct ocean_audio *audio = ocean_audio_create(settings, &error);
	memset(actual.frames, 0, actual.frame_count * sizeof(float[2]));
	for (size_t done = 0, count; done < actual.frame_count; done += count) {
		count = (size_t)fmin(pow(3000, get_random_fraction()), (double)(actual.frame_count - done));
		ocean_audio_render(audio, actual.frames[done], count);
	}
	ocean_audio_destroy(audio);
	ck_assert_double_eq(compute_rms_difference(expected.frames[0], actual.frames[0], 2 * actual.frame_count), 0);
	const struct clip later = render_clip(settings, 7.0125, 4);
	ck_assert_double_lt(compute_rms_difference(slice_clip(expected, 7.0125, 4).frames[0], later.frames[0],
						   2 * later.frame_count),
			    1e-6);
}
END_TEST

/* The second period continues the first with no seam, so a file of one period loops as smoothly. */
START_TEST(test_loop_repeats_exactly)
{
	double loop_s = _i ? 23.3125 : 30;
	const struct clip clip = render_clip(
		parse_settings("%s loop_s=%f time_scale=%f", busy_scene, loop_s, _i ? 0.8 : 1), 0, 2 * loop_s);
	ck_assert_double_gt(measure_level_db(clip), -45);
	ck_assert_double_lt(compute_rms_difference(clip.frames[0], clip.frames[clip.frame_count / 2], clip.frame_count),
			    1e-5);
}
END_TEST

/* A click is a step, which stands out above the band of a sound that has no treble. */
static double measure_max_step_ratio(struct clip clip)
{
	double max_step = 0, sum = 0;
	for (size_t i = 2; i < clip.frame_count; i++) {
		double step = fabsf(clip.frames[i][0] - 2 * clip.frames[i - 1][0] + clip.frames[i - 2][0]);
		max_step = fmax(max_step, step);
		sum += square(step);
	}
	return max_step / sqrt(sum / (double)clip.frame_count);
}

START_TEST(test_hour_has_no_repeat_click_or_gap)
{
	constexpr int second_count = 3600;
	/* Wind has no drops or bubbles to hide a click. */
	struct ocean_audio *audio = ocean_audio_create(parse_settings("wind_speed_mps=15 audio_waves=0"), &error);
	const struct clip clip = {allocate_scratch(sizeof(float[RATE][2])), RATE};
	static double levels_db[second_count];
	for (int second = 0; second < second_count; second++) {
		ocean_audio_render(audio, clip.frames[0], RATE);
		levels_db[second] = measure_level_db(clip);
		ck_assert_double_lt(measure_max_step_ratio(clip), 10);
		for (int window = 0; window < 20; window++)
			if (measure_level_db(slice_clip(clip, 0.05 * window, 0.05)) < levels_db[second] - 15)
				ck_abort_msg("a gap at %d s", second);
	}
	ocean_audio_destroy(audio);
	double mean_db = 0, variance = 0;
	for (int i = 0; i < second_count; i++)
		mean_db += levels_db[i] / second_count;
	for (int i = 0; i < second_count; i++)
		variance += square(levels_db[i] - mean_db) / second_count;
	for (int lag = 20; lag < second_count / 2; lag++) {
		double covariance = 0;
		for (int i = lag; i < second_count; i++)
			covariance += (levels_db[i] - mean_db) * (levels_db[i - lag] - mean_db) / (second_count - lag);
		if (covariance > 0.25 * variance)
			ck_abort_msg("the level repeats after %d s", lag);
	}
}
END_TEST

START_TEST(test_diving_muffles_sound_without_click)
{
	const char *scene = "wind_speed_mps=15 transition_s=0";
	const struct texture above = measure_texture(render_clip(parse_settings("%s camera_height_m=2", scene), 0, 10)),
			     below = measure_texture(
				     render_clip(parse_settings("%s camera_height_m=-3", scene), 0, 10));
	ck_assert_double_lt(below.bands_db[6], above.bands_db[6] - 15);

	const struct clip clip = render_clip(parse_settings("%s audio_waves=0 camera_height_m=2", scene), 0, 2);
	struct ocean_audio *audio =
		ocean_audio_create(parse_settings("%s audio_waves=0 camera_height_m=2", scene), &error);
	ocean_audio_render(audio, clip.frames[0], RATE);
	ocean_audio_start_transition(audio, parse_settings("%s audio_waves=0 camera_height_m=-3", scene), 0);
	ocean_audio_render(audio, clip.frames[RATE], RATE);
	ocean_audio_destroy(audio);
	ck_assert_double_lt(measure_max_step_ratio(slice_clip(clip, 0.8, 0.3)), 7);
	ck_assert_double_lt(measure_level_db(slice_clip(clip, 1.5, 0.5)), measure_level_db(slice_clip(clip, 0, 1)) - 8);
}
END_TEST

START_TEST(test_new_seed_does_not_cut_ringing_bell)
{
	const char *scene = "buoy=true buoy_z_m=60 audio_waves=0 audio_wind=0 transition_s=0";
	const struct clip clip = render_clip(parse_settings("%s", scene), 0, 60);
	int second = 1;
	while (measure_level_db(slice_clip(clip, second - 0.3, 0.1)) < -40 ||
	       measure_level_db(slice_clip(clip, second - 0.2, 0.3)) >
		       measure_level_db(slice_clip(clip, second - 0.3, 0.1)))
		ck_assert_int_lt(++second, 59);
	struct ocean_audio *audio = ocean_audio_create(parse_settings("%s", scene), &error);
	ocean_audio_render(audio, clip.frames[0], (size_t)second * RATE);
	ocean_audio_start_transition(audio, parse_settings("%s seed=2", scene), 0);
	ocean_audio_render(audio, clip.frames[second * RATE], RATE);
	ocean_audio_destroy(audio);
	ck_assert_double_lt(measure_max_step_ratio(slice_clip(clip, second - 0.1, 0.12)), 5);
}
END_TEST

START_TEST(test_levels_pause_and_gentle_mode)
{
	static const char *const layers[][2] = {{"audio_waves", ""},
						{"audio_wind", ""},
						{"audio_rain", "rain_mm_per_h=10"},
						{"audio_wildlife", "birds=1"}};
	const char *muted = "audio_waves=0 audio_wind=0 audio_rain=0 audio_wildlife=0";
	ck_assert_double_lt(measure_level_db(render_clip(parse_settings("%s %s", busy_scene, muted), 0, 5)), -150);
	for (size_t i = 0; i < COUNT_OF(layers); i++) {
		double full_db = measure_level_db(
			render_clip(parse_settings("%s %s %s=1", muted, layers[i][1], layers[i][0]), 0, 30));
		ck_assert_double_gt(full_db, -55);
		ck_assert_double_eq_tol(
			measure_level_db(
				render_clip(parse_settings("%s %s %s=0.5", muted, layers[i][1], layers[i][0]), 0, 30)),
			full_db - 12, 0.5);
	}
	ck_assert_double_lt(measure_level_db(render_clip(parse_settings("%s paused=true", busy_scene), 0, 2)), -150);
	const char *storm = "preset=thunderstorm wind_speed_mps=6 rain_mm_per_h=3";
	const struct loudness normal = measure_loudness(render_clip(parse_settings("%s", storm), 0, 120), true),
			      gentle = measure_loudness(
				      render_clip(parse_settings("%s audio_gentle=true", storm), 0, 120), true);
	ck_assert_double_lt(gentle.range_lu, 0.5 * normal.range_lu);
	ck_assert_double_lt(gentle.true_peak_db, normal.true_peak_db - 3);
}
END_TEST

START_TEST(test_sound_comes_from_its_side_and_fades_with_distance)
{
	const char *scene = "preset=sunset-beach wind_speed_mps=0 camera_yaw_deg=";
	for (int side = 0; side < 2; side++) {
		/* The sea is to the north: on the left when facing east. */
		const struct clip clip = render_clip(parse_settings("%s%d", scene, side ? 270 : 90), 0, 30);
		double powers[2] = {};
		for (size_t i = 0; i < 2 * clip.frame_count; i++)
			powers[i % 2] += square(clip.frames[i / 2][i % 2]);
		ck_assert_double_gt(powers[side], 1.8 * powers[1 - side]);
	}
	const struct clip near_clip = render_clip(parse_settings("%s0", scene), 0, 30),
			  far_clip = render_clip(parse_settings("%s0 camera_z_m=400", scene), 0, 30);
	ck_assert_double_lt(measure_level_db(far_clip), measure_level_db(near_clip) - 6);
	ck_assert_double_lt(measure_texture(far_clip).bands_db[7], measure_texture(near_clip).bands_db[7] - 8);
}
END_TEST

/* The first 10 ms from `start_s` on that is `rise_db` above the 200 ms before `start_s`. */
static double find_onset_s(struct clip clip, double start_s, double rise_db)
{
	double threshold_db = measure_level_db(slice_clip(clip, start_s - 0.2, 0.2)) + rise_db;
	for (int step = 0; step < 150; step++)
		if (measure_level_db(slice_clip(clip, start_s + 0.01 * step, 0.01)) > threshold_db)
			return start_s + 0.01 * step;
	return INFINITY;
}

/* The image's flash, and its distance, are from the renderer's own uniforms. */
START_TEST(test_thunder_follows_flash_at_speed_of_sound)
{
	const struct ocean_settings *settings = parse_settings(
		"quality=low lightning_per_min=1.5 cloud_base_m=600 audio_waves=0 audio_wind=0 seed=%d", 3 + _i);
	struct ocean *ocean = create_test_ocean(settings);
	render_frame(ocean, 16, 16, 0);
	const struct lightning_params params = {get_lightning_settings(settings), get_camera_settings(settings), 600,
						settings->seed};
	const struct clip clip = render_clip(settings, 0, 330);
	int clap_count = 0;
	double previous_s = 0;
	for (int step = 0; step < 30000; step++) {
		const Lightning flash = lightning_get_uniforms(&ocean->world.lightning, &params, 0.01 * step);
		if (flash.brightness < 0.05)
			continue;
		double arrival_s = 0.01 * step + flash.distance_m / 343;
		if (0.01 * step > previous_s + 31) {
			ck_assert_double_eq_tol(find_onset_s(clip, arrival_s - 0.5, 40), arrival_s, 0.06);
			clap_count++;
		}
		previous_s = 0.01 * step;
	}
	ck_assert_int_gt(clap_count, 0);
}
END_TEST

/* The time at which the sampled crest passes a point on the breaker line. */
static double find_crest_time_s(struct ocean *ocean, struct breaker breaker)
{
	constexpr int side_count = 512;
	double extent_m = 2 * fmax(fabs(breaker.x_m), fabs(breaker.z_m)) * side_count / (side_count - 1), crest_s = 0;
	int cell = (int)((breaker.z_m / extent_m + 0.5) * side_count) * side_count +
		   (int)((breaker.x_m / extent_m + 0.5) * side_count);
	float crest_m = -INFINITY;
	for (int step = -8; step <= 8; step++) {
		double time_s = breaker.delay_s + 0.02 * step;
		float height_m = sample_field(ocean, "height", time_s, extent_m, side_count)[cell];
		crest_s = height_m > crest_m ? time_s : crest_s;
		crest_m = fmaxf(crest_m, height_m);
	}
	return crest_s;
}

/* The waves are in an ocean whose swell has changed live, so that the sound has to follow its phases. */
START_TEST(test_breaker_is_heard_when_it_is_seen)
{
	const char *scene =
		"quality=low shore=beach shore_slope=0.07 wind_speed_mps=0 swell_height_m=1 swell_direction_deg=0";
	struct ocean *ocean = create_test_ocean(parse_settings("%s", scene));
	render_frame(ocean, 16, 16, 33);
	assert_ok(ocean_configure(ocean, parse_settings("%s swell_period_s=17", scene), &error));
	render_frame(ocean, 16, 16, 34);
	const struct ocean_phases phases = ocean_get_phases(ocean);
	const struct scene composed = compose_scene(&ocean->context.params, &ocean->update.geometry.current, false);
	const Shore shore = compute_shore_uniforms(&ocean->world, &composed, 0);
	/* The listener is above a peak that breaks before the rest of its crest, so that nothing masks its start. */
	struct breaker breaker = {.x_m = INFINITY};
	for (int crest_offset = 6 + 20 * _i; fabs(breaker.x_m) > 25; crest_offset++) {
		breaker.delay_s = INFINITY;
		for (int along_m = -80; along_m <= 80; along_m++) {
			const struct breaker candidate = predict_breaker(&shore, SURF_SWELL, crest_offset, along_m);
			breaker = candidate.delay_s < breaker.delay_s ? candidate : breaker;
		}
	}
	double seen_s = find_crest_time_s(ocean, breaker), distance_m = 7;

	const struct ocean_settings *settings =
		parse_settings("%s swell_period_s=17 camera_x_m=%f camera_z_m=%f camera_height_m=%f", scene,
			       breaker.x_m, breaker.z_m, distance_m);
	struct ocean_audio *audio = ocean_audio_create(settings, &error);
	ocean_audio_restart(audio, settings, ocean_clock_advance((struct ocean_clock){}, settings, seen_s - 1),
			    &phases);
	const struct clip clip = {allocate_scratch(sizeof(float[3 * RATE][2])), (size_t)3 * RATE};
	ocean_audio_render(audio, clip.frames[0], clip.frame_count);
	ocean_audio_destroy(audio);
	double delay_s = find_onset_s(clip, 0.8, 8) - 1 - distance_m / 343;
	printf("the breaker's sound starts %.0f ms after its travel time\n", 1e3 * delay_s);
	ck_assert_double_lt(fabs(delay_s), 0.06);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, test_texture_matches_field_recordings, 0, 10);
	tcase_add_test(tests, test_presets_have_usable_loudness);
	tcase_add_test(tests, test_random_settings_stay_under_true_peak_limit_and_allocate_nothing);
	tcase_add_test(tests, test_samples_depend_on_neither_block_size_nor_start_time);
	tcase_add_loop_test(tests, test_loop_repeats_exactly, 0, 2);
	tcase_add_test(tests, test_hour_has_no_repeat_click_or_gap);
	tcase_add_test(tests, test_diving_muffles_sound_without_click);
	tcase_add_test(tests, test_new_seed_does_not_cut_ringing_bell);
	tcase_add_test(tests, test_levels_pause_and_gentle_mode);
	tcase_add_test(tests, test_sound_comes_from_its_side_and_fades_with_distance);
	tcase_add_loop_test(tests, test_breaker_is_heard_when_it_is_seen, 0, 4);
	tcase_add_loop_test(tests, test_thunder_follows_flash_at_speed_of_sound, 0, 2);
}
