/* The source's sound in real libobs, from its first track. SOUND_RUN_S lengthens the run with faults. */
#include "obs_fixture.h"

#include <math.h>
#include <pthread.h>

enum {
	RATE = OCEAN_AUDIO_RATE,
	HISTORY_COUNT = RATE / 2
};

static const char scene_json[] = "{\"quality\": \"low\", \"audio\": true, \"wind_speed_mps\": 14, \"max_fps\": 5}";

static pthread_mutex_t capture_mutex = PTHREAD_MUTEX_INITIALIZER;
static struct capture {
	float history[HISTORY_COUNT]; /* the left channel */
	uint64_t end_ns;
	long silent_count; /* of samples that follow another zero */
} capture;

static void capture_audio(void *unused, size_t mix_index, struct audio_data *data)
{
	pthread_mutex_lock(&capture_mutex);
	float *end = capture.history + HISTORY_COUNT - data->frames;
	memmove(capture.history, capture.history + data->frames, (HISTORY_COUNT - data->frames) * sizeof(float));
	memcpy(end, data->data[0], data->frames * sizeof(float));
	for (float *sample = end; sample < end + data->frames; sample++)
		capture.silent_count += sample[0] == 0 && sample[-1] == 0;
	capture.end_ns = data->timestamp + (uint64_t)data->frames * 1000000000 / RATE;
	pthread_mutex_unlock(&capture_mutex);
}

/* Waits until the history holds only what is played from now on. Valid until the next call. */
static const struct capture *record_audio(void)
{
	static struct capture copy;
	uint64_t end_ns = os_gettime_ns() + 800000000;
	do {
		os_sleep_ms(20);
		pthread_mutex_lock(&capture_mutex);
		copy = capture;
		pthread_mutex_unlock(&capture_mutex);
	} while (copy.end_ns < end_ns);
	return &copy;
}

static double record_level(void)
{
	return compute_rms(record_audio()->history, HISTORY_COUNT);
}

static void start_obs_with_capture(void)
{
	start_obs(30);
	capture = (struct capture){};
	ck_assert(audio_output_connect(obs_get_audio(), 0, nullptr, capture_audio, nullptr));
}

static void stop_obs_with_capture(obs_source_t *source)
{
	audio_output_disconnect(obs_get_audio(), 0, capture_audio, nullptr);
	ck_assert_int_eq(count_log_matches("audio buffering"), 0);
	stop_obs(source);
}

/* Release 0.2.0 saved its sources on no track. */
START_TEST(test_switch_alone_gives_released_scene_sound)
{
	start_obs_with_capture();
	obs_data_t *collection =
		obs_data_create_from_json_file(SOURCE_DIRECTORY "/tests/fixtures/release-0.2.0/collection.json");
	obs_data_array_t *sources = obs_data_get_array(collection, "sources");
	obs_data_t *saved = obs_data_array_item(sources, 0);
	faults.reports_vulkan_1_1 = true;
	obs_source_t *source = obs_load_source(saved);
	obs_data_release(saved);
	obs_data_array_release(sources);
	obs_data_release(collection);
	obs_set_output_source(0, source);
	ck_assert_uint_eq(obs_source_get_audio_mixers(source), 0);
	ck_assert(!obs_source_audio_active(source));
	ck_assert_double_eq(record_level(), 0);

	update_source(source, "{\"audio\": true}");
	ck_assert_double_gt(record_level(), 0.003);
	ck_assert(obs_source_audio_active(source));
	update_source(source, "{\"preset\": \"storm\"}");
	assert_contains(get_settings_json(source), "\"audio\":true");
	update_source(source, "{\"audio\": false}");
	ck_assert_double_eq(record_level(), 0);
	ck_assert(!obs_source_audio_active(source));

	/* A user's own choice of no tracks stands. */
	obs_set_output_source(0, nullptr);
	obs_source_set_audio_mixers(source, 0);
	source = save_and_reload(source);
	update_source(source, "{\"audio\": true}");
	assert_contains(get_settings_json(source), "\"audio\":true");
	obs_source_load(source);
	ck_assert_uint_eq(obs_source_get_audio_mixers(source), 0);
	stop_obs_with_capture(source);
}
END_TEST

/* The time of the image that is on screen, minus the system clock. */
static double read_image_time_offset_s(obs_source_t *source)
{
	for (;;) {
		wait_for_frames(1);
		uint64_t frame_ns = obs_get_video_frame_time();
		os_sleep_ms(8);
		obs_source_save(source);
		double time_s = get_saved_number(source, "obs_clock_time_s");
		if (frame_ns == obs_get_video_frame_time())
			return time_s - (double)(frame_ns + obs_get_frame_interval_ns()) * 1e-9;
	}
}

/* Finds the track's samples in the library's own, and returns how late they are for the image. */
static double measure_delay_s(obs_source_t *source)
{
	constexpr int margin_count = RATE / 10;
	constexpr int window_count = 512;
	const struct capture *recording = record_audio();
	const float *actual = recording->history + HISTORY_COUNT - window_count;
	double start_s = (double)recording->end_ns * 1e-9 + read_image_time_offset_s(source) -
			 (double)(window_count + margin_count) / RATE;
	struct ocean_settings *settings = parse_settings("quality=low");
	assert_ok(ocean_settings_read_json(settings, scene_json, &error));
	struct ocean_audio *audio = ocean_audio_create(settings, &error);
	ocean_audio_restart(audio, settings, ocean_clock_advance((struct ocean_clock){}, settings, start_s), nullptr);
	static float expected[2 * margin_count + window_count][2];
	ocean_audio_render(audio, expected[0], 2 * margin_count + window_count);
	ocean_audio_destroy(audio);
	for (int lag = 0; lag < 2 * margin_count; lag++) {
		int count = 0;
		while (count < window_count && fabsf(actual[count] - expected[lag + count][0]) < 1e-4f)
			count++;
		if (count == window_count)
			return (double)(margin_count - lag) / RATE;
	}
	return INFINITY;
}

static atomic_int stall_ms;

/* libobs calls it on the thread that sends the sound. */
static void stall_sound_thread(void *unused, obs_source_t *source, const struct audio_data *data, bool is_muted)
{
	os_sleep_ms((uint32_t)atomic_exchange(&stall_ms, 0));
}

/* libobs would join a block to the last across a short gap, and so play all later ones early. */
START_TEST(test_stalled_sound_thread_resumes_synchronized)
{
	start_obs_with_capture();
	faults.reports_vulkan_1_1 = true;
	obs_source_t *source = create_source(scene_json);
	obs_source_add_audio_capture_callback(source, stall_sound_thread, nullptr);
	obs_set_output_source(0, source);
	ck_assert_double_gt(record_level(), 0.003);
	for (int duration_ms = 95; duration_ms < 200; duration_ms += 25) {
		stall_ms = duration_ms;
		ck_assert_double_lt(fabs(measure_delay_s(source)), 0.02);
	}
	stop_obs_with_capture(source);
}
END_TEST

START_TEST(test_sound_stays_synchronized_through_hiding_scene_changes_and_gpu_faults)
{
	const char *duration = getenv("SOUND_RUN_S");
	double end_s = get_time_s() + (duration ? strtod(duration, nullptr) : 30), max_delay_s = 0;
	start_obs_with_capture();
	obs_source_t *source = create_source(scene_json);
	obs_scene_t *scenes[] = {obs_scene_create("first"), obs_scene_create("second")};
	obs_sceneitem_t *item = obs_scene_add(scenes[0], source);
	obs_set_output_source(0, obs_scene_get_source(scenes[0]));
	long gap_count = 0;
	for (int round = 0; round < 4 || get_time_s() < end_s; round++) {
		long silent_count = record_audio()->silent_count;
		faults.fence_delay_ms = round % 4 == 1 ? 1500 : 0;
		faults.loses_device = round % 8 == 2;
		os_sleep_ms(2000 + (uint32_t)(duration ? 20000 * get_random_fraction() : 0));
		faults.loses_device = false;
		max_delay_s = fmax(max_delay_s, fabs(measure_delay_s(source)));
		gap_count += record_audio()->silent_count != silent_count;

		if (round % 2)
			obs_sceneitem_set_visible(item, false);
		else
			obs_set_output_source(0, obs_scene_get_source(scenes[1]));
		if (round % 3)
			os_sleep_ms((uint32_t)(150 * get_random_fraction()));
		else
			ck_assert_double_eq(record_level(), 0);
		obs_sceneitem_set_visible(item, true);
		obs_set_output_source(0, obs_scene_get_source(scenes[0]));
	}
	printf("largest offset from the image: %.1f ms; %ld gaps\n", 1e3 * max_delay_s, gap_count);
	ck_assert_double_lt(max_delay_s, 0.02);
	ck_assert_int_eq(gap_count, 0);
	faults.fence_delay_ms = 0;
	obs_set_output_source(0, nullptr);
	obs_sceneitem_remove(item);
	obs_scene_release(scenes[0]);
	obs_scene_release(scenes[1]);
	stop_obs_with_capture(source);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, test_switch_alone_gives_released_scene_sound);
	tcase_add_test(tests, test_stalled_sound_thread_resumes_synchronized);
	tcase_add_test(tests, test_sound_stays_synchronized_through_hiding_scene_changes_and_gpu_faults);
}
